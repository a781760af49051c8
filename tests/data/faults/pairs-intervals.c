/* The most closed intervals that share a point. Fault: their right ends are taken as open. */
#include "fault.h"

const char smallest[] = "2\n1 2\n2 3\n";

void generate(void)
{
    printf("500\n");
    FOR(i, 0, 500) {
        long left = roll(1, 5000);
        printf("%ld %ld\n", left, left + roll(1, 100));
    }
}

void solve(bool faulty)
{
    long l[MOST], r[MOST], n = number(1, 2000, '\n'), best = 0;
    FOR(i, 0, n) l[i] = number(1, BILLION, ' '), r[i] = number(l[i] + 1, BILLION, '\n');
    FOR(i, 0, n) {
        long count = 0;
        FOR(j, 0, n) count += l[j] <= l[i] && l[i] <= r[j] - faulty;
        best = MAX(best, count);
    }
    printf("%ld\n", best);
}
