#include "cli/adjust.h"

#include "base/text.h"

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

static bool keep_cases(const struct texts *patterns, struct problems *problems, struct error *err)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (!has_match(problems, patterns->items[i], true))
            return error_input(err, "no case matches --case %s; cases have names like '%s'",
                               patterns->items[i], problems->items[0].cases.items[0].name);
    size_t kept = 0;
    for (size_t i = 0; i < problems->count; i++) {
        problem_keep_cases(&problems->items[i], patterns);
        if (problems->items[i].cases.count)
            problems->items[kept++] = problems->items[i];
    }
    problems->count = kept;
    return true;
}

bool adjust_problems(struct arena *arena, const struct options *options, struct problems *problems,
                     struct error *err)
{
    struct checker checker = { 0 };
    if (options->checker && !comparison_parse(options->checker, &checker.comparison, err))
        return error_wrap(err, "--checker");
    for (size_t i = 0; i < problems->count; i++) {
        struct problem *problem = &problems->items[i];
        problem->forced_limits = limits_over(options->limits, problem->forced_limits);
        if (options->checker)
            problem_force_checker(arena, problem, &checker);
        if (options->binary || options->keep_blanks)
            problem->data = options->binary ? DATA_BINARY : DATA_VERBATIM;
        if (options->solutions.count)
            problem->solutions = options->solutions;
    }
    return keep_problems(&options->problems, problems, err) &&
           keep_cases(&options->cases, problems, err);
}
