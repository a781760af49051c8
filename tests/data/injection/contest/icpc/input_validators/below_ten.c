/* Refuses the second case. */
#include <stdio.h>

int main(void)
{
    int n;
    return scanf("%d", &n) == 1 && n < 10 ? 42 : 43;
}
