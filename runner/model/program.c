#include "model/program.h"

#include <string.h>

/* The constant whose {{name}} begins the text, or NULL. */
static const struct constant *constant_at(const struct constants *constants, const char *text,
                                          size_t size)
{
    for (size_t i = 0; i < constants->count; i++) {
        size_t length = strlen(constants->items[i].name);
        if (size >= length + 4 && memcmp(text + 2, constants->items[i].name, length) == 0 &&
            memcmp(text + 2 + length, "}}", 2) == 0)
            return &constants->items[i];
    }
    return NULL;
}

void constants_fill_in(const struct constants *constants, const char *text, size_t size,
                       struct buffer *out)
{
    const char *end = text + size;
    for (const char *open; (open = memmem(text, (size_t)(end - text), "{{", 2));) {
        const struct constant *constant = constant_at(constants, open, (size_t)(end - open));
        buffer_add(out, text, (size_t)(open - text));
        buffer_add_text(out, constant ? constant->value : "{");
        text = open + (constant ? strlen(constant->name) + 4 : 1);
    }
    buffer_add(out, text, (size_t)(end - text));
}
