#include "compare/format.h"

#include <inttypes.h>
#include <strings.h>

#include "compare/message.h"

static bool is_integer(const char *bytes, size_t size)
{
    bool negative = *bytes == '-';
    const char *digits = bytes + negative,
               *most = negative ? "9223372036854775808" : "9223372036854775807";
    size_t count = size - negative;
    for (size_t i = 0; i < count; i++) {
        if (!char_is_digit(digits[i]))
            return false;
    }
    if (count == 0 || *digits == '0')
        return size == 1 && !negative;
    return count < strlen(most) || (count == strlen(most) && memcmp(digits, most, count) <= 0);
}

static bool is_yes_or_no(const char *bytes, size_t size)
{
    return (size == 3 && strncasecmp(bytes, "yes", 3) == 0) ||
           (size == 2 && strncasecmp(bytes, "no", 2) == 0);
}

static bool pass_real(struct reader *reader, struct decimal *number, struct spot *spot)
{
    double value;
    const char *end = estimate_number(reader->at, &value);
    if (end && blanks_have(reader->blanks, *end)) {
        reader->at = end;
        return true;
    }
    reader_mark(reader, spot);
    decimal_begin(number);
    for (size_t size; (size = reader_token_piece(reader)); reader->at += size)
        decimal_feed(number, reader->at, size);
    return decimal_finish(number);
}

/* Passes the token at hand, or marks it. */
static bool pass_token(struct comparer *comparer)
{
    struct reader *reader = &comparer->readers[ANSWER];
    enum comparison_format format = comparer->rule->format;
    if (format == COMPARISON_REALS)
        return pass_real(reader, &comparer->numbers[ANSWER], &comparer->spots[ANSWER]);
    reader_want(reader, READER_REACH);
    size_t size = reader_token_piece(reader);
    if (size && (format == COMPARISON_INTEGERS ? is_integer : is_yes_or_no)(reader->at, size)) {
        reader->at += size;
        return true;
    }
    reader_mark(reader, &comparer->spots[ANSWER]);
    return false;
}

static bool refuse(struct comparer *comparer, struct error *err)
{
    static const char *const needs[] = {
        [COMPARISON_INTEGERS] = "a 64-bit integer in its shortest form",
        [COMPARISON_REALS] = "a number",
        [COMPARISON_YES_OR_NO] = "YES or NO",
        [COMPARISON_ONE_YES_OR_NO] = "YES or NO",
    };
    const struct spot *spot = &comparer->spots[ANSWER];
    if (comparer->readers[ANSWER].failed)
        return false;
    SCOPED_BUFFER found = { 0 };
    message_add_token(&found, spot);
    return error_input(err, "%s:%" PRIu64 ": the checker %s needs %s, but the answer has %s",
                       comparer->readers[ANSWER].source.name, spot->place.line,
                       comparison_name(comparer->rule).text, needs[comparer->rule->format],
                       spot->ahead ? buffer_text(&found) : "nothing");
}

/* Only the first token counts, so it takes the place of the whole answer. */
static bool keep_first_token(struct comparer *comparer, struct error *err)
{
    struct reader *reader = &comparer->readers[ANSWER];
    reader_find_token(reader);
    bool yes = char_lower(*reader->at) == 'y';
    if (!pass_token(comparer) || reader->failed)
        return refuse(comparer, err);
    struct source word = source_from_memory(reader->source.name, yes ? "YES" : "NO", yes ? 3 : 2);
    reader_open(reader, &word, READ_BYTES, err);
    return true;
}

bool format_check_answer(struct comparer *comparer, struct error *err)
{
    struct reader *reader = &comparer->readers[ANSWER];
    if (comparer->rule->format == COMPARISON_ANYTHING)
        return true;
    if (comparer->rule->format == COMPARISON_ONE_YES_OR_NO)
        return keep_first_token(comparer, err);
    while (reader_find_token(reader)) {
        if (!pass_token(comparer))
            return refuse(comparer, err);
    }
    reader_rewind(reader);
    return true;
}
