#pragma once

#include "report/heaps/objects.h"

typedef STACK(const NamedObject *) ObjectList;

/* A native leak check runs after the entry has returned, when its variables are gone. This finds
 * the objects that stand in for them: a few from which, with the globals, all that the run did not
 * lose can be reached. */
ObjectList find_roots(const Objects *objects);
