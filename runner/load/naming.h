/* Solutions and checkers as a flag or a config names them. */
#ifndef LOAD_NAMING_H
#define LOAD_NAMING_H

#include "model/problem.h"

/* A built-in solver; an unknown name gets a suggestion. */
bool naming_solver(struct arena *arena, const char *name, struct solution *solution,
                   struct error *err);

#endif
