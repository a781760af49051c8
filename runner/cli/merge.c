/* judge merge */
#include "cli/merge.h"

#include "base/interrupt.h"
#include "journal/merge.h"
#include "report/closing.h"
#include "report/terminal.h"

static void show_run(struct session *session, const struct totals *totals)
{
    const struct run *run = &session->run;
    struct terminal terminal;
    session_open_terminal(session, &terminal);
    struct observer observer = terminal_observer(&terminal);
    for (size_t i = 0; i < run->entries.count; i++) {
        struct event event = { .kind = EVENT_CASE, .entry = &run->entries.items[i] };
        for (; event.index < event.entry->problem->cases.count; event.index++)
            if (event.entry->results[event.index].verdict != VERDICT_NONE)
                observer.on_event(observer.context, &event);
        observer.on_event(observer.context,
                          &(struct event){ .kind = EVENT_ENTRY, .entry = event.entry });
    }
    if (terminal.entry)
        screen_end_line(&terminal.screen);
    closing_show(&terminal.screen, run, totals);
    terminal_close(&terminal);
}

int merge_and_report(struct session *session, const struct texts *journals)
{
    struct merger merger;
    struct error err;
    if (!journals_merge(session->arena, journals, &merger, &err))
        return command_fail(&err);
    session->run = merger.run;
    for (size_t i = 0; i < merger.warnings.count; i++)
        command_remark("warning", merger.warnings.items[i]);
    struct totals totals = run_totals(&session->run);
    show_run(session, &totals);
    if (!session_write_reports(session, &err))
        return command_fail(&err);
    for (size_t i = 0; i < merger.gaps.count; i++)
        command_remark("error", merger.gaps.items[i]);
    int code = session_exit_code(session, &totals, merger.fault);
    return merger.missing.count && code < EXIT_JUDGE_FAILED ? EXIT_JUDGE_FAILED : code;
}

static int merge(struct arena *arena, const struct options *options)
{
    SCOPED_SESSION session = session_open(arena, options);
    struct error err;
    if (options->operands.count == 0) {
        error_set(&err, ERROR_INPUT, "name the journals to merge, as in 'judge merge *.jsonl'");
        return command_fail(&err);
    }
    if (options->transcripts) {
        error_set(&err, ERROR_INPUT, "journals hold no dialogues; give --transcript to the shards");
        return command_fail(&err);
    }
    if (!interrupt_catch(&err) || !session_open_reports(&session, &err))
        return command_fail(&err);
    return merge_and_report(&session, &options->operands);
}

const struct command command_merge = {
    .name = "merge",
    .operands = "JOURNAL...",
    .summary = "Make the reports from the journals of a run or its shards; nothing is run.",
    .flags = FLAGS_REPORTS | FLAGS_DETAIL,
    .run = merge,
};
