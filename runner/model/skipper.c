#include "model/skipper.h"

#include "model/score.h"

#define NO_PARENT UINT32_MAX

struct skip_map {
    const struct groups *groups;
    uint32_t *parents; /* per group */
    uint32_t *starts;  /* per case and one more: its part of `holders` */
    uint32_t *holders;
};

struct group_state {
    uint32_t settled, passed, failed; /* members */
    bool dead;                        /* its remaining cases cannot change any score */
};

const struct skip_map *skip_map_new(struct arena *arena, const struct problem *problem)
{
    const struct groups *groups = &problem->groups;
    if (groups->count == 0)
        return NULL;
    struct skip_map *map = ARENA_NEW(arena, struct skip_map, 1);
    map->groups = groups;
    map->parents = ARENA_NEW(arena, uint32_t, groups->count);
    map->starts = ARENA_NEW(arena, uint32_t, problem->cases.count + 1);
    for (uint32_t g = 0; g < groups->count; g++) {
        map->parents[g] = NO_PARENT;
        for (size_t i = 0; i < groups->items[g].members.count; i++) {
            const struct member *member = &groups->items[g].members.items[i];
            if (member->is_group)
                map->parents[member->index] = g;
            else
                map->starts[member->index]++;
        }
    }
    for (size_t i = 1; i <= problem->cases.count; i++)
        map->starts[i] += map->starts[i - 1];
    map->holders = ARENA_NEW(arena, uint32_t, map->starts[problem->cases.count]);
    for (uint32_t g = 0; g < groups->count; g++)
        for (size_t i = 0; i < groups->items[g].members.count; i++)
            if (!groups->items[g].members.items[i].is_group)
                map->holders[--map->starts[groups->items[g].members.items[i].index]] = g;
    return map;
}

struct skipper skipper_new(struct arena *arena, const struct skip_map *map, verdict_set stop_on)
{
    return (struct skipper){
        .map = map,
        .stop_on = stop_on,
        .groups = map ? ARENA_NEW(arena, struct group_state, map->groups->count) : NULL,
    };
}

/* Whether the group is already sure not to pass. */
static bool has_failed(const struct skipper *skipper, uint32_t g)
{
    const struct group *group = &skipper->map->groups->items[g];
    const struct group_state *state = &skipper->groups[g];
    if (group->passing == PASSING_ANY)
        return state->failed > 0 && state->passed == 0 && state->settled == group->members.count;
    return group->passing == PASSING_ALL && state->failed > 0;
}

static bool is_blocked(const struct skipper *skipper, uint32_t g)
{
    const struct group *group = &skipper->map->groups->items[g];
    for (size_t i = 0; i < group->requires.count; i++)
        if (has_failed(skipper, group->requires.items[i]))
            return true;
    return false;
}

static bool is_dead(const struct skipper *skipper, uint32_t g)
{
    for (; g != NO_PARENT; g = skipper->map->parents[g])
        if (skipper->groups[g].dead || is_blocked(skipper, g))
            return true;
    return false;
}

bool skipper_skips(const struct skipper *skipper, size_t index)
{
    const struct skip_map *map = skipper->map;
    if (skipper->stopped || !map)
        return skipper->stopped;
    for (uint32_t at = map->starts[index]; at < map->starts[index + 1]; at++)
        if (!is_dead(skipper, map->holders[at]))
            return false;
    return map->starts[index] < map->starts[index + 1];
}

/* Counts one member of a group, and tells the parent when that was the last. */
static void settle_member(struct skipper *skipper, uint32_t g, bool counts, bool passed, bool stops)
{
    const struct group *group = &skipper->map->groups->items[g];
    struct group_state *state = &skipper->groups[g];
    counts &= !state->dead;
    state->settled++;
    state->passed += counts && passed;
    state->failed += counts && !passed;
    state->dead |= counts && stops;

    uint32_t parent = skipper->map->parents[g];
    if (state->settled == group->members.count && parent != NO_PARENT) {
        bool failed = has_failed(skipper, g) || is_blocked(skipper, g);
        settle_member(skipper, parent, !group->uncounted, !failed,
                      failed && skipper->map->groups->items[parent].stop_at_failure);
    }
}

void skipper_feed(struct skipper *skipper, size_t index, const struct result *result)
{
    const struct skip_map *map = skipper->map;
    skipper->stopped |= verdict_is_in(result->verdict, skipper->stop_on);
    /* After the judge's own failure the mark is unknown, so the other cases still matter. */
    if (!map || result->verdict == VERDICT_NONE || result->verdict == VERDICT_JE)
        return;
    for (uint32_t at = map->starts[index]; at < map->starts[index + 1]; at++) {
        uint32_t g = map->holders[at];
        settle_member(skipper, g, true, result->verdict == VERDICT_AC,
                      score_case_stops(&map->groups->items[g], result));
    }
}
