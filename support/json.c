#include "support/json.h"

#include "support/alloc.h"
#include "support/text.h"
#include <stdlib.h>

static void *allocate(size_t size) {
    return xrealloc(NULL, size, 1);
}

/* Short of memory, Jansson would leave a part out of a document, such as a failure. A program that
 * links the library and has given Jansson an allocator keeps its own. */
__attribute__((constructor)) static void end_when_out_of_memory(void) {
    json_malloc_t current;
    json_get_alloc_funcs(&current, NULL);
    if (current == malloc)
        json_set_alloc_funcs(allocate, free);
}

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    char *valid = text_as_utf8(text);
    string = json_string(valid);
    free(valid);
    return string;
}

json_t *json_take_text(char *text) {
    json_t *string = json_text(text);
    free(text);
    return string;
}

json_t *json_path(const char *path) {
    return path ? json_string_nocheck(path) : json_null();
}

void json_make_valid(json_t *value) {
    if (json_is_string(value)) {
        json_t *valid = json_text(json_string_value(value));
        json_string_set(value, json_string_value(valid));
        json_decref(valid);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        json_make_valid(json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        json_make_valid(json_object_iter_value(at));
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

bool flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

size_t count_at(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
}
