/* A plane of empty cells, laid out for searches that count their steps.
 *
 * Two bands make a strip of 16 rows, in which each column is one lane of 16 bits. The even columns
 * are in one half of the plane and the odd ones in the other, so that a vector from each half
 * covers the same block of 16 x 32 cells (wave.h says why). A strip of zeros above and below, and a
 * block of zeros between strips, give every cell and block four neighbours. */
#ifndef SOLVERS_GRID_H
#define SOLVERS_GRID_H

#include "bitboard.h"

enum {
    STRIP_ROWS = 2 * BAND_ROWS,
    LANE_TOP = 0x0001,
    LANE_BOTTOM = 0x8000,
    EVEN_ROWS = 0x5555,
    ODD_ROWS = 0xAAAA,
    WORD_LANES = 4,
};

/* A word with the same bits in every lane. */
#define IN_EACH_LANE(bits) ((bits)*UINT64_C(0x0001000100010001))

struct grid {
    uint16_t *lanes;
    uint32_t half;   /* lanes in a half */
    uint32_t stride; /* columns from a strip to the next */
};

struct cell {
    uint32_t column; /* counted through all the strips */
    uint32_t bit;    /* a mask */
};

/* Makes a grid of the board's size, with no empty cell. If the arena is full, the task says so. */
struct grid grid_open(struct task *task, const struct bitboard *board);

/* These copy from and to a plane of tiles. */
void grid_from_tiles(struct grid grid, const uint64_t *tiles);
void grid_to_tiles(struct grid grid, uint64_t *tiles);

/* Turns a stretch of two bands into the even and odd columns of their strip, or back. Each of the
 * four has `size` bytes, a multiple of 16. */
void grid_transpose(void *to_first, void *to_second, const void *from_first,
                    const void *from_second, size_t size);

static inline uint64_t lanes_load(const uint16_t *lanes)
{
    uint64_t word;
    memcpy(&word, lanes, sizeof word);
    return word;
}

static inline void lanes_store(uint16_t *lanes, uint64_t word)
{
    memcpy(lanes, &word, sizeof word);
}

static inline uint16_t *grid_lane(struct grid grid, ptrdiff_t column)
{
    return grid.lanes + (column & 1) * grid.half + (column >> 1);
}

/* The upper of the two tiles that a column crosses. */
static inline size_t grid_tile(struct grid grid, uint32_t column)
{
    return (column + (column / grid.stride - 1) * grid.stride) / TILE_COLUMNS;
}

/* The top left cell of a tile. */
static inline struct cell grid_corner(struct grid grid, size_t tile)
{
    uint32_t offset = (uint32_t)tile * TILE_COLUMNS, band = offset / grid.stride + 1;
    return (struct cell){ band / 2 * grid.stride + offset % grid.stride,
                          1U << band % 2 * BAND_ROWS };
}

static inline bool grid_is_empty(struct grid grid, struct cell cell)
{
    return *grid_lane(grid, cell.column) & cell.bit;
}

static inline void grid_take(struct grid grid, struct cell cell)
{
    *grid_lane(grid, cell.column) &= (uint16_t)~cell.bit;
}

static inline struct cell cell_left(struct cell cell)
{
    return (struct cell){ cell.column - 1, cell.bit };
}

static inline struct cell cell_right(struct cell cell)
{
    return (struct cell){ cell.column + 1, cell.bit };
}

static inline struct cell cell_above(struct grid grid, struct cell cell)
{
    return cell.bit == LANE_TOP ? (struct cell){ cell.column - grid.stride, LANE_BOTTOM }
                                : (struct cell){ cell.column, cell.bit >> 1 };
}

static inline struct cell cell_below(struct grid grid, struct cell cell)
{
    return cell.bit == LANE_BOTTOM ? (struct cell){ cell.column + grid.stride, LANE_TOP }
                                   : (struct cell){ cell.column, cell.bit << 1 };
}

#endif
