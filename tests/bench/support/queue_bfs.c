#include "queue_bfs.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIDE 1000
#define MAX_CELLS ((MAX_SIDE + 2) * (MAX_SIDE + 1))
#define MAX_PLAYERS 9
#define LETTERS 26

static char grid[MAX_CELLS];
static int queues[MAX_PLAYERS][MAX_CELLS];
static int next_door[MAX_CELLS];

/* Also skips the blank or newline after it. */
static int read_number(const char **input)
{
    char *end;
    int number = (int)strtol(*input, &end, 10);
    *input = end + 1;
    return number;
}

/* Rows are `columns + 1` apart, with a wall between them, above and below. */
static void read_grid(const char **input, int rows, int columns, char wall)
{
    size_t stride = (size_t)columns + 1, size = (size_t)rows * stride;
    memset(grid, wall, stride);
    memcpy(grid + stride, *input, size);
    memset(grid + stride + size, wall, stride);
    for (size_t end = 2 * stride - 1; end < stride + size; end += stride)
        grid[end] = wall;
    *input += size;
}

struct thief {
    int *tail;
    int documents;
    uint32_t keys;
    int *first_door; /* for each letter, a list of the doors that wait for it */
};

__attribute__((always_inline)) static inline void enter(struct thief *thief, int at)
{
    char cell = grid[at];
    if (cell == '*')
        return;
    grid[at] = '*';
    if (cell < 'A') {
        thief->documents += cell == '$';
    } else if (cell >= 'a') {
        thief->keys |= 1U << (cell - 'a');
        for (int door = thief->first_door[cell - 'a']; door; door = next_door[door])
            *thief->tail++ = door;
        thief->first_door[cell - 'a'] = 0;
    } else if (!(thief->keys >> (cell - 'A') & 1)) {
        next_door[at] = thief->first_door[cell - 'A'];
        thief->first_door[cell - 'A'] = at;
        return;
    }
    *thief->tail++ = at;
}

static int count_documents(int rows, int columns, uint32_t keys)
{
    int first_door[LETTERS] = { 0 }, stride = columns + 1;
    struct thief thief = { .tail = queues[0], .keys = keys, .first_door = first_door };
    for (int column = 0; column < columns; column++) {
        enter(&thief, stride + column);
        enter(&thief, rows * stride + column);
    }
    for (int row = 1; row <= rows; row++) {
        enter(&thief, row * stride);
        enter(&thief, row * stride + columns - 1);
    }
    for (const int *head = queues[0]; head < thief.tail; head++) {
        int at = *head;
        enter(&thief, at - 1);
        enter(&thief, at + 1);
        enter(&thief, at - stride);
        enter(&thief, at + stride);
    }
    return thief.documents;
}

void queue_bfs_keys(const char *input, struct buffer *output)
{
    for (int tests = read_number(&input); tests > 0; tests--) {
        int rows = read_number(&input);
        int columns = read_number(&input);
        read_grid(&input, rows, columns, '*');
        uint32_t keys = 0;
        for (; *input != '\n'; input++)
            keys |= *input == '0' ? 0 : 1U << (*input - 'a');
        buffer_format(output, "%d\n", count_documents(rows, columns, keys));
    }
}

struct player {
    int speed;
    int *head, *tail;
};

static inline int *claim(int *tail, int at)
{
    if (grid[at] == '.') {
        grid[at] = '#';
        *tail++ = at;
    }
    return tail;
}

/* False once the player can never move again. */
static inline bool move(struct player *player, int stride)
{
    int *head = player->head, *tail = player->tail;
    for (int steps = player->speed; steps && head < tail; steps--) {
        for (const int *end = tail; head < end; head++) {
            int at = *head;
            tail = claim(tail, at - 1);
            tail = claim(tail, at + 1);
            tail = claim(tail, at - stride);
            tail = claim(tail, at + stride);
        }
    }
    player->head = head;
    player->tail = tail;
    return head < tail;
}

void queue_bfs_expansion(const char *input, struct buffer *output)
{
    int rows = read_number(&input);
    int columns = read_number(&input);
    int count = read_number(&input);
    struct player players[MAX_PLAYERS];
    for (int i = 0; i < count; i++)
        players[i] = (struct player){ read_number(&input), queues[i], queues[i] };
    read_grid(&input, rows, columns, '#');

    const char *end = grid + (rows + 1) * (columns + 1);
    for (int i = 0; i < count; i++)
        for (const char *at = grid; (at = memchr(at, '1' + i, (size_t)(end - at))); at++)
            *players[i].tail++ = (int)(at - grid);
    for (bool going = true; going;) {
        going = false;
        for (int i = 0; i < count; i++)
            going |= move(&players[i], columns + 1);
    }
    for (int i = 0; i < count; i++)
        buffer_format(output, "%td%c", players[i].tail - queues[i], i + 1 < count ? ' ' : '\n');
}
