/* Fills the table of calls. */
#pragma once

#include "solver/heap/context.h"
#include "solver/subtrees/table.h"

typedef struct Tabling Tabling;

/* With `is_unbounded`, a function is skipped only if its rows cover subtrees of every size. */
Tabling *tabling_new(const HeapContext *context, CallTable *table, bool is_unbounded);
void tabling_free(Tabling *tabling);
/* Closes the open entries. Or it drops them, having changed some ports or ruled some function out.
 */
void tabling_close(Tabling *tabling);
/* Why the first function was ruled out, and where. NULL if none was. */
const char *tabling_obstacle(const Tabling *tabling, const Function **function);
bool tabling_asked_scope(const Tabling *tabling);
