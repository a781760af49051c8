/* The loops that gain from wide vectors. kernels_template.h is their one source. It is compiled for
 * any processor and, on x86-64, again for AVX2; each call picks the set to use. */
#ifndef SOLVERS_KERNELS_H
#define SOLVERS_KERNELS_H

#include "bitboard.h"

/* Eight rows of text, and where in the planes they go. */
struct band {
    const char *rows[BAND_ROWS]; /* all readable for `columns` rounded up to a block */
    uint32_t row_count;          /* the rows beyond it give zeros */
    uint32_t columns;
    uint64_t *open;
    uint64_t *items; /* may be NULL */
    uint64_t *symbols;
};

struct block {
    uint64_t tiles[BLOCK_TILES];
};

/* A set of cells, as the blocks that hold any. Both arrays have room for a whole plane. */
struct block_list {
    size_t count;
    uint32_t *indices;
    struct block *cells;
};

/* The planes that a step of breadth-first search works on. */
struct wave {
    struct block *empty;
    struct block *scratch; /* all zeros between steps */
    int8_t *idle;          /* between steps, -1 for each block of the board and 0 for padding */
    size_t stride;         /* in blocks */
};

struct kernels {
    /* Fills the band's planes. False if a character is not in the alphabet. */
    bool (*classify)(const struct band *band, const struct alphabet *alphabet);

    /* Moves the empty neighbours of `from` out of `wave->empty` and into `to`, and returns their
     * number. Uses the spare room of `from`. */
    size_t (*advance)(const struct wave *wave, const struct block_list *from,
                      struct block_list *to);
};

extern const struct kernels solver_kernels_portable, solver_kernels_avx2;

static inline const struct kernels *kernels_for(const struct solver_call *call)
{
#ifdef __x86_64__
    if (!(call->flags & SOLVER_PORTABLE) && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("popcnt"))
        return &solver_kernels_avx2;
#endif
    (void)call;
    return &solver_kernels_portable;
}

#endif
