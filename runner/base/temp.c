#include "base/temp.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/folder.h"

#define PATTERN "/judge-XXXXXX"

static char root[PATH_MAX + sizeof PATTERN];
static atomic_bool made;

const char *temp_root(struct error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    if (!made && realpath(parent, root)) {
        memcpy(root + strlen(root), PATTERN, sizeof PATTERN);
        made = mkdtemp(root) != NULL;
    }
    if (!made) {
        error_set_errno(err, "cannot make a temporary folder in %s (set TMPDIR to use another)",
                        parent);
        err->kind = ERROR_SYSTEM;
    }
    pthread_mutex_unlock(&lock);
    return temp_root_if_made();
}

const char *temp_folder(struct arena *arena, const char *word, struct error *err)
{
    static atomic_uint count;
    if (!temp_root(err))
        return NULL;
    const char *folder = arena_format(arena, "%s/%s-%u", root, word, ++count);
    if (mkdir(folder, 0700) == 0)
        return folder;
    error_set_errno(err, "cannot make the folder %s", folder);
    err->kind = ERROR_SYSTEM;
    return NULL;
}

const char *temp_root_if_made(void)
{
    return made ? root : NULL;
}

void temp_remove(void)
{
    if (atomic_exchange(&made, false))
        folder_remove(root);
}
