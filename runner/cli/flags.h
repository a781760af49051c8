/* The table of flags, which both the parser and --help read. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/options.h"

/* The one kind of value that may begin with "--" even when it is a word of its own. */
#define FLAG_TAKES_OPTIONS "'OPTIONS'"

struct flag {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what --help calls its value; NULL if it takes none */
    enum flag_set set;
    /* Stores the value in `field`, which is at `offset` in struct options. */
    bool (*take)(struct arena *arena, const char *value, void *field, struct error *err);
    size_t offset;
    const char *help;
};

/* Ends with a NULL name. */
extern const struct flag flags[];

#endif
