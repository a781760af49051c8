/* CMS tasks in the Italian format: task.yaml. */
#ifndef LOAD_CMS_H
#define LOAD_CMS_H

#include "load/loader.h"

extern const struct format cms_format;

#endif
