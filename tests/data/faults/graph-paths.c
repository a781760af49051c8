/* The shortest way from 1 to n in a simple graph. Fault: a vertex keeps the first distance that
 * it gets. */
#include "fault.h"

const char smallest[] = "3 3\n1 3 3\n1 2 1\n2 3 1\n";

void generate(void)
{
    static bool joined[MOST][MOST];
    printf("200 600\n");
    for (long left = 600; left;) {
        long u = roll(1, 200), v = roll(1, 200);
        if (u == v || joined[u][v])
            continue;
        joined[u][v] = joined[v][u] = true;
        printf("%ld %ld %ld\n", u, v, roll(1, 1000));
        left--;
    }
}

void solve(bool faulty)
{
    static int weight[MOST][MOST];
    long far[MOST] = { 0, 1 }, done[MOST] = { 0 };
    long n = number(2, 2000, ' '), m = number(0, 2000, '\n');
    FOR(i, 0, m) {
        long u = number(1, n, ' '), v = number(1, n, ' ');
        require(u != v && !weight[u][v]);
        weight[u][v] = weight[v][u] = (int)number(1, 1000, '\n');
    }
    for (long u = 1; u;) {
        long next = 0;
        done[u] = true;
        FOR(v, 1, n + 1) {
            if (weight[u][v] && (!far[v] || (!faulty && far[u] + weight[u][v] < far[v])))
                far[v] = far[u] + weight[u][v];
            if (far[v] && !done[v] && (!next || far[v] < far[next]))
                next = v;
        }
        u = next;
    }
    printf("%ld\n", far[n] - 1);
}
