/* The longest balanced prefix of n brackets, n even. Fault: the depth may go below 0. */
#include "fault.h"

const char smallest[] = "2\n)(\n";

void generate(void)
{
    printf("1500\n");
    print_word(1500, "()");
}

void solve(bool faulty)
{
    char s[MOST];
    long n = number(2, 2000, '\n'), depth = 0, best = 0;
    require(n % 2 == 0);
    word(s, n, n, "()", '\n');
    for (long i = 0; i < n && (faulty || depth >= 0); i++)
        if ((depth += s[i] == '(' ? 1 : -1) == 0)
            best = i + 1;
    printf("%ld\n", best);
}
