#include "model/run.h"

#include "model/expectation.h"

void run_add_entry(struct arena *arena, struct run *run, const struct problem *problem,
                   const struct solution *solution)
{
    struct entry entry = {
        .problem = problem,
        .solution = solution,
        .results = ARENA_NEW(arena, struct result, problem->cases.count),
    };
    LIST_PUSH(arena, &run->entries, entry);
}

bool run_is_of_class(const struct run *run)
{
    return run->entries.count && run->entries.items[0].solution->student;
}

size_t run_entries_of_problem(const struct run *run, const struct entry *first)
{
    const struct entry *end = first;
    while (end < run->entries.items + run->entries.count && end->problem == first->problem)
        end++;
    return (size_t)(end - first);
}

static void count_results(const struct entry *entry, struct summary *summary)
{
    const struct result *results = entry->results;
    for (size_t i = 0; i < entry->problem->cases.count; i++) {
        summary->counts[results[i].verdict]++;
        summary->reused += results[i].reused;
        if (summary->first_failure == NO_CASE && verdict_is_failure(results[i].verdict))
            summary->first_failure = i;
        if (!result_is_measured(&results[i]))
            continue;
        if (summary->slowest == NO_CASE || results[i].cpu_ns > results[summary->slowest].cpu_ns)
            summary->slowest = i;
        if (summary->largest == NO_CASE ||
            results[i].memory_bytes > results[summary->largest].memory_bytes)
            summary->largest = i;
    }
}

void entry_summarise(struct arena *arena, struct entry *entry)
{
    struct summary *summary = &entry->summary;
    *summary = (struct summary){
        .groups = ARENA_NEW(arena, struct group_score, entry->problem->groups.count),
        .first_failure = NO_CASE,
        .slowest = NO_CASE,
        .largest = NO_CASE,
        .culprit = NO_CASE,
    };
    if (entry->solution->kind == SOLUTION_ABSENT) {
        summary->verdict = VERDICT_SKIP;
        summary->complete = true;
        return;
    }
    count_results(entry, summary);
    summary->complete = summary->counts[VERDICT_NONE] == 0;
    if (entry->partial)
        return;
    summary->verdict = summary->first_failure != NO_CASE
                           ? entry->results[summary->first_failure].verdict
                       : summary->complete ? VERDICT_AC
                                           : VERDICT_NONE;
    summary->score = score_problem(entry->problem, entry->results, summary->groups);
    expectation_check(arena, entry);
}

static void note_extremes(struct totals *totals, const struct entry *entry)
{
    const struct entry *slowest = totals->slowest, *largest = totals->largest;
    if (!slowest || entry->results[entry->summary.slowest].cpu_ns >
                        slowest->results[slowest->summary.slowest].cpu_ns)
        totals->slowest = entry;
    if (!largest || entry->results[entry->summary.largest].memory_bytes >
                        largest->results[largest->summary.largest].memory_bytes)
        totals->largest = entry;
}

struct totals run_totals(const struct run *run)
{
    struct totals totals = { .complete = !run->interrupted };
    for (size_t i = 0; i < run->entries.count; i++) {
        const struct entry *entry = &run->entries.items[i];
        if (entry->solution->kind == SOLUTION_ABSENT) {
            totals.absent++;
            continue;
        }
        for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++)
            totals.counts[verdict] += entry->summary.counts[verdict];
        totals.cases += entry->problem->cases.count;
        totals.reused += entry->summary.reused;
        for (size_t j = 0; entry->partial && j < entry->problem->cases.count; j++)
            totals.elsewhere += !shard_holds(run->shard, entry->deal, j);
        totals.entries++;
        totals.expected += entry->summary.as_expected;
        totals.complete &= entry->summary.complete;
        if (!totals.first_surprise && entry->summary.culprit != NO_CASE)
            totals.first_surprise = entry;
        if (entry->summary.slowest != NO_CASE)
            note_extremes(&totals, entry);
    }
    totals.share_complete = totals.counts[VERDICT_NONE] == totals.elsewhere;
    return totals;
}

const char *entry_memory_kind(const struct entry *entry)
{
    enum solution_kind kind = entry->solution->kind;
    if (kind == SOLUTION_OUTPUTS || kind == SOLUTION_ABSENT)
        return "none";
    return kind == SOLUTION_SOLVER ? "arena" : "resident";
}

struct limits entry_limits(const struct entry *entry, const struct test_case *test)
{
    return limits_complete(limits_allow(problem_limits(entry->problem, test), &entry->allowance),
                           0);
}
