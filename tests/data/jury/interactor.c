/* Guess the number, under the ICPC's protocol or testlib's. An input of 0 makes it crash, of -1
 * write 4 MB before it reads, of -2 write without end, and of -3 think for a while. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(int argc, char **argv)
{
    int icpc = argc > 3 && argv[3][strlen(argv[3]) - 1] == '/';
    long secret, guess;
    if (fscanf(fopen(argv[1], "r"), "%ld", &secret) != 1 || secret == 0)
        abort();
    for (long i = 0; i < (secret == -1 ? 500000 : secret == -2 ? 100000000 : 0); i++)
        puts("chatter");
    while (secret == -3 && clock() < CLOCKS_PER_SEC / 2)
        continue;
    secret = labs(secret);
    for (int asked = 1; asked <= 10; asked++) {
        fflush(stdout);
        if (scanf("%ld", &guess) != 1 || guess < 1 || guess > 100) {
            fprintf(stderr, "bad query %d\n", asked);
            return icpc ? 43 : 1;
        }
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "right");
        if (guess == secret) {
            if (!icpc)
                fprintf(fopen(argv[2], "w"), "%d\n", asked);
            return icpc ? 42 : 0;
        }
    }
    return icpc ? 43 : 1;
}
