#include "analyses/sampling/walker.h"

void walker_init(Walker *walker, Explorer *explorer, Tree *tree) {
    *walker = (Walker){.explorer = explorer, .tree = tree, .start = explorer_mark(explorer)};
}

void walker_free(Walker *walker) {
    if (walker->explorer)
        explorer_free(walker->explorer);
    STACK_FREE(walker->turns);
    STACK_FREE(walker->waypoints);
    STACK_FREE(walker->choices);
}

static void take_marked(Walker *walker, Turn turn) {
    PUSH(walker->turns, turn);
    explorer_take(walker->explorer, turn_info(walker->tree, turn)->choice);
}

void walker_take(Walker *walker, Turn turn) {
    if (turn_info(walker->tree, turn)->count > 1)
        PUSH(walker->waypoints, (Waypoint){explorer_mark(walker->explorer), walker->turns.count});
    take_marked(walker, turn);
}

static bool run_and_take(Walker *walker, Turn turn) {
    if (explorer_run(walker->explorer) != STEP_DECISION)
        return false;
    walker_take(walker, turn);
    return true;
}

void walker_restart(Walker *walker) {
    explorer_undo(walker->explorer, walker->start);
    walker->turns.count = walker->waypoints.count = 0;
}

/* Takes as many of the route's turns as it can without running, and returns how many. */
static size_t return_to_route(Walker *walker, const Route *route) {
    size_t limit =
        walker->waypoints.count < route->turns.count ? walker->waypoints.count : route->turns.count;
    if (!limit) {
        walker_restart(walker);
        return 0;
    }
    size_t fork = 0;
    while (fork + 1 < limit && walker->turns.items[walker->waypoints.items[fork].turn_count] ==
                                   route->turns.items[fork])
        fork++;
    walker->waypoints.count = fork + 1;
    walker->turns.count = TOP(walker->waypoints).turn_count;
    explorer_undo(walker->explorer, TOP(walker->waypoints).mark);
    take_marked(walker, route->turns.items[fork]);
    return fork + 1;
}

bool walker_route(Walker *walker, const Route *route) {
    for (size_t i = return_to_route(walker, route); i < route->turns.count; i++) {
        const char *forced = route->edges.items[i]->turns;
        for (Turn turn; turns_next(&forced, &turn);)
            if (!run_and_take(walker, turn))
                return false;
        if (!run_and_take(walker, route->turns.items[i]))
            return false;
    }
    return true;
}

bool walker_path(Walker *walker, const TurnList *turns) {
    walker_restart(walker);
    FOR_EACH (turn, *turns)
        if (!run_and_take(walker, *turn))
            return false;
    return explorer_run(walker->explorer) != STEP_INCOMPLETE;
}

static DecisionSite pending_site(const Walker *walker) {
    const Machine *machine = explorer_machine(walker->explorer);
    const Event *event = &machine->event;
    if (!machine->state.depth)
        return (DecisionSite){0};
    bool is_branch = event->kind == EVENT_CONDITION && event->role == ROLE_BRANCH;
    const Frame *frame = machine_frame(machine);
    return (DecisionSite){frame->function, frame->pc, is_branch, is_branch && event->is_negated};
}

Step walker_to_fork(Walker *walker, Turn *first) {
    for (;;) {
        Step step = explorer_run(walker->explorer);
        if (step != STEP_DECISION)
            return step;
        walker->choices.count = 0;
        explorer_choices(walker->explorer, &walker->choices);
        if (!walker->choices.count)
            return STEP_DROPPED;
        *first = tree_decision(walker->tree, pending_site(walker), &walker->choices);
        if (walker->choices.count > 1)
            return STEP_DECISION;
        walker_take(walker, *first);
    }
}
