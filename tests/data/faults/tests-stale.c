/* T tests, each the count of distinct numbers. Fault: the table is cleared only up to n. */
#include "fault.h"

const char smallest[] = "2\n1\n2\n1\n2\n";

void generate(void)
{
    printf("50\n");
    FOR(t, 0, 50) {
        long n = roll(1, 40);
        printf("%ld\n", n);
        print_list(n, 1, 2000);
    }
}

void solve(bool faulty)
{
    long a[MOST], seen[MOST] = { 0 };
    for (long t = number(1, 100, '\n'); t > 0; t--) {
        long n = number(1, 2000, '\n'), count = 0;
        list(a, n, 1, 2000);
        FOR(i, 0, faulty ? n + 1 : MOST) seen[i] = 0;
        FOR(i, 0, n) count += !seen[a[i]]++;
        printf("%ld\n", count);
    }
}
