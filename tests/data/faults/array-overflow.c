/* The sum of n numbers. Fault: it is kept in 32 bits. */
#include "fault.h"

const char smallest[] = "3\n1000000000 1000000000 1000000000\n";

void generate(void)
{
    printf("1000\n");
    print_list(1000, 1, BILLION);
}

void solve(bool faulty)
{
    long a[MOST], n = number(1, 2000, '\n'), sum = 0;
    list(a, n, 1, BILLION);
    FOR(i, 0, n) sum += a[i];
    printf("%ld\n", faulty ? (int)sum : sum);
}
