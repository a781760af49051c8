/* Preloaded into the judge, so that each allocation, also one within a library, becomes a system
 * call that inject.c can fail. */
#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "marker.h"

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static long only = -1; /* no allocation is marked before the constructor has run */
static atomic_long made;

__attribute__((constructor)) static void announce(void)
{
    const char *number = getenv(MARKER_ONLY);
    only = number ? atol(number) : -1;
    made = 0;
    syscall(MARKER_CALL, (long)MARKER_LOADED);
}

static bool refused(void)
{
    if (++made != only && only != 0)
        return false;
    int before = errno;
    if (syscall(MARKER_CALL, (long)MARKER_ALLOCATION) < 0 && errno == ENOMEM)
        return true;
    errno = before;
    return false;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved */
void *malloc(size_t size)
{
    return refused() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return refused() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return refused() ? NULL : __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return refused() ? NULL : __libc_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
