/* From a route to concrete calls. */
#pragma once

#include "analyses/sequences/caller.h"

/* Follows a whole route from the root, gives every variable a small value, and makes the calls
 * again with those. If the last one fails, that goes in `failure`, whose `message` otherwise stays
 * NULL. `wish`, if not NULL, is called before any value is given, and may assume more. Returns NULL
 * if a solver could not tell. The explorer is left at its root, with no later mark. */
Example *confirm_route(Caller *caller, const ValueList *route, bool (*wish)(void *context),
                       void *context, Failure *failure);
