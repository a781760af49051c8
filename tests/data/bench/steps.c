/* Takes as many steps as its input says. Each waits for the last, so none can be skipped. */
#include <stdio.h>

int main(void)
{
    unsigned long steps, state = 1;
    if (scanf("%lu", &steps) != 1)
        return 1;
    while (steps--)
        state = (state ^ state >> 29) * 0xbf58476d1ce4e5b9;
    puts(state ? "done" : "zero");
    return 0;
}
