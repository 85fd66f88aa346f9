/* Schedule under the published invariant. */
#include "../classes/schedule.h"

bool repOK(const struct schedule *schedule) {
    return schedule_is_linked(schedule);
}

struct schedule *driver(void) {
    struct schedule *schedule = schedule_new();
    int jobs = lh_choose(0, lh_scope());
    for (int n = jobs; n > 0; n--)
        schedule_add_process(schedule, lh_int("priority"));
    for (int n = lh_choose(0, jobs); n > 0; n--)
        schedule_block_process(schedule);
    return schedule;
}

void check_quantumExpire(struct schedule *schedule) {
    schedule_quantum_expire(schedule);
}

void check_addProcess(struct schedule *schedule, int priority) {
    schedule_add_process(schedule, priority);
}

void check_blockProcess(struct schedule *schedule) {
    schedule_block_process(schedule);
}

void check_finishAllProcesses(struct schedule *schedule) {
    schedule_finish_all_processes(schedule);
}
