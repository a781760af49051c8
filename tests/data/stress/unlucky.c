/* The sum, but it skips 13, crashes on a lone 1, and never ends on 666. */
#include <stdio.h>

int main(void)
{
    long n, sum = 0, x = 0;
    if (scanf("%ld", &n) != 1)
        return 1;
    for (long i = 0; i < n && scanf("%ld", &x) == 1; i++) {
        for (volatile long spins = 0; x == 666 && spins < 20000000000; spins++)
            continue;
        sum += x == 13 ? 0 : x;
    }
    printf("%ld\n", sum);
    return n == 1 && x == 1;
}
