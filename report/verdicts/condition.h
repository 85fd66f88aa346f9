/* A rejecting condition as the source spells it. */
#pragma once

#include "lazyinit/explain/explanation.h"
#include "report/verdicts/places.h"

/* Sets "condition" and, where that is certain, whether it "is_true". The object has its place. */
void json_set_condition(json_t *object, const Program *program, MacroPlaces *macros,
                        const Rejection *rejection);

/* Whether the name stands in the C text as a variable or, with `is_member`, after . or ->. */
bool code_mentions(const char *code, const char *name, bool is_member);
