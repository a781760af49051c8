/* The vertices that 1 reaches, by a matrix of arcs. Fault: one pass in the order of their
 * numbers. */
#include "fault.h"

const char smallest[] = "4\n0 0 1 0\n0 0 0 1\n0 1 0 0\n0 0 0 0\n";

void generate(void)
{
    printf("40\n");
    FOR(i, 0, 40) FOR(j, 0, 40) printf("%d%c", i != j && !roll(0, 14), j < 39 ? ' ' : '\n');
}

void solve(bool faulty)
{
    static long arc[MOST][MOST];
    long reached[MOST] = { 1 }, n = number(1, 100, '\n'), count = 0;
    FOR(i, 0, n) list(arc[i], n, 0, 1), require(!arc[i][i]);
    FOR(pass, 0, faulty ? 1 : n) FOR(i, 0, n) FOR(j, 0, n) reached[j] |= reached[i] & arc[i][j];
    FOR(i, 0, n) count += reached[i];
    printf("%ld\n", count);
}
