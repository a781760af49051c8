#include "front.h"

/* A thin front turns wide above one size and back at the other. The gap keeps a front that hovers
 * near either from changing at every step. */
#define MAX_THIN_CELLS 24
#define MIN_WIDE_CELLS 8
_Static_assert(5 * MAX_THIN_CELLS < CELL_QUEUE_CAPACITY, "the queue holds a front and the next");

/* A leap over fewer steps than this costs more than it saves. */
#define MIN_LEAP_STEPS 8

static struct block_list allocate_blocks(struct task *task, const struct bitboard *board)
{
    size_t capacity = board->size / BLOCK_COLUMNS;
    uint32_t *indices = task_alloc(task, capacity * sizeof *indices);
    return (struct block_list){ .indices = indices, .cells = task_alloc(task, board->size) };
}

bool terrain_open(struct terrain *terrain, struct task *task, const struct bitboard *board)
{
    void *scratch = task_alloc_zeroed(task, board->size);
    size_t blocks = board->size / BLOCK_COLUMNS, stride = board->stride / BLOCK_COLUMNS;
    int8_t *idle = task_alloc_zeroed(task, blocks);
    *terrain = (struct terrain){
        .task = task,
        .kernels = kernels_for(task->call),
        .grid = { .empty = (uint8_t *)board->open, .stride = (ptrdiff_t)board->stride },
        .wave = { (struct block *)board->open, scratch, idle, stride },
        .flood = flood_open(task, board, scratch),
    };
    terrain->spare = allocate_blocks(task, board);
    if (!idle || task->status != SOLVER_OK)
        return false;
    for (size_t band = stride; band < blocks - stride; band += stride)
        memset(idle + band, -1, stride - 1);
    return true;
}

bool front_open(struct front *front, struct terrain *terrain, const struct bitboard *board)
{
    *front = (struct front){ .wide = true, .blocks = allocate_blocks(terrain->task, board) };
    return terrain->task->status == SOLVER_OK;
}

/* Adds cells to the list's block at `position`, which may be one past its end. */
static void add_to_block(struct block_list *list, size_t position, size_t tile, uint64_t cells)
{
    if (position == list->count) {
        list->indices[position] = (uint32_t)(tile / BLOCK_TILES);
        list->cells[position] = (struct block){ { 0 } };
        list->count++;
    }
    list->cells[position].tiles[tile % BLOCK_TILES] |= cells;
}

void front_add(struct front *front, struct terrain *terrain, size_t tile, uint64_t cells)
{
    struct block_list *list = &front->blocks;
    bool same_block = list->count && list->indices[list->count - 1] == tile / BLOCK_TILES;
    add_to_block(list, list->count - same_block, tile, cells);
    terrain->flood.unseen[tile] &= ~cells;
    front->size += tile_count(cells);
    front->taken = front->size;
}

static void make_wide(struct front *front)
{
    struct block_list *list = &front->blocks;
    list->count = 0;
    for (uint8_t i = front->cells.head; i != front->cells.tail; i++) {
        struct cell cell = front->cells.cells[i];
        size_t position = 0;
        while (position < list->count && list->indices[position] != cell.byte / BLOCK_COLUMNS)
            position++;
        add_to_block(list, position, cell.byte / TILE_COLUMNS,
                     (uint64_t)cell.bit << cell.byte % TILE_COLUMNS * BAND_ROWS);
    }
    front->wide = true;
}

static void make_thin(struct front *front)
{
    const struct block_list *list = &front->blocks;
    struct cell_queue *queue = &front->cells;
    queue->head = queue->tail = 0;
    for (size_t i = 0; i < list->count; i++) {
        for (uint32_t tile = 0; tile < BLOCK_TILES; tile++) {
            uint32_t first_byte = list->indices[i] * BLOCK_COLUMNS + tile * TILE_COLUMNS;
            for (uint64_t rest = list->cells[i].tiles[tile]; rest; rest &= rest - 1) {
                uint32_t bit = (uint32_t)__builtin_ctzll(rest);
                queue->cells[queue->tail++] =
                    (struct cell){ first_byte + bit / BAND_ROWS, 1U << bit % BAND_ROWS };
            }
        }
    }
    front->wide = false;
}

/* Steps until the front is thin or the steps are used up. */
static bool advance_wide(struct front *front, struct terrain *terrain, uint32_t *steps)
{
    for (; *steps && front->size >= MIN_WIDE_CELLS; --*steps) {
        struct block_list old = front->blocks;
        front->size = terrain->kernels->advance(&terrain->wave, &old, &terrain->spare);
        front->taken += front->size;
        front->blocks = terrain->spare;
        terrain->spare = old;
        if (!task_spend(terrain->task, old.count))
            return false;
    }
    if (front->size < MIN_WIDE_CELLS)
        make_thin(front);
    return true;
}

static inline void take_cell(struct grid grid, struct cell *queue, uint8_t *tail, struct cell cell)
{
    if (grid_is_empty(grid, cell)) {
        grid.empty[cell.byte] ^= (uint8_t)cell.bit;
        queue[(*tail)++] = cell;
    }
}

static inline void step_thin(struct front *front, struct grid grid)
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
    front->size = (uint8_t)(tail - head);
    front->taken += front->size;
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
    while (*steps && front->size) {
        uint32_t leapt = 0;
        if (*steps > MIN_LEAP_STEPS && backoff_is_due(&front->leaps))
            leapt = leap(front, grid, *steps - 1);
        step_thin(front, grid);
        *steps -= leapt + 1;
        if (!task_spend(terrain->task, front->size + leapt))
            return false;
        if (front->size > MAX_THIN_CELLS) {
            make_wide(front);
            break;
        }
    }
    return true;
}

bool front_advance(struct front *front, struct terrain *terrain, uint32_t steps)
{
    while (steps && front->size)
        if (!(front->wide ? advance_wide(front, terrain, &steps)
                          : advance_thin(front, terrain, &steps)))
            return false;
    return true;
}

bool front_flood(struct front *front, struct terrain *terrain)
{
    struct flood flood = terrain->flood;
    if (!front->wide)
        make_wide(front);
    for (size_t i = 0; i < front->blocks.count; i++) {
        for (size_t j = 0; j < BLOCK_TILES; j++) {
            size_t tile = (size_t)front->blocks.indices[i] * BLOCK_TILES + j;
            uint64_t cells = front->blocks.cells[i].tiles[j];
            flood_seed(&flood, tile, tile_neighbours(cells));
            flood_reach(&flood, tile, cells);
        }
        if (!task_spend(terrain->task, BLOCK_TILES))
            return false;
    }
    front->size = 0;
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
