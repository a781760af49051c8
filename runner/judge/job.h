/* One job: run a solution on a case, check what it wrote, and give the verdict. */
#ifndef JUDGE_JOB_H
#define JUDGE_JOB_H

#include "judge/station.h"
#include "model/outcome.h"
#include "model/problem.h"
#include "model/result.h"

struct job {
    const struct problem *problem;
    const struct solution *solution;
    size_t index; /* of the case */
};

/* A failure of the judge's own is the verdict JE, and an interrupt VERDICT_NONE. Returns whether
 * the verdict is in doubt, so that the job should be run again with the machine to itself. */
bool job_judge(struct station *station, const struct job *job, struct result *result);

#endif
