#include "grid.h"

struct grid grid_open(struct task *task, const struct bitboard *board)
{
    uint32_t strips = (board->rows + STRIP_ROWS - 1) / STRIP_ROWS + 2;
    uint32_t stride = (uint32_t)board->stride, columns = strips * stride;
    return (struct grid){ bitboard_plane(task, columns * sizeof(uint16_t)), columns / 2, stride };
}

typedef uint64_t two_words __attribute__((vector_size(16)));

void grid_transpose(void *to_first, void *to_second, const void *from_first,
                    const void *from_second, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(two_words)) {
        two_words first, second;
        memcpy(&first, (const char *)from_first + at, sizeof first);
        memcpy(&second, (const char *)from_second + at, sizeof second);
        two_words swapped = (first >> BAND_ROWS ^ second) & IN_EACH_LANE(0xFF);
        first ^= swapped << BAND_ROWS;
        second ^= swapped;
        memcpy((char *)to_first + at, &first, sizeof first);
        memcpy((char *)to_second + at, &second, sizeof second);
    }
}

/* The last strip with cells may end in the band of padding below the board. */
void grid_from_tiles(struct grid grid, const uint64_t *tiles)
{
    for (uint32_t column = grid.stride; column + grid.stride < 2 * grid.half;
         column += grid.stride) {
        const uint64_t *upper = tiles + grid_tile(grid, column);
        grid_transpose(grid_lane(grid, column), grid_lane(grid, column + 1), upper,
                       upper + grid.stride / TILE_COLUMNS, grid.stride);
    }
}

void grid_to_tiles(struct grid grid, uint64_t *tiles)
{
    for (uint32_t column = grid.stride; column + grid.stride < 2 * grid.half;
         column += grid.stride) {
        uint64_t *upper = tiles + grid_tile(grid, column);
        grid_transpose(upper, upper + grid.stride / TILE_COLUMNS, grid_lane(grid, column),
                       grid_lane(grid, column + 1), grid.stride);
    }
}
