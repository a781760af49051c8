/* The kernels that kernels.h describes, in the compiler's generic vectors. The file that includes
 * this defines VECTOR_BYTES, the functions' attribute KERNEL_TARGET, and KERNEL_COUNT, which counts
 * the bits of a word. */
#include "kernels.h"

#define KERNEL_INLINE KERNEL_TARGET __attribute__((always_inline)) static inline

typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES)));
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
    uint64_t any_fault = 0;
    for (int i = 0; i < VECTOR_BYTES / TILE_COLUMNS; i++)
        any_fault |= faults[i];
    return !any_fault;
}

/* Takes the block's empty cells that touch a cell of the scratch plane, and counts them. */
KERNEL_INLINE size_t take_neighbours(struct wave wave, size_t index, struct block *taken)
{
    const struct block *front = wave.scratch + index;
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < BLOCK_COLUMNS; at += VECTOR_BYTES) {
        tile_vector here = load(front, at), empty = load(wave.empty + index, at);
        tile_vector down =
            (here << 1 & ~TILE_TOP) | (load(front - wave.stride, at) >> 7 & TILE_TOP);
        tile_vector up =
            (here >> 1 & ~TILE_BOTTOM) | (load(front + wave.stride, at) << 7 & TILE_BOTTOM);
        tile_vector cells = (up | down | load(front, at - 1) | load(front, at + 1)) & empty;
        store(wave.empty + index, at, empty ^ cells);
        store(taken, at, cells);
    }
    /* Reloading the tiles is cheaper than moving them out of the vector. */
    const volatile uint64_t *tiles = taken->tiles;
    return KERNEL_COUNT(tiles[0]) + KERNEL_COUNT(tiles[1]) + KERNEL_COUNT(tiles[2]) +
           KERNEL_COUNT(tiles[3]);
}

KERNEL_INLINE uint32_t *wake(struct wave wave, size_t index, bool needed, uint32_t *end)
{
    *end = (uint32_t)index;
    wave.idle[index] = (int8_t)(wave.idle[index] + needed);
    return end + needed;
}

/* Appends the idle blocks that these cells touch. In most steps there are none. */
KERNEL_INLINE uint32_t *wake_neighbours(struct wave wave, size_t index, const uint64_t *tiles,
                                        uint32_t *end)
{
    const int8_t *idle = wave.idle + index;
    uint64_t all = tiles[0] | tiles[1] | tiles[2] | tiles[3];
    uint64_t up = all & TILE_TOP & (uint64_t) * (idle - wave.stride);
    uint64_t down = all & TILE_BOTTOM & (uint64_t)idle[wave.stride];
    uint64_t left = (uint8_t)tiles[0] & (uint8_t)idle[-1];
    uint64_t right = tiles[BLOCK_TILES - 1] >> 56 & (uint8_t)idle[1];
    if (__builtin_expect(!(up | down | left | right), 1))
        return end;
    end = wake(wave, index - wave.stride, up, end);
    end = wake(wave, index + wave.stride, down, end);
    end = wake(wave, index - 1, left, end);
    return wake(wave, index + 1, right, end);
}

KERNEL_TARGET static size_t advance(const struct wave *planes, const struct block_list *from,
                                    struct block_list *to)
{
    /* Copies, because every store to a plane might change the originals. */
    const struct wave wave = *planes;
    const struct block_list front = *from;
    struct block_list next = { .indices = to->indices, .cells = to->cells };

    for (size_t i = 0; i < front.count; i++) {
        size_t index = front.indices[i];
#pragma GCC unroll 2
        for (ptrdiff_t at = 0; at < BLOCK_COLUMNS; at += VECTOR_BYTES)
            store(wave.scratch + index, at, load(front.cells + i, at));
        wave.idle[index] = 0;
    }
    uint32_t *end = front.indices + front.count;
    for (size_t i = 0; i < front.count; i++)
        end = wake_neighbours(wave, front.indices[i], front.cells[i].tiles, end);

    size_t total = 0;
    for (const uint32_t *index = front.indices; index < end; index++) {
        next.indices[next.count] = *index;
        size_t count = take_neighbours(wave, *index, next.cells + next.count);
        next.count += count != 0;
        total += count;
    }
    for (const uint32_t *at = front.indices; at < end; at++) {
        size_t index = *at;
        wave.scratch[index] = (struct block){ { 0 } };
        wave.idle[index] = -1;
    }
    to->count = next.count;
    return total;
}
