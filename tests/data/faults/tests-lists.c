/* T tests of n lists, each with its length first: the numbers that are in all. Fault: one that
 * is twice in a list counts twice. */
#include "fault.h"

const char smallest[] = "1\n1\n2 1 1\n";

void generate(void)
{
    printf("20\n");
    FOR(t, 0, 20) {
        long n = roll(2, 8);
        printf("%ld\n", n);
        FOR(i, 0, n) {
            long k = roll(5, 30);
            printf("%ld ", k);
            print_list(k, 1, 60);
        }
    }
}

void solve(bool faulty)
{
    for (long t = number(1, 100, '\n'); t > 0; t--) {
        long a[MOST], lists[MOST] = { 0 }, last[MOST] = { 0 }, n = number(1, 100, '\n'), count = 0;
        FOR(i, 1, n + 1) {
            long k = number(1, 100, ' ');
            list(a, k, 1, 2000);
            FOR(j, 0, k) lists[a[j]] += faulty || last[a[j]] != i, last[a[j]] = i;
        }
        FOR(x, 0, MOST) count += lists[x] == n;
        printf("%ld\n", count);
    }
}
