/* The solver library of `judge`, and all that a plugin needs.
 *
 * A solver is a function from input bytes to output bytes. It keeps no state between calls, takes
 * its memory from the caller's arena and polls the caller's deadline, so any number of threads
 * may run solvers at once, each with a call of its own. */
#ifndef JUDGE_SOLVER_H
#define JUDGE_SOLVER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOLVER_API __attribute__((visibility("default")))

/* Changes only if a plugin built against an older header would stop working. */
#define SOLVER_ABI 1

#define SOLVER_ALIGNMENT 64

enum solver_status {
    SOLVER_OK,
    SOLVER_BAD_INPUT,     /* `error_line` and `error` say where and why */
    SOLVER_OUT_OF_MEMORY, /* solver_alloc() gave NULL */
    SOLVER_TIMED_OUT,     /* solver_expired() gave true */
    SOLVER_OUTPUT_FULL,   /* solver_write() gave false */
};

enum solver_flag {
    SOLVER_PORTABLE = 1, /* use only the instructions that every processor of its family has */
};

/* Memory handed out from the front. A solver frees by putting `used` back to an earlier value. */
struct solver_arena {
    unsigned char *base; /* aligned to SOLVER_ALIGNMENT */
    size_t capacity;
    size_t used;
    size_t peak; /* the largest `used` so far */
};

struct solver_call {
    /* Set by the caller. The input need not end in a newline or a NUL. */
    const char *input;
    size_t input_size;
    struct solver_arena arena;
    unsigned flags; /* of enum solver_flag */
    void *context;  /* passed to the two functions below */
    bool (*write)(void *context, const char *bytes, size_t size);
    bool (*expired)(void *context); /* NULL: no deadline */

    /* Set by a solver that returns SOLVER_BAD_INPUT. */
    size_t error_line; /* from 1 */
    char error[160];
};

struct solver {
    unsigned abi; /* SOLVER_ABI */
    const char *name;
    const char *summary;
    enum solver_status (*solve)(struct solver_call *call);
};

/* Uninitialised memory aligned to SOLVER_ALIGNMENT, or NULL when the arena is full. */
static inline void *solver_alloc(struct solver_call *call, size_t size)
{
    struct solver_arena *arena = &call->arena;
    size_t start = (arena->used + SOLVER_ALIGNMENT - 1) & ~(size_t)(SOLVER_ALIGNMENT - 1);
    if (start > arena->capacity || size > arena->capacity - start)
        return NULL;
    arena->used = start + size;
    if (arena->used > arena->peak)
        arena->peak = arena->used;
    return arena->base + start;
}

/* Appends to the output. False when the caller takes no more. */
static inline bool solver_write(struct solver_call *call, const char *bytes, size_t size)
{
    return call->write(call->context, bytes, size);
}

/* True when the solver should give up. Costs about as much as reading a clock. */
static inline bool solver_expired(struct solver_call *call)
{
    return call->expired && call->expired(call->context);
}

/* The built-in solver of this name, or NULL. */
SOLVER_API const struct solver *solver_find(const char *name);

/* The built-in solvers from index 0, then NULL. */
SOLVER_API const struct solver *solver_at(size_t index);

/* A plugin is a shared object that names its function once: SOLVER_PLUGIN("mine", solve);
 * It need not link the library. */
SOLVER_API extern const struct solver solver_plugin;
#define SOLVER_PLUGIN(name, solve)                                                                 \
    const struct solver solver_plugin = { SOLVER_ABI, name, "", solve }

#ifdef __cplusplus
}
#endif

#endif
