/* The fewest swaps that sort a permutation. Fault: it takes half the misplaced numbers, rounded
 * up. */
#include "fault.h"

const char smallest[] = "4\n2 3 4 1\n";

void generate(void)
{
    long p[MOST];
    FOR(i, 0, 800) {
        long other = roll(0, i);
        p[i] = p[other];
        p[other] = i + 1;
    }
    printf("800\n");
    FOR(i, 0, 800) printf("%ld%c", p[i], i < 799 ? ' ' : '\n');
}

void solve(bool faulty)
{
    long p[MOST], seen[MOST] = { 0 }, n = number(1, 2000, '\n'), swaps = 0, misplaced = 0;
    list(p, n, 1, n);
    separate(n);
    FOR(i, 0, n) {
        require(!seen[p[i]]++);
        swaps += unite(i + 1, p[i]);
        misplaced += p[i] != i + 1;
    }
    printf("%ld\n", faulty ? (misplaced + 1) / 2 : swaps);
}
