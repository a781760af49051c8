/* One call of a solver as its parts see it: the call, the first failure, and the deadline.
 *
 * A function that takes a task and returns false or NULL has put the reason in `status`. */
#ifndef SOLVERS_TASK_H
#define SOLVERS_TASK_H

#include <stdint.h>
#include <string.h>

#include "judge_solver.h"

/* Units of work between two looks at the deadline. A unit is a step on one cell, tile or block, a
 * few nanoseconds as a rule, so the looks are frequent and yet cost next to nothing. */
#define TASK_POLL_INTERVAL 16384

struct task {
    struct solver_call *call;
    enum solver_status status;
    int64_t work_until_poll;
};

static inline bool task_fail(struct task *task, enum solver_status status)
{
    task->status = status;
    return false;
}

/* Accounts for work. False when the deadline has passed. */
static inline bool task_spend(struct task *task, size_t work)
{
    task->work_until_poll -= (int64_t)work;
    if (__builtin_expect(task->work_until_poll > 0, 1))
        return true;
    task->work_until_poll = TASK_POLL_INTERVAL;
    return !solver_expired(task->call) || task_fail(task, SOLVER_TIMED_OUT);
}

static inline void *task_alloc(struct task *task, size_t size)
{
    void *memory = solver_alloc(task->call, size);
    if (!memory)
        task_fail(task, SOLVER_OUT_OF_MEMORY);
    return memory;
}

static inline void *task_alloc_zeroed(struct task *task, size_t size)
{
    void *memory = task_alloc(task, size);
    return memory ? memset(memory, 0, size) : NULL;
}

/* Writes a number in decimal, then one character. */
static inline bool task_print(struct task *task, uint64_t number, char separator)
{
    char text[24];
    char *const end = text + sizeof text;
    char *start = end;
    *--start = separator;
    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return solver_write(task->call, start, (size_t)(end - start)) ||
           task_fail(task, SOLVER_OUTPUT_FULL);
}

#endif
