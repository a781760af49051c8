/* What one solution did on one case. */
#ifndef MODEL_RESULT_H
#define MODEL_RESULT_H

#include <stdint.h>

#include "model/verdict.h"

/* What a checker awarded. */
enum award {
    AWARD_NONE,   /* all of the case's points for AC, and none otherwise */
    AWARD_SHARE,  /* `awarded` is from 0 to 1 */
    AWARD_POINTS, /* `awarded` is the case's score */
};

/* Small, since a run may hold millions. */
struct result {
    uint8_t verdict;      /* enum verdict */
    uint8_t award;        /* enum award */
    uint16_t public_size; /* of the message's start, which shows none of the case's data */
    int64_t cpu_ns, wall_ns;
    uint64_t memory_bytes;
    double awarded;
    const char *message; /* printable, maybe of several lines; or NULL */
};

/* Whether a solution was run for it, so that its time and memory mean something. */
static inline bool result_is_measured(const struct result *result)
{
    return result->wall_ns > 0;
}

#endif
