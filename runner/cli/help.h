/* --help. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* The commands end with NULL. */
void help_show_overview(const struct command *const *commands);
void help_show_command(const struct command *command);

#endif
