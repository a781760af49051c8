/* Keeps a brief run on one core.
 *
 * A run passes from the worker to the launcher, to the program and back, and only one of them has
 * work at a time. Left alone, the kernel wakes each on an idle core whose caches are cold, which
 * makes a tiny case a third slower. So the worker holds itself on the core where it happens to be,
 * until the reply, and the launcher joins it there. The program starts there too, but gets every
 * core back before any of its code runs. */
#ifndef SANDBOX_CORE_H
#define SANDBOX_CORE_H

#include <sched.h>
#include <stdbool.h>

#define CORE_ANY (-1)

/* The cores that the calling thread may use; none if the machine has too many to tell. */
cpu_set_t core_allowed(void);

/* Holds the calling thread on one core, or for CORE_ANY lets it use all that are allowed. */
bool core_hold(int core, const cpu_set_t *allowed);

#endif
