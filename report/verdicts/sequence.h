/* What sequences of calls add to a check's document, and how that reads. docs/sequences.md
 * describes the keys. */
#pragma once

#include "analyses/sequences/reachability.h"
#include "report/formats/json.h"

#include <stdio.h>

/* Sets "steps" and "sequence". */
void json_set_sequence(json_t *object, const Program *program, const Example *sequence);

/* For a failure of a check: sets "reachable", and what goes with it. */
void json_set_reachability(json_t *failure, const Reachability *reachability);

/* Adds the result's own keys to the document of its check. */
void document_add_search(json_t *document, const SequenceResult *result,
                         const SequenceOptions *options);

/* Whether a failure is a sequence, and not an input that one may build. */
static inline bool is_sequence_failure(const json_t *failure) {
    return json_object_get(failure, "sequence") && !json_object_get(failure, "reachable");
}

/* The calls of an object that has a "sequence", and if wanted the heap after each. */
void print_sequence(FILE *stream, const json_t *holder, int indent, bool shows_heaps);

/* For a failure that has "reachable", and for a document's "audit". */
void print_reachability(FILE *stream, const json_t *failure, int indent);
void print_audit(FILE *stream, const json_t *audit);

/* These are to be freed: "Shortest sequence (3 steps)"; "holds for every sequence of ...". */
char *sequence_title(const json_t *failure);
char *search_verdict_text(const json_t *entry);
