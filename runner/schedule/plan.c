#include "schedule/plan.h"

#include "model/expectation.h"

struct plan plan_make(struct arena *arena, struct run *run, enum skipping skipping)
{
    struct plan plan = {
        .lanes = ARENA_NEW(arena, struct lane, run->entries.count),
        .lane_count = run->entries.count,
    };
    const struct skip_map *map = NULL;
    for (size_t i = 0; i < plan.lane_count; i++) {
        struct entry *entry = &run->entries.items[i];
        if (skipping != SKIP_NOTHING && (i == 0 || entry[-1].problem != entry->problem))
            map = skip_map_new(arena, entry->problem);
        struct skipper skipper =
            skipper_new(arena, expectation_needs_every_case(entry->solution) ? NULL : map,
                        skipping == SKIP_FAIL_FAST ? expectation_stops_on(entry->solution) : 0);
        lane_init(arena, &plan.lanes[i], entry, plan.jobs, skipper);
        plan.jobs += plan.lanes[i].jobs;
    }
    return plan;
}
