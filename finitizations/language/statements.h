/* From the statements of a .fin file to rules and pools. */
#pragma once

#include "finitizations/language/rules.h"

/* Makes the rules and pools, and lists the globals that they root. */
bool resolve_rules(Finitization *finitization, Error *error);
