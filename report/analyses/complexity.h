/* Worst costs by size, as JSON, CSV, a plot, text and HTML. */
#pragma once

#include "analyses/complexity/complexity.h"
#include "report/analyses/sampling.h"

/* Takes what was searched, and the worst input, from `last`: the document of the largest size with
 * a point, or of any. `findings` holds the failures, gaps and notes of all sizes. */
json_t *complexity_document(const Complexity *complexity, const json_t *last, json_t *findings);

/* Writes complexity.csv, complexity.svg and report.html, and adds their paths to the document. */
bool complexity_save(json_t *document, const Complexity *complexity, const char *directory,
                     Error *error);

void print_complexity(FILE *stream, const json_t *document);
