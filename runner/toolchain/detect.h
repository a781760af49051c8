/* Which language a program is in. */
#ifndef TOOLCHAIN_DETECT_H
#define TOOLCHAIN_DETECT_H

#include "model/program.h"
#include "toolchain/language.h"

struct detection {
    const struct language *language; /* NULL: an executable, to be run as it is */
    bool is_script;                  /* that executable begins with #! */
};

/* Only a trusted folder's `build` and `run` scripts are honoured. */
bool detect_language(const struct languages *languages, const struct program *program, bool trusted,
                     struct detection *found, struct error *err);

#endif
