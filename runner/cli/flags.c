#include "cli/flags.h"

#include "base/units.h"
#include "load/config.h"
#include "load/naming.h"

#define TAKER(name)                                                                                \
    static bool name(__attribute__((unused)) struct arena *arena,                                  \
                     __attribute__((unused)) const char *value, void *field,                       \
                     __attribute__((unused)) struct error *err)

TAKER(take_switch)
{
    return *(bool *)field = true;
}

TAKER(take_text)
{
    *(const char **)field = value;
    return true;
}

TAKER(take_another)
{
    LIST_PUSH(arena, (struct texts *)field, value);
    return true;
}

TAKER(take_duration)
{
    return units_parse_duration(value, field, err);
}

TAKER(take_size)
{
    return units_parse_size(value, field, err);
}

TAKER(take_count)
{
    uint64_t count;
    if (!units_parse_count(value, 1, CONFIG_MOST_JOBS, &count, err))
        return false;
    *(unsigned *)field = (unsigned)count;
    return true;
}

TAKER(take_solver)
{
    struct solution solution;
    if (!naming_solver(arena, value, &solution, err))
        return false;
    LIST_PUSH(arena, (struct solutions *)field, solution);
    return true;
}

#define INTO(take, field) take, offsetof(struct options, field)

/* clang-format off */
const struct flag flags[] = {
    { "solver", 0, "NAME", FLAGS_SOLUTIONS, INTO(take_solver, solutions),
      "a built-in solver: keys, expansion; repeatable" },
    { "outputs", 0, "DIR", FLAGS_OUTPUTS, INTO(take_text, outputs),
      "the folder with an output for each case, such as 1.out for 1.in" },

    { "time-limit", 't', "T", FLAGS_LIMITS, INTO(take_duration, limits.cpu_ns),
      "CPU time per case: 2s, 500ms (default: the problem's, or 2s)" },
    { "memory-limit", 'm', "M", FLAGS_LIMITS, INTO(take_size, limits.memory_bytes),
      "peak memory: 256MiB, 1g (default: the problem's, or 256MiB)" },
    { "output-limit", 0, "M", FLAGS_LIMITS, INTO(take_size, limits.output_bytes),
      "default: 64MiB or twice the answer's size, whichever is larger" },

    { "checker", 0, "C", FLAGS_CHECKING, INTO(take_text, checker),
      "tokens (default), tokens-nocase, lines, exact, unordered or float:1e-6" },
    { "keep-blanks", 0, NULL, FLAGS_CHECKING, INTO(take_switch, keep_blanks),
      "leave the blanks at the ends of the inputs' lines" },
    { "binary", 0, NULL, FLAGS_CHECKING, INTO(take_switch, binary),
      "hand over inputs byte for byte" },

    { "problem", 0, "GLOB", FLAGS_SELECTION, INTO(take_another, problems),
      "only the problems whose names match; repeatable" },
    { "only", 0, "GLOB", FLAGS_SELECTION, INTO(take_another, only),
      "only the solutions whose names match; repeatable" },
    { "case", 0, "GLOB", FLAGS_SELECTION, INTO(take_another, cases),
      "only the cases whose names match; repeatable" },

    { "jobs", 'j', "N", FLAGS_WORK, INTO(take_count, jobs),
      "worker threads (default: the physical cores)" },
    { "fail-fast", 0, NULL, FLAGS_WORK, INTO(take_switch, fail_fast),
      "stop a solution at its first failing case" },
    { "no-skip", 0, NULL, FLAGS_WORK, INTO(take_switch, no_skip),
      "judge even the cases that cannot change a group's score" },

    { "json", 0, "FILE", FLAGS_REPORTS, INTO(take_text, reports[REPORT_JSON]),
      "write a JSON report; - is standard output" },

    { "verbose", 'v', NULL, FLAGS_DETAIL, INTO(take_switch, verbose),
      "show every case" },
    { "quiet", 'q', NULL, FLAGS_DETAIL, INTO(take_switch, quiet),
      "show only the summary" },
    { 0 },
};
/* clang-format on */
