/* A problem: its cases, limits, checker and scoring. Every format loads into this. */
#ifndef MODEL_PROBLEM_H
#define MODEL_PROBLEM_H

#include "model/comparison.h"
#include "model/group.h"
#include "model/limits.h"
#include "model/solution.h"

#define PROBLEM_MOST_CASES 2000000

enum data_form {
    DATA_TEXT,     /* encoding, line ends and the blanks before them are cleaned */
    DATA_VERBATIM, /* encoding and line ends only: a jury made its answers from these blanks */
    DATA_BINARY,   /* nothing is */
};

struct checker {
    struct comparison comparison;
};

/* What some formats state case by case. Cases may share one. */
struct case_options {
    struct limits limits;
    const struct checker *checker; /* NULL: the problem's */
};

struct test_case {
    const char *name;
    const char *input, *answer;         /* from the problem's folder, or absolute; NULL: empty */
    const struct case_options *options; /* or NULL */
    bool sample;                        /* contestants may see its data */
};

struct problem {
    const char *name;
    const char *format; /* for `judge list` */
    const char *folder;
    enum data_form data;
    struct limits limits;
    struct limits forced_limits; /* by a flag or a config: these beat the cases' own too */
    struct checker checker;
    struct {
        LIST_OF(struct test_case);
    } cases;              /* in case order */
    struct groups groups; /* with none, the cases share 100 points */
    struct solutions solutions;
};

struct problems {
    LIST_OF(struct problem);
};

/* What is stated for a case, or with NULL for the whole problem. See limits_complete(). */
struct limits problem_limits(const struct problem *problem, const struct test_case *test);

const struct checker *problem_checker(const struct problem *problem, const struct test_case *test);

/* Gives every case this checker, whatever the format said. */
void problem_force_checker(struct arena *arena, struct problem *problem,
                           const struct checker *checker);

/* Keeps the cases that match a pattern. If that drops any, it also drops what speaks of the whole:
 * groups, and expectations that some case fails or of a score. */
void problem_keep_cases(struct problem *problem, const struct texts *patterns);

#endif
