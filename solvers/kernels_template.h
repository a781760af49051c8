/* The kernels that kernels.h describes, in the compiler's generic vectors. The file that includes
 * this defines VECTOR_BYTES, the functions' attribute KERNEL_TARGET, KERNEL_COUNT, which counts the
 * bits of a word, and KERNEL_MEET, which tells whether two vectors share a bit. */
#include "kernels.h"

#define KERNEL_INLINE KERNEL_TARGET __attribute__((always_inline)) static inline

typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t signed_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t tile_vector __attribute__((vector_size(VECTOR_BYTES)));

KERNEL_INLINE tile_vector load(const void *base, ptrdiff_t offset)
{
    tile_vector vector;
    memcpy(&vector, (const char *)base + offset, sizeof vector);
    return vector;
}

KERNEL_INLINE void store(void *base, ptrdiff_t offset, tile_vector vector)
{
    memcpy((char *)base + offset, &vector, sizeof vector);
}

KERNEL_INLINE byte_vector repeat(int byte)
{
    return (byte_vector){ 0 } + (uint8_t)byte;
}

/* Shifts each byte up, and sets its low bit where a comparison gave all ones. */
KERNEL_INLINE byte_vector shift_in(byte_vector bits, byte_vector matches)
{
    return bits + bits - matches;
}

/* All ones in the first `count` bytes. */
KERNEL_INLINE byte_vector first_bytes(ptrdiff_t count)
{
    static const uint64_t ramp[2 * BLOCK_TILES] = { UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                    UINT64_MAX };
    return (byte_vector)load(ramp, count < BLOCK_COLUMNS ? BLOCK_COLUMNS - count : 0);
}

/* A column's byte is built from the bottom row up, so the text needs no transposing. */
KERNEL_TARGET static bool classify(const struct band *band, const struct alphabet *alphabet)
{
    const byte_vector wall = repeat(alphabet->wall), floor = repeat(alphabet->floor);
    const byte_vector item = repeat(alphabet->item), first = repeat(alphabet->first_symbol);
    const byte_vector span = repeat(alphabet->last_symbol - alphabet->first_symbol);
    const byte_vector case_bit = repeat(alphabet->either_case ? 'a' - 'A' : 0);
    const byte_vector real_rows = repeat((1 << band->row_count) - 1);
    const ptrdiff_t columns = band->columns;

    tile_vector faults = { 0 };
    for (ptrdiff_t column = 0; column < columns; column += VECTOR_BYTES) {
        byte_vector walls = { 0 }, floors = { 0 }, items = { 0 }, symbols = { 0 };
#pragma GCC unroll 8
        for (int row = BAND_ROWS - 1; row >= 0; row--) {
            byte_vector text = (byte_vector)load(band->rows[row], column);
            walls = shift_in(walls, (byte_vector)(text == wall));
            floors = shift_in(floors, (byte_vector)(text == floor));
            items = shift_in(items, (byte_vector)(text == item));
            symbols = shift_in(symbols, (byte_vector)((text | case_bit) - first <= span));
        }
        byte_vector real = real_rows & first_bytes(columns - column);
        faults |= (tile_vector)(~(walls | floors | items | symbols) & real);
        store(band->open, column, (tile_vector)(~walls & real));
        store(band->symbols, column, (tile_vector)(symbols & real));
        if (band->items)
            store(band->items, column, (tile_vector)(items & real));
    }
    return !KERNEL_MEET(faults, faults);
}

#define EDGE_TILE(sides, ends)                                                                     \
    (((sides)&SIDE_TOP ? 0 : TILE_TOP) | ((sides)&SIDE_BOTTOM ? 0 : TILE_BOTTOM) | (ends))
#define EDGES(sides)                                                                               \
    {                                                                                              \
        {                                                                                          \
            EDGE_TILE(sides, (sides)&SIDE_LEFT ? 0 : TILE_LEFT), EDGE_TILE(sides, 0),              \
                EDGE_TILE(sides, 0), EDGE_TILE(sides, (sides)&SIDE_RIGHT ? 0 : TILE_RIGHT)         \
        }                                                                                          \
    }
#define FOUR_EDGES(first) EDGES(first), EDGES((first) + 1), EDGES((first) + 2), EDGES((first) + 3)

/* For each set of sides, a block's cells along the other sides. */
static const _Alignas(sizeof(struct block)) struct block other_edges[SIDE_ALL + 1] = {
    FOUR_EDGES(0), FOUR_EDGES(4), FOUR_EDGES(8), FOUR_EDGES(12)
};

/* Moves the block's empty cells that touch a held cell to `gained`. False if there are none. */
KERNEL_INLINE bool gain(struct block *empty, const struct block *held, size_t stride,
                        struct block *gained)
{
    tile_vector any = { 0 };
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < BLOCK_COLUMNS; at += VECTOR_BYTES) {
        tile_vector here = load(held, at), open = load(empty, at);
        tile_vector down = (tile_vector)shift_in(
            (byte_vector)here, (byte_vector)((signed_vector)load(held - stride, at) < 0));
        tile_vector up = (here >> 1 & ~TILE_BOTTOM) | (load(held + stride, at) << 7 & TILE_BOTTOM);
        tile_vector cells = (up | down | load(held, at - 1) | load(held, at + 1)) & open;
        store(empty, at, open ^ cells);
        store(gained, at, cells);
        any |= cells;
    }
    return KERNEL_MEET(any, any);
}

