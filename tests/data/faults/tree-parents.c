/* The heaviest set of vertices without a parent and its child. Fault: it takes every other
 * level. */
#include "fault.h"

const char smallest[] = "4\n1 2 3\n2 1 1 2\n";

void generate(void)
{
    printf("700\n");
    FOR(i, 2, 701) printf("%ld%c", roll(1, i - 1), i < 700 ? ' ' : '\n');
    print_list(700, 1, 100000);
}

void solve(bool faulty)
{
    long parent[MOST], with[MOST], without[MOST] = { 0 }, level[MOST] = { 0 }, sums[2] = { 0 };
    long n = number(2, 2000, '\n');
    FOR(i, 2, n + 1) parent[i] = number(1, i - 1, i < n ? ' ' : '\n'), level[i] = !level[parent[i]];
    list(with + 1, n, 1, BILLION);
    FOR(i, 1, n + 1) sums[level[i]] += with[i];
    for (long i = n; i > 1; i--)
        with[parent[i]] += without[i], without[parent[i]] += MAX(with[i], without[i]);
    printf("%ld\n", faulty ? MAX(sums[0], sums[1]) : MAX(with[1], without[1]));
}
