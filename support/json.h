/* Short ways to build and read JSON documents. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A JSON string of any bytes: those that are not UTF-8 are replaced. Null for NULL. */
json_t *json_text(const char *text);

/* The same, and frees the text. */
json_t *json_take_text(char *text);

/* A file's name with its bytes as they are, so that the file can still be opened. Null for NULL. */
json_t *json_path(const char *path);

/* Replaces what is not UTF-8 in such names. A document needs this before it is written. */
void json_make_valid(json_t *value);

/* A member's value. One that is missing or of another type reads as "", 0, false or no items. */
const char *text_at(const json_t *object, const char *key);
long long integer_at(const json_t *object, const char *key);
bool flag_at(const json_t *object, const char *key);
size_t count_at(const json_t *object, const char *key);

/* `item` is each element of the array object[key] in turn, and `item##_index` its index. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_AT(item, object, key)                                                             \
    for (size_t item##_index = 0; item##_index < count_at(object, key); item##_index++)            \
        for (json_t *item = json_array_get(json_object_get(object, key), item##_index); item;      \
             item = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */
