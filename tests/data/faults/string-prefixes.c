/* How many of n distinct words begin with another. Fault: only earlier words are looked at. */
#include "fault.h"

const char smallest[] = "2\nab\na\n";

void generate(void)
{
    printf("300\n");
    FOR(i, 0, 300) print_word(i % 60 == 59 ? 3 : roll(9, 20), "abcdefgh");
}

void solve(bool faulty)
{
    static char s[MOST][MOST];
    long n = number(1, 2000, '\n'), count = 0;
    FOR(i, 0, n) word(s[i], 1, 20, "abcdefgh", '\n');
    FOR(i, 0, n) {
        bool found = false;
        FOR(j, 0, faulty ? i : n) {
            require(i == j || strcmp(s[i], s[j]));
            found |= i != j && strncmp(s[i], s[j], strlen(s[j])) == 0;
        }
        count += found;
    }
    printf("%ld\n", count);
}
