#include "front.h"

/* A thin front turns wide above one size and back at the other. The gap keeps a front that hovers
 * near either from changing at every step. */
#define MAX_THIN_CELLS 24
#define MIN_WIDE_CELLS 8
_Static_assert(5 * MAX_THIN_CELLS < CELL_QUEUE_CAPACITY, "the queue holds a front and the next");

/* A leap over fewer steps than this costs more than it saves. */
#define MIN_LEAP_STEPS 8

bool terrain_open(struct terrain *terrain, struct task *task, const struct bitboard *board)
{
    *terrain = (struct terrain){
        .task = task,
        .kernels = kernels_for(task->call),
        .grid = { .empty = (uint8_t *)board->open, .stride = (ptrdiff_t)board->stride },
        .waves = { .empty = (struct block *)board->open, .stride = board->stride / BLOCK_COLUMNS },
    };
    terrain->waves.gained = task_alloc(task, board->size);
    terrain->waves.spent = task_alloc(task, board->size / BLOCK_COLUMNS * sizeof(uint32_t));
    terrain->flood = flood_open(task, board);
    return task->status == SOLVER_OK;
}

bool front_open(struct front *front, struct terrain *terrain, const struct bitboard *board)
{
    struct task *task = terrain->task;
    size_t blocks = board->size / BLOCK_COLUMNS;
    *front = (struct front){ .wide = true };
    front->wave.held = task_alloc_zeroed(task, board->size);
    /* The margins take the writes of a block of padding that is not woken. */
    uint8_t *flags = task_alloc_zeroed(task, blocks + 2 * terrain->waves.stride);
    front->wave.flags = flags ? flags + terrain->waves.stride : NULL;
    front->wave.awake = task_alloc(task, blocks * sizeof(uint32_t));
    return task->status == SOLVER_OK && task_spend(task, blocks);
}

/* Wakes the tile's block unless it is awake or the tile has no empty cell. */
static void wake_if_open(struct wave *wave, const struct terrain *terrain, size_t tile)
{
    if (terrain->flood.unseen[tile] && !(wave->flags[tile / BLOCK_TILES] & WAVE_AWAKE))
        wave_wake(wave, terrain->waves.stride, tile / BLOCK_TILES, true);
}

void front_add(struct front *front, struct terrain *terrain, size_t tile, uint64_t cells)
{
    struct wave *wave = &front->wave;
    size_t index = tile / BLOCK_TILES;
    if (!(wave->flags[index] & WAVE_AWAKE))
        wave_wake(wave, terrain->waves.stride, index, true);
    wave->held[index].tiles[tile % BLOCK_TILES] |= cells;
    terrain->flood.unseen[tile] &= ~cells;
    if ((wave->flags[index] & SIDE_ALL) == SIDE_ALL)
        return;
    wake_if_open(wave, terrain, tile - 1);
    wake_if_open(wave, terrain, tile + 1);
    wake_if_open(wave, terrain, tile - terrain->flood.stride);
    wake_if_open(wave, terrain, tile + terrain->flood.stride);
}

static void make_wide(struct front *front, struct terrain *terrain)
{
    for (struct cell_queue *queue = &front->cells; queue->head != queue->tail; queue->head++) {
        struct cell cell = queue->cells[queue->head];
        front_add(front, terrain, cell.byte / TILE_COLUMNS,
                  (uint64_t)cell.bit << cell.byte % TILE_COLUMNS * BAND_ROWS);
        front->taken--;
    }
    front->wide = true;
}

static void end_wave(struct front *front, const struct terrain *terrain)
{
    struct wave *wave = &front->wave;
    for (size_t i = 0; i < wave->awake_count; i++) {
        front->taken += block_count(&wave->held[wave->awake[i]]);
        wave_sleep(wave, &terrain->waves, wave->awake[i]);
    }
    wave->awake_count = 0;
    front->wide = false;
}

/* This and the next need the wave's step to have been the last on the board. */
static bool has_thinned(const struct wave *wave, const struct block *gained)
{
    size_t cells = wave->gained_count;
    for (size_t i = 0; i < wave->gained_count && cells < MIN_WIDE_CELLS; i++)
        cells += block_count(&gained[i]) - 1;
    return cells < MIN_WIDE_CELLS;
}

