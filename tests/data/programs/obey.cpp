// Each obey.* in another language than C takes one word, and prints "ok" if it survives it:
// fill (600 MB), churn (holds 128 MB, and makes much garbage), descend (1,000,000 calls), throw.
#include <cstdio>
#include <cstring>
#include <new>

static char *volatile kept;

static int descend(int depth)
{
    volatile int one = 1;
    return depth ? descend(depth - 1) + one : 0;
}

int main()
{
    char word[16] = "";
    std::scanf("%15s", word);
    for (int i = 0; i < 600 && !std::strcmp(word, "fill"); i++)
        kept = new char[1000000]();
    if (!std::strcmp(word, "reserve"))
        kept = new char[1UL << 50];
    if (!std::strcmp(word, "descend") && descend(1000000) != 1000000)
        return 1;
    if (!std::strcmp(word, "throw"))
        throw 1;
    std::puts("ok");
}
