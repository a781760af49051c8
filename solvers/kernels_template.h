/* The kernels that kernels.h describes, in the compiler's generic vectors. The file that includes
 * this defines VECTOR_BYTES, the functions' attribute KERNEL_TARGET, KERNEL_COUNT, which counts the
 * bits of a word, and KERNEL_MEET, which tells whether two vectors share a bit. */
#include "kernels.h"

#define KERNEL_INLINE KERNEL_TARGET __attribute__((always_inline)) static inline

typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t lane_vector __attribute__((vector_size(VECTOR_BYTES)));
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
KERNEL_INLINE bool classify_as(const struct band *band, const struct alphabet *alphabet,
                               bool has_items)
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
            if (has_items)
                items = shift_in(items, (byte_vector)(text == item));
            symbols = shift_in(symbols, (byte_vector)((text | case_bit) - first <= span));
        }
        byte_vector real = real_rows & first_bytes(columns - column);
        faults |= (tile_vector)(~(walls | floors | items | symbols) & real);
        store(band->open, column, (tile_vector)(~walls & real));
        store(band->symbols, column, (tile_vector)(symbols & real));
        if (has_items)
            store(band->items, column, (tile_vector)(items & real));
    }
    return !KERNEL_MEET(faults, faults);
}

KERNEL_TARGET static bool classify(const struct band *band, const struct alphabet *alphabet)
{
    return band->items ? classify_as(band, alphabet, true) : classify_as(band, alphabet, false);
}

/* Takes from the grid the block's cells of one colour that touch a held cell of the other, in
 * the vector `at` bytes into it. */
KERNEL_INLINE tile_vector gain(const struct wave *wave, struct wave_board board, unsigned colour,
                               size_t index, ptrdiff_t at)
{
    const struct block *held = wave->held[!colour] + index;
    const ptrdiff_t lane = sizeof *held->lanes;
    const uint64_t on_even = IN_EACH_LANE(EVEN_COLUMN_ROWS(colour));
    lane_vector here = (lane_vector)load(held, at);
    lane_vector above = (lane_vector)load(held - board.stride, at);
    lane_vector below = (lane_vector)load(held + board.stride, at);
    /* Of a cell's two neighbours in its row, one is in its own lane. */
    tile_vector near = (tile_vector)(here | (here + here) | here >> 1 | above >> (STRIP_ROWS - 1) |
                                     below << (STRIP_ROWS - 1));
    tile_vector beside = (load(held, at - lane) & on_even) | (load(held, at + lane) & ~on_even);
    tile_vector empty = load(board.empty[colour] + index, at), cells = (near | beside) & empty;
    store(board.empty[colour] + index, at, empty ^ cells);
    return cells;
}

KERNEL_INLINE void hold(struct block *held, ptrdiff_t at, tile_vector cells)
{
    store(held, at, load(held, at) | cells);
}

/* Where a pass puts the cells that it gains. */
enum destination {
    TO_HELD = 1,
    TO_GAINED = 2,
};

KERNEL_INLINE void gain_all(const struct wave *wave, struct wave_board board, unsigned colour,
                            unsigned destinations)
{
    /* Each index is read a turn early, so that it need not wait for the turn's stores. */
    for (size_t i = 0, next = wave->awake[0]; i < wave->awake_count; i++) {
        size_t index = next;
        next = wave->awake[i + 1];
#pragma GCC unroll 2
        for (ptrdiff_t at = 0; at < BLOCK_BYTES; at += VECTOR_BYTES) {
            tile_vector cells = gain(wave, board, colour, index, at);
            if (destinations & TO_GAINED)
                store(board.gained[colour] + i, at, cells);
            if (destinations & TO_HELD)
                hold(wave->held[colour] + index, at, cells);
        }
    }
}

KERNEL_TARGET static void step(struct wave *original, const struct wave_board *shared,
                               bool to_survey)
{
    /* Copies stay in registers, whereas any store to a plane might change the originals. */
    const struct wave wave = *original;
    const struct wave_board board = *shared;
    if (wave.colours != BOTH_COLOURS) {
        unsigned colour = wave_is_on(&wave, 0);
        if (to_survey)
            gain_all(&wave, board, colour, TO_HELD | TO_GAINED);
        else
            gain_all(&wave, board, colour, TO_HELD);
        original->colours = 1U << colour;
        return;
    }
    /* The gains of one colour must wait, or the other would go on from them. */
    gain_all(&wave, board, 0, TO_GAINED);
    gain_all(&wave, board, 1, TO_HELD | TO_GAINED);
    for (size_t i = 0; i < wave.awake_count; i++) {
        struct block *held = wave.held[0] + wave.awake[i];
#pragma GCC unroll 2
        for (ptrdiff_t at = 0; at < BLOCK_BYTES; at += VECTOR_BYTES)
            hold(held, at, load(board.gained[0] + i, at));
    }
}

/* True if a cell of `a` is in `b` or `c`. */
KERNEL_INLINE bool meets_either(const struct block *a, const struct block *b, const struct block *c)
{
    tile_vector common = { 0 };
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < BLOCK_BYTES; at += VECTOR_BYTES)
        common |= load(a, at) & (load(b, at) | load(c, at));
    return KERNEL_MEET(common, common);
}

KERNEL_INLINE bool meets(const struct block *a, const struct block *b)
{
    return meets_either(a, b, b);
}

/* True if the cells are on the block's border toward any of the set of directions. */
KERNEL_INLINE bool is_near(const struct block *cells, const struct borders *borders, unsigned set)
{
    return meets_either(cells, &borders->sides[set % SIDE_SETS],
                        &borders->corners[set / SIDE_SETS % SIDE_SETS]);
}

