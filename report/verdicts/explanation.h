/* Why an invariant said no, why that may be the invariant's fault, and why there is no input: as
 * parts of a document (docs/checking.md has their keys), and from those as text. */
#pragma once

#include "analyses/check/no_input.h"
#include "report/verdicts/places.h"

/* Sets "rejection" and "hints", and marks their fields in "input" and "final", which it must have.
 */
void json_set_explanation(json_t *described, const Program *program, MacroPlaces *macros,
                          const Failure *failure);

json_t *no_input_json(const Program *program, const Sources *sources, const NoInput *no_input);

/* These print nothing for NULL, or where there is no hint. */
void print_rejection(FILE *stream, const json_t *rejection);
void print_hints(FILE *stream, const json_t *holder);
void print_no_input(FILE *stream, const json_t *no_input);

/* Each of these returns text to be freed. */

/* "repOK said no because `a < b` is false" */
char *rejection_title(const json_t *rejection);

/* "node = node2, height = 3", or "". */
char *rejection_variables_text(const json_t *rejection);

/* "node2.height = 2" */
char *read_text(const json_t *read);

/* "last written in rotate at PLACE", or "as in the input". */
char *read_origin_text(const json_t *read);
