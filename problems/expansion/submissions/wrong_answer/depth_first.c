/* Wrong: searches depth first, so a cell first reached by a detour has too few steps left. */
#include <stdio.h>

#define STRIDE 1002

static const int offsets[] = { STRIDE, 1, -STRIDE, -1 };
static char board[STRIDE * STRIDE];
static int players, speed[9], castles[9][1000000], head[9], tail[9];

static void read_game(void)
{
    int rows = 0, columns;
    if (scanf("%d %d %d", &rows, &columns, &players) != 3)
        return;
    for (int p = 0; p < players && scanf("%d", &speed[p]) == 1; p++)
        continue;
    for (int row = 1; row <= rows && scanf("%1000s", board + row * STRIDE + 1) == 1; row++)
        for (int at = row * STRIDE + 1; board[at]; at++)
            if (board[at] >= '1')
                castles[board[at] - '1'][tail[board[at] - '1']++] = at;
}

static struct {
    int at, steps_left, direction;
} path[1000001];

static void expand(int p, int castle)
{
    path[0].at = castle, path[0].steps_left = speed[p], path[0].direction = 0;
    for (int depth = 0; depth >= 0;) {
        if (path[depth].steps_left == 0 || path[depth].direction == 4) {
            depth--;
            continue;
        }
        int to = path[depth].at + offsets[path[depth].direction++];
        if (board[to] != '.')
            continue;
        board[to] = '#';
        castles[p][tail[p]++] = to;
        depth++;
        path[depth].at = to, path[depth].direction = 0;
        path[depth].steps_left = path[depth - 1].steps_left - 1;
    }
}

static void play(void)
{
    for (int moved = 1; moved;) {
        moved = 0;
        for (int p = 0; p < players; p++)
            for (int end = tail[p]; head[p] < end; moved = 1)
                expand(p, castles[p][head[p]++]);
    }
}

int main(void)
{
    read_game();
    play();
    for (int p = 0; p < players; p++)
        printf("%d%c", tail[p], p + 1 < players ? ' ' : '\n');
}
