/* A breadth-first search that steps a block at a time.
 *
 * Only blocks that are awake take part. A block wakes when the search reaches its edge, and falls
 * asleep after a step in which it gained nothing. Both are rare, so all the bookkeeping hangs on
 * them, and a step is little more than shifts and masks. */
#ifndef SOLVERS_WAVE_H
#define SOLVERS_WAVE_H

#include "bitboard.h"

enum side {
    SIDE_LEFT = 1,
    SIDE_RIGHT = 2,
    SIDE_TOP = 4,
    SIDE_BOTTOM = 8,
    SIDE_ALL = 15,
    WAVE_AWAKE = 16,
};

struct block {
    uint64_t tiles[BLOCK_TILES];
};

/* What the waves on one board share. Each array has an element for every block. */
struct wave_board {
    struct block *empty;
    size_t stride;        /* in blocks */
    struct block *gained; /* what the last step took, in the order of that wave's `awake` */
    uint32_t *spent;      /* room to list the blocks that fall asleep in a step */
};

struct wave {
    struct block *held; /* a plane: what each block has taken since it woke; zeros while asleep */
    /* For each block WAVE_AWAKE, and the sides that need no watching: the block beyond is awake, or
     * has no empty cell along that side. */
    uint8_t *flags;
    uint32_t *awake;
    size_t awake_count;
    size_t gained_count; /* the first so many of `awake` gained cells in the last step */
};

/* Wakes a sleeping block if `wanted`, without a branch. Here and below, the flags of one band are
 * not changed in a row, or the compiler would merge them into a wide load that stalls. */
static inline void wave_wake(struct wave *wave, size_t stride, size_t index, bool wanted)
{
    uint8_t *flags = wave->flags + index;
    wave->awake[wave->awake_count] = (uint32_t)index;
    wave->awake_count += wanted;
    *(flags - 1) |= (uint8_t)(wanted * SIDE_RIGHT);
    *(flags - stride) |= (uint8_t)(wanted * SIDE_BOTTOM);
    *flags |= (uint8_t)(wanted * WAVE_AWAKE);
    *(flags + stride) |= (uint8_t)(wanted * SIDE_TOP);
    *(flags + 1) |= (uint8_t)(wanted * SIDE_LEFT);
}

/* The caller takes the block out of `awake`. Its neighbours watch it again unless it is full. */
static inline void wave_sleep(struct wave *wave, const struct wave_board *board, size_t index)
{
    const uint64_t *empty = board->empty[index].tiles;
    bool has_room = empty[0] | empty[1] | empty[2] | empty[3];
    uint8_t *flags = wave->flags + index;
    wave->held[index] = (struct block){ { 0 } };
    *(flags - 1) &= (uint8_t) ~(has_room * SIDE_RIGHT);
    *(flags - board->stride) &= (uint8_t) ~(has_room * SIDE_BOTTOM);
    *flags &= (uint8_t)~WAVE_AWAKE;
    *(flags + board->stride) &= (uint8_t) ~(has_room * SIDE_TOP);
    *(flags + 1) &= (uint8_t) ~(has_room * SIDE_LEFT);
}

static inline size_t block_count(const struct block *block)
{
    return tile_count(block->tiles[0]) + tile_count(block->tiles[1]) + tile_count(block->tiles[2]) +
           tile_count(block->tiles[3]);
}

#endif
