/* Heaps for people. An example becomes JSON first, and text and pictures are made from that:
 *
 *   {"entry": "check_remove", "arguments": [FIELD...], "objects": [OBJECT...],
 *    "draws": [FIELD...], "address_order": ["node2", "node1"]}
 *   OBJECT: {"name": "node1", "type": "struct node", "state": "freed", "fields": [FIELD...]}
 *   FIELD:  {"name": "next", "value": "&job2.link", "target": "job2", "was": "null"}
 *
 * Only pointers to listed objects have a "target". Only a final heap has "was", on what changed,
 * and "state", which is "new", "freed" or "leaked". Equal neighbours in an array share one field.
 */
#pragma once

#include "lazyinit/example.h"
#include "report/formats/json.h"
#include "report/heaps/objects.h"
#include "support/error.h"

#include <stdio.h>

/* The first needs no final heap in the example. */
json_t *heap_input_json(const Program *program, const Example *example);
json_t *heap_final_json(const Program *program, const Example *example);

/* A FIELD with these bits, and one of an object as the run has left it. */
json_t *heap_field_json(const Objects *objects, const Part *slot, uint64_t bits);
json_t *heap_current_field_json(const Objects *objects, const NamedObject *object,
                                const Part *slot);

/* Sets "marked" on a field or, if that is NULL, on the object: the picture draws the eye to it. */
void heap_mark(json_t *heap, const char *object_name, const char *field_name);

/* The call, then a line for each object, then draws and address order, all indented. */
void heap_print(FILE *stream, const json_t *heap, int indent);

/* Its parts: the objects; the draws and the order. */
void heap_print_objects(FILE *stream, const json_t *heap, int indent);
void heap_print_draws(FILE *stream, const json_t *heap, int indent);

/* Whether a final heap differs from the input. */
bool heap_has_changes(const json_t *heap);

/* Graphviz source, to be freed. */
char *heap_dot(const json_t *heap);

/* An <svg> element drawn by Graphviz, fit for a file or for HTML, to be freed. NULL on error. */
char *graph_svg(const char *dot, Error *error);
char *heap_svg(const json_t *heap, Error *error);
