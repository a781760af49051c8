#include "compare/compare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"
#include "base/encoding.h"
#include "base/text.h"

struct comparer {
    struct buffer text[2];
};

struct piece {
    const char *bytes;
    size_t size;
};

struct pieces {
    LIST_OF(struct piece);
};

struct comparer *comparer_new(void)
{
    return memory_alloc(1, sizeof(struct comparer));
}

void comparer_free(struct comparer *comparer)
{
    for (int side = 0; comparer && side < 2; side++)
        buffer_release(&comparer->text[side]);
    free(comparer);
}

static bool load(const struct source *source, unsigned cleaning, struct buffer *text,
                 struct error *err)
{
    unsigned changed;
    text->size = 0;
    if (!buffer_try_reserve(text, source->size + 1))
        return error_from_errno(err, "cannot read %s", source->name);
    if (source_read(source, 0, text->data, source->size, err) < 0)
        return false;
    text->size = source->size;
    return encoding_clean(text, cleaning, &changed) ||
           error_from_errno(err, "cannot read %s", source->name);
}

static int order(const void *left, const void *right)
{
    const struct piece *a = left, *b = right;
    return a->size != b->size ? (a->size > b->size ? 1 : -1) : memcmp(a->bytes, b->bytes, a->size);
}

static struct pieces split(struct arena *arena, enum comparison_mode mode, struct buffer *text)
{
    struct pieces pieces = { 0 };
    const char *at = buffer_text(text), *end = at + text->size;
    if (mode == COMPARISON_EXACT) {
        LIST_PUSH(arena, &pieces, (struct piece){ at, text->size });
        return pieces;
    }
    while (end > at && char_is_blank(end[-1]))
        end--;
    for (; at < end; at++) {
        struct piece piece = { at, 0 };
        while (at < end && (mode == COMPARISON_LINES ? *at != '\n' : !char_is_blank(*at))) {
            if (!char_is_blank(*at++))
                piece.size = (size_t)(at - piece.bytes);
        }
        if (piece.size || mode == COMPARISON_LINES)
            LIST_PUSH(arena, &pieces, piece);
    }
    if (mode == COMPARISON_UNORDERED)
        LIST_SORT(&pieces, order);
    return pieces;
}

static bool read_number(struct piece piece, double *number)
{
    char *end;
    *number = strtod(piece.bytes, &end);
    return end == piece.bytes + piece.size && isfinite(*number) &&
           strspn(piece.bytes, "+-.0123456789eE") == piece.size;
}

static bool match(const struct comparison *rule, struct piece a, struct piece b)
{
    double x, y;
    if (rule->tolerant && read_number(a, &x) && read_number(b, &y))
        return fabs(x - y) <= fmax(rule->absolute, rule->relative * fabs(x));
    for (size_t i = 0; i < a.size && a.size == b.size; i++) {
        if (rule->ignore_case ? char_lower(a.bytes[i]) != char_lower(b.bytes[i])
                              : a.bytes[i] != b.bytes[i])
            return false;
    }
    return a.size == b.size;
}

bool compare(struct comparer *comparer, const struct comparison *rule, const struct source *answer,
             const struct source *output, struct difference *difference, struct error *err)
{
    unsigned cleaning = rule->mode == COMPARISON_EXACT ? 0 : CLEAN_ENCODING;
    if (!load(answer, cleaning, &comparer->text[0], err) ||
        !load(output, cleaning, &comparer->text[1], err))
        return false;
    SCOPED_ARENA arena = { 0 };
    struct pieces expected = split(&arena, rule->mode, &comparer->text[0]);
    struct pieces received = split(&arena, rule->mode, &comparer->text[1]);
    size_t same = 0;
    while (same < MIN(expected.count, received.count) &&
           match(rule, expected.items[same], received.items[same]))
        same++;
    *difference = (struct difference){ .found = same < MAX(expected.count, received.count) };
    if (difference->found)
        difference->public_size = (size_t)snprintf(difference->message, sizeof difference->message,
                                                   "item %zu differs", same + 1);
    return true;
}
