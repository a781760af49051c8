/* A problem with one planted fault, for tests/bench/shrink_bench.c.
 *
 * Each file gives `smallest`, the smallest failing input known; generate(), which prints a large
 * input; and solve(), which reads and answers one. It is linked with role.c into
 * one program for each role. Only the validator checks what it reads. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST 2005
#define BILLION 1000000000L
#define FOR(i, from, to) for (long i = (from); i < (to); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

extern const char smallest[];
void generate(void);
void solve(bool faulty);

long roll(long least, long most);
void print_list(long count, long least, long most);
void print_word(long size, const char *cells);
void print_tree(long count, long most_weight); /* without weights if that is 0 */

void require(bool condition);
long number(long least, long most, char end);
void list(long *values, long count, long least, long most);
long word(char *text, long least, long most, const char *cells, char end); /* returns its size */
void sort(long *values, long count);

/* Union-find, from 1. unite() is false if the two were united before. */
void separate(long count);
bool unite(long a, long b);
