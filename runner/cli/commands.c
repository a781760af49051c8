#include "cli/commands.h"

const struct command *const command_table[COMMAND_COUNT + 1] = {
    &command_run,   &command_check,  &command_grade,  &command_verify,
    &command_merge, &command_stress, &command_shrink, &command_list,
    &command_solve, &command_init,   &command_doctor, NULL,
};