static void make_thin(struct front *front, const struct terrain *terrain)
{
    struct cell_queue *queue = &front->cells;
    for (size_t i = 0; i < front->wave.gained_count; i++) {
        for (uint32_t tile = 0; tile < BLOCK_TILES; tile++) {
            uint32_t first_byte = front->wave.awake[i] * BLOCK_COLUMNS + tile * TILE_COLUMNS;
            for (uint64_t rest = terrain->waves.gained[i].tiles[tile]; rest; rest &= rest - 1) {
                uint32_t bit = (uint32_t)__builtin_ctzll(rest);
                queue->cells[queue->tail++] =
                    (struct cell){ first_byte + bit / BAND_ROWS, 1U << bit % BAND_ROWS };
            }
        }
    }
    end_wave(front, terrain);
}

/* Steps until the front is thin or the steps are used up. */
static bool advance_wide(struct front *front, struct terrain *terrain, uint32_t *steps)
{
    for (; *steps && front->wide; --*steps) {
        if (!task_spend(terrain->task, front->wave.awake_count))
            return false;
        front->taken += terrain->kernels->advance(&front->wave, &terrain->waves);
        if (has_thinned(&front->wave, terrain->waves.gained))
            make_thin(front, terrain);
    }
    return true;
}

static inline void take_cell(struct grid grid, struct cell *queue, uint8_t *tail, struct cell cell)
{
    if (grid_is_empty(grid, cell)) {
        grid.empty[cell.byte] ^= (uint8_t)cell.bit;
        queue[(*tail)++] = cell;
    }
}

/* Returns the size of the new front. */
static inline size_t step_thin(struct front *front, struct grid grid)
{
    struct cell *queue = front->cells.cells;
    uint8_t head = front->cells.head, tail = front->cells.tail;
    for (const uint8_t end = tail; head != end; head++) {
        struct cell cell = queue[head];
        take_cell(grid, queue, &tail, cell_left(cell));
        take_cell(grid, queue, &tail, cell_right(cell));
        take_cell(grid, queue, &tail, cell_above(grid, cell));
        take_cell(grid, queue, &tail, cell_below(grid, cell));
    }
    front->cells.head = head;
    front->cells.tail = tail;
    return (uint8_t)(tail - head);
}

/* Does as many of the steps at once as straight corridors allow, and returns their number. */
static uint32_t leap(struct front *front, struct grid grid, uint32_t steps)
{
    uint32_t done = corridor_clearance(grid, &front->cells, steps);
    backoff_record(&front->leaps, done >= MIN_LEAP_STEPS);
    front->taken += corridor_leap(grid, &front->cells, done);
    return done;
}

/* Steps until the front is wide or gone, or the steps are used up. */
static bool advance_thin(struct front *front, struct terrain *terrain, uint32_t *steps)
{
    const struct grid grid = terrain->grid;
    while (*steps && !front_is_gone(front)) {
        uint32_t leapt = 0;
        if (*steps > MIN_LEAP_STEPS && backoff_is_due(&front->leaps))
            leapt = leap(front, grid, *steps - 1);
        size_t size = step_thin(front, grid);
        front->taken += size;
        *steps -= leapt + 1;
        if (!task_spend(terrain->task, size + leapt))
            return false;
        if (size > MAX_THIN_CELLS) {
            make_wide(front, terrain);
            break;
        }
    }
    return true;
}

bool front_advance(struct front *front, struct terrain *terrain, uint32_t steps)
{
    while (steps && !front_is_gone(front))
        if (!(front->wide ? advance_wide(front, terrain, &steps)
                          : advance_thin(front, terrain, &steps)))
            return false;
    return true;
}

bool front_flood(struct front *front, struct terrain *terrain)
{
    struct flood flood = terrain->flood;
    const struct wave *wave = &front->wave;
    make_wide(front, terrain);
    for (size_t i = 0; i < wave->awake_count; i++) {
        for (size_t j = 0; j < BLOCK_TILES; j++) {
            size_t tile = (size_t)wave->awake[i] * BLOCK_TILES + j;
            uint64_t cells = wave->held[wave->awake[i]].tiles[j];
            flood_seed(&flood, tile, tile_neighbours(cells));
            flood_reach(&flood, tile, cells);
        }
        if (!task_spend(terrain->task, BLOCK_TILES))
            return false;
    }
    end_wave(front, terrain);
    while (flood.depth) {
        size_t tile;
        uint64_t seeds = flood_pop(&flood, &tile);
        uint64_t reached = tile_fill(seeds, flood.unseen[tile]);
        flood_reach(&flood, tile, reached);
        front->taken += tile_count(reached);
        if (!task_spend(terrain->task, 2))
            return false;
    }
    return true;
}
