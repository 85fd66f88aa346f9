/* Each method of Schedule preserves the full invariant. Run it with `--ignore leak`: as
 * published, the scheduler drops jobs without freeing them. */
#include "../classes/schedule.h"

#include <assert.h>

static bool queue_is_valid(const struct queue *queue, int lowest, int highest) {
    int count = 0;
    for (const struct job *job = queue->first; job; job = job->next) {
        if (job->priority < lowest || job->priority > highest)
            return false;
        count++;
    }
    return queue->count == count;
}

bool repOK(const struct schedule *schedule) {
    if (!schedule_is_linked(schedule))
        return false;
    for (int priority = 1; priority <= PRIORITIES; priority++)
        if (!queue_is_valid(schedule->queues[priority - 1], priority, priority))
            return false;
    return queue_is_valid(schedule->queues[BLOCKED], 1, PRIORITIES);
}

void check_quantumExpire(struct schedule *schedule) {
    schedule_quantum_expire(schedule);
    assert(repOK(schedule));
}

void check_addProcess(struct schedule *schedule, int priority) {
    schedule_add_process(schedule, priority);
    assert(repOK(schedule));
}

void check_blockProcess(struct schedule *schedule) {
    schedule_block_process(schedule);
    assert(repOK(schedule));
}

void check_finishAllProcesses(struct schedule *schedule) {
    schedule_finish_all_processes(schedule);
    assert(repOK(schedule));
}
