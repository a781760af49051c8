/* Timing the whole judge, with no shell between. Call shell_begin() first. */
#ifndef SUPPORT_CALL_H
#define SUPPORT_CALL_H

#include "bench.h"

struct call {
    const char *words; /* the judge's arguments */
    const char *stale; /* a file to remove first; or NULL */
    double peak_bytes; /* of the last run, and no less than this program's own */
};

/* Runs a struct call, which must exit with 0: every case was accepted. */
void call_judge(void *context);

/* On the clock. */
struct bench_figures call_race(struct call *subject, struct bench_job baseline, int rounds);

#endif
