/* How allocator.c speaks to inject.c: by a system call that Linux has dropped. */
#ifndef FAULTS_MARKER_H
#define FAULTS_MARKER_H

#include <sys/syscall.h>

#define MARKER_CALL SYS_nfsservctl

/* If this variable is a number above 0, only the allocation of that number is marked. */
#define MARKER_ONLY "INJECT_ALLOCATION"

enum marker {
    MARKER_LOADED,     /* the dynamic loader is done, and the judge's own code begins */
    MARKER_ALLOCATION, /* fails with ENOMEM if the allocation is to */
};

#endif
