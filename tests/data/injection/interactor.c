/* Under testlib's protocol. It leaves the decision to the checker. */
#include <stdio.h>

int main(int argc, char **argv)
{
    int n;
    if (argc < 3 || fscanf(fopen(argv[1], "r"), "%d", &n) != 1)
        return 3;
    printf("%d\n", n);
    fflush(stdout);
    if (scanf("%d", &n) != 1)
        return 1;
    FILE *output = fopen(argv[2], "w");
    return output && fprintf(output, "%d\n", n) > 0 && !fclose(output) ? 0 : 3;
}
