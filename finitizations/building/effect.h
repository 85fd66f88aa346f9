/* Finds the lines of a .fin file that can have no effect. */
#pragma once

#include "finitizations/language/rules.h"

/* A file can serve other runs than this one, so a line counts if it bears on any likely entry. */
bool check_rules_have_effect(const Finitization *finitization, const FunctionList *entries,
                             Error *error);
