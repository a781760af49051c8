/* The table of built-in solvers. */
#include <string.h>

#include "judge_solver.h"

extern const struct solver solver_keys, solver_expansion;

static const struct solver *const solvers[] = {
    &solver_keys,
    &solver_expansion,
};

const struct solver *solver_at(size_t index)
{
    return index < sizeof solvers / sizeof *solvers ? solvers[index] : NULL;
}

const struct solver *solver_find(const char *name)
{
    for (size_t i = 0; solver_at(i); i++)
        if (strcmp(solvers[i]->name, name) == 0)
            return solvers[i];
    return NULL;
}
