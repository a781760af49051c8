/* Files in memory, for a program's input and output. Unlike a file on disk, a confined program
 * can open one again by name (/dev/stdin, /dev/fd/3). That includes opening it for writing, so
 * seal an input that anyone will read afterwards. */
#ifndef SANDBOX_MEMFILE_H
#define SANDBOX_MEMFILE_H

#include <stddef.h>

#include "base/error.h"

/* These return a close-on-exec descriptor at offset 0, or -1. */

/* Empty, for output. No program can seal it. */
int memfile_create(struct error *err);

/* Sealed: nothing can change it. Programs that run at once must not share one, for its offset. */
int memfile_from_bytes(const void *bytes, size_t size, struct error *err);

/* The same, with all of a regular file. Leaves that file's offset alone. */
int memfile_from_file(int fd, struct error *err);

#endif
