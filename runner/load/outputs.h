/* Finding each case's output among files that a contestant handed in. */
#ifndef LOAD_OUTPUTS_H
#define LOAD_OUTPUTS_H

#include "load/loader.h"

/* The files under a folder, indexed by what they may be the output of. */
struct output_index;
const struct output_index *outputs_index(struct arena *arena, const char *folder,
                                         struct error *err);

/* A solution with an output for each case that has one; `found` counts those. With `shared`, the
 * folder serves several problems, so only the subfolder of this one's name is searched.
 * A case's own input or answer is never taken for its output. */
struct solution outputs_match(struct arena *arena, const struct output_index *index,
                              const struct problem *problem, bool shared, size_t *found);

#endif
