#include <stdio.h>

int main(void)
{
    long n, sum = 0;
    for (long x, read = scanf("%ld", &n); read == 1 && n-- > 0 && scanf("%ld", &x) == 1;)
        sum += x;
    printf("%ld\n", sum);
}
