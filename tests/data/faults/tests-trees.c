/* Weighted trees until a line with 0: the sum of the weights at the leaves. Fault: vertex 1 is
 * never taken for a leaf. */
#include "fault.h"

const char smallest[] = "2\n1 2 1\n0\n";

void generate(void)
{
    FOR(t, 0, 12) {
        long n = roll(20, 80);
        printf("%ld\n", n);
        print_tree(n, 1000);
    }
    printf("0\n");
}

void solve(bool faulty)
{
    for (long n; (n = number(0, 2000, '\n')) > 0;) {
        long degree[MOST] = { 0 }, weight[MOST], sum = 0;
        separate(n);
        FOR(i, 1, n) {
            long u = number(1, n, ' '), v = number(1, n, ' ');
            require(unite(u, v));
            degree[u]++, degree[v]++;
            weight[u] = weight[v] = number(1, 1000, '\n');
        }
        FOR(i, 1 + faulty, n + 1) sum += degree[i] == 1 ? weight[i] : 0;
        printf("%ld\n", sum);
    }
}
