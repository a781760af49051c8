/* Compiled once for each ROLE: 'g'enerator, 'v'alidator, 'r'eference, 'f'aulty and 's'mallest. */
#include "fault.h"

static unsigned long state;
static long leader[MOST];

long roll(long least, long most)
{
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return least + (long)((state >> 20) % (unsigned long)(most - least + 1));
}

void print_list(long count, long least, long most)
{
    FOR(i, 0, count) printf("%ld%c", roll(least, most), i + 1 < count ? ' ' : '\n');
}

void print_word(long size, const char *cells)
{
    FOR(i, 0, size) putchar(cells[roll(0, (long)strlen(cells) - 1)]);
    putchar('\n');
}

void print_tree(long count, long most_weight)
{
    long label[MOST];
    FOR(i, 0, count) {
        long other = roll(0, i);
        label[i] = label[other];
        label[other] = i + 1;
    }
    FOR(i, 1, count) {
        long ends[] = { label[i], label[roll(0, i - 1)] }, first = roll(0, 1);
        printf("%ld %ld", ends[first], ends[!first]);
        if (most_weight)
            printf(" %ld", roll(1, most_weight));
        putchar('\n');
    }
}

void require(bool condition)
{
    if (ROLE == 'v' && !condition)
        exit(43);
}

static bool token(char *text, char end)
{
    int first = ungetc(getchar(), stdin);
    bool found = scanf("%2004s", text) == 1;
    require(found && first > ' ' && getchar() == end);
    return found;
}

long number(long least, long most, char end)
{
    char text[MOST], plain[32];
    long value = token(text, end) ? atol(text) : 0;
    sprintf(plain, "%ld", value);
    require(strcmp(text, plain) == 0 && least <= value && value <= most);
    return value;
}

void list(long *values, long count, long least, long most)
{
    FOR(i, 0, count) values[i] = number(least, most, i + 1 < count ? ' ' : '\n');
}

long word(char *text, long least, long most, const char *cells, char end)
{
    long size = token(text, end) ? (long)strlen(text) : 0;
    require(least <= size && size <= most && (long)strspn(text, cells) == size);
    return size;
}

static int compare(const void *a, const void *b)
{
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

void sort(long *values, long count)
{
    qsort(values, (size_t)count, sizeof *values, compare);
}

void separate(long count)
{
    FOR(i, 0, count + 1) leader[i] = i;
}

static long find(long a)
{
    return leader[a] == a ? a : (leader[a] = find(leader[a]));
}

bool unite(long a, long b)
{
    a = find(a), b = find(b);
    leader[a] = b;
    return a != b;
}

int main(int argc, char **argv)
{
    if (ROLE == 's') {
        fputs(smallest, stdout);
    } else if (ROLE == 'g') {
        state = strtoul(argv[argc - 1], NULL, 10) * 2654435761UL;
        generate();
    } else {
        solve(ROLE == 'f');
        require(getchar() == EOF);
    }
}
