/* Guesses the number, with the fault that its argument names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void spin(void)
{
    while (clock() < 20 * CLOCKS_PER_SEC)
        continue;
}

int main(int argc, char **argv)
{
    const char *fault = argc > 1 ? argv[1] : "";
    if (!strcmp(fault, "quit") || !strcmp(fault, "crash"))
        return *fault == 'c' ? 3 : 0;
    if (!strncmp(fault, "bad", 3)) {
        puts("-5");
        fflush(stdout);
        if (!strcmp(fault, "bad-spin"))
            spin();
        if (!strcmp(fault, "bad-crash"))
            abort();
        return 1;
    }
    char reply[16] = "";
    for (int low = 1, high = 100; strcmp(reply, "right");) {
        int middle = (low + high) / 2;
        printf("%d\n", middle);
        if (strcmp(fault, "no-flush"))
            fflush(stdout);
        if (!strcmp(fault, "ask-crash") || scanf("%15s", reply) != 1)
            return 4;
        *(*reply == 'h' ? &low : &high) = middle + (*reply == 'h' ? 1 : -1);
    }
    if (!strcmp(fault, "right-spin"))
        spin();
    return !strcmp(fault, "right-crash") ? 5 : 0;
}
