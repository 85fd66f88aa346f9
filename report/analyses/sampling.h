/* A search's result as one JSON document, and as text and HTML made from that. docs/sampling.md
 * describes its keys. */
#pragma once

#include "analyses/sampling/sampler.h"
#include "report/verdicts/document.h"
#include "support/text.h"

/* Writes the worst input's reproducer and picture into `directory`. If it cannot, it sets the error
 * and still returns the document. Its "failures" are left for document_add_failure to fill. */
json_t *sample_document(const Subject *subject, const Sampler *sampler, const WorstCase *worst,
                        const char *directory, Error *error);

void print_sample(FILE *stream, const json_t *document);

/* Writes DIRECTORY/report.html, and adds its path to the document. */
bool sample_page_write(json_t *document, const Sampler *sampler, const char *directory,
                       Error *error);

/* The rest is shared by the reports on sampling and complexity. Text is to be freed. */

json_t *reward_json(double reward);
double number_at(const json_t *object, const char *key);
char *reward_text(double reward);

/* "symbolic decisions inside sort", and "mcts, seed 1". */
char *measure_text(const json_t *document);
char *search_text(const json_t *document);

/* How the search ended and what that allows to be said, and the statistics, as lines. */
void print_sample_outcome(FILE *stream, const json_t *document);

/* "line 12 to 14", or "line 30 choice 2". */
char *turn_text(const TurnInfo *turn);

void print_worst_case(FILE *stream, const json_t *document);
bool page_put_worst_case(FILE *page, const json_t *document, Error *error);

/* Adds the failures, gaps and bounds, ends the page, and writes it. Frees the buffer. */
bool page_finish(TextBuffer *html, json_t *document, const char *directory, Error *error);

/* Writes DIRECTORY/NAME, and sets holder[key] to its path. */
bool save_named(json_t *holder, const char *key, const char *directory, const char *name,
                const char *text, Error *error);
