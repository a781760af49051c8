#include "schedule/fair.h"

static const char too_busy[] =
    "the machine is too busy, or the interactor too slow, to give the solution its time";

void fair_judge(struct gate *gate, unsigned worker, struct station *station, struct job job,
                struct result *result)
{
    struct limits limits =
        limits_allow(problem_limits(job.problem, job.test), &job.contender->allowance);
    gate_enter(gate, worker, limits.memory_bytes);
    enum doubt doubt = job_judge(station, &job, result);
    gate_leave(gate, worker);
    if (doubt == DOUBT_NONE)
        return;

    gate_enter_alone(gate, worker);
    if (!gate_is_private(gate))
        doubt = job_judge(station, &job, result);
    /* Starved even so, it is other people's work that fills the machine, or a slow interactor. */
    job.patient = true;
    if (doubt == DOUBT_STARVED && job_judge(station, &job, result) == DOUBT_STARVED)
        *result = (struct result){ .verdict = VERDICT_JE,
                                   .message = too_busy,
                                   .public_size = sizeof too_busy - 1 };
    gate_leave(gate, worker);
}
