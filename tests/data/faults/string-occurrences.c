/* How often a pattern occurs in a text. Fault: overlapping ones are missed. */
#include "fault.h"

const char smallest[] = "3 2\naaa\naa\n";

void generate(void)
{
    printf("1800 5\n");
    print_word(1800, "ab");
    print_word(5, "ab");
}

void solve(bool faulty)
{
    char s[MOST], t[MOST];
    long n = number(1, 2000, ' '), m = number(1, n, '\n'), count = 0;
    word(s, n, n, "abc", '\n');
    word(t, m, m, "abc", '\n');
    for (char *at = s; m > 0 && at < s + strlen(s) && (at = strstr(at, t)); at += faulty ? m : 1)
        count++;
    printf("%ld\n", count);
}
