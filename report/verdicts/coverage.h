/* Which of the user's code the paths reached. It counts the functions that the entries can call,
 * without the invariants and without code that can only go on to fail an assertion. */
#pragma once

#include "analyses/check/check.h"
#include "frontend/macro_places.h"
#include "report/formats/json.h"

/* An array with an object for each function: its "function", "file" and "line", its "reached" and
 * "missed" lines, and its "branches", each [line, column, the COVERED_ bits of the ways taken].
 * Each large expansion of a macro in it has an object of its own, with "expanded_from", and
 * "is_part" unless it is the whole function. Runs of one program list the same functions and
 * branches, so that they can be joined. */
json_t *coverage_json(const CheckResult *result, MacroPlaces *macros);

/* From that, what is worth telling: objects with a place, a "function" and a "kind", which is
 * "function", "lines" (up to "last_line") or "branch". */
json_t *coverage_unreached(const json_t *coverage);

/* The same in words, for one of those objects. Free it. */
char *unreached_text(const json_t *unreached);
