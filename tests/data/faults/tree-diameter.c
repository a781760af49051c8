/* The longest path in a tree. Fault: it is taken to start at vertex 1. */
#include "fault.h"

const char smallest[] = "3\n1 2\n1 3\n";

static long n, u[MOST], v[MOST], deepest, greatest;

static void walk(long at, long by, long depth)
{
    if (depth > greatest)
        greatest = depth, deepest = at;
    FOR(i, 1, n) if (i != by && (u[i] == at || v[i] == at)) walk(u[i] + v[i] - at, i, depth + 1);
}

void generate(void)
{
    printf("600\n");
    print_tree(600, 0);
}

void solve(bool faulty)
{
    n = number(2, 2000, '\n');
    separate(n);
    FOR(i, 1, n) u[i] = number(1, n, ' '), v[i] = number(1, n, '\n'), require(unite(u[i], v[i]));
    walk(1, 0, 0);
    if (!faulty)
        walk(deepest, 0, 0);
    printf("%ld\n", greatest);
}
