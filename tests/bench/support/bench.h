/* What the benchmarks share: timing against a baseline, and the table of results.
 *
 * Times on a busy machine wander, so every figure is a ratio to a baseline that ran in turns with
 * it. A missed goal is shown as "short" and does not fail the program; a wrong result does. */
#ifndef SUPPORT_BENCH_H
#define SUPPORT_BENCH_H

#include <stddef.h>
#include <stdint.h>

struct bench_job {
    void (*run)(void *context);
    void *context;
};

struct bench_race {
    struct bench_job subject;
    struct bench_job baseline;
    int rounds;
    int64_t (*clock_ns)(void); /* NULL: this thread's CPU clock */
};

/* The same quantity for the subject and its baseline. Less is better. */
struct bench_figures {
    double subject;
    double baseline;
};

enum bench_goal {
    BENCH_NO_GOAL,  /* the ratio is baseline / subject */
    BENCH_AT_LEAST, /* the same: at least `goal` times as fast */
    BENCH_AT_MOST,  /* the ratio is subject / baseline: at most `goal` times the cost */
};

struct bench_row {
    const char *name;
    struct bench_figures figures;
    const char *unit; /* NULL: "ms" */
    enum bench_goal kind;
    double goal; /* 0: the kind gives only the direction of the ratio */
};

/* Runs the two jobs in turns. Returns the best time of each, in milliseconds. */
struct bench_figures bench_run(const struct bench_race *race);

/* Geometric means, whose ratio is the geometric mean of the ratios. */
struct bench_figures bench_mean(const struct bench_figures *figures, size_t count);

/* Starts a table. The title should say what the baseline is. */
void bench_heading(const char *title);
void bench_print(const struct bench_row *row);

/* Ends the program, for a wrong result or a failed set-up. */
__attribute__((format(printf, 1, 2))) _Noreturn void bench_fail(const char *format, ...);

#endif
