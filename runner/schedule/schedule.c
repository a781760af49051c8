#include "schedule/schedule.h"

#include <stdalign.h>

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/machine.h"
#include "judge/job.h"
#include "schedule/crew.h"
#include "schedule/gate.h"

struct floor {
    struct plan plan;
    struct gate *gate;
    unsigned workers;

    /* The calling thread's own. */
    alignas(64) struct arena *arena;
    struct observer observer;
    size_t lane, reported; /* how far it has come */

    alignas(64) atomic_size_t next_job;
    atomic_size_t done;
};

static uint64_t memory_of(const struct problem *problem, const struct test_case *test)
{
    return limits_complete(problem_limits(problem, test), 0).memory_bytes;
}

static void judge_case(struct floor *floor, struct station *station, unsigned worker,
                       const struct job *job, struct result *result)
{
    gate_enter(floor->gate, worker,
               memory_of(job->problem, &job->problem->cases.items[job->index]));
    bool doubtful = job_judge(station, job, result);
    gate_leave(floor->gate, worker);
    if (doubtful && floor->workers > 1) {
        gate_enter_alone(floor->gate, worker);
        job_judge(station, job, result);
        gate_leave(floor->gate, worker);
    }
}

static void work(void *context, struct station *station, unsigned worker)
{
    struct floor *floor = context;
    struct lane *lane = floor->plan.lanes;
    for (size_t number; !interrupt_signal() && (number = floor->next_job++) < floor->plan.jobs;) {
        while (number >= lane->first_job + lane->jobs)
            lane++;
        struct job job = {
            .problem = lane->entry->problem,
            .solution = lane->entry->solution,
            .index = number - lane->first_job,
        };
        struct result result = { .verdict = VERDICT_SKIP };
        if (!lane_skips(lane, job.index))
            judge_case(floor, station, worker, &job, &result);
        lane_finish(lane, job.index, &result);
        floor->done++;
    }
}

static void emit(const struct floor *floor, struct event event)
{
    if (floor->observer.on_event)
        floor->observer.on_event(floor->observer.context, &event);
}

static void report_settled(struct floor *floor, bool last)
{
    for (; floor->lane < floor->plan.lane_count; floor->lane++, floor->reported = 0) {
        struct lane *lane = &floor->plan.lanes[floor->lane];
        for (size_t settled = lane_settle(lane, last); floor->reported < settled; floor->reported++)
            if (lane->entry->results[floor->reported].verdict != VERDICT_NONE)
                emit(floor, (struct event){ .kind = EVENT_CASE,
                                            .entry = lane->entry,
                                            .index = floor->reported });
        if (floor->reported < lane->jobs)
            return;
        entry_summarise(floor->arena, lane->entry);
        emit(floor, (struct event){ .kind = EVENT_ENTRY, .entry = lane->entry });
    }
}

static void tick(void *context)
{
    struct floor *floor = context;
    report_settled(floor, false);
    emit(floor,
         (struct event){ .kind = EVENT_PROGRESS, .done = floor->done, .total = floor->plan.jobs });
}

static uint64_t largest_memory(const struct run *run)
{
    uint64_t largest = 0;
    for (size_t i = 0; i < run->entries.count; i++) {
        const struct problem *problem = run->entries.items[i].problem;
        if (i > 0 && run->entries.items[i - 1].problem == problem)
            continue;
        for (size_t j = 0; j < problem->cases.count; j++)
            largest = MAX(largest, memory_of(problem, &problem->cases.items[j]));
    }
    return largest;
}

bool schedule_run(struct arena *arena, const struct schedule *schedule, struct run *run,
                  struct error *err)
{
    int64_t began_ns = clock_now_ns();
    SCOPED_ARENA scratch = { 0 };
    struct floor floor = {
        .plan = plan_make(&scratch, run, schedule->skipping),
        .arena = arena,
        .observer = schedule->observer,
    };
    floor.workers = (unsigned)MAX(MIN(schedule->workers, floor.plan.jobs), 1);
    floor.gate = gate_open(floor.workers, floor.workers > 1 ? machine_free_memory() : UINT64_MAX,
                           largest_memory(run));
    struct crew *crew = crew_open(floor.workers);
    bool ran =
        crew_run(crew, &(struct shift){ .context = &floor, .work = work, .tick = tick }, err);
    crew_close(crew, arena);
    gate_close(floor.gate);
    if (ran)
        report_settled(&floor, true);
    run->workers = floor.workers;
    run->wall_ns += clock_now_ns() - began_ns;
    run->interrupted = interrupt_signal() != 0;
    return ran;
}
