/* The command that repeats one failure. */
#ifndef CLI_RERUN_H
#define CLI_RERUN_H

#include "cli/session.h"

/* This command line, without its reports, narrowed to the entry and the case that it blames. */
const char *rerun_command(const struct session *session, const struct entry *entry);

#endif
