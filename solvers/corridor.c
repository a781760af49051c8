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

/* How many lanes of the word are zero, going one way from its end. */
static uint32_t lanes_before(uint64_t word, bool rightward)
{
    if (!word)
        return WORD_LANES;
    return (uint32_t)(rightward ? __builtin_ctzll(word) : __builtin_clzll(word)) / STRIP_ROWS;
}

/* Both measures give up at some length of `enough` or more, and call that run blocked. */
static struct run measure_row(struct grid grid, struct cell start, bool rightward, uint32_t enough)
{
    ptrdiff_t first = (ptrdiff_t)start.column + (rightward ? 1 : -TILE_COLUMNS);
    const uint16_t *near = grid_lane(grid, first), *far = grid_lane(grid, first + 1);
    ptrdiff_t next = rightward ? WORD_LANES : -WORD_LANES;
    /* The rows on both sides are in the same lanes, but for one that may be in the next strip. */
    uint64_t row = IN_EACH_LANE(start.bit);
    uint64_t rows = IN_EACH_LANE((start.bit << 1 | start.bit | start.bit >> 1) & UINT16_MAX);
    uint64_t outer_row = IN_EACH_LANE((start.bit << 15 | start.bit >> 15) & UINT16_MAX);
    ptrdiff_t outer = (start.bit == LANE_TOP ? -1 : 1) * (ptrdiff_t)(grid.stride / 2);
    uint32_t length = 0;
    for (; length < enough; length += TILE_COLUMNS, near += next, far += next) {
        uint64_t near_stops =
            ((lanes_load(near) & rows) ^ row) | (lanes_load(near + outer) & outer_row);
        uint64_t far_stops =
            ((lanes_load(far) & rows) ^ row) | (lanes_load(far + outer) & outer_row);
        if (near_stops | far_stops) {
            uint32_t to_near = 2 * lanes_before(near_stops, rightward) + !rightward;
            uint32_t to_far = 2 * lanes_before(far_stops, rightward) + rightward;
            length += to_near < to_far ? to_near : to_far;
            uint32_t stop = rightward ? start.column + length + 1 : start.column - length - 1;
            return (struct run){ length, !grid_is_empty(grid, (struct cell){ stop, start.bit }) };
        }
    }
    return (struct run){ length, true };
}

static struct run measure_column(struct grid grid, struct cell start, bool downward,
                                 uint32_t enough)
{
    const uint16_t *lane = grid_lane(grid, start.column);
    /* The columns on both sides are next to each other in the other half. */
    const uint16_t *sides = grid_lane(grid, start.column - 1);
    ptrdiff_t next = (downward ? 1 : -1) * (ptrdiff_t)(grid.stride / 2);
    int row = __builtin_ctz(start.bit);
    unsigned ahead = downward ? UINT16_MAX & -(start.bit << 1) : start.bit - 1;
    /* The length of a run that stops at the first cell of this lane. */
    int length = downward ? -row - 1 : row - STRIP_ROWS;
    for (; length < (int)enough; length += STRIP_ROWS, lane += next, sides += next) {
        unsigned full = ~(unsigned)*lane;
        unsigned stops = (full | sides[0] | sides[1]) & ahead;
        if (stops) {
            int bit = downward ? __builtin_ctz(stops) : 31 - __builtin_clz(stops);
            length += downward ? bit : STRIP_ROWS - 1 - bit;
            return (struct run){ (uint32_t)length, full >> bit & 1 };
        }
        ahead = UINT16_MAX;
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

static void take_lanes(uint16_t *lanes, size_t count, uint32_t bit)
{
    size_t i = 0;
    for (; i + WORD_LANES <= count; i += WORD_LANES)
        lanes_store(lanes + i, lanes_load(lanes + i) ^ IN_EACH_LANE(bit));
    for (; i < count; i++)
        lanes[i] ^= (uint16_t)bit;
}

static struct cell take_row(struct grid grid, struct cell start, bool rightward, uint32_t count)
{
    uint32_t first = rightward ? start.column + 1 : start.column - count;
    take_lanes(grid_lane(grid, first), (count + 1) / 2, start.bit);
    take_lanes(grid_lane(grid, first + 1), count / 2, start.bit);
    return (struct cell){ rightward ? start.column + count : start.column - count, start.bit };
}

static struct cell take_column(struct grid grid, struct cell start, bool downward, uint32_t count)
{
    /* Rows count from the top of the plane, so that none is negative. */
    uint32_t column = start.column % grid.stride;
    uint32_t from = start.column / grid.stride * STRIP_ROWS + (uint32_t)__builtin_ctz(start.bit);
    uint32_t to = downward ? from + count : from - count;
    uint32_t top = downward ? from : to, bottom = downward ? to : from;

    uint16_t *lane = grid_lane(grid, top / STRIP_ROWS * grid.stride + column);
    unsigned cells = (unsigned)UINT16_MAX << top % STRIP_ROWS;
    for (uint32_t strip = top / STRIP_ROWS; strip < bottom / STRIP_ROWS; strip++) {
        *lane &= (uint16_t)~cells;
        lane += grid.stride / 2;
        cells = UINT16_MAX;
    }
    *lane &= (uint16_t) ~(cells & ((2U << bottom % STRIP_ROWS) - 1));
    return (struct cell){ to / STRIP_ROWS * grid.stride + column, 1U << to % STRIP_ROWS };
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
