#include "cursor.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define MAX_QUOTED_BYTES 16

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static void skip_blanks(struct cursor *cursor)
{
    while (cursor->at < cursor->end && is_blank(*cursor->at))
        cursor->at++;
}

static void skip_empty_lines(struct cursor *cursor)
{
    while (cursor->at < cursor->end && (is_blank(*cursor->at) || *cursor->at == '\n'))
        cursor->at++;
}

struct cursor cursor_open(struct task *task)
{
    size_t size = task->call->input_size;
    const char *input = size ? task->call->input : "";
    struct cursor cursor = { .task = task, .at = input, .end = input + size };
    size_t mark_size = sizeof BYTE_ORDER_MARK - 1;
    if (size >= mark_size && memcmp(input, BYTE_ORDER_MARK, mark_size) == 0)
        cursor.at += mark_size;
    skip_empty_lines(&cursor);
    return cursor;
}

struct word cursor_word(struct cursor *cursor)
{
    skip_blanks(cursor);
    const char *start = cursor->at;
    while (cursor->at < cursor->end && !is_blank(*cursor->at) && *cursor->at != '\n')
        cursor->at++;
    return (struct word){ start, (size_t)(cursor->at - start) };
}

/* The word's value, or 0 if it is not a number from 1 to `max`. */
static uint32_t parse_number(struct word word, uint32_t max)
{
    uint64_t value = 0;
    for (size_t i = 0; i < word.size; i++) {
        unsigned digit = (unsigned)(word.start[i] - '0');
        value = value * 10 + digit;
        if (digit > 9 || value > max)
            return 0;
    }
    return (uint32_t)value;
}

bool cursor_number(struct cursor *cursor, const char *name, uint32_t max, uint32_t *number)
{
    struct word word = cursor_word(cursor);
    *number = parse_number(word, max);
    if (*number)
        return true;
    if (word.size == 0)
        return cursor_reject(cursor, word.start, "the %s ends before %s",
                             word.start == cursor->end ? "input" : "line", name);
    return cursor_reject(cursor, word.start, "%s must be from 1 to %" PRIu32 ", not %s", name, max,
                         cursor_quote(word).text);
}

bool cursor_try_next_line(struct cursor *cursor)
{
    skip_blanks(cursor);
    if (cursor->at < cursor->end && *cursor->at != '\n')
        return false;
    skip_empty_lines(cursor);
    return true;
}

static bool reject_extra_word(struct cursor *cursor, const char *last)
{
    struct word word = cursor_word(cursor);
    return cursor_reject(cursor, word.start, "unexpected %s after %s", cursor_quote(word).text,
                         last);
}

bool cursor_next_line(struct cursor *cursor, const char *last)
{
    return cursor_try_next_line(cursor) || reject_extra_word(cursor, last);
}

bool cursor_finish(struct cursor *cursor, const char *last)
{
    skip_empty_lines(cursor);
    return cursor->at == cursor->end || reject_extra_word(cursor, last);
}

bool cursor_reject(const struct cursor *cursor, const char *where, const char *format, ...)
{
    struct solver_call *call = cursor->task->call;
    size_t offset = call->input_size - (size_t)(cursor->end - where);
    call->error_line = 1;
    for (size_t i = 0; i < offset; i++)
        call->error_line += call->input[i] == '\n';

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->error, sizeof call->error, format, arguments);
    va_end(arguments);
    return task_fail(cursor->task, SOLVER_BAD_INPUT);
}

struct quotation cursor_quote(struct word word)
{
    struct quotation quotation = { "'" };
    size_t size = 1;
    for (size_t i = 0; i < word.size && i < MAX_QUOTED_BYTES; i++) {
        unsigned char c = (unsigned char)word.start[i];
        if (c >= ' ' && c <= '~')
            quotation.text[size++] = (char)c;
        else
            size += (size_t)snprintf(quotation.text + size, sizeof "\\xFF", "\\x%02X", c);
    }
    snprintf(quotation.text + size, sizeof "'...", "'%s",
             word.size > MAX_QUOTED_BYTES ? "..." : "");
    return quotation;
}
