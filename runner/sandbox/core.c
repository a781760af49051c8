#include "sandbox/core.h"

cpu_set_t core_allowed(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        CPU_ZERO(&allowed);
    return allowed;
}

bool core_hold(int core, const cpu_set_t *allowed)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    if (core != CORE_ANY)
        CPU_SET((size_t)core, &one);
    return sched_setaffinity(0, sizeof one, core == CORE_ANY ? allowed : &one) == 0;
}
