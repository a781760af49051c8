#include <stdio.h>

int main(void)
{
    int n;
    FILE *input = fopen("in.txt", "r"), *output = fopen("out.txt", "w");
    return !input || !output || fscanf(input, "%d", &n) != 1 || fprintf(output, "%d\n", 2 * n) < 0;
}
