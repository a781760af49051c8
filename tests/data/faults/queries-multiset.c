/* A multiset with add, del and size; only what is there is deleted. Fault: del takes every copy. */
#include "fault.h"

const char smallest[] = "4\nadd 1\nadd 1\ndel 1\nsize\n";

void generate(void)
{
    long held[MOST], count = 0;
    printf("1000\n");
    FOR(i, 0, 1000) {
        long kind = roll(0, 5), at = count ? roll(0, count - 1) : 0;
        if (kind < 3 || !count)
            printf("add %ld\n", held[count++] = roll(1, 2000));
        else if (kind < 5)
            printf("del %ld\n", held[at]), held[at] = held[--count];
        else
            printf("size\n");
    }
}

void solve(bool faulty)
{
    long copies[MOST] = { 0 }, size = 0;
    for (long q = number(1, 2000, '\n'); q > 0; q--) {
        char kind[MOST];
        int first = ungetc(getchar(), stdin);
        if (first == '\n')
            require(false), getchar(), first = ungetc(getchar(), stdin);
        word(kind, 3, 4, "adelsiz", first == 's' ? '\n' : ' ');
        require(!strcmp(kind, "add") || !strcmp(kind, "del") || !strcmp(kind, "size"));
        if (first == 's') {
            printf("%ld\n", size);
            continue;
        }
        long x = number(1, 2000, '\n'), change = first == 'a' ? 1 : faulty ? -copies[x] : -1;
        require((copies[x] += change) >= 0);
        size += change;
    }
}
