/* Limits and measurements, with the sandbox on and off, as root and as a plain user. */
#include <signal.h>
#include <sys/mman.h>

#include "support/rig.h"

static struct limits *const limits = &rig.request.limits;
static const struct outcome *const outcome = &rig.result.outcome;

TEST(tells_how_a_program_ended)
{
    assert_verdict("RE", "act exit=3");
    assert_int_equal(outcome->exit_code, 3);
    assert_verdict("RE", "act abort");
    assert_int_equal(outcome->term_signal, SIGABRT);
    assert_verdict("RE", "act crash");
    assert_int_equal(outcome->term_signal, SIGSEGV);
}

TEST(the_judges_memory_is_not_the_programs)
{
    char *held = mmap(NULL, 64 * MIB, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    assert_verdict("AC", "empty");
    assert_in_range(outcome->memory_bytes, 1, 8 * MIB);
    assert_int_equal(munmap(held, 64 * MIB), 0);
}

TEST(only_touched_memory_counts)
{
    assert_verdict("AC", "act reserve=600 touch=30");
    assert_in_range(outcome->memory_bytes, 29 * MIB, 38 * MIB);
}

TEST(stops_a_runaway_allocation)
{
    limits->memory_bytes = 16 * MIB;
    assert_verdict("MLE", "act touch=900");
    assert_in_range(outcome->memory_bytes, 16 * MIB, 600 * MIB);
    assert_verdict("MLE", "act threads=1 touch=30 sleep=9000");
    assert_int_equal(outcome->stop, STOP_MEMORY);
}

TEST(the_stack_is_as_large_as_the_memory_limit)
{
    limits->memory_bytes = 64 * MIB;
    assert_verdict("AC", "act recurse=300000");
    assert_verdict("AC", "act threads=1 recurse=300000");
    assert_verdict("MLE", "act recurse=100000000");
    limits->memory_bytes = 4096 * GIB;
    assert_verdict("AC", "act threads=2");
}

TEST(a_near_miss_is_measured_and_a_loop_is_stopped)
{
    limits->cpu_ns = 100 * MILLISECOND;
    assert_verdict("TLE", "act spin=105");
    assert_int_equal(outcome->stop, STOP_NONE);
    assert_verdict("TLE", "act threads=3 spin=9000");
    assert_int_equal(outcome->stop, STOP_CPU);
    assert_in_range(outcome->cpu_ns, limits_cpu_cutoff_ns(limits), 2 * SECOND);
}

TEST(stops_an_idle_program_at_the_wall_limit)
{
    limits->wall_ns = 100 * MILLISECOND;
    assert_verdict("TLE", "act sleep=9000");
    assert_int_equal(outcome->stop, STOP_WALL);
    assert_in_range(outcome->wall_ns, limits->wall_ns, 2 * SECOND);
    assert_in_range(outcome->cpu_ns, 0, 50 * MILLISECOND);
}

TEST(knows_when_a_program_was_kept_from_running)
{
    limits->wall_ns = 100 * MILLISECOND;
    assert_verdict("TLE", "act pin threads=4 spin=9000");
    assert_int_equal(outcome->stop, STOP_WALL);
    assert_true(outcome_is_doubtful(outcome, limits));
}

TEST(sums_a_tree_of_processes)
{
    rig.access.children = true;
    assert_verdict("AC", "act children=3 spin=30");
    assert_in_range(outcome->cpu_ns, 90 * MILLISECOND, SECOND);
    limits->memory_bytes = 32 * MIB;
    assert_verdict("MLE", "act children=3 touch=15 sleep=9000");
    assert_verdict("AC", "act touch=15 children=4 sleep=100");
    limits->cpu_ns = 50 * MILLISECOND;
    assert_verdict("TLE", "act children=3 spin=9000");
    assert_int_equal(outcome->stop, STOP_CPU);
}

TEST(counts_threads_and_processes)
{
    limits->processes = 8;
    assert_verdict("AC", "act threads=7 sleep=30");
    assert_verdict("RE", "act threads=20 sleep=9000");
    assert_int_equal(outcome->stop, STOP_PROCESSES);
    rig.access.children = true;
    assert_verdict("RE", "act children=4 children=4 sleep=9000");
    assert_int_equal(outcome->stop, STOP_PROCESSES);
}

TEST(leaves_no_child_and_waits_for_none)
{
    rig.access.children = true;
    do {
        assert_verdict("AC", "act orphan=50 setsid orphan=0 pid sleep=9000");
    } while (!*rig.output);
    assert_in_range(outcome->wall_ns, 0, 5 * SECOND);
    assert_int_equal(kill(rig_printed_pid(), 0), -1);
}

TEST(bounds_output)
{
    limits->output_bytes = limits->scratch_bytes = MIB;
    assert_verdict("AC", "act print=1024");
    assert_int_equal(outcome->output_bytes, MIB);
    assert_verdict("OLE", "act print=1025");
    assert_verdict("OLE", "act ignore=%d print=9000 sleep=9000", SIGXFSZ);
    assert_int_equal(outcome->stop, STOP_OUTPUT);
    assert_int_equal(outcome->output_bytes, MIB + 1);
    assert_in_range(outcome->wall_ns, 0, 5 * SECOND);
}

TEST(a_flood_of_errors_runs_out_of_time)
{
    limits->cpu_ns = 50 * MILLISECOND;
    limits->output_bytes = limits->scratch_bytes = KIB;
    assert_verdict("TLE", "act flood");
    assert_true(rig.result.stderr_bytes > 64 * KIB);
}

TEST(bounds_scratch_space)
{
    static const char *const overruns[] = {
        "stdout=big print=300",
        "stdout=a print=150 stdout=b print=150",
        "files=100 sleep=9000",
        "enter=300 files=100",
        "unlinked=150 unlinked=150 sleep=9000",
        "threads=1 unlinked=150 unlinked=150 sleep=9000",
    };
    limits->output_bytes = limits->scratch_bytes = 256 * KIB;
    assert_verdict("AC", "act stdout=full print=256 sleep=30");
    assert_verdict("AC", "act stdout=more print=256");
    for (size_t i = 0; i < COUNT_OF(overruns); i++) {
        assert_true(launcher_reset(rig.launcher, &rig.err));
        assert_verdict("OLE", "act %s", overruns[i]);
        assert_int_equal(outcome->stop, STOP_SCRATCH);
    }
}

static int set_up_unconfined(void **state)
{
    rig_set_up(state);
    rig_protect(protection_off());
    return 0;
}

int main(void)
{
    struct CMUnitTest tests[] = {
        RIG_TEST(tells_how_a_program_ended),
        RIG_TEST(the_judges_memory_is_not_the_programs),
        RIG_TEST(only_touched_memory_counts),
        RIG_TEST(stops_a_runaway_allocation),
        RIG_TEST(the_stack_is_as_large_as_the_memory_limit),
        RIG_TEST(a_near_miss_is_measured_and_a_loop_is_stopped),
        RIG_TEST(stops_an_idle_program_at_the_wall_limit),
        RIG_TEST(knows_when_a_program_was_kept_from_running),
        RIG_TEST(sums_a_tree_of_processes),
        RIG_TEST(counts_threads_and_processes),
        RIG_TEST(leaves_no_child_and_waits_for_none),
        RIG_TEST(bounds_output),
        RIG_TEST(a_flood_of_errors_runs_out_of_time),
        RIG_TEST(bounds_scratch_space),
    };
    struct CMUnitTest unconfined[COUNT_OF(tests)];
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        unconfined[i] = tests[i];
        unconfined[i].setup_func = set_up_unconfined;
    }
    int failed = cmocka_run_group_tests_name("confined", tests, NULL, NULL);
    failed += cmocka_run_group_tests_name("unconfined", unconfined, NULL, NULL);
    if (rig_become_plain_user())
        failed += cmocka_run_group_tests_name("as a plain user", tests, NULL, NULL);
    return failed;
}
