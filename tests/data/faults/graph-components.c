/* The components of a simple graph. Fault: it takes every edge to join two. */
#include "fault.h"

const char smallest[] = "3 3\n1 2\n2 3\n1 3\n";

void generate(void)
{
    static bool joined[MOST][MOST];
    printf("500 400\n");
    for (long left = 400; left;) {
        long u = roll(1, 500), v = roll(1, 500);
        if (u == v || joined[u][v])
            continue;
        joined[u][v] = joined[v][u] = true;
        printf("%ld %ld\n", u, v);
        left--;
    }
}

void solve(bool faulty)
{
    static bool joined[MOST][MOST];
    long n = number(1, 2000, ' '), m = number(0, 2000, '\n'), count = n;
    separate(n);
    FOR(i, 0, m) {
        long u = number(1, n, ' '), v = number(1, n, '\n');
        require(u != v && !joined[u][v]);
        joined[u][v] = joined[v][u] = true;
        count -= unite(u, v) || faulty;
    }
    printf("%ld\n", count);
}
