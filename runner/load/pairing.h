/* A plain folder of cases: finding each input's answer, under any of the usual namings. */
#ifndef LOAD_PAIRING_H
#define LOAD_PAIRING_H

#include "load/loader.h"

/* Appends the cases under the problem's folder, in natural order. An input without an answer, a
 * pairing that could go two ways and a folder without cases are errors that name the files. */
bool pairing_load(struct loader *loader, struct problem *problem, struct error *err);

#endif
