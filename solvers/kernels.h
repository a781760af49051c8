/* The loops that gain from wide vectors. kernels_template.h is their one source. It is compiled for
 * any processor and, on x86-64, again for AVX2; each call picks the set to use. */
#ifndef SOLVERS_KERNELS_H
#define SOLVERS_KERNELS_H

#include "wave.h"

/* Eight rows of text, and where in the planes they go. */
struct band {
    const char *rows[BAND_ROWS]; /* all readable for `columns` rounded up to a block */
    uint32_t row_count;          /* the rows beyond it give zeros */
    uint32_t columns;
    uint64_t *open;
    uint64_t *items; /* may be NULL */
    uint64_t *symbols;
};

struct kernels {
    /* Fills the band's planes. False if a character is not in the alphabet. */
    bool (*classify)(const struct band *band, const struct alphabet *alphabet);

    /* Takes the empty neighbours of the wave's cells. With `to_survey`, leaves them in the board's
     * `gained`. */
    void (*step)(struct wave *wave, const struct wave_board *board, bool to_survey);

    /* Decides which blocks are awake for the next WAVE_SURVEY_STEPS, from the wave's front in the
     * board's `gained`. Returns the number of cells held by those that fell asleep. */
    size_t (*survey)(struct wave *wave, const struct wave_board *board);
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
