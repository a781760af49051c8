/* The steps that the judging commands share: load, choose, judge, report. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/command.h"
#include "load/loader.h"
#include "report/reports.h"

struct session {
    struct arena *arena;
    const struct options *options;
    struct loader loader;
    struct suite suite;
    struct run run;
    struct reports reports;
    size_t problems_loaded; /* before any were left out */
    bool several_solutions; /* some problem had, before any were left out */
};

#define SCOPED_SESSION __attribute__((cleanup(session_close))) struct session

struct session session_open(struct arena *arena, const struct options *options);
void session_close(struct session *session);

/* Loads the targets, then applies the flags that change or choose problems and cases. */
bool session_load(struct session *session, struct error *err);

/* Judges the problems' solutions, as far as --only lets them, and makes the reports. */
int session_judge(struct session *session);

#endif
