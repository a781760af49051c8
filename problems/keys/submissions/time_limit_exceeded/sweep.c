/* Too slow: sweeps the whole plan until nothing changes. Against the direction of the sweep that
 * gains one cell a pass, so a long corridor takes thousands. */
#include <stdio.h>
#include <string.h>
#include <time.h>

static char plan[102][102], keys[27], reached[102][102];

static int can_enter(char cell)
{
    return cell != '*' && (cell < 'A' || cell > 'Z' || strchr(keys, cell - 'A' + 'a'));
}

static int sweep(int height, int width, int *documents)
{
    static const int down[] = { -1, 1, 0, 0 }, right[] = { 0, 0, -1, 1 };
    int changed = 0;
    for (int row = 1; row <= height; row++) {
        for (int column = 1; column <= width; column++) {
            /* Volatile keeps the loop slow, whatever the compiler. */
            volatile int neighbours = 0;
            for (volatile int i = 0; i < 4; i++)
                neighbours += reached[row + down[i]][column + right[i]];
            char cell = plan[row][column];
            if (reached[row][column] || !neighbours || !can_enter(cell))
                continue;
            reached[row][column] = changed = 1;
            *documents += cell == '$';
            if (cell >= 'a' && !strchr(keys, cell))
                strncat(keys, &cell, 1);
        }
    }
    return changed;
}

int main(void)
{
    int tests, height, width;
    if (scanf("%d", &tests) != 1)
        return 1;
    while (tests-- && scanf("%d %d", &height, &width) == 2) {
        memset(reached, 1, sizeof reached);
        for (int row = 1; row <= height; row++) {
            if (scanf("%100s", plan[row] + 1) != 1)
                return 1;
            memset(reached[row] + 1, 0, width);
        }
        if (scanf("%26s", keys) != 1)
            return 1;
        if (keys[0] == '0')
            keys[0] = '\0';
        int documents = 0;
        while (sweep(height, width, &documents))
            continue;
        printf("%d\n", documents);
        /* Where no judge stops it, it stops itself. */
        if (clock() > 10 * CLOCKS_PER_SEC)
            return 1;
    }
}
