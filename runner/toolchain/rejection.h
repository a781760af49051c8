/* Why a compiler failed: for its source's sake, which is CE, or for the machine's. */
#ifndef TOOLCHAIN_REJECTION_H
#define TOOLCHAIN_REJECTION_H

#include "sandbox/launcher.h"
#include "toolchain/bundle.h"

struct rejection {
    const struct bundle *bundle;
    const struct limits *limits;
    const struct launch_result *result;
    const char *folder; /* where the compiler worked */
};

/* The message for the source's author; or NULL, with an error, if the machine is to blame. */
const char *rejection_explain(struct arena *arena, const struct rejection *rejection,
                              struct error *err);

#endif
