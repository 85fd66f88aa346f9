/* Places inside macros. clang gives all the code of an expansion the place of the macro's name,
 * which says little if one line expands to a whole library. */
#pragma once

#include "frontend/frontend.h"

typedef struct MacroPlaces MacroPlaces;

/* Cheap: the compiler runs only at the first question about what may be a macro. */
MacroPlaces *macro_places_new(const Program *program, const Sources *sources);
void macro_places_free(MacroPlaces *places);

/* Where the instruction is written in a macro that has statements. The file is NULL if it is in
 * none, or if that cannot be told. It lives as long as `places`. */
Location macro_place(MacroPlaces *places, const Function *function, uint32_t at);
