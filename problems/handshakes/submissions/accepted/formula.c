/* Each handshake has two people. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char line[32];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    long long n = strtoll(line, NULL, 10);
    printf("%lld\n", n * (n - 1) / 2);
    return 0;
}
