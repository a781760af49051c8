/* The longest strictly increasing subsequence. Fault: equal numbers extend it. */
#include "fault.h"

const char smallest[] = "2\n1 1\n";

void generate(void)
{
    printf("1500\n");
    print_list(1500, 1, 3000);
}

void solve(bool faulty)
{
    long a[MOST], length[MOST], n = number(1, 2000, '\n'), best = 0;
    list(a, n, 1, BILLION);
    FOR(i, 0, n) {
        length[i] = 1;
        FOR(j, 0, i) if (a[j] < a[i] + faulty) length[i] = MAX(length[i], length[j] + 1);
        best = MAX(best, length[i]);
    }
    printf("%ld\n", best);
}
