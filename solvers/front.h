/* Breadth-first searches that compete for the empty cells of one board.
 *
 * A front is the cells that a search took last. A wide front is a wave, and steps a vector at a
 * time. A thin one would leave those vectors nearly empty, so it is a queue of cells. */
#ifndef SOLVERS_FRONT_H
#define SOLVERS_FRONT_H

#include "corridor.h"
#include "flood.h"
#include "kernels.h"

/* What the fronts share. */
struct terrain {
    struct task *task;
    const struct kernels *kernels;
    struct grid grid; /* the empty cells */
    struct wave_board waves;
    struct flood flood; /* works on a copy of the grid */
};

struct front {
    bool wide;
    struct wave wave;        /* all asleep unless wide */
    struct cell_queue cells; /* empty if wide */
    struct backoff leaps;
    uint32_t wide_steps; /* since it turned wide */
    uint64_t taken;      /* the cells so far, but for those that the wave holds */
};

/* Once true, `taken` is final. */
static inline bool front_is_gone(const struct front *front)
{
    return front->wave.awake_count == 0 && front->cells.head == front->cells.tail;
}

/* The board's open cells become the empty ones. Its planes serve the flood, so the caller must
 * clear the symbols before any front moves. */
bool terrain_open(struct terrain *terrain, struct task *task, const struct bitboard *board);

/* Makes a front of no cells. */
bool front_open(struct front *front, struct terrain *terrain);

/* Adds a cell to start from, which is no longer empty. */
void front_add(struct front *front, struct terrain *terrain, struct cell cell);

/* Takes the empty cells within `steps` of the front. */
bool front_advance(struct front *front, struct terrain *terrain, uint32_t steps);

/* Takes every empty cell that the front can reach. */
bool front_flood(struct front *front, struct terrain *terrain);

#endif
