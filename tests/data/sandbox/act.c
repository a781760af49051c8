/* Usage: act STEP...
 * Does the steps in turn; a step is a word or word=value. Every step bounds itself, and the
 * process ends after ten seconds whatever happens. A step that fails exits with 99. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define STEP(name) else if (strcmp(word, name) == 0)

static char block[65536];

static long must(long result)
{
    if (result < 0) {
        perror("act");
        exit(99);
    }
    return result;
}

static void spin(long ms)
{
    struct timespec now;
    do {
        for (volatile int i = 0; i < 20000; i++)
            continue;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    } while (now.tv_sec * 1000 + now.tv_nsec / 1000000 < ms);
}

static char *reserve(long mib)
{
    return (char *)must(
        (long)mmap(NULL, mib * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

static long descend(long depth)
{
    volatile char frame[100];
    frame[0] = 1;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

static void write_kib(int fd, long kib)
{
    for (long left = kib << 10; left > 0; left -= sizeof block)
        write(fd, block, left < (long)sizeof block ? left : sizeof block);
}

static void copy_out(int fd)
{
    for (long got; (got = must(read(fd, block, sizeof block))) > 0;)
        write(1, block, got);
}

static void wait_for_input(const char *how)
{
    fd_set set = { 0 };
    struct epoll_event event = { .events = EPOLLIN };
    FD_SET(0, &set);
    if (strcmp(how, "poll") == 0) {
        poll(&(struct pollfd){ 0, POLLIN }, 1, -1);
    } else if (strcmp(how, "select") == 0) {
        select(1, &set, NULL, NULL, NULL);
    } else if (strcmp(how, "epoll") == 0) {
        int fd = must(epoll_create1(0));
        must(epoll_ctl(fd, EPOLL_CTL_ADD, 0, &event));
        epoll_wait(fd, &event, 1, -1);
    } else {
        read(must(open("/dev/stdin", O_RDONLY)), block, 1);
    }
}

static void *perform(void *steps);

/* The steps after these are done by `count` new threads or processes. */
static void in_threads(long count, char **rest)
{
    pthread_t thread;
    while (count--)
        must(-(errno = pthread_create(&thread, NULL, perform, rest)));
    pthread_exit(NULL);
}

static void in_children(long count, char **rest)
{
    while (count--) {
        if (must(fork()) == 0) {
            alarm(10);
            perform(rest);
            exit(0);
        }
    }
}

static void *perform(void *steps)
{
    for (char **step = steps; *step; step++) {
        char word[32] = "", name[32];
        sscanf(*step, "%31[^=]", word);
        const char *value = strchr(*step, '=') ? strchr(*step, '=') + 1 : "";
        long number = atol(value);
        if (strcmp(word, "exit") == 0) exit(number);
        STEP("abort") abort();
        STEP("crash") *(volatile int *)NULL = 0;
        STEP("spin") spin(number);
        STEP("sleep") usleep(number * 1000);
        STEP("reserve") reserve(number);
        STEP("touch") memset(reserve(number), 1, number * MIB);
        STEP("recurse") descend(number);
        STEP("say") dprintf(1, "%s\n", value);
        STEP("warn") dprintf(2, "%s\n", value);
        STEP("pid") dprintf(1, "%d\n", getpid());
        STEP("parent") dprintf(1, "%d\n", getppid());
        STEP("environment") for (char **next = environ; *next; next++) dprintf(1, "%s\n", *next);
        STEP("descriptors") { for (int fd = 0; fd < 1024; fd++) if (fcntl(fd, F_GETFD) >= 0) dprintf(1, "%d ", fd); }
        STEP("cat") copy_out(*value ? must(open(value, O_RDONLY)) : 0);
        STEP("stdout") must(dup2(must(open(value, O_WRONLY | O_CREAT | O_TRUNC, 0666)), 1));
        STEP("map") write(1, (char *)must((long)mmap(NULL, number, PROT_READ, MAP_PRIVATE, 0, 0)), number);
        STEP("print") write_kib(1, number);
        STEP("complain") write_kib(2, number);
        STEP("flood") for (;;) write_kib(2, 64);
        STEP("nonblocking") must(fcntl(2, F_SETFL, O_NONBLOCK));
        STEP("ignore") signal(number, SIG_IGN);
        STEP("files") for (long i = 0; i < number; i++) sprintf(name, "f%ld", i), close(must(creat(name, 0666)));
        STEP("unlinked") write_kib(must(creat("gone", 0666)), number), must(unlink("gone"));
        STEP("enter") must(mkdir("inner", strtol(value, NULL, 8))), must(chdir("inner"));
        STEP("link") must(symlink(value, "link"));
        STEP("remove") must(rmdir(getenv("HOME")));
        STEP("await") wait_for_input(value);
        STEP("pin") { cpu_set_t one = { 0 }; CPU_SET(sched_getcpu(), &one); must(sched_setaffinity(0, sizeof one, &one)); }
        STEP("setsid") setsid();
        STEP("traceable") prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
        STEP("threads") in_threads(number, step + 1);
        STEP("beside") pthread_create(&(pthread_t){ 0 }, NULL, perform, (char *[]){ (char *)value, NULL }), usleep(20000);
        STEP("children") {
            in_children(number, step + 1);
            while (wait(NULL) > 0)
                continue;
            break;
        }
        STEP("orphan") {
            in_children(1, step + 1);
            usleep(number * 1000);
            break;
        }
        else must(-(errno = EINVAL));
    }
    return NULL;
}

int main(int argc, char **argv)
{
    alarm(10);
    perform(argv + 1);
    return 0;
}
