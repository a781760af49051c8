/* A job under way, and the one interface through which each kind of solution is run. */
#ifndef JUDGE_TRIAL_H
#define JUDGE_TRIAL_H

#include "judge/job.h"

struct trial {
    struct station *station;
    const struct job *job;
    const struct test_case *test;
    struct limits limits; /* complete */
    struct source input;  /* cleaned, and in memory; see trial_load_input() */
    struct source answer; /* as it was saved */
    unsigned cleaned;     /* the steps of enum cleaning that changed the input */

    /* Set by running the solution. The trial owns the descriptors of its sources. */
    struct outcome outcome;
    struct source output;
    bool no_output; /* the message says why */
};

/* Opens the answer and completes the limits. Close the trial even if this fails. */
bool trial_open(struct trial *trial, struct station *station, const struct job *job,
                struct error *err);
void trial_close(struct trial *trial);

/* Does nothing the second time. */
bool trial_load_input(struct trial *trial, struct error *err);

/* The kinds. False means that the judge or the jury failed. */
bool trial_call_solver(struct trial *trial, struct error *err);
bool trial_open_stored_output(struct trial *trial, struct error *err);

#endif
