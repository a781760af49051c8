/* Wrong: tries a door on the border only with the keys held at the start. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static char plan[100][101], keys[27], seen[100][100];
static int height, width, documents, held;

static void walk(int row, int column)
{
    if (row < 0 || row >= height || column < 0 || column >= width || seen[row][column])
        return;
    char cell = plan[row][column];
    if (cell == '*' || (isupper(cell) && !(held >> (cell - 'A') & 1)))
        return;
    seen[row][column] = 1;
    documents += cell == '$';
    if (islower(cell))
        held |= 1 << (cell - 'a');
    walk(row - 1, column);
    walk(row + 1, column);
    walk(row, column - 1);
    walk(row, column + 1);
}

int main(void)
{
    int tests;
    if (scanf("%d", &tests) != 1)
        return 1;
    while (tests-- && scanf("%d %d", &height, &width) == 2) {
        for (int row = 0; row <= height; row++)
            if (scanf("%s", row < height ? plan[row] : keys) != 1)
                return 1;
        held = 0;
        for (char *key = keys; islower(*key); key++)
            held |= 1 << (*key - 'a');
        int held_at_start = held, held_before;
        do {
            held_before = held;
            documents = 0;
            memset(seen, 0, sizeof seen);
            for (int row = 0; row < height; row++) {
                for (int column = 0; column < width; column++) {
                    char cell = plan[row][column];
                    int on_border = !row || !column || row == height - 1 || column == width - 1;
                    if (on_border && (!isupper(cell) || held_at_start >> (cell - 'A') & 1))
                        walk(row, column);
                }
            }
        } while (held != held_before);
        printf("%d\n", documents);
    }
}
