#include "corridor.h"

enum way {
    WAY_LEFT = 1,
    WAY_RIGHT = 2,
    WAY_UP = 4,
    WAY_DOWN = 8,
};

/* The cells in a line from a start that are empty and have no empty cell on either side. */
struct run {
    uint32_t length;
    bool blocked; /* the next cell is not empty, as opposed to a turn or a junction */
};

/* A set of `enum way`. */
static unsigned ways_out(struct grid grid, struct cell cell)
{
    return (grid_is_empty(grid, cell_left(cell)) ? WAY_LEFT : 0U) |
           (grid_is_empty(grid, cell_right(cell)) ? WAY_RIGHT : 0U) |
           (grid_is_empty(grid, cell_above(grid, cell)) ? WAY_UP : 0U) |
           (grid_is_empty(grid, cell_below(grid, cell)) ? WAY_DOWN : 0U);
}

/* The eight cells of a row from `cell` on, shifted by `offset` columns, each as a byte's low bit.
 */
static uint64_t row_cells(struct grid grid, struct cell cell, ptrdiff_t offset)
{
    uint64_t bytes;
    memcpy(&bytes, grid.empty + cell.byte + offset, sizeof bytes);
    return bytes >> __builtin_ctz(cell.bit) & TILE_TOP;
}

/* Both measures give up at some length of `enough` or more, and call that run blocked. */
static struct run measure_row(struct grid grid, struct cell start, bool rightward, uint32_t enough)
{
    struct cell above = cell_above(grid, start), below = cell_below(grid, start);
    uint32_t length = 0;
    for (; length < enough; length += TILE_COLUMNS) {
        ptrdiff_t offset = rightward ? (ptrdiff_t)length + 1 : -(ptrdiff_t)length - TILE_COLUMNS;
        uint64_t full = row_cells(grid, start, offset) ^ TILE_TOP;
        uint64_t stops = full | row_cells(grid, above, offset) | row_cells(grid, below, offset);
        if (stops) {
            unsigned bit =
                (unsigned)(rightward ? __builtin_ctzll(stops) : 63 - __builtin_clzll(stops));
            return (struct run){ length + (rightward ? bit : 56 - bit) / 8, full >> bit & 1 };
        }
    }
    return (struct run){ length, true };
}

static struct run measure_column(struct grid grid, struct cell start, bool downward,
                                 uint32_t enough)
{
    const uint8_t *byte = grid.empty + start.byte;
    int row = __builtin_ctz(start.bit);
    unsigned ahead = downward ? 0xFF & -(start.bit << 1) : start.bit - 1;
    /* The length of a run that stops at the first cell of this byte. */
    int length = downward ? -row - 1 : row - BAND_ROWS;
    for (; length < (int)enough; length += BAND_ROWS) {
        unsigned full = ~(unsigned)byte[0];
        unsigned stops = (full | byte[-1] | byte[1]) & ahead;
        if (stops) {
            int bit = downward ? __builtin_ctz(stops) : 31 - __builtin_clz(stops);
            return (struct run){ (uint32_t)(length + (downward ? bit : 7 - bit)), full >> bit & 1 };
        }
        byte += downward ? grid.stride : -grid.stride;
        ahead = 0xFF;
    }
    return (struct run){ (uint32_t)length, true };
}

uint32_t corridor_clearance(struct grid grid, const struct cell_queue *queue, uint32_t limit)
{
    if (limit > BITBOARD_MAX_SIDE)
        limit = BITBOARD_MAX_SIDE;
    for (uint8_t i = queue->head; i != queue->tail && limit; i++) {
        struct cell cell = queue->cells[i];
        unsigned way = ways_out(grid, cell);
        if (way & (way - 1))
            return 0;
        if (!way)
            continue;
        struct run run = way & (WAY_LEFT | WAY_RIGHT)
                             ? measure_row(grid, cell, way == WAY_RIGHT, 2 * limit)
                             : measure_column(grid, cell, way == WAY_DOWN, 2 * limit);
        /* What blocks the run may be a front coming the other way, which gets the other half. No
         * front can come in from the side, since its own run would have to cross this one. */
        uint32_t clear = run.blocked ? run.length / 2 : run.length;
        if (clear < limit)
            limit = clear;
    }
    return limit;
}

static struct cell take_row(struct grid grid, struct cell start, bool rightward, uint32_t count)
{
    uint8_t *first = grid.empty + (rightward ? start.byte + 1 : start.byte - count);
    uint32_t i = 0;
    for (; i + TILE_COLUMNS <= count; i += TILE_COLUMNS) {
        uint64_t bytes;
        memcpy(&bytes, first + i, sizeof bytes);
        bytes ^= TILE_TOP * start.bit;
        memcpy(first + i, &bytes, sizeof bytes);
    }
    for (; i < count; i++)
        first[i] ^= (uint8_t)start.bit;
    return (struct cell){ rightward ? start.byte + count : start.byte - count, start.bit };
}

static struct cell take_column(struct grid grid, struct cell start, bool downward, uint32_t count)
{
    /* Rows count from the top of the plane, so that none is negative. */
    uint32_t stride = (uint32_t)grid.stride, column = start.byte % stride;
    uint32_t from = start.byte / stride * BAND_ROWS + (uint32_t)__builtin_ctz(start.bit);
    uint32_t to = downward ? from + count : from - count;
    uint32_t top = downward ? from : to, bottom = downward ? to : from;

    unsigned cells = 0xFFU << top % BAND_ROWS;
    for (uint32_t band = top / BAND_ROWS; band < bottom / BAND_ROWS; band++, cells = 0xFF)
        grid.empty[band * stride + column] &= (uint8_t)~cells;
    cells &= 0xFFU >> (7 - bottom % BAND_ROWS);
    grid.empty[bottom / BAND_ROWS * stride + column] &= (uint8_t)~cells;
    return (struct cell){ to / BAND_ROWS * stride + column, 1U << to % BAND_ROWS };
}

uint64_t corridor_leap(struct grid grid, struct cell_queue *queue, uint32_t steps)
{
    uint64_t taken = 0;
    for (uint8_t i = queue->head; i != queue->tail && steps; i++) {
        struct cell *cell = &queue->cells[i];
        unsigned way = ways_out(grid, *cell);
        if (!way)
            continue;
        *cell = way & (WAY_LEFT | WAY_RIGHT) ? take_row(grid, *cell, way == WAY_RIGHT, steps)
                                             : take_column(grid, *cell, way == WAY_DOWN, steps);
        taken += steps;
    }
    return taken;
}
