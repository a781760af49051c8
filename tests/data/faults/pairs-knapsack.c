/* The best value within a weight. Fault: it takes the best value per weight first. */
#include "fault.h"

const char smallest[] = "2 2\n1 2\n2 3\n";

void generate(void)
{
    printf("200 %ld\n", roll(500, 1900));
    FOR(i, 0, 200) print_list(2, 1, 400);
}

void solve(bool faulty)
{
    long w[MOST], v[MOST], best[MOST] = { 0 }, greedy = 0;
    long n = number(1, 2000, ' '), room = number(1, 2000, '\n'), left = room;
    FOR(i, 0, n) {
        w[i] = number(1, 2000, ' '), v[i] = number(1, BILLION, '\n');
        for (long r = room; r >= w[i]; r--)
            best[r] = MAX(best[r], best[r - w[i]] + v[i]);
    }
    FOR(turn, 0, n) {
        long top = 0;
        FOR(i, 0, n) if (v[i] * w[top] > v[top] * w[i]) top = i;
        if (w[top] <= left)
            left -= w[top], greedy += v[top];
        v[top] = 0;
    }
    printf("%ld\n", faulty ? greedy : best[room]);
}
