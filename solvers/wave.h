/* A breadth-first search that steps a block of 16 x 32 cells at a time.
 *
 * Colour the board like a chessboard, and every step leads from one colour to the other. So a wave
 * keeps a plane for each colour, and one that began on a single colour reads one plane and writes
 * the other. In such a plane a lane stands for two columns, of which each row has one cell of the
 * colour: a block's 512 cells take one vector of 256 bits.
 *
 * Only blocks that are awake take part, and a step is nothing but shifts and masks. Every few steps
 * a survey puts to sleep the blocks that the search has passed, and wakes those that it may reach
 * before the next survey. */
#ifndef SOLVERS_WAVE_H
#define SOLVERS_WAVE_H

#include "grid.h"

enum {
    BLOCK_LANES = BLOCK_COLUMNS / 2,
    COLOURS = 2, /* the top left cell has colour 0 */
    BOTH_COLOURS = 3,
    DIRECTIONS = 8,
    WAVE_AWAKE = 1 << DIRECTIONS,
};

/* Fewer would mean more surveys, and more would keep more blocks awake for nothing. */
#define WAVE_SURVEY_STEPS 8

/* From a block to its neighbours: the sides, then the corners. */
static const struct direction {
    int down, right;
} directions[DIRECTIONS] = { { 0, -1 },  { 0, 1 }, { -1, 0 }, { 1, 0 },
                             { -1, -1 }, { 1, 1 }, { -1, 1 }, { 1, -1 } };

/* One colour of a block, or one half. */
struct block {
    uint16_t lanes[BLOCK_LANES];
};

/* For each set of directions, the cells of a block from which a search may get to one of those
 * neighbours before the next survey. */
struct borders {
    struct block sides[16], corners[16];
};

/* What the waves on one board share. */
struct wave_board {
    struct block *even, *odd; /* the halves of the grid */
    size_t stride, size;      /* in blocks */
    /* What the last step took of each of its colours, in the order of that wave's `awake`. */
    struct block *gained[COLOURS];
    const struct borders *borders;
};

struct wave {
    struct block *held[COLOURS]; /* what each block has taken since it woke; zeros while asleep */
    unsigned colours;            /* the set of those that the front is on */
    /* For each block WAVE_AWAKE, and a bit for each direction that needs no watching: the neighbour
     * there is awake, or has no empty cell. */
    uint16_t *flags;
    uint32_t *awake;
    size_t awake_count;
};

bool wave_board_open(struct wave_board *board, struct task *task, struct grid grid);

/* Makes a wave that holds nothing. */
bool wave_open(struct wave *wave, struct task *task, const struct wave_board *board);

/* The rows in which the colour lies on even columns. In the others it lies on odd ones. */
#define EVEN_COLUMN_ROWS(colour) ((colour) ? ODD_ROWS : EVEN_ROWS)

static inline unsigned cell_colour(struct cell cell)
{
    return (cell.column ^ ((cell.bit & ODD_ROWS) != 0)) & 1;
}

/* The cell that a bit of a colour's plane stands for. */
static inline struct cell coloured_cell(unsigned colour, uint32_t lane, uint32_t bit)
{
    return (struct cell){ 2 * lane + !(bit & EVEN_COLUMN_ROWS(colour)), bit };
}

static inline bool wave_is_on(const struct wave *wave, unsigned colour)
{
    return wave->colours >> colour & 1;
}

static inline ptrdiff_t neighbour_offset(size_t stride, int direction)
{
    return directions[direction].down * (ptrdiff_t)stride + directions[direction].right;
}

static inline void wave_wake(struct wave *wave, size_t stride, size_t index)
{
    uint16_t *flags = wave->flags + index;
    wave->awake[wave->awake_count++] = (uint32_t)index;
    *flags |= WAVE_AWAKE;
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTIONS; direction++)
        flags[-neighbour_offset(stride, direction)] |= (uint16_t)(1 << direction);
}

/* The caller takes the block out of `awake`. Its neighbours watch it again if it has room. */
static inline void wave_sleep(struct wave *wave, size_t stride, size_t index, bool has_room)
{
    uint16_t *flags = wave->flags + index;
    wave->held[0][index] = wave->held[1][index] = (struct block){ { 0 } };
    *flags &= (uint16_t)~WAVE_AWAKE;
    if (!has_room)
        return;
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTIONS; direction++)
        flags[-neighbour_offset(stride, direction)] &= (uint16_t) ~(1 << direction);
}

static inline size_t block_count(const struct block *block)
{
    size_t count = 0;
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WORD_LANES)
        count += tile_count(lanes_load(block->lanes + lane));
    return count;
}

#endif
