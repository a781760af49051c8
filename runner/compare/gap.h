/* Which blanks a rule cares about. */
#ifndef COMPARE_GAP_H
#define COMPARE_GAP_H

#include "compare/comparer.h"

enum gaps {
    GAPS_FREE,
    GAPS_SAME,
    GAPS_BY_LINE,
};

/* How the two texts may differ after their last tokens. */
enum ending {
    ENDING_FREE,
    ENDING_SAME_FILLED, /* as many lines up to the last that holds more than CRs */
    ENDING_SAME_LINES,  /* as many lines; the last needs no line break */
    ENDING_SAME_BREAKS,
    ENDING_OF_ANSWER, /* lines that the output lacks are empty, and those that it adds are free */
};

struct layout {
    enum gaps gaps;
    enum squeeze squeeze; /* one that changes nothing that counts */

    /* For GAPS_BY_LINE. */
    bool cr_breaks;      /* a CR ends a line, as an LF does */
    uint64_t skipped;    /* blanks that do not count where a line would begin */
    bool same_spacing;   /* the blanks before a token */
    bool same_line_ends; /* the blanks before a line break, but for CRs */
    enum ending ending;
};

const struct layout *gap_layout(enum comparison_mode mode);

/* Passes the gap at hand on both sides, if they match. Otherwise it marks the difference, having
 * passed only blanks. */
bool gap_match(struct comparer *comparer);

#endif
