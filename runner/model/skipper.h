/* Which cases can no longer matter.
 *
 * A skipper is fed one solution's results in case order, and answers from those alone. So the
 * cases that end as SKIP are the same however many workers ran ahead, and in whatever order. */
#ifndef MODEL_SKIPPER_H
#define MODEL_SKIPPER_H

#include "model/problem.h"
#include "model/result.h"

enum skipping {
    SKIP_BY_GROUPS, /* cases that cannot change the score */
    SKIP_FAIL_FAST, /* and all after a solution's first failure */
    SKIP_NOTHING,
};

/* The groups of a problem, indexed from the cases' side. Read-only, and shared by its skippers. */
struct skip_map;
const struct skip_map *skip_map_new(struct arena *arena, const struct problem *problem);

struct skipper {
    const struct skip_map *map; /* NULL: groups skip nothing */
    verdict_set stop_on;        /* a case with one of these verdicts skips all after it */
    bool stopped;
    struct group_state *groups;
};

struct skipper skipper_new(struct arena *arena, const struct skip_map *map, verdict_set stop_on);

/* One that skips no more than the solution's expectations allow. */
struct skipper skipper_for(struct arena *arena, const struct skip_map *map,
                           const struct solution *solution, enum skipping skipping);

/* Whether a case is skipped, given what was fed so far. Once true, it stays true. */
bool skipper_skips(const struct skipper *skipper, size_t index);

/* Makes the next case's result SKIP if it no longer matters, judged or not, and then takes it. */
void skipper_settle(struct skipper *skipper, size_t index, struct result *result);

#endif
