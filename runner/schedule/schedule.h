/* Judging a whole run.
 *
 * Workers claim jobs from one counter, write each result into its own slot, and print nothing.
 * The calling thread follows behind them and hands the results to the observer in order. */
#ifndef SCHEDULE_SCHEDULE_H
#define SCHEDULE_SCHEDULE_H

#include "model/event.h"
#include "schedule/plan.h"

struct schedule {
    unsigned workers; /* at most; no more start than there are jobs */
    enum skipping skipping;
    struct observer observer; /* its function may be NULL */
};

/* Fills every entry's results and summary. After an interrupt it returns early, and true. */
bool schedule_run(struct arena *arena, const struct schedule *schedule, struct run *run,
                  struct error *err);

#endif
