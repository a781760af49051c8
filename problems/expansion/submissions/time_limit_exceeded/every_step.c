/* Too slow: takes all of a player's steps, even when the player is walled in. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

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

static void step(int p)
{
    for (int end = tail[p]; head[p] < end; head[p]++) {
        for (int i = 0; i < 4; i++) {
            int to = castles[p][head[p]] + offsets[i];
            if (board[to] == '.') {
                board[to] = '#';
                castles[p][tail[p]++] = to;
            }
        }
    }
}

static void play(void)
{
    for (int moved = 1; moved;) {
        moved = 0;
        for (int p = 0; p < players; p++) {
            moved |= head[p] < tail[p];
            /* Volatile, or the compiler might drop the idle steps. */
            for (volatile int i = 0; i < speed[p]; i++)
                step(p);
            /* Where no judge stops it, it stops itself. */
            if (speed[p] > 1000000 && clock() > 10 * CLOCKS_PER_SEC)
                exit(1);
        }
    }
}

int main(void)
{
    read_game();
    play();
    for (int p = 0; p < players; p++)
        printf("%d%c", tail[p], p + 1 < players ? ' ' : '\n');
}
