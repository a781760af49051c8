#include "load/config.h"

#include "base/file.h"
#include "base/node.h"
#include "base/path.h"
#include "base/text.h"
#include "load/config_groups.h"
#include "load/naming.h"
#include "load/package.h"

struct config {
    struct loader *loader;
    struct arena *arena;
    const char *folder;
    struct limits limits; /* for problems that state none */
};

/* A path from the config's folder. Written on Windows, it may have backslashes. */
static const char *resolve(const struct config *config, const char *name)
{
    const char *path = path_join(config->arena, config->folder, name);
    if (file_exists(path) || !strchr(name, '\\'))
        return path;
    char *slashed = arena_text(config->arena, name);
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    return path_join(config->arena, config->folder, slashed);
}

static bool read_limits(const struct node *node, struct limits *limits, struct error *err)
{
    static const char *const keys[] = { "time", "memory", "output", NULL };
    return node_is_map(node, keys, err) &&
           node_duration(node_get(node, "time"), &limits->cpu_ns, err) &&
           node_size(node_get(node, "memory"), &limits->memory_bytes, err) &&
           node_size(node_get(node, "output"), &limits->output_bytes, err);
}

static bool read_expectation(const struct config *config, const struct node *node,
                             struct solution *solution, struct error *err)
{
    const struct node *list = node_as_list(config->arena, node);
    struct expectation rule = { 0 };
    for (size_t i = 0; i < node_length(list); i++) {
        const struct node *item = list->items[i].value;
        const char *name = "";
        enum verdict verdict;
        if (!node_text(item, &name, err))
            return false;
        if (!verdict_parse(name, &verdict, err))
            return error_locate(err, item->position);
        if (verdict == VERDICT_JE || verdict == VERDICT_SKIP)
            return error_at(err, item->position,
                            "%s is not up to a solution; expect AC, WA, TLE, MLE, OLE, RE or CE",
                            name);
        rule.overall |= VERDICT_BIT(verdict);
    }
    if (list && !rule.overall)
        return error_at(err, list->position, "name at least one verdict, or remove the key");
    if (list)
        LIST_PUSH(config->arena, &solution->expected, rule);
    return true;
}

static bool read_solution(const struct config *config, const struct node *node,
                          struct solution *solution, struct error *err)
{
    static const char *const keys[] = { "solver", "expect", NULL };
    const struct node *solver = node_get(node, "solver");
    const char *name = NULL;
    if (!node_is_map(node, keys, err) || !node_text(solver, &name, err))
        return false;
    if (!name)
        return error_at(err, node->position, "a solution needs a 'solver'");
    if (!naming_solver(config->arena, name, solution, err))
        return error_locate(err, solver->position);
    return read_expectation(config, node_get(node, "expect"), solution, err);
}

static bool read_solutions(const struct config *config, const struct node *list,
                           struct problem *problem, struct error *err)
{
    if (!node_is_list(list, err))
        return false;
    if (list)
        problem->solutions = (struct solutions){ 0 };
    for (size_t i = 0; i < node_length(list); i++) {
        struct solution solution;
        if (!read_solution(config, list->items[i].value, &solution, err))
            return false;
        LIST_PUSH(config->arena, &problem->solutions, solution);
    }
    return true;
}

static bool read_checker(const struct config *config, const struct node *node,
                         struct problem *problem, struct error *err)
{
    struct checker checker = { 0 };
    const char *name = NULL;
    if (!node_text(node, &name, err))
        return false;
    if (name && !comparison_parse(name, &checker.comparison, err))
        return error_locate(err, node->position);
    if (name)
        problem_force_checker(config->arena, problem, &checker);
    return true;
}

static bool read_data_form(const struct node *node, struct problem *problem, struct error *err)
{
    bool binary = problem->data == DATA_BINARY, blanks = problem->data == DATA_VERBATIM;
    if (!node_flag(node_get(node, "binary"), &binary, err) ||
        !node_flag(node_get(node, "keep_blanks"), &blanks, err))
        return false;
    problem->data = binary ? DATA_BINARY : blanks ? DATA_VERBATIM : DATA_TEXT;
    return true;
}

static bool adjust_problem(const struct config *config, const struct node *node,
                           struct problem *problem, struct error *err)
{
    problem->limits = limits_over(problem->limits, config->limits);
    return node_text(node_get(node, "name"), &problem->name, err) &&
           read_limits(node_get(node, "limits"), &problem->forced_limits, err) &&
           read_data_form(node, problem, err) &&
           read_checker(config, node_get(node, "checker"), problem, err) &&
           read_solutions(config, node_get(node, "solutions"), problem, err) &&
           config_groups_load(config->loader, node_get(node, "groups"), problem, err);
}

static bool read_problem(const struct config *config, const struct node *node,
                         struct problems *problems, struct error *err)
{
    static const char *const keys[] = {
        "path", "name", "limits", "checker", "binary", "keep_blanks", "solutions", "groups", NULL,
    };
    const struct node *path_node = node_get(node, "path"), *name = node_get(node, "name");
    const char *path = NULL;
    if (!node_is_map(node, keys, err) || !node_text(path_node, &path, err))
        return false;
    if (!path)
        return error_at(err, node->position,
                        "this problem has no 'path'; add the folder of its cases");
    size_t first = problems->count;
    if (!package_load(config->loader, resolve(config, path), problems, err))
        return error_locate(err, path_node->position);
    if (name && problems->count > first + 1)
        return error_at(err, name->position, "%s holds several problems, which cannot share a name",
                        path);
    for (size_t i = first; i < problems->count; i++)
        if (!adjust_problem(config, node, &problems->items[i], err))
            return false;
    return true;
}

static bool read_reports(const struct config *config, const struct node *node, struct suite *suite,
                         struct error *err)
{
    static const char *const keys[] = { REPORT_FORMAT_NAMES, NULL };
    if (!node_is_map(node, keys, err))
        return false;
    for (size_t i = 0; keys[i]; i++) {
        const char *path = NULL;
        if (!node_text(node_get(node, keys[i]), &path, err))
            return false;
        if (path)
            suite->reports[i] = text_equal(path, "-") ? path : resolve(config, path);
    }
    return true;
}

bool config_load(struct loader *loader, const char *path, struct suite *suite, struct error *err)
{
    static const char *const keys[] = { "problems", "jobs", "limits", "reports", NULL };
    struct config config = {
        .loader = loader,
        .arena = loader->arena,
        .folder = path_parent(loader->arena, path),
    };
    const struct node *root = document_read(loader->arena, path, DOCUMENT_STRICT, err);
    const struct node *problems = node_get(root, "problems");
    if (!root || !node_is_map(root, keys, err) || !node_is_list(problems, err) ||
        !node_count(node_get(root, "jobs"), 1, CONFIG_MOST_JOBS, &suite->jobs, err) ||
        !read_limits(node_get(root, "limits"), &config.limits, err) ||
        !read_reports(&config, node_get(root, "reports"), suite, err))
        return false;
    if (node_length(problems) == 0)
        return error_at(err, root->position,
                        "there is nothing to judge; add problems: [{path: FOLDER}]");
    for (size_t i = 0; i < node_length(problems); i++)
        if (!read_problem(&config, problems->items[i].value, &suite->problems, err))
            return false;
    return true;
}
