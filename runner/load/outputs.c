#include "load/outputs.h"

#include <stdlib.h>
#include <strings.h>

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

/* Where a case has several candidates, the earlier ending wins. */
static const char *const endings[] = { ".out", ".out.txt", ".output", ".ans", ".txt", ".a", "" };

struct output_index {
    const char *folder, *real_folder;
    struct texts paths; /* sorted without regard to letter case */
};

struct search {
    struct arena scratch;
    const struct output_index *index;
    const char *prefix;
    const char *real_problem; /* set if the problem's files may lie among the outputs */
    struct texts short_names; /* of all cases, sorted likewise */
};

static int order_nocase(const void *a, const void *b)
{
    return strcasecmp(*(const char *const *)a, *(const char *const *)b);
}

/* Where the texts that equal this one, letter case aside, begin; and how many they are. */
static const char *const *find_alike(const struct texts *sorted, const char *text, size_t *count)
{
    const char *const *first = NULL, *const *end = NULL;
    if (sorted->count)
        first = end = bsearch(&text, sorted->items, sorted->count, sizeof text, order_nocase);
    while (first && first > sorted->items && order_nocase(first - 1, &text) == 0)
        first--;
    while (end && end < sorted->items + sorted->count && order_nocase(end, &text) == 0)
        end++;
    *count = first ? (size_t)(end - first) : 0;
    return first;
}

const struct output_index *outputs_index(struct arena *arena, const char *folder, struct error *err)
{
    struct output_index *index = ARENA_NEW(arena, struct output_index, 1);
    if (!folder_walk(arena, folder, FOLDER_LIST_LINKS, &index->paths, err))
        return NULL;
    index->folder = folder;
    index->real_folder = path_real(arena, folder);
    if (!index->real_folder) {
        error_set_errno(err, "cannot open %s", folder);
        return NULL;
    }
    LIST_SORT(&index->paths, order_nocase);
    return index;
}

static bool is_jury_file(struct search *search, const struct test_case *test, const char *path)
{
    if (!search->real_problem)
        return false;
    const char *full = path_join(&search->scratch, search->index->real_folder, path);
    const char *jury[] = { test->input, test->answer };
    for (size_t i = 0; i < COUNT_OF(jury); i++)
        if (jury[i] && text_equal(full, path_join(&search->scratch, search->real_problem, jury[i])))
            return true;
    return false;
}

static const char *find_file(struct search *search, const struct test_case *test, const char *stem,
                             const char *ending)
{
    const char *wanted = arena_format(&search->scratch, "%s%s%s", search->prefix, stem, ending);
    size_t count;
    const char *const *alike = find_alike(&search->index->paths, wanted, &count);
    for (size_t i = 0; i < count; i++)
        if ((count == 1 || text_equal(alike[i], wanted)) && !is_jury_file(search, test, alike[i]))
            return alike[i];
    return NULL;
}

/* By the case's name, then by its answer's; without their folders only if that is no other's. */
static const char *find_output(struct search *search, const struct test_case *test)
{
    size_t namesakes;
    find_alike(&search->short_names, path_name(test->name), &namesakes);
    const char *found = NULL;
    for (int flat = 0; flat <= (namesakes == 1) && !found; flat++) {
        for (size_t i = 0; i < COUNT_OF(endings) && !found; i++)
            found = find_file(search, test, flat ? path_name(test->name) : test->name, endings[i]);
        if (!found && test->answer)
            found = find_file(search, test, flat ? path_name(test->answer) : test->answer, "");
    }
    return found;
}

struct solution outputs_match(struct arena *arena, const struct output_index *index,
                              const struct problem *problem, bool shared, size_t *found)
{
    struct search search = { .index = index };
    search.prefix = shared ? arena_format(&search.scratch, "%s/", problem->name) : "";
    const char *real = path_real(&search.scratch, problem->folder);
    if (real && (path_within(real, index->real_folder) || path_within(index->real_folder, real)))
        search.real_problem = real;
    for (size_t i = 0; i < problem->cases.count; i++)
        LIST_PUSH(&search.scratch, &search.short_names, path_name(problem->cases.items[i].name));
    LIST_SORT(&search.short_names, order_nocase);

    struct solution solution = {
        .kind = SOLUTION_OUTPUTS,
        .name = index->folder,
        .program.path = index->real_folder,
        .outputs = ARENA_NEW(arena, const char *, problem->cases.count),
    };
    *found = 0;
    for (size_t i = 0; i < problem->cases.count; i++) {
        solution.outputs[i] = find_output(&search, &problem->cases.items[i]);
        *found += solution.outputs[i] != NULL;
    }
    arena_release(&search.scratch);
    return solution;
}
