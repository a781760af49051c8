/* The flags of `judge stress` and `judge shrink`. */
#ifndef CLI_STRESS_OPTIONS_H
#define CLI_STRESS_OPTIONS_H

#include <stdint.h>

#include "model/solution.h"

struct stress_options {
    struct solutions references;
    const char *generator, *validator, *input, *save;
    const char *count, *seed;
    int64_t budget_ns; /* 0: not stated */
};

#endif
