/* Wrong: ends the game when one player cannot move, not when none can. */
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
    for (int p = 0; head[p] < tail[p]; p = (p + 1) % players)
        for (int i = 0; i < speed[p] && head[p] < tail[p]; i++)
            step(p);
}

int main(void)
{
    read_game();
    play();
    for (int p = 0; p < players; p++)
        printf("%d%c", tail[p], p + 1 < players ? ' ' : '\n');
}
