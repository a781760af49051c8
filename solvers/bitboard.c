#include "bitboard.h"

#include <inttypes.h>

#include "kernels.h"

/* The state of reading one board. */
struct reading {
    struct bitboard *board;
    struct cursor *cursor;
    const struct alphabet *alphabet;
    size_t padded_columns; /* what the kernel reads of a row */
    char *spare_rows;      /* a band of padded rows, for those too near the input's end */
};

bool bitboard_read_size(struct bitboard *board, struct cursor *cursor)
{
    return cursor_number(cursor, "the number of rows", BITBOARD_MAX_SIDE, &board->rows) &&
           cursor_number(cursor, "the number of columns", BITBOARD_MAX_SIDE, &board->columns);
}

static bool is_cell(const struct alphabet *alphabet, char c)
{
    int symbol = alphabet->either_case ? c | ('a' - 'A') : c;
    return c == alphabet->wall || c == alphabet->floor || c == alphabet->item ||
           (symbol >= alphabet->first_symbol && symbol <= alphabet->last_symbol);
}

/* Reads a row one cell at a time, to name its fault if it has one. */
static bool check_row(const struct reading *reading, uint32_t row)
{
    const struct bitboard *board = reading->board;
    struct cursor *cursor = reading->cursor;
    struct word cells = cursor_word(cursor);
    if (cells.size == 0)
        return cursor_reject(cursor, cells.start,
                             "the input ends before row %" PRIu32 " of %" PRIu32, row + 1,
                             board->rows);
    if (cells.size < board->columns && !cursor_try_next_line(cursor))
        cells.size++; /* the row goes on after a blank, and that blank is the fault */
    for (size_t i = 0; i < cells.size; i++)
        if (!is_cell(reading->alphabet, cells.start[i]))
            return cursor_reject(cursor, cells.start, "column %zu holds %s; a cell is %s", i + 1,
                                 cursor_quote((struct word){ cells.start + i, 1 }).text,
                                 reading->alphabet->description);
    if (cells.size != board->columns)
        return cursor_reject(cursor, cells.start, "row %" PRIu32 " has length %zu, not %" PRIu32,
                             row + 1, cells.size, board->columns);
    return cursor_next_line(cursor, "the row");
}

/* Steps over a row without looking at its cells. False if its line does not end where it should. */
static bool skip_row(struct cursor *cursor, size_t columns)
{
    size_t left = (size_t)(cursor->end - cursor->at);
    if (left > columns + 1 && cursor->at[columns] == '\n' && cursor->at[columns + 1] > ' ') {
        cursor->at += columns + 1;
        return true;
    }
    if (left < columns)
        return false;
    cursor->at += columns;
    return cursor_try_next_line(cursor);
}

/* The row, or a copy of it, at an address from which the kernel may read whole vectors. */
static const char *padded_row(const struct reading *reading, const char *row, size_t index)
{
    if ((size_t)(reading->cursor->end - row) >= reading->padded_columns)
        return row;
    char *copy = reading->spare_rows + index * reading->padded_columns;
    memset(copy, 0, reading->padded_columns);
    return memcpy(copy, row, reading->board->columns);
}

/* False if the band is malformed, without saying how. */
static bool read_band(const struct reading *reading, uint32_t first_row, uint32_t row_count)
{
    struct bitboard *board = reading->board;
    size_t tile = bitboard_tile(board, first_row, 0);
    struct band band = {
        .row_count = row_count,
        .columns = board->columns,
        .open = board->open + tile,
        .items = board->items ? board->items + tile : NULL,
        .symbols = board->symbols + tile,
    };
    for (size_t i = 0; i < row_count; i++) {
        const char *row = board->text[first_row + i] = reading->cursor->at;
        if (!skip_row(reading->cursor, board->columns))
            return false;
        band.rows[i] = padded_row(reading, row, i);
    }
    for (size_t i = row_count; i < BAND_ROWS; i++)
        band.rows[i] = band.rows[0];
    return kernels_for(reading->cursor->task->call)->classify(&band, reading->alphabet);
}

void *bitboard_plane(struct task *task, size_t size)
{
    char *margin = task_alloc_zeroed(task, SOLVER_ALIGNMENT + size);
    return margin ? margin + SOLVER_ALIGNMENT : NULL;
}

static bool allocate(struct reading *reading)
{
    struct bitboard *board = reading->board;
    struct task *task = reading->cursor->task;
    size_t bands = (board->rows + BAND_ROWS - 1) / BAND_ROWS;
    reading->padded_columns = (board->columns + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS * BLOCK_COLUMNS;
    board->stride = reading->padded_columns + BLOCK_COLUMNS;
    board->size = (bands + 2) * board->stride;

    reading->spare_rows = task_alloc(task, BAND_ROWS * reading->padded_columns);
    board->text = task_alloc(task, board->rows * sizeof *board->text);
    board->open = bitboard_plane(task, board->size);
    board->symbols = bitboard_plane(task, board->size);
    bool has_items = reading->alphabet->item != reading->alphabet->floor;
    board->items = has_items ? bitboard_plane(task, board->size) : NULL;
    return task->status == SOLVER_OK;
}

bool bitboard_read_rows(struct bitboard *board, struct cursor *cursor,
                        const struct alphabet *alphabet)
{
    struct reading reading = { .board = board, .cursor = cursor, .alphabet = alphabet };
    if (!allocate(&reading))
        return false;
    for (uint32_t row = 0; row < board->rows; row += BAND_ROWS) {
        uint32_t row_count = board->rows - row < BAND_ROWS ? board->rows - row : BAND_ROWS;
        const char *band_start = cursor->at;
        if (!read_band(&reading, row, row_count)) {
            cursor->at = band_start;
            while (check_row(&reading, row))
                row++;
            return false;
        }
        if (!task_spend(cursor->task, board->stride / TILE_COLUMNS))
            return false;
    }
    return true;
}
