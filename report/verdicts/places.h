/* Places in a document. One inside a macro also has "expanded_from", the place of the expansion. */
#pragma once

#include "frontend/macro_places.h"
#include "report/formats/json.h"

#include <stdio.h>

/* Sets the place, and returns the object. */
json_t *json_set_site(json_t *object, MacroPlaces *macros, CallSite site);

/* An object with the "function" and the place. */
json_t *site_json(MacroPlaces *macros, CallSite site);

/* "file:line:column", or "" if the object has no place. Free it. */
char *place_of(const json_t *object);

/* The same, with ", expanded from PLACE" if it is in a macro. */
char *full_place_of(const json_t *object);

/* The source line, with a mark under the column. */
void print_excerpt(FILE *stream, const json_t *place);

/* "in f at PLACE", "called from g at PLACE" and so on, for holder["calls"]. */
void print_calls(FILE *stream, const json_t *holder);

/* Where the line starts in the text, or NULL. */
const char *text_line(const char *text, long long number);
