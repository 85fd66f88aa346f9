/* Checks what follows `in` against the field that it is for. */
#pragma once

#include "finitizations/language/rules.h"

/* Fills in all but the access path, statement and element. */
bool resolve_domain(Finitization *finitization, Rule *rule, Error *error);
