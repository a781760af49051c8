/* The commands of `judge`. Each is a file of its own and a row in cli/commands.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/options.h"

enum exit_code {
    EXIT_AS_EXPECTED = 0,
    EXIT_UNEXPECTED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_JUDGE_FAILED = 3,
    EXIT_SIGNAL_BASE = 128,
};

struct command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    unsigned flags; /* of enum flag_set: those that it takes */

    /* Returns the exit code. The arena lives until the process ends. */
    int (*run)(struct arena *arena, const struct options *options);
};

extern const struct command command_run, command_check, command_grade, command_verify,
    command_merge, command_list, command_solve, command_init, command_doctor;
extern const struct command command_stress, command_shrink;

/* Shows an error on standard error; returns the exit code for it. */
int command_fail(const struct error *err);

/* Shows "judge: LABEL: text" on standard error. */
void command_remark(const char *label, const char *text);

#endif
