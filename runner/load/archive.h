/* Zips, unpacked into the process's temporary folder. */
#ifndef LOAD_ARCHIVE_H
#define LOAD_ARCHIVE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/units.h"

struct archive_limits {
    uint64_t bytes; /* of all files, unpacked */
    size_t entries; /* files, links and folders */
};

#define ARCHIVE_LIMITS_OF_TEST_DATA                                                                \
    ((struct archive_limits){ .bytes = 16 * GIB, .entries = 500000 })

struct archive {
    const char *path;           /* of the zip, as it was given */
    const char *folder;         /* all that it holds but Finder's litter */
    const char *top;            /* the folder in that, if there is nothing else; or else `folder` */
    struct texts broken_links;  /* from `folder`: they led outside or nowhere, and lead nowhere */
    struct archive_limits used; /* for zips that share a limit */
};

/* Whether it is a file whose name ends in .zip or .kpp. */
bool archive_is_zip(const char *path);

/* Nothing lands outside `folder`, and no link leads out of it. Names become UTF-8, with slashes for
 * backslashes; a file that was executable stays so. A zip that is damaged, is past a limit or has
 * ".." in a name is an input error, and leaves nothing behind. Not for several threads at once. */
bool archive_unpack(struct arena *arena, const char *path, struct archive_limits limits,
                    struct archive *archive, struct error *err);

/* The text, with the zip's path wherever it has the temporary folder's: "a.zip/data/1.in". */
const char *archive_restate(struct arena *arena, const struct archive *archive, const char *text);

/* The same for an error's message. Returns false, like the setters in base/error.h. */
bool archive_restate_error(const struct archive *archive, struct error *err);

#endif
