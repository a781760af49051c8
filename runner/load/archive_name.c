#include "load/archive_name.h"

#include <iconv.h>

#include "base/buffer.h"
#include "base/text.h"

static const char *name_at(zip_t *zip, size_t index, zip_flags_t reading)
{
    const char *name = libzip.zip_get_name(zip, index, reading);
    return name ? name : "";
}

/* In CP437, the commonest Hangul would be a box-drawing character in a file's name. */
static bool has_hangul(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; at[0] && at[1]; at++)
        if (at[0] >= 0xB0 && at[0] <= 0xC8 && at[1] >= 0xA1)
            return true;
    return false;
}

/* NULL if it is not CP949. */
static const char *from_cp949(struct arena *arena, const char *name)
{
    iconv_t converter = iconv_open("UTF-8", "CP949");
    if ((intptr_t)converter == -1)
        return NULL;
    size_t left = strlen(name), room = 2 * left;
    char *converted = arena_alloc(arena, room + 1, 1), *from = (char *)name, *to = converted;
    bool whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    return whole ? converted : NULL;
}

/* One name is too little to tell by, so all decide together. */
static bool is_korean(struct arena *arena, zip_t *zip, size_t count)
{
    bool korean = false;
    for (size_t i = 0; i < count; i++) {
        const char *raw = name_at(zip, i, ZIP_FL_ENC_RAW);
        if (text_equal(raw, name_at(zip, i, ZIP_FL_ENC_GUESS)))
            continue; /* it is valid UTF-8 */
        if (!from_cp949(arena, raw))
            return false;
        korean |= has_hangul(raw);
    }
    return korean;
}

const char **archive_names(struct arena *arena, zip_t *zip, size_t count)
{
    const char **names = ARENA_NEW(arena, const char *, count);
    bool korean = is_korean(arena, zip, count);
    for (size_t i = 0; i < count; i++) {
        const char *raw = name_at(zip, i, ZIP_FL_ENC_RAW);
        if (korean && !text_equal(raw, name_at(zip, i, ZIP_FL_ENC_STRICT)))
            names[i] = from_cp949(arena, raw); /* it is not marked as UTF-8 */
        if (!names[i])
            names[i] = arena_text(arena, name_at(zip, i, ZIP_FL_ENC_GUESS));
    }
    return names;
}

const char *archive_name_to_path(struct arena *arena, const char *name)
{
    SCOPED_BUFFER path = { 0 };
    while (*name) {
        size_t size = strcspn(name, "/\\"), dots = strspn(name, ".");
        if (size == 2 && dots == 2)
            return NULL;
        if (size > 1 || size > dots) {
            buffer_add_text(&path, path.size ? "/" : "");
            buffer_add(&path, name, size);
        }
        name += size + (name[size] != '\0');
    }
    return arena_text(arena, buffer_text(&path));
}
