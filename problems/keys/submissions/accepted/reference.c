/* The plain reference, which makes the answers of the large cases.
 *
 * Breadth-first search over the plan with a ring of floor around it, for the outside. A search that
 * finds a new key is simply done again. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_SIDE 100
#define STRIDE (MAX_SIDE + 4)

static char plan[STRIDE * STRIDE];
static bool held[26];

/* Returns the number of documents reached, or -1 if it found a new key. */
static int search(void)
{
    static const int steps[] = { -1, 1, -STRIDE, STRIDE };
    bool seen[sizeof plan] = { false }, new_key = false;
    int queue[sizeof plan], head = 0, tail = 0, documents = 0;
    queue[tail++] = STRIDE + 1;
    seen[STRIDE + 1] = true;
    while (head < tail) {
        int from = queue[head++];
        for (int i = 0; i < 4; i++) {
            int to = from + steps[i];
            char cell = plan[to];
            if (seen[to] || cell == '*' || (cell >= 'A' && cell <= 'Z' && !held[cell - 'A']))
                continue;
            seen[to] = true;
            queue[tail++] = to;
            documents += cell == '$';
            if (cell >= 'a' && cell <= 'z' && !held[cell - 'a'])
                new_key = held[cell - 'a'] = true;
        }
    }
    return new_key ? -1 : documents;
}

static bool read_test(void)
{
    int height, width;
    char word[MAX_SIDE + 1];
    if (scanf("%d %d", &height, &width) != 2)
        return false;
    memset(plan, '*', sizeof plan);
    for (int row = 1; row <= height + 2; row++)
        memset(plan + row * STRIDE + 1, '.', (size_t)width + 2);
    for (int row = 2; row < height + 2; row++) {
        if (scanf("%100s", word) != 1)
            return false;
        memcpy(plan + row * STRIDE + 2, word, (size_t)width);
    }
    if (scanf("%100s", word) != 1)
        return false;
    for (int key = 0; key < 26; key++)
        held[key] = strchr(word, 'a' + key) != NULL;
    return true;
}

int main(void)
{
    int tests;
    if (scanf("%d", &tests) != 1)
        return 1;
    for (int test = 0; test < tests; test++) {
        if (!read_test())
            return 1;
        int documents = search();
        while (documents < 0)
            documents = search();
        printf("%d\n", documents);
    }
    return 0;
}
