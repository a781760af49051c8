/* At least 3 numbers, each from 2 to 1000. */
#include <stdio.h>

int main(void)
{
    long n, x;
    if (scanf("%ld", &n) != 1 || n < 3)
        return fputs("too few numbers\n", stderr), 1;
    while (n--)
        if (scanf("%ld", &x) != 1 || x < 2 || x > 1000)
            return 1;
    return scanf("%ld", &x) == EOF ? 0 : 1;
}
