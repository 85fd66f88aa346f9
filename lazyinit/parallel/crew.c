/* The workers' side. */
#include "lazyinit/parallel/board.h"
#include "lazyinit/parallel/parcel.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

/* A worker goes on for this many times as long as a fork took, before it forks again. */
static const double work_per_fork = 3;

static const Crew *own_crew;
static volatile uint64_t announced_paths;

/* The first process keeps the limits. A worker only follows it, and does not outlive it. */
static void on_tick(int signal) {
    (void)signal;
    struct pollfd reader = {.fd = own_crew->pipe};
    if (poll(&reader, 1, 0) > 0)
        _exit(EXIT_FAILURE);
    if (!stop_reason)
        stop_reason = own_crew->board->stop_reason;
    uint64_t paths = own_crew->harvest->findings->counters.paths;
    own_crew->board->paths += paths - announced_paths;
    announced_paths = paths;
}

static void send_news(const Crew *crew, News news, uint32_t number, const char *bytes) {
    Packet packet = {.news = news, .part = crew->part, .number = number};
    if (bytes)
        memcpy(packet.bytes, bytes, number);
    if (write(crew->pipe, &packet, sizeof packet) != sizeof packet)
        _exit(EXIT_FAILURE);
}

static void become_worker(Crew *crew, uint32_t part) {
    crew->part = part;
    send_news(crew, NEWS_STARTED, (uint32_t)getpid(), NULL);
    Harvest *harvest = crew->harvest;
    harvest->findings->counters = (Counters){0};
    harvest->structures = announced_paths = 0;
    crew->inherited_failures = harvest->findings->failures.count;
    own_crew = crew;
    signal(SIGCHLD, SIG_IGN);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    struct timeval tick = {.tv_usec = TICK_MILLISECONDS * 1000L};
    setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

static bool claim_core(Board *board) {
    int idle = board->idle_cores;
    return idle > 0 && atomic_compare_exchange_strong(&board->idle_cores, &idle, idle - 1);
}

static Split split_worker(Crew *crew) {
    if (!claim_core(crew->board))
        return SPLIT_NONE;
    uint32_t part = crew->board->parts++;
    send_news(crew, NEWS_SPLIT, part, NULL);
    double start = clock_seconds();
    pid_t child = fork();
    double now = clock_seconds();
    /* While more cores are idle, haste matters more than thrift. */
    crew->next_split = crew->board->idle_cores > 0 ? now : now + work_per_fork * (now - start);
    if (child == 0)
        become_worker(crew, part);
    if (child >= 0)
        return child ? SPLIT_EARLIER : SPLIT_LATER;
    send_news(crew, NEWS_UNDONE, part, NULL);
    return SPLIT_NONE;
}

/* If the system allows no worker, this process goes on alone. */
static Split hire(Crew *crew, Board *board) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return SPLIT_NONE;
    board->idle_cores = crew->parallelism.jobs - 1;
    board->parts = 1;
    /* A worker whose parent has finished becomes our child, so that we can wait for it. */
    int was_reaper = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &was_reaper);
    prctl(PR_SET_CHILD_SUBREAPER, 1UL);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        crew->board = board;
        crew->pipe = ends[1];
        become_worker(crew, 0);
        return split_worker(crew);
    }
    close(ends[1]);
    if (child > 0)
        gather(crew, board, ends[0]);
    close(ends[0]);
    prctl(PR_SET_CHILD_SUBREAPER, (unsigned long)was_reaper);
    return child > 0 ? SPLIT_DONE : SPLIT_NONE;
}

void crew_start(Crew *crew) {
    crew->next_split = clock_seconds() + crew->parallelism.delay;
}

bool crew_wants_split(const Crew *crew) {
    const Board *board = crew->board;
    bool has_room =
        board ? board->idle_cores > 0 && !board->is_short_of_memory : crew->parallelism.jobs > 1;
    return has_room && !stop_reason && clock_seconds() >= crew->next_split;
}

Split crew_split(Crew *crew) {
    if (crew->board)
        return split_worker(crew);
    Board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    Split split = board == MAP_FAILED ? SPLIT_NONE : hire(crew, board);
    if (crew->board)
        return split;
    if (board != MAP_FAILED)
        munmap(board, sizeof *board);
    crew->next_split = INFINITY;
    return split;
}

/* Only the first process knows why a worker was stopped. */
static void drop_stop_gaps(RemarkList *gaps) {
    size_t kept = 0;
    FOR_EACH (gap, *gaps)
        if (strcmp(gap->message, stop_description()) != 0)
            gaps->items[kept++] = *gap;
    gaps->count = kept;
}

void crew_finish(Crew *crew) {
    if (!crew->board)
        return;
    bool is_cut_short = stop_reason;
    if (is_cut_short)
        drop_stop_gaps(&crew->harvest->findings->gaps);
    Parcel parcel = parcel_pack(crew->harvest, crew->inherited_failures);
    size_t most = sizeof((Packet *)NULL)->bytes;
    for (size_t at = 0; at < parcel.count; at += most)
        send_news(crew, NEWS_BYTES, (uint32_t)(parcel.count - at < most ? parcel.count - at : most),
                  parcel.items + at);
    send_news(crew, is_cut_short ? NEWS_CUT_SHORT : NEWS_FINISHED, 0, NULL);
    _exit(EXIT_SUCCESS);
}
