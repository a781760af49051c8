/* Range sums with point assignments. Fault: a second assignment forgets the first. */
#include "fault.h"

const char smallest[] = "1 3\n1\n1 1 2\n1 1 2\n2 1 1\n";

void generate(void)
{
    printf("500 500\n");
    print_list(500, 1, BILLION);
    FOR(i, 0, 500) {
        long l = roll(1, 500);
        if (roll(0, 1))
            printf("1 %ld %ld\n", l, roll(1, BILLION));
        else
            printf("2 %ld %ld\n", l, roll(l, 500));
    }
}

void solve(bool faulty)
{
    long a[MOST], first[MOST], n = number(1, 2000, ' '), q = number(1, 2000, '\n');
    list(a + 1, n, 1, BILLION);
    memcpy(first, a, sizeof a);
    while (q-- > 0) {
        long kind = number(1, 2, ' '), l = number(1, n, ' '), sum = 0;
        if (kind == 1) {
            a[l] += number(1, BILLION, '\n') - (faulty ? first[l] : a[l]);
            continue;
        }
        for (long r = number(l, n, '\n'); r >= l; r--)
            sum += a[r];
        printf("%ld\n", sum);
    }
}
