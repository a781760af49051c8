#include "model/shard.h"

#include "model/run.h"

/* With so many solutions the slow ones even out, and it pays more to compile each only once. */
#define LEAST_DEALT_WHOLE 32

/* A package's solution counts even where its language is missing: other machines may have it. */
static bool is_dealt(const struct entry *entry)
{
    return entry->solution->kind != SOLUTION_ABSENT || entry->solution->from_package;
}

static void deal_problem(struct entry *first, struct entry *end, unsigned count, unsigned *next)
{
    size_t entries = 0, cases = first->problem->cases.count;
    for (const struct entry *entry = first; entry < end; entry++)
        entries += is_dealt(entry);
    size_t whole = entries >= LEAST_DEALT_WHOLE ? entries - entries % count : 0, dealt = 0;
    for (struct entry *entry = first; entry < end; entry++) {
        if (!is_dealt(entry))
            continue;
        /* Cases that go round evenly would always give one shard the same, maybe slow, ones. */
        bool even = dealt < whole || cases % count == 0;
        entry->deal = (struct deal){ even ? (unsigned)(dealt % count) : *next, dealt < whole };
        if (!even)
            *next = (unsigned)((*next + cases) % count);
        dealt++;
    }
}

void shard_deal(struct run *run, unsigned count)
{
    unsigned next = 0;
    for (size_t first = 0, size; first < run->entries.count; first += size) {
        struct entry *entries = &run->entries.items[first];
        size = run_entries_of_problem(run, entries);
        deal_problem(entries, entries + size, MAX(count, 1), &next);
    }
    for (size_t i = 0; i < run->entries.count; i++) {
        struct entry *entry = &run->entries.items[i];
        /* One that has the first two cases has them all. */
        entry->partial =
            entry->solution->kind != SOLUTION_ABSENT &&
            !(shard_holds(run->shard, entry->deal, 0) &&
              (entry->problem->cases.count < 2 || shard_holds(run->shard, entry->deal, 1)));
    }
}
