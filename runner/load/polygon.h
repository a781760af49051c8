/* Polygon packages: problem.xml. */
#ifndef LOAD_POLYGON_H
#define LOAD_POLYGON_H

#include "load/loader.h"

extern const struct format polygon_format;

#endif
