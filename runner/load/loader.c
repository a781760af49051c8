#include "load/loader.h"

#include "base/text.h"

#define MOST_WARNINGS 200

void loader_warn(struct loader *loader, const char *format, ...)
{
    if (loader->warnings.count == MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *warning = arena_vformat(loader->arena, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < loader->warnings.count; i++)
        if (text_equal(loader->warnings.items[i], warning))
            return;
    LIST_PUSH(loader->arena, &loader->warnings, warning);
}
