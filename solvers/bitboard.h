/* A board as planes of one bit per cell.
 *
 * Eight rows make a band. In a band each column is one byte, whose bit 0 is the top row. So eight
 * bytes are a tile of 8 x 8 cells, which fits a word, and four tiles are a block of 8 x 32, which
 * fits a vector. A band of zeros above and below, and a block of zeros between bands, give every
 * cell, tile and block four neighbours. */
#ifndef SOLVERS_BITBOARD_H
#define SOLVERS_BITBOARD_H

#include "cursor.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a tile's first byte must be its lowest");

#define BITBOARD_MAX_SIDE 10000

enum {
    BAND_ROWS = 8,
    TILE_COLUMNS = 8,
    BLOCK_TILES = 4,
    BLOCK_COLUMNS = BLOCK_TILES * TILE_COLUMNS,
};

#define TILE_TOP UINT64_C(0x0101010101010101)
#define TILE_BOTTOM UINT64_C(0x8080808080808080)
#define TILE_LEFT UINT64_C(0x00000000000000FF)
#define TILE_RIGHT UINT64_C(0xFF00000000000000)

/* The characters that a board may hold. */
struct alphabet {
    char wall;
    char floor;
    char item;         /* a floor cell worth counting; equal to `floor` if there is none */
    char first_symbol; /* symbols are cells that the solver looks at one by one */
    char last_symbol;
    bool either_case;        /* the symbols are small letters, and their capitals count too */
    const char *description; /* completes "a cell is ..." */
};

struct bitboard {
    uint32_t rows;
    uint32_t columns;
    size_t stride;     /* bytes from a band to the next */
    size_t size;       /* bytes in a plane */
    const char **text; /* where each row starts in the input */
    uint64_t *open;    /* all but walls */
    uint64_t *items;   /* NULL if the alphabet has none */
    uint64_t *symbols;
};

/* The input characters under one tile. */
struct tile_text {
    const char *const *rows;
    size_t first_column;
};

/* Reads the numbers of rows and columns from the cursor's line. */
bool bitboard_read_size(struct bitboard *board, struct cursor *cursor);

/* Reads the rows, and leaves the cursor on the line after them. The planes are in the task's arena
 * and are the caller's to change. */
bool bitboard_read_rows(struct bitboard *board, struct cursor *cursor,
                        const struct alphabet *alphabet);

/* Zeros, with a margin: a word read to the left of a cell above the board may start before them. */
void *bitboard_plane(struct task *task, size_t size);

/* The index in a plane of the tile that holds this cell. */
static inline size_t bitboard_tile(const struct bitboard *board, size_t row, size_t column)
{
    return ((row / BAND_ROWS + 1) * board->stride + column) / TILE_COLUMNS;
}

static inline struct tile_text bitboard_tile_text(const struct bitboard *board, size_t tile)
{
    /* Dividing in 32 bits is much the faster on older processors. */
    uint32_t offset = (uint32_t)tile * TILE_COLUMNS, stride = (uint32_t)board->stride;
    return (struct tile_text){ board->text + (offset / stride - 1) * BAND_ROWS, offset % stride };
}

/* The character of the lowest of these cells. */
static inline char tile_text_first(struct tile_text text, uint64_t cells)
{
    unsigned bit = (unsigned)__builtin_ctzll(cells);
    return text.rows[bit % BAND_ROWS][text.first_column + bit / BAND_ROWS];
}

/* Without a counting instruction the compiler's own function is a library call. */
static inline size_t tile_count(uint64_t cells)
{
#if defined(__POPCNT__) || defined(__aarch64__)
    return (size_t)__builtin_popcountll(cells);
#else
    cells -= cells >> 1 & 0x5555555555555555;
    cells = (cells & 0x3333333333333333) + (cells >> 2 & 0x3333333333333333);
    return (size_t)(((cells + (cells >> 4)) & 0x0F0F0F0F0F0F0F0F) * TILE_TOP >> 56);
#endif
}

#endif
