/* judge check */
#include "base/path.h"
#include "cli/session.h"
#include "load/outputs.h"

static bool take_outputs(struct session *session, struct error *err)
{
    struct arena *arena = session->arena;
    const struct output_index *index = outputs_index(arena, session->options->outputs, err);
    for (size_t i = 0; index && i < session->suite.problems.count; i++) {
        struct problem *problem = &session->suite.problems.items[i];
        size_t found;
        struct solution outputs =
            outputs_match(arena, index, problem, session->problems_loaded > 1, &found);
        problem->solutions = (struct solutions){ 0 };
        problem->timing.factor = 0; /* no solution is timed */
        LIST_PUSH(arena, &problem->solutions, outputs);
    }
    return index;
}

static int check(struct arena *arena, const struct options *options)
{
    SCOPED_SESSION session = session_open(arena, options);
    struct error err;
    if (!options->outputs) {
        error_set(&err, ERROR_INPUT, "name the folder of outputs to judge with --outputs DIR");
        return command_fail(&err);
    }
    session.loader.outputs = path_real(arena, options->outputs);
    if (!session_load(&session, &err) || !take_outputs(&session, &err))
        return command_fail(&err);
    return session_judge(&session);
}

const struct command command_check = {
    .name = "check",
    .operands = "TARGET --outputs DIR",
    .summary = "Judge output files that already exist; no solution is run.",
    .flags = FLAGS_OUTPUTS | FLAGS_PROGRAMS | FLAGS_SKIPPING | FLAGS_LIMITS | FLAGS_CHECKING |
             FLAGS_SELECTION | FLAGS_WORK | FLAGS_JOURNAL | FLAGS_REPORTS | FLAGS_DETAIL,
    .run = check,
};
