/* Does what the words of its input say, in order, then prints "ok". Whatever it is told, it takes
 * less than 1 GiB and ends within a minute. */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define ON(name) else if (strcmp(word, name) == 0)

static volatile char global[600 * MIB];
static char block[1 << 16];
static volatile int zero;

static void touch(volatile char *bytes, long size)
{
    for (long i = 0; i < size; i += 4096)
        bytes[i] = 1;
}

static void *spin(void *milliseconds)
{
    struct timespec now;
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < (long)milliseconds);
    return NULL;
}

static void *rest(void *unused)
{
    pause();
    return unused;
}

static void flood(int fd, long size)
{
    memset(block, ' ', sizeof block);
    for (long done = 0; done < size; done += sizeof block)
        write(fd, block, sizeof block);
}

static long descend(long depth)
{
    volatile char frame[100] = { 1 };
    return depth ? descend(depth - 1) + frame[0] : 0;
}

static void expect(int holds)
{
    if (!holds)
        puts("no");
}

static int entries_here(void)
{
    int count = -2;
    for (DIR *folder = opendir("."); readdir(folder);)
        count++;
    return count;
}

static void leave_child(const char *name)
{
    int ready[2];
    pipe(ready);
    pid_t child = fork();
    if (child == 0) {
        setsid();
        prctl(PR_SET_NAME, name);
        write(ready[1], "", 1);
        _exit(sleep(60));
    }
    expect(child > 0 && read(ready[0], block, 1) == 1);
}

static void obey(const char *word, const char *value)
{
    long number = atol(value);
    pthread_t thread;
    if (strcmp(word, "global") == 0)
        touch(global, number * MIB);
    ON("heap") for (long i = 0; i < number; i++) touch(malloc(MIB), MIB);
    ON("abort") abort();
    ON("divide") printf("%ld", number / zero);
    ON("null") *(volatile int *)(long)zero = 0;
    ON("exit") exit(number);
    ON("complain") fprintf(stderr, "%s\n", value);
    ON("spin") spin((void *)number);
    ON("spin-thread") pthread_create(&thread, NULL, spin, (void *)number), pthread_join(thread, NULL);
    ON("threads") for (long i = 0; i < number; i++) pthread_create(&thread, NULL, rest, NULL);
    ON("sleep") usleep(number * 1000);
    ON("block") pause();
    ON("descend") expect(descend(number) == number);
    ON("print") flood(1, number * MIB);
    ON("print-errors") for (;;) flood(2, MIB);
    ON("write") flood(creat("file", 0600), number * MIB);
    ON("reopen") expect(read(open("/dev/stdin", O_RDONLY), block, 6) == 6 && !strcmp(block, word));
    ON("map") expect(!strncmp(mmap(NULL, 3, PROT_READ, MAP_PRIVATE, 0, 0), word, 3));
    ON("seek") expect(lseek(0, 1, SEEK_SET) == 1 && read(0, block, 3) == 3 && !strcmp(block, "eek"));
    ON("fresh") expect(entries_here() == 0 && mkdir("litter", 0) == 0);
    ON("unset") expect(!getenv(value));
    ON("read") expect(open(value, O_RDONLY) >= 0);
    ON("create") expect(creat(value, 0600) >= 0);
    ON("mkdir") expect(mkdir(value, 0700) == 0);
    ON("rmdir") expect(rmdir(value) == 0);
    ON("slow-once") spin((void *)(mkdir(value, 0700) == 0 ? 220L : 0L));
    ON("name") prctl(PR_SET_NAME, value);
    ON("child") leave_child(value);
    else expect(strcmp(word, "pass") == 0);
}

int main(void)
{
    char line[4096] = "", *rest = line;
    alarm(60);
    fgets(line, sizeof line, stdin);
    for (char *value; (value = strsep(&rest, " \n")) && *value;) {
        const char *word = strsep(&value, "=");
        obey(word, value ? value : "");
    }
    puts("ok");
}
