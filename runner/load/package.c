#include "load/package.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "load/icpc.h"
#include "load/pairing.h"

static const struct format *const formats[] = { &icpc_format };
static const struct format plain_format = { .name = "folder", .load = pairing_load };

static const struct format *recognise(struct arena *arena, const char *folder)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->recognise(arena, folder))
            return formats[i];
    return NULL;
}

/* The folder's name as it was typed, unless that is "." or the like. */
static const char *name_of(struct arena *arena, const char *folder)
{
    size_t size = strlen(folder);
    while (size > 1 && folder[size - 1] == '/')
        size--;
    const char *name = path_name(arena_copy(arena, folder, size));
    const char *real = name[strspn(name, ".")] ? NULL : path_real(arena, folder);
    return real ? path_name(real) : name;
}

static bool load_one(struct loader *loader, const struct format *format, const char *folder,
                     struct problems *problems, struct error *err)
{
    struct problem problem = {
        .name = name_of(loader->arena, folder),
        .format = format->name,
        .folder = folder,
    };
    if (!format->load(loader, &problem, err))
        return false;
    if (problem.cases.count == 0)
        return error_input(err, "no cases in %s", folder);
    if (problem.cases.count > PROBLEM_MOST_CASES)
        return error_input(err, "%s has more than the limit of %d cases", folder,
                           PROBLEM_MOST_CASES);
    LIST_PUSH(loader->arena, problems, problem);
    return true;
}

/* Loads the packages directly inside a folder, if there are any. */
static bool load_contest(struct loader *loader, const char *folder, struct problems *problems,
                         struct error *err)
{
    SCOPED_ARENA scratch = { 0 };
    struct texts names = { 0 };
    if (!folder_list_folders(&scratch, folder, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *inner = path_join(&scratch, folder, names.items[i]);
        const struct format *format = recognise(&scratch, inner);
        if (format && !load_one(loader, format, arena_text(loader->arena, inner), problems, err))
            return false;
    }
    return true;
}

bool package_load(struct loader *loader, const char *path, struct problems *problems,
                  struct error *err)
{
    if (!file_exists(path))
        return error_from_errno(err, "cannot open %s", path);
    if (!file_is_folder(path))
        return error_input(err, "%s is neither a YAML config nor a folder", path);
    const struct format *format = recognise(loader->arena, path);
    size_t before = problems->count;
    if (!format && !load_contest(loader, path, problems, err))
        return false;
    return problems->count > before ||
           load_one(loader, format ? format : &plain_format, path, problems, err);
}
