/* The targets of a command line. */
#ifndef LOAD_TARGET_H
#define LOAD_TARGET_H

#include "load/loader.h"

#define DEFAULT_CONFIG "judge.yaml"

/* With no targets: judge.yaml if there is one, else the current folder. The problems' names end
 * up distinct. */
bool targets_load(struct loader *loader, const struct texts *targets, struct suite *suite,
                  struct error *err);

#endif
