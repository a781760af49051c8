#include "judge/job.h"

#include <string.h>

#include "base/encoding.h"
#include "judge/message.h"
#include "judge/trial.h"

static bool run_solution(struct trial *trial, struct error *err)
{
    if (trial->job->solution->kind == SOLUTION_SOLVER)
        return trial_call_solver(trial, err);
    return trial_open_stored_output(trial, err);
}

static bool check_output(struct trial *trial, struct result *result, struct error *err)
{
    struct station *station = trial->station;
    const struct checker *checker = problem_checker(trial->job->problem, trial->test);
    struct difference difference;
    if (!compare(station->comparer, &checker->comparison, &trial->answer, &trial->output,
                 &difference, err))
        return false;
    if (difference.found) {
        result->verdict = VERDICT_WA;
        message_say(station, "%.*s", (int)difference.public_size, difference.message);
        buffer_add_text(&station->message, difference.message + difference.public_size);
    }
    return true;
}

static bool try_solution(struct trial *trial, struct result *result, struct error *err)
{
    if (!run_solution(trial, err))
        return false;
    result->cpu_ns = trial->outcome.cpu_ns;
    result->wall_ns = trial->outcome.wall_ns;
    result->memory_bytes = trial->outcome.memory_bytes;
    result->verdict = (uint8_t)outcome_verdict(&trial->outcome, &trial->limits);
    if (result->verdict != VERDICT_AC)
        message_explain(trial->station, &trial->outcome, &trial->limits);
    else if (trial->no_output)
        result->verdict = VERDICT_WA;
    else
        return check_output(trial, result, err);
    return true;
}

bool job_judge(struct station *station, const struct job *job, struct result *result)
{
    struct trial trial;
    struct error err;
    *result = (struct result){ 0 };
    message_clear(station);
    if (!trial_open(&trial, station, job, &err) || !try_solution(&trial, result, &err)) {
        *result = (struct result){ .verdict = VERDICT_JE };
        message_clear(station);
        message_quote(station, "", err.message, strlen(err.message));
    } else if ((trial.cleaned & CLEAN_BLANKS) &&
               (result->verdict == VERDICT_WA || result->verdict == VERDICT_RE)) {
        message_say(station,
                    "\n(blanks at the input's line ends were dropped; --keep-blanks keeps them)");
    }
    message_attach(station, result);
    trial_close(&trial);
    return result->verdict == VERDICT_TLE && outcome_is_doubtful(&trial.outcome, &trial.limits);
}
