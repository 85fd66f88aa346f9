/* The supervisor keeps the limits, and accounts for every part of the search. */
#include "parallel/message.h"
#include "parallel/shared_state.h"
#include "support/memory_use.h"
#include "support/tuning.h"

#include <sys/wait.h>
#include <unistd.h>

/* How long a worker that is told to stop has for handing in what it found. */
static const double grace_seconds = 0.3;

typedef enum { PART_RUNNING, PART_FINISHED, PART_CUT_SHORT, PART_LOST, PART_UNWANTED } PartState;

typedef struct {
    uint32_t number;
    PartState state;
    pid_t worker; /* 0 before it has started, and once it is gone. */
    Message message;
} Part;

typedef struct {
    const WorkerPool *workers;
    SharedState *shared;
    const Child *first;
    STACK(Part) parts; /* In depth-first order. */
    double stopped_at, next_tick, next_memory_check, next_progress;
} Supervisor;

static Part *find_part(Supervisor *supervisor, uint32_t number) {
    Part *part = supervisor->parts.items;
    while (part->number != number)
        part++;
    return part;
}

static void insert_after(Supervisor *supervisor, size_t place, uint32_t number) {
    bool is_unwanted = supervisor->parts.items[place].state == PART_UNWANTED;
    PUSH(supervisor->parts, (Part){0});
    Part *parts = supervisor->parts.items;
    for (size_t i = supervisor->parts.count - 1; i > place + 1; i--)
        parts[i] = parts[i - 1];
    parts[place + 1] = (Part){number, is_unwanted ? PART_UNWANTED : PART_RUNNING, 0, {0}};
    supervisor->shared->idle_cores += is_unwanted;
}

static void stop_all(Supervisor *supervisor, int reason) {
    if (supervisor->shared->stop_reason)
        return;
    supervisor->shared->stop_reason = reason;
    supervisor->stopped_at = clock_seconds();
}

static void drop_parts_after(Supervisor *supervisor, Part *last) {
    for (Part *part = last + 1; part <= &TOP(supervisor->parts); part++) {
        supervisor->shared->idle_cores += part->state == PART_RUNNING;
        part->state = PART_UNWANTED;
    }
}

static void end_part(Supervisor *supervisor, Part *part, PartState state) {
    if (part->state != PART_RUNNING)
        return;
    part->state = state;
    if (state == PART_FINISHED)
        supervisor->shared->idle_cores++;
    else
        stop_all(supervisor, STOP_INTERRUPT);
    if (state != PART_LOST && supervisor->workers->ends_at_failure &&
        message_has_failure(&part->message))
        drop_parts_after(supervisor, part);
}

static void take_packet(Supervisor *supervisor, const Packet *packet) {
    Part *part = find_part(supervisor, packet->part);
    if (packet->kind == PACKET_SPLIT)
        insert_after(supervisor, (size_t)(part - supervisor->parts.items), packet->number);
    else if (packet->kind == PACKET_STARTED)
        part->worker = (pid_t)packet->number;
    else if (packet->kind == PACKET_BYTES)
        message_append(&part->message, packet->bytes, packet->number);
    else if (packet->kind == PACKET_UNDONE)
        find_part(supervisor, packet->number)->state = PART_UNWANTED;
    else
        end_part(supervisor, part,
                 packet->kind == PACKET_FINISHED ? PART_FINISHED : PART_CUT_SHORT);
}

/* Returns false once no worker is left and all that they wrote has been read. */
static bool take_packets(Supervisor *supervisor, int wait_milliseconds) {
    for (; children_await(supervisor->first, 1, wait_milliseconds) == 0; wait_milliseconds = 0) {
        Packet packet;
        if (read(supervisor->first->pipe, &packet, sizeof packet) != sizeof packet)
            return false;
        take_packet(supervisor, &packet);
    }
    return true;
}

/* A worker that is gone is lost unless the end of its message is still in the pipe. */
static void find_lost_workers(Supervisor *supervisor) {
    STACK(uint32_t) gone = {0};
    bool is_overdue =
        supervisor->shared->stop_reason && clock_seconds() > supervisor->stopped_at + grace_seconds;
    FOR_EACH (part, supervisor->parts) {
        if (!part->worker)
            continue;
        if (is_overdue || part->state == PART_UNWANTED)
            kill(part->worker, SIGKILL);
        if (process_has_ended(part->worker, NULL)) {
            part->worker = 0;
            PUSH(gone, part->number);
        }
    }
    take_packets(supervisor, 0);
    FOR_EACH (number, gone)
        end_part(supervisor, find_part(supervisor, *number), PART_LOST);
    STACK_FREE(gone);
}

static size_t total_memory(const Supervisor *supervisor, size_t (*measure)(pid_t process)) {
    size_t total = measure(getpid());
    FOR_EACH (part, supervisor->parts)
        total += part->worker ? measure(part->worker) : 0;
    return total;
}

/* Workers share most pages, but counting each page once is slow, so it waits until it matters.
 * Past half of the limit no new worker starts, and the run narrows towards one process. */
static void check_memory(Supervisor *supervisor) {
    size_t limit = supervisor->workers->parallelism.max_memory;
    double start = clock_seconds();
    if (!limit || stop_reason || start < supervisor->next_memory_check)
        return;
    size_t used = total_memory(supervisor, memory_resident);
    if (used > limit / 2)
        used = total_memory(supervisor, memory_proportional);
    supervisor->shared->is_short_of_memory = used > limit / 2;
    if (used > limit)
        stop_reason = STOP_MEMORY;
    supervisor->next_memory_check = start + 10 * (clock_seconds() - start);
}

static void show_progress(Supervisor *supervisor) {
    const WorkerPool *workers = supervisor->workers;
    if (!workers->on_progress || clock_seconds() < supervisor->next_progress)
        return;
    Counters counters = workers->results->findings->counters;
    counters.paths += supervisor->shared->paths;
    workers->on_progress(workers->context, &counters);
    supervisor->next_progress = clock_seconds() + (double)tuning.progress_milliseconds / 1000;
}

static void join_parts(Supervisor *supervisor) {
    Results *results = supervisor->workers->results;
    bool is_whole = true;
    FOR_EACH (part, supervisor->parts) {
        if (part->state == PART_FINISHED || part->state == PART_CUT_SHORT)
            message_add_to(&part->message, results);
        is_whole &= part->state == PART_FINISHED || part->state == PART_UNWANTED;
        STACK_FREE(part->message);
    }
    if (!is_whole)
        remarks_add(&results->findings->gaps, (Location){0},
                    xstrdup(stop_reason ? stop_description()
                                        : "a worker process died before it had done its share"));
}

/* A worker becomes our child only when its parent ends, and parents come first in the list. */
static void wait_for_workers(const Supervisor *supervisor) {
    FOR_EACH (part, supervisor->parts)
        if (part->worker)
            waitpid(part->worker, NULL, 0);
}

void supervise(const WorkerPool *workers, SharedState *shared, const Child *first) {
    Supervisor supervisor = {.workers = workers, .shared = shared, .first = first};
    PUSH(supervisor.parts, (Part){0});
    while (take_packets(&supervisor, TICK_MILLISECONDS / 2)) {
        if (stop_reason)
            stop_all(&supervisor, stop_reason);
        if (clock_seconds() < supervisor.next_tick)
            continue;
        find_lost_workers(&supervisor);
        check_memory(&supervisor);
        show_progress(&supervisor);
        supervisor.next_tick = clock_seconds() + TICK_MILLISECONDS / 1000.0;
    }
    wait_for_workers(&supervisor);
    join_parts(&supervisor);
    STACK_FREE(supervisor.parts);
}
