#include "cli/session.h"

#include "base/interrupt.h"
#include "base/machine.h"
#include "base/text.h"
#include "cli/adjust.h"
#include "cli/rerun.h"
#include "load/target.h"
#include "report/closing.h"
#include "report/terminal.h"
#include "schedule/schedule.h"

struct session session_open(struct arena *arena, const struct options *options)
{
    return (struct session){ .arena = arena, .options = options, .loader.arena = arena };
}

void session_close(struct session *session)
{
    reports_close(&session->reports);
}

static void show_warnings(struct session *session)
{
    for (size_t i = 0; i < session->loader.warnings.count; i++)
        command_remark("warning", session->loader.warnings.items[i]);
    session->loader.warnings.count = 0;
}

bool session_load(struct session *session, struct error *err)
{
    if (!interrupt_catch(err) ||
        !targets_load(&session->loader, &session->options->operands, &session->suite, err))
        return false;
    show_warnings(session);
    session->problems_loaded = session->suite.problems.count;
    return adjust_problems(session->arena, session->options, &session->suite.problems, err);
}

static bool make_entries(struct session *session, struct error *err)
{
    const struct texts *only = &session->options->only;
    for (size_t i = 0; i < session->suite.problems.count; i++) {
        const struct problem *problem = &session->suite.problems.items[i];
        session->several_solutions |= problem->solutions.count > 1;
        for (size_t j = 0; j < problem->solutions.count; j++) {
            const struct solution *solution = &problem->solutions.items[j];
            if (text_matches_any(solution->name, only) ||
                (solution->student && text_matches_any(solution->student, only)))
                run_add_entry(session->arena, &session->run, problem, solution);
        }
    }
    if (session->run.entries.count == 0)
        return error_input(err, "no solution matches --only %s; 'judge list' shows their names",
                           only->count ? only->items[0] : "");
    return true;
}

static bool open_reports(struct session *session, struct error *err)
{
    const char *paths[REPORT_FORMAT_COUNT];
    for (size_t i = 0; i < REPORT_FORMAT_COUNT; i++)
        paths[i] =
            session->options->reports[i] ? session->options->reports[i] : session->suite.reports[i];
    return reports_open(session->arena, paths, &session->reports, err);
}

static void show_closing(struct session *session, struct terminal *terminal,
                         const struct totals *totals)
{
    if (terminal->entry)
        screen_end_line(&terminal->screen);
    closing_show(&terminal->screen, &session->run, totals);
    if (totals->first_surprise)
        closing_show_command(&terminal->screen, "rerun",
                             rerun_command(session, totals->first_surprise));
}

static int exit_code_of(const struct totals *totals)
{
    if (!totals->complete && interrupt_signal())
        return EXIT_SIGNAL_BASE + interrupt_signal();
    if (totals->counts[VERDICT_JE] || !totals->complete)
        return EXIT_JUDGE_FAILED;
    return totals->expected == totals->entries ? EXIT_AS_EXPECTED : EXIT_UNEXPECTED;
}

int session_judge(struct session *session)
{
    const struct options *options = session->options;
    struct error err;
    show_warnings(session);
    if (!make_entries(session, &err) || !open_reports(session, &err))
        return command_fail(&err);

    struct terminal terminal;
    terminal_open(&terminal, session->reports.use_stdout ? stderr : stdout, &session->run,
                  options->verbose ? DETAIL_VERBOSE
                  : options->quiet ? DETAIL_QUIET
                                   : DETAIL_FITTING);
    unsigned jobs = options->jobs ? options->jobs : session->suite.jobs;
    struct schedule schedule = {
        .workers = jobs ? jobs : machine_cores(),
        .skipping = options->fail_fast ? SKIP_FAIL_FAST
                    : options->no_skip ? SKIP_NOTHING
                                       : SKIP_BY_GROUPS,
        .observer = terminal_observer(&terminal),
    };
    bool ran = schedule_run(session->arena, &schedule, &session->run, &err);
    struct totals totals = ran ? run_totals(&session->run) : (struct totals){ 0 };
    if (ran)
        show_closing(session, &terminal, &totals);
    terminal_close(&terminal);
    if (!ran || !reports_write(&session->reports, &session->run, &err))
        return command_fail(&err);
    return exit_code_of(&totals);
}
