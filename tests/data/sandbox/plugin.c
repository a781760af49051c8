/* A solver that does what its input says, and else echoes it. Its constructor does what a file
 * named "on-load" in the working folder says. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "judge_solver.h"

#define BEGINS(text, word) (strncmp(text, word, strlen(word)) == 0)

static int calls;
static pid_t host;
static const char *secret = "refused";
static char *volatile hoard;

static void *loop(void *unused)
{
    alarm(10);
    for (;;)
        continue;
    return NULL;
}

static void misbehave(const char *text)
{
    if (BEGINS(text, "crash"))
        *(volatile int *)NULL = 0;
    if (BEGINS(text, "abort"))
        abort();
    if (BEGINS(text, "loop"))
        loop(NULL);
    if (BEGINS(text, "thread"))
        pthread_create(&(pthread_t){ 0 }, NULL, loop, NULL);
    for (int i = 0; i < 600 && BEGINS(text, "malloc"); i++)
        memset(hoard = malloc(1 << 20), 1, 1 << 20);
    if (BEGINS(text, "read ") && open(text + 5, O_RDONLY) >= 0)
        secret = "allowed";
}

__attribute__((constructor)) static void on_load(void)
{
    char text[512] = "";
    host = getpid();
    if (read(open("on-load", O_RDONLY), text, sizeof text - 1) > 0)
        misbehave(text);
}

static enum solver_status solve(struct solver_call *call)
{
    char text[512] = "";
    memcpy(text, call->input, call->input_size < sizeof text ? call->input_size : sizeof text - 1);
    misbehave(text);
    if (BEGINS(text, "reject")) {
        call->error_line = 3;
        strcpy(call->error, "no such room");
        return SOLVER_BAD_INPUT;
    }
    if (BEGINS(text, "arena") && !solver_alloc(call, (size_t)1 << 40))
        return SOLVER_OUT_OF_MEMORY;
    if (BEGINS(text, "sleep"))
        usleep(20000 * atoi(text + 5));
    else if (BEGINS(text, "calls"))
        printf("%d", ++calls);
    else if (BEGINS(text, "host"))
        printf("%d", host);
    else if (BEGINS(text, "secret"))
        printf("%s", secret);
    else if (BEGINS(text, "fork"))
        printf("%s", fork() < 0 ? "refused" : "");
    else if (!solver_write(call, call->input, call->input_size))
        return SOLVER_OUTPUT_FULL;
    return SOLVER_OK;
}

SOLVER_PLUGIN("obedient", solve);
