/* Brief runs are kept on one core, and nobody can tell. */
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

#include "support/rig.h"

#define RUNS 70 /* more than are held in a row */

static int cores_of(pid_t pid)
{
    cpu_set_t cores;
    assert_int_equal(sched_getaffinity(pid, sizeof cores, &cores), 0);
    return CPU_COUNT(&cores);
}

static int require_several_cores(void)
{
    if (cores_of(0) < 2)
        skip();
    rig.request.access = access_create(&rig.arena, &rig.access);
    return cores_of(0);
}

/* Runs a program that prints its number of cores. Returns how often the helper was left held. */
static int run_often(const char *program, pid_t helper, int cores)
{
    int held = 0;
    rig.input = "cores";
    for (int i = 0; i < RUNS; i++) {
        assert_verdict("AC", "%s", program);
        assert_int_equal(atoi(rig.output), cores);
        assert_int_equal(cores_of(0), cores);
        held += cores_of(helper) == 1;
    }
    return held;
}

TEST(a_program_has_every_core)
{
    int cores = require_several_cores();
    assert_verdict("AC", "act parent");
    assert_in_range(run_often("act cores", rig_printed_pid(), cores), 1, RUNS - 1);
}

TEST(a_plugin_has_every_core)
{
    int cores = require_several_cores();
    rig.input = "host";
    assert_verdict("AC", "plugin.so");
    assert_in_range(run_often("plugin.so", rig_printed_pid(), cores), 1, RUNS - 1);
}

TEST(a_long_run_ends_the_hold)
{
    int cores = require_several_cores();
    assert_verdict("AC", "act parent");
    assert_verdict("AC", "act spin=30");
    assert_verdict("AC", "act parent");
    assert_int_equal(cores_of(rig_printed_pid()), cores);
}

TEST(a_launcher_that_starts_among_brief_runs_has_every_core)
{
    int cores = require_several_cores();
    assert_verdict("AC", "act parent");
    pid_t first = rig_printed_pid();
    assert_int_equal(kill(first, SIGKILL), 0);
    assert_true(rig_is_gone(first));
    assert_verdict("AC", "act cores");
    assert_int_equal(atoi(rig.output), cores);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_program_has_every_core),
        RIG_TEST(a_plugin_has_every_core),
        RIG_TEST(a_long_run_ends_the_hold),
        RIG_TEST(a_launcher_that_starts_among_brief_runs_has_every_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
