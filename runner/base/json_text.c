#include "base/json_text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/printable.h"

static int append(const char *bytes, size_t size, void *out)
{
    buffer_add(out, bytes, size);
    return 0;
}

static bool needs_no_escape(const char *text)
{
    while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\')
        text++;
    return !*text;
}

void json_add_string(struct buffer *out, const char *text)
{
    if (!text || needs_no_escape(text)) {
        buffer_add_char(out, '"');
        buffer_add_text(out, text ? text : "");
        buffer_add_char(out, '"');
        return;
    }
    json_t *string = json_string(text);
    if (!string) {
        SCOPED_BUFFER shown = { 0 };
        printable_add_text(&shown, text, PRINTABLE_BLOCK);
        string = json_string(buffer_text(&shown));
    }
    if (!string || json_dump_callback(string, append, out, JSON_ENCODE_ANY) != 0)
        memory_exhausted();
    json_decref(string);
}

void json_add_number(struct buffer *out, double number)
{
    char text[32] = "null";
    for (int digits = 15; isfinite(number) && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    buffer_add_text(out, text);
}
