#include "load/icpc.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/node.h"
#include "base/path.h"
#include "base/text.h"

static bool recognise(struct arena *arena, const char *folder)
{
    return file_is_regular(path_join(arena, folder, "problem.yaml")) &&
           file_is_folder(path_join(arena, folder, "data"));
}

static bool load_cases(struct arena *arena, struct problem *problem, const char *part,
                       struct error *err)
{
    const char *folder = arena_format(arena, "%s/data/%s", problem->folder, part);
    struct texts paths = { 0 };
    if (file_is_folder(folder) && !folder_walk(arena, folder, FOLDER_FOLLOW_LINKS, &paths, err))
        return false;
    LIST_SORT(&paths, text_order_bytes);
    for (size_t i = 0; i < paths.count; i++) {
        if (!text_ends_with(paths.items[i], ".in"))
            continue;
        struct test_case test = { .sample = text_equal(part, "sample") };
        test.name =
            arena_format(arena, "%s/%.*s", part, (int)strlen(paths.items[i]) - 3, paths.items[i]);
        test.input = arena_format(arena, "data/%s.in", test.name);
        test.answer = arena_format(arena, "data/%s.ans", test.name);
        if (!file_exists(path_join(arena, problem->folder, test.answer)))
            return error_input(err, "no answer for %s",
                               path_join(arena, problem->folder, test.input));
        LIST_PUSH(arena, &problem->cases, test);
    }
    return true;
}

static bool list_programs(struct arena *arena, const char *folder, struct jury_calls *calls,
                          struct error *err)
{
    struct texts names = { 0 };
    if (file_is_folder(folder) && !folder_list(arena, folder, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        struct program *program = ARENA_NEW(arena, struct program, 1);
        program->path = path_join(arena, folder, names.items[i]);
        LIST_PUSH(arena, calls, (struct jury_call){ program, PROTOCOL_ICPC, { 0 } });
    }
    return true;
}

static bool load_submissions(struct arena *arena, struct problem *problem, const char *kind,
                             enum verdict verdict, struct error *err)
{
    struct jury_calls found = { 0 };
    const char *folder = arena_format(arena, "submissions/%s", kind);
    if (!list_programs(arena, path_join(arena, problem->folder, folder), &found, err))
        return false;
    for (size_t i = 0; i < found.count; i++) {
        struct solution solution = {
            .kind = SOLUTION_PROGRAM,
            .name = path_join(arena, folder, path_name(found.items[i].program->path)),
            .program = *found.items[i].program,
            .from_package = true,
            .timing_role = verdict == VERDICT_TLE ? TIMING_UPPER : TIMING_LOWER,
        };
        struct expectation rule = { .required = VERDICT_BIT(verdict) };
        rule.permitted = rule.required | VERDICT_BIT(VERDICT_AC);
        LIST_PUSH(arena, &solution.expected, rule);
        LIST_PUSH(arena, &problem->solutions, solution);
    }
    return true;
}

static bool load_programs(struct arena *arena, struct problem *problem, struct error *err)
{
    const char *validator = path_join(arena, problem->folder, "output_validator");
    if (file_is_folder(validator)) {
        struct program *program = ARENA_NEW(arena, struct program, 1);
        program->path = validator;
        LIST_PUSH(arena, &problem->checker.programs,
                  (struct jury_call){ program, PROTOCOL_ICPC, { 0 } });
    }
    return list_programs(arena, path_join(arena, problem->folder, "input_validators"),
                         &problem->validators, err) &&
           load_submissions(arena, problem, "accepted", VERDICT_AC, err) &&
           load_submissions(arena, problem, "wrong_answer", VERDICT_WA, err) &&
           load_submissions(arena, problem, "time_limit_exceeded", VERDICT_TLE, err) &&
           load_submissions(arena, problem, "run_time_error", VERDICT_RE, err);
}

static bool load(struct loader *loader, struct problem *problem, struct error *err)
{
    struct arena *arena = loader->arena;
    const struct node *root = document_read(
        arena, path_join(arena, problem->folder, "problem.yaml"), DOCUMENT_LENIENT, err);
    const struct node *limits = node_get(root, "limits");
    problem->data = DATA_VERBATIM;
    problem->checker.comparison.ignore_case = true;
    return root && node_duration(node_get(limits, "time_limit"), &problem->limits.cpu_ns, err) &&
           node_size(node_get(limits, "memory"), &problem->limits.memory_bytes, err) &&
           node_size(node_get(limits, "output"), &problem->limits.output_bytes, err) &&
           load_cases(arena, problem, "sample", err) && load_cases(arena, problem, "secret", err) &&
           load_programs(arena, problem, err);
}

const struct format icpc_format = { "icpc", recognise, load };
