#include "model/outcome.h"

enum verdict outcome_verdict(const struct outcome *outcome, const struct limits *limits)
{
    if (outcome->stop == STOP_CANCELLED)
        return VERDICT_NONE;
    /* Memory first: filling it takes time, so an overrun of both began as one of memory. */
    if (outcome->stop == STOP_MEMORY || outcome->heap_exhausted ||
        outcome->memory_bytes > limits->memory_bytes)
        return VERDICT_MLE;
    if (outcome->stop == STOP_OUTPUT || outcome->stop == STOP_SCRATCH ||
        outcome->output_bytes > limits->output_bytes)
        return VERDICT_OLE;
    if (outcome->stop == STOP_CPU || outcome->stop == STOP_WALL || outcome->cpu_ns > limits->cpu_ns)
        return VERDICT_TLE;
    if (outcome->stop == STOP_PROCESSES || outcome->term_signal || outcome->exit_code)
        return VERDICT_RE;
    return VERDICT_AC;
}

bool outcome_is_doubtful(const struct outcome *outcome, const struct limits *limits)
{
    if (outcome_verdict(outcome, limits) != VERDICT_TLE || outcome->stop == STOP_CPU)
        return false;
    return outcome->stop != STOP_WALL || outcome->starved_ns > outcome->wall_ns / 10;
}
