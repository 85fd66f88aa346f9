/* The first process's side: it keeps the limits, and accounts for every part of the search. */
#include "lazyinit/parallel/board.h"
#include "lazyinit/parallel/memory_use.h"
#include "lazyinit/parallel/parcel.h"

#include <errno.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long a worker that is told to stop has for handing in what it found. */
static const double grace_seconds = 0.3;
static const double progress_interval = 0.2;

typedef enum { PART_RUNNING, PART_FINISHED, PART_CUT_SHORT, PART_LOST, PART_UNWANTED } PartState;

typedef struct {
    uint32_t number;
    PartState state;
    pid_t worker; /* 0 before it has started, and once it is gone. */
    Parcel parcel;
} Part;

typedef struct {
    const Crew *crew;
    Board *board;
    STACK(Part) parts; /* In depth-first order. */
    double stopped_at, next_tick, next_weighing, next_progress;
} Gathering;

static Part *find_part(Gathering *gathering, uint32_t number) {
    Part *part = gathering->parts.items;
    while (part->number != number)
        part++;
    return part;
}

static void insert_after(Gathering *gathering, size_t place, uint32_t number) {
    bool is_unwanted = gathering->parts.items[place].state == PART_UNWANTED;
    PUSH(gathering->parts, (Part){0});
    Part *parts = gathering->parts.items;
    for (size_t i = gathering->parts.count - 1; i > place + 1; i--)
        parts[i] = parts[i - 1];
    parts[place + 1] = (Part){number, is_unwanted ? PART_UNWANTED : PART_RUNNING, 0, {0}};
    gathering->board->idle_cores += is_unwanted;
}

static void stop_all(Gathering *gathering, int reason) {
    if (gathering->board->stop_reason)
        return;
    gathering->board->stop_reason = reason;
    gathering->stopped_at = clock_seconds();
}

static void drop_parts_after(Gathering *gathering, Part *last) {
    for (Part *part = last + 1; part <= &TOP(gathering->parts); part++) {
        gathering->board->idle_cores += part->state == PART_RUNNING;
        part->state = PART_UNWANTED;
    }
}

static void end_part(Gathering *gathering, Part *part, PartState state) {
    if (part->state != PART_RUNNING)
        return;
    part->state = state;
    if (state == PART_FINISHED)
        gathering->board->idle_cores++;
    else
        stop_all(gathering, STOP_INTERRUPT);
    if (state != PART_LOST && gathering->crew->ends_at_failure && parcel_has_failure(&part->parcel))
        drop_parts_after(gathering, part);
}

static void take_packet(Gathering *gathering, const Packet *packet) {
    Part *part = find_part(gathering, packet->part);
    if (packet->news == NEWS_SPLIT)
        insert_after(gathering, (size_t)(part - gathering->parts.items), packet->number);
    else if (packet->news == NEWS_STARTED)
        part->worker = (pid_t)packet->number;
    else if (packet->news == NEWS_BYTES)
        parcel_append(&part->parcel, packet->bytes, packet->number);
    else if (packet->news == NEWS_UNDONE)
        find_part(gathering, packet->number)->state = PART_UNWANTED;
    else
        end_part(gathering, part, packet->news == NEWS_FINISHED ? PART_FINISHED : PART_CUT_SHORT);
}

/* Returns false once no worker is left and all that they wrote has been read. */
static bool take_packets(Gathering *gathering, int pipe, int wait_milliseconds) {
    struct pollfd writers = {.fd = pipe, .events = POLLIN};
    for (;; wait_milliseconds = 0) {
        int ready = poll(&writers, 1, wait_milliseconds);
        if (ready < 0 && errno == EINTR)
            continue;
        if (ready <= 0)
            return true;
        Packet packet;
        if (read(pipe, &packet, sizeof packet) != sizeof packet)
            return false;
        take_packet(gathering, &packet);
    }
}

/* A worker that is gone is lost unless its last words are still in the pipe. */
static void call_roll(Gathering *gathering, int pipe) {
    STACK(uint32_t) gone = {0};
    bool is_overdue =
        gathering->board->stop_reason && clock_seconds() > gathering->stopped_at + grace_seconds;
    FOR_EACH (part, gathering->parts) {
        if (!part->worker)
            continue;
        bool must_end = is_overdue || part->state == PART_UNWANTED;
        if (waitpid(part->worker, NULL, WNOHANG) > 0 ||
            kill(part->worker, must_end ? SIGKILL : 0) != 0) {
            part->worker = 0;
            PUSH(gone, part->number);
        }
    }
    take_packets(gathering, pipe, 0);
    FOR_EACH (number, gone)
        end_part(gathering, find_part(gathering, *number), PART_LOST);
    STACK_FREE(gone);
}

static size_t total_memory(const Gathering *gathering, size_t (*measure)(pid_t process)) {
    size_t total = measure(getpid());
    FOR_EACH (part, gathering->parts)
        total += part->worker ? measure(part->worker) : 0;
    return total;
}

/* Workers share most pages, but counting each page once is slow, so it waits until it matters.
 * Past half of the limit no new worker starts, and the run narrows towards one process. */
static void weigh(Gathering *gathering) {
    size_t limit = gathering->crew->parallelism.max_memory;
    double start = clock_seconds();
    if (!limit || stop_reason || start < gathering->next_weighing)
        return;
    size_t used = total_memory(gathering, memory_resident);
    if (used > limit / 2)
        used = total_memory(gathering, memory_proportional);
    gathering->board->is_short_of_memory = used > limit / 2;
    if (used > limit)
        stop_reason = STOP_MEMORY;
    gathering->next_weighing = start + 10 * (clock_seconds() - start);
}

static void show_progress(Gathering *gathering) {
    const Crew *crew = gathering->crew;
    if (!crew->on_progress || clock_seconds() < gathering->next_progress)
        return;
    Counters counters = crew->harvest->findings->counters;
    counters.paths += gathering->board->paths;
    crew->on_progress(crew->context, &counters);
    gathering->next_progress = clock_seconds() + progress_interval;
}

static void join_parts(Gathering *gathering) {
    Harvest *harvest = gathering->crew->harvest;
    bool is_whole = true;
    FOR_EACH (part, gathering->parts) {
        if (part->state == PART_FINISHED || part->state == PART_CUT_SHORT)
            parcel_add_to(&part->parcel, harvest);
        is_whole &= part->state == PART_FINISHED || part->state == PART_UNWANTED;
        STACK_FREE(part->parcel);
    }
    if (!is_whole)
        remarks_add(&harvest->findings->gaps, (Location){0},
                    xstrdup(stop_reason ? stop_description()
                                        : "a worker process died before it had done its share"));
}

/* A worker becomes our child only when its parent ends, and parents come first in the list. */
static void wait_for_workers(const Gathering *gathering) {
    FOR_EACH (part, gathering->parts)
        if (part->worker)
            waitpid(part->worker, NULL, 0);
}

void gather(const Crew *crew, Board *board, int pipe) {
    Gathering gathering = {.crew = crew, .board = board};
    PUSH(gathering.parts, (Part){0});
    while (take_packets(&gathering, pipe, TICK_MILLISECONDS / 2)) {
        if (stop_reason)
            stop_all(&gathering, stop_reason);
        if (clock_seconds() < gathering.next_tick)
            continue;
        call_roll(&gathering, pipe);
        weigh(&gathering);
        show_progress(&gathering);
        gathering.next_tick = clock_seconds() + TICK_MILLISECONDS / 1000.0;
    }
    wait_for_workers(&gathering);
    join_parts(&gathering);
    STACK_FREE(gathering.parts);
}
