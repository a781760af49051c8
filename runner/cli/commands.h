/* The table of commands, which main(), the manual page and the completions read. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

#define COMMAND_COUNT 11

/* Ends with NULL. */
extern const struct command *const command_table[COMMAND_COUNT + 1];

#endif
