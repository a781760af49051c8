/* The greatest sum of k neighbours. Fault: the last window is left out. */
#include "fault.h"

const char smallest[] = "2 1\n1 2\n";

void generate(void)
{
    printf("300 %ld\n", roll(100, 280));
    print_list(300, 1, 100000);
}

void solve(bool faulty)
{
    long a[MOST], n = number(1, 2000, ' '), k = number(1, n, '\n'), best = 0;
    list(a, n, 1, BILLION);
    FOR(i, 0, MAX(n - k + !faulty, 1)) {
        long sum = 0;
        FOR(j, i, i + k) sum += a[j];
        best = MAX(best, sum);
    }
    printf("%ld\n", best);
}
