/* A run's jobs, numbered in entry and case order. Its shape is fixed before any worker starts. */
#ifndef SCHEDULE_PLAN_H
#define SCHEDULE_PLAN_H

#include "schedule/lane.h"

enum skipping {
    SKIP_BY_GROUPS, /* cases that cannot change the score */
    SKIP_FAIL_FAST, /* and all after a solution's first failure */
    SKIP_NOTHING,
};

struct plan {
    struct lane *lanes; /* one per entry */
    size_t lane_count, jobs;
};

struct plan plan_make(struct arena *arena, struct run *run, enum skipping skipping);

#endif
