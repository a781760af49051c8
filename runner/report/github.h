/* Annotations and the step summary, for a run under GitHub Actions. */
#ifndef REPORT_GITHUB_H
#define REPORT_GITHUB_H

#include <stdio.h>

#include "base/error.h"
#include "model/run.h"

bool github_is_present(void);

/* Prints workflow commands, no more than GitHub shows. They name files that lie in the workspace,
 * which may be NULL. */
void github_annotate(FILE *out, const struct run *run, const char *workspace);

/* Appends the Markdown report to a step's summary, cut to the room that is left in it. */
bool github_summarise(const char *path, const struct run *run, struct error *err);

/* Both, as the environment asks; nothing outside GitHub Actions. */
bool github_report(FILE *log, const struct run *run, struct error *err);

#endif