/* Adds the gained cells to the held ones. True if any of them is among `watched`. */
KERNEL_INLINE bool hold(struct block *held, const struct block *gained, const struct block *watched)
{
    bool seen = false;
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < BLOCK_COLUMNS; at += VECTOR_BYTES) {
        tile_vector cells = load(gained, at);
        store(held, at, load(held, at) | cells);
        seen |= KERNEL_MEET(cells, load(watched, at));
    }
    return seen;
}

/* The sides of a block that its cells touch. */
KERNEL_INLINE unsigned sides_touched(const struct block *block)
{
    const uint64_t *tiles = block->tiles;
    uint64_t all = tiles[0] | tiles[1] | tiles[2] | tiles[3];
    return (unsigned)((tiles[0] & TILE_LEFT) != 0) * SIDE_LEFT |
           (unsigned)((tiles[BLOCK_TILES - 1] & TILE_RIGHT) != 0) * SIDE_RIGHT |
           (unsigned)((all & TILE_TOP) != 0) * SIDE_TOP |
           (unsigned)((all & TILE_BOTTOM) != 0) * SIDE_BOTTOM;
}

/* Wakes the blocks beyond the watched sides that the gained cells touch. One that has no empty cell
 * along that side, as padding never has, stays asleep and is watched no more. */
KERNEL_INLINE void wake_neighbours(struct wave *wave, struct wave_board board, size_t index,
                                   const struct block *gained)
{
    const size_t beyond[] = { index - 1, index + 1, index - board.stride, index + board.stride };
    unsigned sides = sides_touched(gained) & ~(unsigned)wave->flags[index];
    wave->flags[index] |= (uint8_t)sides;
    for (; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        const struct block *facing_edge = &other_edges[SIDE_ALL ^ 1 << (side ^ 1)];
        tile_vector empty = { 0 };
#pragma GCC unroll 2
        for (ptrdiff_t at = 0; at < BLOCK_COLUMNS; at += VECTOR_BYTES)
            empty |= load(board.empty + beyond[side], at) & load(facing_edge, at);
        wave_wake(wave, board.stride, beyond[side], KERNEL_MEET(empty, empty));
    }
}

/* A pass notes which blocks need bookkeeping in the bits of a word, this many at a time. A branch
 * could not be predicted, and with a list each store's address would wait for the block before. */
#define WORD_BLOCKS 64

KERNEL_INLINE size_t word_end(size_t start, size_t count)
{
    return count - start < WORD_BLOCKS ? count : start + WORD_BLOCKS;
}

/* Lets every awake block gain, and lists the positions of those that do not, in rising order. */
KERNEL_INLINE size_t gain_all(const struct wave *wave, struct wave_board board)
{
    size_t spent = 0;
    for (size_t i = 0; i < wave->awake_count;) {
        uint64_t idle = 0;
        for (size_t end = word_end(i, wave->awake_count); i < end; i++) {
            size_t index = wave->awake[i];
            idle += idle +
                    !gain(board.empty + index, wave->held + index, board.stride, board.gained + i);
        }
        while (idle) {
            uint32_t highest = 63 - (uint32_t)__builtin_clzll(idle);
            board.spent[spent++] = (uint32_t)i - 1 - highest;
            idle ^= UINT64_C(1) << highest;
        }
    }
    return spent;
}

/* Returns the number of cells that the listed blocks held. */
KERNEL_INLINE size_t put_to_sleep(struct wave *wave, struct wave_board board, size_t spent)
{
    size_t released = 0;
    while (spent--) {
        size_t position = board.spent[spent], index = wave->awake[position];
        const uint64_t *tiles = wave->held[index].tiles;
        released += KERNEL_COUNT(tiles[0]) + KERNEL_COUNT(tiles[1]) + KERNEL_COUNT(tiles[2]) +
                    KERNEL_COUNT(tiles[3]);
        wave_sleep(wave, &board, index);
        wave->awake[position] = wave->awake[--wave->awake_count];
        for (ptrdiff_t at = 0; at < BLOCK_COLUMNS; at += VECTOR_BYTES)
            store(board.gained + position, at, load(board.gained + wave->awake_count, at));
    }
    wave->gained_count = wave->awake_count;
    return released;
}

KERNEL_INLINE void hold_all(struct wave *wave, struct wave_board board)
{
    for (size_t i = 0; i < wave->gained_count;) {
        uint64_t at_edge = 0;
        for (size_t end = word_end(i, wave->gained_count); i < end; i++) {
            size_t index = wave->awake[i];
            const struct block *watched = &other_edges[wave->flags[index] & SIDE_ALL];
            at_edge += at_edge + hold(wave->held + index, board.gained + i, watched);
        }
        for (; at_edge; at_edge &= at_edge - 1) {
            size_t position = i - 1 - (size_t)__builtin_ctzll(at_edge);
            wake_neighbours(wave, board, wave->awake[position], board.gained + position);
        }
    }
}

/* Two passes, because no block's held cells may change until its neighbours have read them. */
KERNEL_TARGET static size_t advance(struct wave *wave, const struct wave_board *board)
{
    /* A copy stays in registers, whereas any store to a plane might change the original. */
    struct wave copy = *wave;
    size_t released = put_to_sleep(&copy, *board, gain_all(&copy, *board));
    hold_all(&copy, *board);
    wave->awake_count = copy.awake_count;
    wave->gained_count = copy.gained_count;
    return released;
}
