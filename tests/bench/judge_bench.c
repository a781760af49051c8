/* What the whole judge costs, from its start to its exit, when the cases take no time. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/temp.h"
#include "support/bench.h"

#define CASES 2000
#define ROUNDS 5
#define MOST_WORKERS 2

/* Starts a program once for each case, with its input, and checks nothing but its exit code. */
struct loop {
    const char *const *argv;
    const struct texts *inputs;
    unsigned workers;
    atomic_size_t next;
};

static struct error err;
static int null_fd;

static void spawn(const char *const *argv, int input_fd, char *const *environment)
{
    int status;
    /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork) */
    pid_t pid = vfork();
    if (pid == 0) {
        if (dup2(input_fd, STDIN_FILENO) >= 0 && dup2(null_fd, STDOUT_FILENO) >= 0)
            execve(argv[0], (char *const *)argv, environment);
        _exit(EXIT_FAILURE);
    }
    /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork) */
    if (pid < 0 || waitpid(pid, &status, 0) != pid || status != 0)
        bench_fail("%s failed", argv[0]);
}

static void run_command(void *argv)
{
    spawn(argv, null_fd, environ);
}

static void *take_cases(void *context)
{
    struct loop *loop = context;
    for (size_t i; (i = loop->next++) < loop->inputs->count;) {
        SCOPED_FD input = open(loop->inputs->items[i], O_RDONLY | O_CLOEXEC);
        spawn(loop->argv, input, (char *[]){ NULL });
    }
    return NULL;
}

static void run_loop(void *context)
{
    struct loop *loop = context;
    pthread_t threads[MOST_WORKERS];
    unsigned helpers = loop->workers - 1;
    loop->next = 0;
    for (unsigned i = 0; i < helpers; i++)
        if (pthread_create(&threads[i], NULL, take_cases, loop) != 0)
            bench_fail("cannot start a thread");
    take_cases(loop);
    for (unsigned i = 0; i < helpers; i++)
        pthread_join(threads[i], NULL);
}

static void write_text(const char *path, const char *text)
{
    if (!file_write(path, text, strlen(text), &err))
        bench_fail("%s", err.message);
}

/* Of the problem keys. Returns their folder. */
static const char *make_cases(struct arena *arena, size_t count, struct texts *inputs)
{
    const char *folder = temp_folder(arena, "cases", &err);
    if (!folder)
        bench_fail("%s", err.message);
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(arena, inputs, arena_format(arena, "%s/%zu.in", folder, i));
        write_text(inputs->items[i], "1\n2 2\n$.\n..\n0\n");
        write_text(arena_format(arena, "%s/%zu.ans", folder, i), "1\n");
    }
    return folder;
}

static void race(const char *name, const char **judge, struct loop *loop, double goal)
{
    struct bench_race race = { { run_command, judge }, { run_loop, loop }, ROUNDS, clock_now_ns };
    bench_print(&(struct bench_row){ name, bench_run(&race), NULL, BENCH_AT_MOST, goal });
}

int main(void)
{
    SCOPED_ARENA arena = { 0 };
    const char *build = getenv("BUILD") ? getenv("BUILD") : "build";
    const char *judge = path_join(&arena, build, "judge");
    const char *plugin = path_join(&arena, build, "libkeys_plugin.so");
    const char *program[] = { path_join(&arena, build, "tests/bench/keys_reference"), NULL };
    const char *source = "problems/keys/submissions/accepted/reference.c";
    struct texts inputs = { 0 }, one_input = { 0 };
    atexit(temp_remove);
    const char *many = make_cases(&arena, CASES, &inputs), *one = make_cases(&arena, 1, &one_input);
    setenv("XDG_CACHE_HOME", path_join(&arena, temp_root_if_made(), "cache"), true);
    null_fd = open("/dev/null", O_RDWR | O_CLOEXEC);

    bench_heading("The whole judge with its sandbox, against a vfork/exec/wait loop");
    for (unsigned workers = 1; workers <= MOST_WORKERS; workers++) {
        const char *count = arena_format(&arena, "%u", workers);
        struct loop loop = { .argv = program, .inputs = &inputs, .workers = workers };
        race(arena_format(&arena, "2,000 tiny cases, -j %u", workers),
             (const char *[]){ judge, "run", many, "-j", count, "-s", program[0], NULL }, &loop,
             1.5);
        race("the same with a plugin",
             (const char *[]){ judge, "run", many, "-j", count, "-s", plugin, NULL }, &loop, 1.5);
    }
    const char *cached[] = { judge, "run", one, "-s", source, NULL };
    run_command(cached);
    race("one case of a cached source", cached,
         &(struct loop){ .argv = program, .inputs = &one_input, .workers = 1 }, 0);
    return EXIT_SUCCESS;
}
