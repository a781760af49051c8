judge_solver(3) "judge @VERSION@"

# NAME

judge_solver - call the solvers of judge, or write a plugin

# SYNOPSIS

```
#include <judge_solver.h>

const struct solver *solver_find(const char *name);
const struct solver *solver_at(size_t index);

void *solver_alloc(struct solver_call *call, size_t size);
bool solver_write(struct solver_call *call,
                  const char *bytes, size_t size);
bool solver_expired(struct solver_call *call);

SOLVER_PLUGIN(name, solve);
```

Compile and link with *pkg-config --cflags --libs judge_solver*. A plugin needs
only the header.

# DESCRIPTION

A solver is a function from input bytes to output bytes. It keeps no state, so
threads may run it at once, each with a *struct solver_call* of its own.

## Calling a solver

*solver_find*() gives the built-in solver of a name, and *solver_at*() gives
them all, from index 0. Both give NULL if there is none. Pass its *solve* a call
with these fields set:

*input*, *input_size*
	The input, which need not end in a newline or a NUL.

*arena.base*, *arena.capacity*
	All the memory that the solver may use, aligned to *SOLVER_ALIGNMENT*.
	Afterwards *arena.peak* is how much it needed.

*write*, *expired*, *context*
	The first takes the output. The second, which may be NULL, tells whether the
	solver should give up. Both get *context*.

*flags*
	0, or *SOLVER_PORTABLE* to use only the instructions that every processor of
	the family has.

## Writing a plugin

A plugin is a shared object that names its function once, with *SOLVER_PLUGIN*.
The function takes memory from *solver_alloc*(), which gives NULL when the arena
is full; prints with *solver_write*(), which is false when the caller takes no
more; and asks *solver_expired*() in long loops. *SOLVER_ABI* changes only if
plugins built against an older header would stop working.

```
cc -O2 -shared -fPIC $(pkg-config --cflags judge_solver) mine.c -o libmine.so
judge run problems/keys -s libmine.so
```

# RETURN VALUE

On any status but the first, discard what was written.

*SOLVER_OK*
	The output is complete.

*SOLVER_BAD_INPUT*
	The call's *error_line* and *error* say where and why.

*SOLVER_OUT_OF_MEMORY*, *SOLVER_TIMED_OUT*, *SOLVER_OUTPUT_FULL*
	The arena was full, *expired* was true, or *write* was false.

# FILES

A program that calls a solver, and a plugin to copy from:

```
@DATADIR@/judge/docs/solvers.md
@DATADIR@/judge/solvers/example/keys_plugin.c
```

# SEE ALSO

*judge*(1)
