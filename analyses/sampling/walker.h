/* Moves the explorer from path to path. It keeps a mark at each fork of the path that it is on, and
 * runs again only what follows the fork where the next one parts from it. */
#pragma once

#include "analyses/sampling/tree.h"

typedef struct {
    ExplorerMark mark;
    size_t turn_count; /* Before the fork. */
} Waypoint;

typedef struct {
    Explorer *explorer;
    Tree *tree;
    TurnList turns; /* All that have been taken. */
    ExplorerMark start;
    STACK(Waypoint) waypoints;
    ChoiceList choices;
} Walker;

/* Takes over the explorer, which has not run yet. */
void walker_init(Walker *walker, Explorer *explorer, Tree *tree);
void walker_free(Walker *walker);

void walker_restart(Walker *walker);

/* These two ask no solver, and fail only if work is stopped. The first takes the route's last turn;
 * the second goes to the end of a whole path. */
bool walker_route(Walker *walker, const Route *route);
bool walker_path(Walker *walker, const TurnList *turns);

/* Runs on, through decisions with one choice, to a fork or the end. At a fork it gives the first
 * turn. A decision with no choice is STEP_DROPPED. */
Step walker_to_fork(Walker *walker, Turn *first);
void walker_take(Walker *walker, Turn turn);
