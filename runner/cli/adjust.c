#include "cli/adjust.h"

#include "base/text.h"
#include "load/naming.h"

static bool has_match(const struct problems *problems, const char *pattern, bool among_cases)
{
    for (size_t i = 0; i < problems->count; i++) {
        const struct problem *problem = &problems->items[i];
        if (!among_cases && text_matches(problem->name, pattern))
            return true;
        for (size_t j = 0; among_cases && j < problem->cases.count; j++)
            if (text_matches(problem->cases.items[j].name, pattern))
                return true;
    }
    return false;
}

static bool keep_problems(const struct texts *patterns, struct problems *problems,
                          struct error *err)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_match(problems, patterns->items[i], false))
            return error_input(err,
                               "no problem matches --problem %s; problems have names like '%s'",
                               patterns->items[i], problems->items[0].name);
    size_t kept = 0;
    for (size_t i = 0; i < problems->count; i++)
        if (text_matches_any(problems->items[i].name, patterns))
            problems->items[kept++] = problems->items[i];
    problems->count = kept;
    return true;
}

static bool keep_cases(struct arena *arena, const struct texts *patterns, struct problems *problems,
                       struct error *err)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_match(problems, patterns->items[i], true))
            return error_input(err, "no case matches --case %s; cases have names like '%s'",
                               patterns->items[i], problems->items[0].cases.items[0].name);
    size_t kept = 0;
    for (size_t i = 0; i < problems->count; i++) {
        problem_keep_cases(arena, &problems->items[i], patterns);
        if (problems->items[i].cases.count)
            problems->items[kept++] = problems->items[i];
    }
    problems->count = kept;
    return true;
}

/* --checker-protocol alone restates the protocol of the programs that the target names. */
static void restate_protocol(struct checker *checker, enum protocol protocol)
{
    for (size_t i = 0; i < checker->programs.count; i++)
        checker->programs.items[i].protocol = protocol;
    checker->interactor.protocol = protocol;
    checker->checks_after_interaction &= protocol == PROTOCOL_TESTLIB;
}

static bool adjust_checkers(struct arena *arena, const struct options *options,
                            struct problems *problems, struct error *err)
{
    enum protocol protocol = options->protocol ? options->protocol - 1 : PROTOCOL_TESTLIB;
    struct checker checker;
    struct jury_call interactor;
    if (options->checker &&
        !naming_checker(arena, options->checker, options->checker, protocol, &checker, err))
        return error_wrap(err, "--checker");
    if (options->interactor && !naming_jury(arena, options->interactor, protocol, &interactor, err))
        return error_wrap(err, "--interactor");
    for (struct problem *problem = problems->items; problem < problems->items + problems->count;
         problem++) {
        problem_force_checker(arena, problem, options->checker ? &checker : NULL,
                              options->interactor ? &interactor : NULL);
        if (options->protocol && !options->checker && !options->interactor)
            restate_protocol(&problem->checker, protocol);
        if (options->passes)
            problem->checker.passes = options->passes;
        problem->jury_limits = limits_over(options->checker_limits, problem->jury_limits);
        if (problem->checker.interactor.program &&
            problem->checker.interactor.protocol == PROTOCOL_CMS)
            return error_input(
                err,
                "%s: CMS's protocol has no interactors; its communication tasks are not supported",
                problem->name);
    }
    return true;
}

bool adjust_problems(struct arena *arena, const struct options *options, struct problems *problems,
                     struct error *err)
{
    for (size_t i = 0; i < options->solutions.count; i++)
        options->solutions.items[i].program.language = options->language;
    for (struct problem *problem = problems->items; problem < problems->items + problems->count;
         problem++) {
        problem->forced_limits = limits_over(options->limits, problem->forced_limits);
        problem->input_file = options->input_file ? options->input_file : problem->input_file;
        problem->output_file = options->output_file ? options->output_file : problem->output_file;
        if (options->binary || options->keep_blanks)
            problem->data = options->binary ? DATA_BINARY : DATA_VERBATIM;
        problem->named_solutions = problem->solutions;
        if (options->solutions.count)
            problem->solutions = options->solutions;
    }
    return adjust_checkers(arena, options, problems, err) &&
           keep_problems(&options->problems, problems, err) &&
           keep_cases(arena, &options->cases, problems, err);
}
