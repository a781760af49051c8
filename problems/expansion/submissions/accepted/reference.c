/* The plain reference, which makes the answers of the large cases.
 *
 * Each player has a queue of the castles that have not been expanded from. A step expands those
 * that were in it when the step began, and a move ends early once the queue is empty. */
#include <stdbool.h>
#include <stdio.h>

#define MAX_SIDE 1000
#define MAX_PLAYERS 9
#define STRIDE (MAX_SIDE + 2)

struct player {
    int speed;
    int head, tail;
    int castles[MAX_SIDE * MAX_SIDE];
};

static char board[STRIDE * STRIDE];
static struct player players[MAX_PLAYERS];

static void step(struct player *player)
{
    static const int offsets[] = { -1, 1, -STRIDE, STRIDE };
    for (int end = player->tail; player->head < end; player->head++) {
        for (int i = 0; i < 4; i++) {
            int to = player->castles[player->head] + offsets[i];
            if (board[to] == '.') {
                board[to] = '#';
                player->castles[player->tail++] = to;
            }
        }
    }
}

int main(void)
{
    int rows, columns, count;
    if (scanf("%d %d %d", &rows, &columns, &count) != 3)
        return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%d", &players[i].speed) != 1)
            return 1;
    for (int row = 1; row <= rows; row++) {
        if (scanf("%1000s", board + row * STRIDE + 1) != 1)
            return 1;
        for (int at = row * STRIDE + 1; board[at]; at++) {
            if (board[at] >= '1' && board[at] <= '9') {
                struct player *owner = &players[board[at] - '1'];
                owner->castles[owner->tail++] = at;
            }
        }
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (struct player *player = players; player < players + count; player++) {
            for (int i = 0; i < player->speed && player->head < player->tail; i++) {
                step(player);
                moved = true;
            }
        }
    }
    for (int i = 0; i < count; i++)
        printf("%d%c", players[i].tail, i + 1 < count ? ' ' : '\n');
    return 0;
}
