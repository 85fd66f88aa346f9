/* The result of a check as one JSON document, from which every other form of it is made.
 * docs/checking.md describes its keys. */
#pragma once

#include "report/formats/json.h"
#include "report/reproducers/reproducer.h"

/* Where reproducers go if the user names no folder. */
extern const char default_out_directory[];

/* Appends a failure to a JSON array, and writes its reproducer into `directory`. The failure is
 * appended even if that fails. */
bool document_add_failure(json_t *failures, const Subject *subject, const Failure *failure,
                          const char *directory, Error *error);

/* An array of objects with a "message" and maybe a place. */
json_t *remarks_json(const RemarkList *remarks);

/* Adds the bounds that a run has met, each as a line of text that starts with its place. */
void append_met_bounds(json_t *bounds, const RemarkList *met);

/* `scope` is the one asked for. Writes the reproducers too. If it cannot, it sets the error and
 * still returns the document. */
json_t *check_document(const Subject *subject, const CheckResult *result, int scope,
                       const char *directory, Error *error);

/* For a check of these files that came to no result: it is incomplete, and has no entries. */
json_t *no_result_document(const char *const files[], size_t count, const char *cause);
