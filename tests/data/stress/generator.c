/* n, then n numbers. Seeds 7 and above that are odd hold a 13; an argument before the seed is n. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int seed = atoi(argv[argc - 1]), n = argc > 2 ? atoi(argv[1]) : 30;
    printf("%d\n", n);
    for (int i = 0; i < n; i++)
        printf("%d%c", seed >= 7 && seed % 2 && i == n / 2 ? 13 : 20 + (seed * 31 + i * 17) % 70,
               i + 1 < n ? ' ' : '\n');
}
