/* The product does not fit in 32 bits. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char line[32];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    unsigned n = (unsigned)strtoul(line, NULL, 10);
    printf("%u\n", n * (n - 1) / 2);
    return 0;
}
