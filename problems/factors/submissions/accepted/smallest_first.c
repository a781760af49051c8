/* Tries each factor up to the square root. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char line[32];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    long n = strtol(line, NULL, 10);
    for (long factor = 2; factor * factor <= n; factor++) {
        if (n % factor == 0) {
            printf("%ld %ld\n", factor, n / factor);
            return 0;
        }
    }
    puts("prime");
    return 0;
}
