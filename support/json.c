#include "support/json.h"

#include "support/alloc.h"
#include "support/text.h"
#include <stdlib.h>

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