/* Returns the number of cells that the block held. The last block takes its place. */
KERNEL_INLINE size_t put_to_sleep(struct wave *wave, struct wave_board board, struct block *front,
                                  size_t position)
{
    size_t index = wave->awake[position], released = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < BLOCK_LANES; lane += WORD_LANES)
        released += KERNEL_COUNT(lanes_load(wave->held[0][index].lanes + lane)) +
                    KERNEL_COUNT(lanes_load(wave->held[1][index].lanes + lane));
    tile_vector room = { 0 };
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < BLOCK_BYTES; at += VECTOR_BYTES)
        room |= load(board.empty[0] + index, at) | load(board.empty[1] + index, at);
    wave_sleep(wave, board.stride, index, KERNEL_MEET(room, room));
    wave->awake[position] = wave->awake[--wave->awake_count];
#pragma GCC unroll 2
    for (ptrdiff_t at = 0; at < BLOCK_BYTES; at += VECTOR_BYTES)
        store(front + position, at, load(front + wave->awake_count, at));
    return released;
}

/* Which blocks need bookkeeping cannot be predicted, and a wrong guess costs more than the work. So
 * a survey first notes them in the bits of a word, this many at a time, and then has only loops. */
#define WORD_BLOCKS 64

/* Goes backwards, so that the blocks that move have been seen. */
KERNEL_INLINE size_t sleep_idle(struct wave *wave, struct wave_board board, struct block *front)
{
    size_t released = 0;
    for (size_t i = wave->awake_count; i;) {
        uint64_t idle = 0;
        for (size_t end = i > WORD_BLOCKS ? i - WORD_BLOCKS : 0; i > end; i--)
            idle += idle + !meets(front + i - 1, front + i - 1);
        while (idle) {
            size_t highest = 63 - (size_t)__builtin_clzll(idle);
            idle ^= UINT64_C(1) << highest;
            released += put_to_sleep(wave, board, front, i + highest);
        }
    }
    return released;
}

/* Stops watching the directions in which the front is near a neighbour, and returns them. */
KERNEL_INLINE uint64_t find_approaches(uint16_t *flags, const struct block *front,
                                       const struct borders *borders)
{
    unsigned near = 0;
#pragma GCC unroll 8
    for (int direction = DIRECTIONS - 1; direction >= 0; direction--)
        near += near + meets(front, &borders->toward[direction]);
    near &= ~(unsigned)*flags;
    *flags |= (uint16_t)near;
    return near;
}

/* Lists a sleeping neighbour as awake if it has an empty cell near the block. Padding has none. */
KERNEL_INLINE void approach(struct wave *wave, struct wave_board board, size_t index, int direction)
{
    ptrdiff_t neighbour = (ptrdiff_t)index + neighbour_offset(board.stride, direction);
    bool has_room = meets_either(&board.borders->toward[direction ^ 1], board.empty[0] + neighbour,
                                 board.empty[1] + neighbour);
    bool wakes = has_room & !(wave->flags[neighbour] & WAVE_AWAKE);
    wave->flags[neighbour] |= (uint16_t)(wakes * WAVE_AWAKE);
    wave->awake[wave->awake_count] = (uint32_t)neighbour;
    wave->awake_count += wakes;
}

/* Makes the approaches of the blocks whose positions, from `first` on, are in the set. */
KERNEL_INLINE void approach_from(struct wave *wave, struct wave_board board,
                                 const struct block *front, size_t first, uint64_t set)
{
    while (set) {
        /* A byte of directions for each of the next few. */
        uint32_t blocks[sizeof(uint64_t)];
        uint64_t approaches = 0;
        for (size_t i = 0; set && i < sizeof(uint64_t); i++, set &= set - 1) {
            size_t position = first + (size_t)__builtin_ctzll(set);
            blocks[i] = wave->awake[position];
            approaches |= find_approaches(wave->flags + blocks[i], front + position, board.borders)
                          << i * DIRECTIONS;
        }
        for (; approaches; approaches &= approaches - 1) {
            int bit = __builtin_ctzll(approaches);
            approach(wave, board, blocks[bit / DIRECTIONS], bit % DIRECTIONS);
        }
    }
}

KERNEL_INLINE void wake_ahead(struct wave *wave, struct wave_board board, const struct block *front)
{
    const size_t count = wave->awake_count;
    for (size_t i = count; i;) {
        uint64_t near = 0;
        for (size_t end = i > WORD_BLOCKS ? i - WORD_BLOCKS : 0; i > end; i--) {
            unsigned watched = ~(unsigned)wave->flags[wave->awake[i - 1]];
            near += near + is_near(front + i - 1, board.borders, watched);
        }
        approach_from(wave, board, front, i, near);
    }
    for (size_t i = count; i < wave->awake_count; i++)
        wave_announce(wave, board.stride, wave->awake[i]);
}

KERNEL_TARGET static size_t survey(struct wave *original, const struct wave_board *shared)
{
    struct wave wave = *original;
    const struct wave_board board = *shared;
    struct block *front = board.gained[wave_is_on(&wave, 1)];
    if (wave.colours == BOTH_COLOURS)
        for (size_t i = 0; i < wave.awake_count; i++)
#pragma GCC unroll 2
            for (ptrdiff_t at = 0; at < BLOCK_BYTES; at += VECTOR_BYTES)
                hold(front + i, at, load(board.gained[0] + i, at));
    size_t released = sleep_idle(&wave, board, front);
    wake_ahead(&wave, board, front);
    original->awake_count = wave.awake_count;
    return released;
}
