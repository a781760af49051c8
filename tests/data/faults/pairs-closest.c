/* The closest of distinct points. Fault: only neighbours in the order of x are compared. */
#include "fault.h"

const char smallest[] = "3\n0 0\n1 5\n2 0\n";

void generate(void)
{
    printf("400\n");
    FOR(i, 0, 400) print_list(2, -100000, 100000);
}

void solve(bool faulty)
{
    long key[MOST], n = number(2, 2000, '\n'), best = BILLION * BILLION;
    FOR(i, 0, n) {
        key[i] = (number(-1000000, 1000000, ' ') + 1000000) * BILLION;
        key[i] += number(-1000000, 1000000, '\n') + 1000000;
    }
    sort(key, n);
    FOR(i, 0, n) FOR(j, i + 1, faulty ? MIN(i + 2, n) : n) {
        long dx = key[i] / BILLION - key[j] / BILLION, dy = key[i] % BILLION - key[j] % BILLION;
        require(dx || dy);
        best = MIN(best, dx * dx + dy * dy);
    }
    printf("%ld\n", best);
}
