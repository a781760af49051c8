#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    printf("%d\n", 11 + atoi(argv[argc - 1]));
}
