#include "load/naming.h"

#include "base/suggest.h"
#include "judge_solver.h"

bool naming_solver(struct arena *arena, const char *name, struct solution *solution,
                   struct error *err)
{
    *solution = (struct solution){ .kind = SOLUTION_SOLVER, .name = name };
    if (solver_find(name))
        return true;
    struct texts names = { 0 };
    for (size_t i = 0; solver_at(i); i++)
        LIST_PUSH(arena, &names, solver_at(i)->name);
    LIST_PUSH(arena, &names, NULL);
    return error_unknown(err, "solver", name, names.items);
}
