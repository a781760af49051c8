/* A checker of any protocol that does what the contestant's output tells it to:
 * CODE WORDS... exits with the code, having said the words. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put(const char *folder, const char *name, const char *text)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE *file = fopen(path, "w");
    fputs(text, file);
    fclose(file);
}

int main(int argc, char **argv)
{
    int icpc = argc > 3 && argv[3][strlen(argv[3]) - 1] == '/';
    char order[32] = "", words[200] = "";
    fscanf(icpc ? stdin : fopen(argv[2], "r"), "%31s %199[^\n]", order, words);
    if (!strcmp(order, "crash"))
        raise(SIGSEGV);
    for (volatile unsigned long i = 0; !strcmp(order, "loop") && i < 20000000000ul; i++)
        continue;
    if (!icpc)
        fprintf(stderr, "%s\n", words);
    for (char *word = strtok(words, " "), *value; icpc && word; word = strtok(NULL, " ")) {
        *(value = strchr(word, '=')) = '\0';
        put(argv[3], word, value + 1);
    }
    return atoi(order);
}
