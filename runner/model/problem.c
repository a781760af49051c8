#include "model/problem.h"

#include "base/text.h"

struct limits problem_limits(const struct problem *problem, const struct test_case *test)
{
    struct limits stated = limits_over(problem->limits, problem->usual_limits);
    if (test && test->options)
        stated = limits_over(test->options->limits, stated);
    if (problem->forced_limits.cpu_ns)
        stated.wall_ns = 0; /* it went with the time limit that is being replaced */
    return limits_over(problem->forced_limits, stated);
}

const struct checker *problem_checker(const struct problem *problem, const struct test_case *test)
{
    return test->options && test->options->checker ? test->options->checker : &problem->checker;
}

void problem_force_checker(struct arena *arena, struct problem *problem,
                           const struct checker *checker)
{
    problem->checker = *checker;
    for (size_t i = 0; i < problem->cases.count; i++) {
        struct test_case *test = &problem->cases.items[i];
        if (test->options && test->options->checker) {
            struct case_options *options = ARENA_NEW(arena, struct case_options, 1);
            *options = *test->options;
            options->checker = NULL;
            test->options = options;
        }
    }
}

static void forget_the_whole(struct solution *solution)
{
    for (size_t i = 0; i < solution->expected.count; i++) {
        struct expectation *rule = &solution->expected.items[i];
        *rule = (struct expectation){
            .cases = rule->cases,
            .overall = rule->overall ? rule->overall | VERDICT_BIT(VERDICT_AC) : 0,
            .permitted = rule->permitted,
        };
    }
}

void problem_keep_cases(struct problem *problem, const struct texts *patterns)
{
    size_t kept = 0;
    for (size_t i = 0; i < problem->cases.count; i++)
        if (text_matches_any(problem->cases.items[i].name, patterns))
            problem->cases.items[kept++] = problem->cases.items[i];
    if (kept == problem->cases.count)
        return;
    problem->cases.count = kept;
    problem->groups = (struct groups){ 0 };
    for (size_t i = 0; i < problem->solutions.count; i++)
        forget_the_whole(&problem->solutions.items[i]);
}
