#include "compare/gap.h"

#define KEEPS_SPACING GAPS_BY_LINE, .same_spacing = true

static const struct layout layouts[] = {
    [COMPARISON_TOKENS] = { GAPS_FREE, .squeeze = SQUEEZE_RUNS },
    [COMPARISON_SPACED_TOKENS] = { GAPS_SAME, .squeeze = SQUEEZE_NOTHING },
    [COMPARISON_LINE_TOKENS] = { GAPS_BY_LINE, .squeeze = SQUEEZE_LINE_ENDS },
    [COMPARISON_ROWS] = { GAPS_BY_LINE, .squeeze = SQUEEZE_LINE_ENDS, .cr_breaks = true,
                          .skipped = BLANKS_ALL },
    [COMPARISON_NONEMPTY_ROWS] = { GAPS_BY_LINE, .cr_breaks = true, .skipped = BLANKS_BREAKS,
                                   .ending = ENDING_SAME_FILLED },
    [COMPARISON_LINES] = { KEEPS_SPACING, .squeeze = SQUEEZE_LINE_ENDS },
    [COMPARISON_TRIMMED_LINES] = { KEEPS_SPACING, .cr_breaks = true, .ending = ENDING_SAME_BREAKS },
    [COMPARISON_NONEMPTY_LINES] = { KEEPS_SPACING, .squeeze = SQUEEZE_CR, .cr_breaks = true,
                                    .skipped = BLANKS_BREAKS, .ending = ENDING_SAME_FILLED },
    [COMPARISON_PADDED_LINES] = { KEEPS_SPACING, .squeeze = SQUEEZE_LINE_ENDS,
                                  .ending = ENDING_SAME_FILLED },
    [COMPARISON_WHOLE_LINES] = { KEEPS_SPACING, .squeeze = SQUEEZE_CR, .same_line_ends = true,
                                 .ending = ENDING_SAME_LINES },
    [COMPARISON_ANSWER_LINES] = { KEEPS_SPACING, .squeeze = SQUEEZE_CR, .same_line_ends = true,
                                  .ending = ENDING_OF_ANSWER },
};

const struct layout *gap_layout(enum comparison_mode mode)
{
    return mode < COUNT_OF(layouts) ? &layouts[mode] : NULL;
}

/* Passes the blanks of a set while they are the same on both sides; returns which it met. */
static uint64_t pass_common(struct reader *readers, uint64_t blanks)
{
    for (uint64_t met = 0;; readers[ANSWER].at++, readers[OUTPUT].at++) {
        int next = reader_peek(&readers[ANSWER]);
        if (next != reader_peek(&readers[OUTPUT]) || !blanks_have(blanks, next))
            return met;
        met |= BLANK(next & 63);
    }
}

/* One side's blanks within a line. */
struct stretch {
    uint64_t own; /* those it has after the ones that both sides have */
    uint64_t all;
    enum {
        AT_TOKEN,
        AT_BREAK,
        AT_END
    } stop;
};

static struct stretch pass_stretch(struct reader *reader, uint64_t blanks, uint64_t common)
{
    uint64_t own = 0;
    int next;
    for (; blanks_have(blanks, next = reader_peek(reader)); reader->at++)
        own |= BLANK(next & 63);
    struct stretch stretch = { own, own | common, AT_END };
    if (next != READER_END)
        stretch.stop = blanks_have(reader->blanks, next) ? AT_BREAK : AT_TOKEN;
    return stretch;
}

static bool more_than_cr(uint64_t blanks)
{
    return (blanks & ~BLANK('\r')) != 0;
}

static bool counts_as_line(enum ending ending, struct stretch stretch, bool has_token)
{
    switch (ending) {
    case ENDING_SAME_FILLED:
        return has_token || more_than_cr(stretch.all);
    case ENDING_SAME_LINES:
        return has_token || stretch.all || stretch.stop == AT_BREAK;
    case ENDING_SAME_BREAKS:
        return stretch.stop == AT_BREAK;
    default:
        return false;
    }
}

/* Both readers have just passed the line's end. */
static bool line_ends_match(struct comparer *comparer, const struct stretch *stretches,
                            bool has_token)
{
    if (!comparer->layout->same_line_ends ||
        !more_than_cr(stretches[ANSWER].own | stretches[OUTPUT].own))
        return true;
    return comparer->layout->ending == ENDING_OF_ANSWER && !has_token &&
           !more_than_cr(stretches[ANSWER].all) &&
           reader_peek(&comparer->readers[ANSWER]) == READER_END;
}

/* Goes line by line. A side that has ended goes on with empty lines that count for nothing. */
static bool match_by_line(struct comparer *comparer)
{
    const struct layout *layout = comparer->layout;
    struct reader *readers = comparer->readers;
    uint64_t within = readers->blanks & ~(layout->cr_breaks ? BLANKS_BREAKS : BLANK('\n'));
    bool has_token = !blanks_have(readers->blanks, readers->at[-1]), one_ended = false;
    uint64_t lines[SIDES] = { 0 };
    for (uint64_t line = 1;; line++, has_token = false) {
        uint64_t skipped =
            one_ended && layout->ending == ENDING_FREE ? readers->blanks : layout->skipped;
        for (enum side side = 0; side < SIDES && !has_token; side++)
            reader_skip(&readers[side], skipped);
        uint64_t common = pass_common(readers, within);
        if (!one_ended && reader_peek(&readers[ANSWER]) != reader_peek(&readers[OUTPUT]))
            comparer_mark(comparer);
        struct stretch stretches[SIDES] = { pass_stretch(&readers[ANSWER], within, common),
                                            pass_stretch(&readers[OUTPUT], within, common) };
        if (stretches[ANSWER].stop == AT_TOKEN && stretches[OUTPUT].stop == AT_TOKEN)
            return !layout->same_spacing || !(stretches[ANSWER].own | stretches[OUTPUT].own);
        if (stretches[ANSWER].stop == AT_TOKEN || stretches[OUTPUT].stop == AT_TOKEN) {
            comparer_mark(comparer);
            return false;
        }
        for (enum side side = 0; side < SIDES; side++) {
            if (counts_as_line(layout->ending, stretches[side], has_token))
                lines[side] = line;
            readers[side].at += stretches[side].stop == AT_BREAK;
            one_ended |= stretches[side].stop == AT_END;
        }
        if (!line_ends_match(comparer, stretches, has_token))
            return false;
        if (stretches[ANSWER].stop == AT_END && stretches[OUTPUT].stop == AT_END)
            return lines[ANSWER] == lines[OUTPUT];
    }
}

bool gap_match(struct comparer *comparer)
{
    struct reader *answer = &comparer->readers[ANSWER], *output = &comparer->readers[OUTPUT];
    if (comparer->layout->gaps == GAPS_BY_LINE)
        return match_by_line(comparer);
    if (comparer->layout->gaps == GAPS_FREE) {
        reader_skip(answer, answer->blanks);
        reader_skip(output, output->blanks);
        return true;
    }
    pass_common(comparer->readers, answer->blanks);
    if (!blanks_have(answer->blanks, reader_peek(answer)) &&
        !blanks_have(output->blanks, reader_peek(output)))
        return true;
    comparer_mark(comparer);
    return false;
}
