/* Under the ICPC's protocol. Half the points for an answer below 10, or for one that is off by 1. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int answer, output;
    char path[4096];
    if (argc < 4 || fscanf(fopen(argv[2], "r"), "%d", &answer) != 1)
        return 1;
    if (scanf("%d", &output) != 1 || abs(output - answer) > 1)
        return 43;
    snprintf(path, sizeof path, "%sscore_multiplier.txt", argv[3]);
    FILE *score = fopen(path, "w");
    return score && fputs(output == answer && answer > 9 ? "1" : "0.5", score) >= 0 && !fclose(score) ? 42 : 1;
}
