/* Leaps along straight corridors one cell wide.
 *
 * In such a corridor a step of search has one outcome, so many steps can be done at once. */
#ifndef SOLVERS_CORRIDOR_H
#define SOLVERS_CORRIDOR_H

#include "grid.h"

#define CELL_QUEUE_CAPACITY 256
#define BACKOFF_MAX_PAUSE 255

/* A ring, whose indices wrap by overflowing. */
struct cell_queue {
    uint8_t head;
    uint8_t tail;
    struct cell cells[CELL_QUEUE_CAPACITY];
};

/* Spaces out attempts that keep failing, so that winding corridors do not pay for leaps. */
struct backoff {
    uint32_t pause;
    uint32_t left;
};

/* How many steps, up to `limit`, the cells can take at once: in that many, each either has nowhere
 * to go or runs straight down a corridor. It leaves room for any other front that also keeps within
 * its clearance, measured on the same grid, so the order of their leaps does not matter. */
uint32_t corridor_clearance(struct grid grid, const struct cell_queue *queue, uint32_t limit);

/* Moves the cells by `steps`, at most their clearance. Returns how many cells they took. */
uint64_t corridor_leap(struct grid grid, struct cell_queue *queue, uint32_t steps);

static inline bool backoff_is_due(struct backoff *backoff)
{
    if (backoff->left == 0)
        return true;
    backoff->left--;
    return false;
}

static inline void backoff_record(struct backoff *backoff, bool succeeded)
{
    backoff->left = succeeded ? 0 : backoff->pause;
    backoff->pause = succeeded ? 0 : (backoff->pause * 2 + 1) & BACKOFF_MAX_PAUSE;
}

#endif
