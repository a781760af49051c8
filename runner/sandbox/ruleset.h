/* An access as Landlock takes it. Private to this folder. */
#ifndef SANDBOX_RULESET_H
#define SANDBOX_RULESET_H

#include <stdint.h>

#include "sandbox/access.h"

struct rule {
    const char *path; /* real */
    uint64_t rights;  /* of enum landlock_right */
};

struct rules {
    LIST_OF(struct rule);
};

struct access {
    uint64_t id; /* never 0, and never used again as an address may be */
    bool children;
    const struct rules *system;
    struct rules rules;
};

/* A ruleset with the access's rules and the scratch folder, or -1. `program_fd` is one more file
 * to execute, or -1. */
int ruleset_create(const struct access *access, unsigned abi, int scratch_fd, int program_fd,
                   struct error *err);

#endif
