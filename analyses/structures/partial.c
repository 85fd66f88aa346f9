#include "analyses/structures/partial.h"

#include "machine/input/space.h"
#include "support/suggest.h"

#include <jansson.h>
#include <string.h>

enum { MAX_NAME_BYTES = 1024 };

const GivenObject *partial_object(const Partial *partial, const char *name) {
    GivenObject *object = NULL;
    HASH_FIND_STR(partial->by_name, name, object);
    return object;
}

static const char *value_text(const json_t *value, Arena *arena) {
    if (json_is_string(value))
        return arena_adopt(arena, xstrdup(json_string_value(value)));
    if (!value || json_is_array(value) || json_is_object(value))
        return NULL;
    return arena_adopt(arena, json_dumps(value, JSON_ENCODE_ANY));
}

static bool add_field(Partial *partial, GivenObject *object, const char *name, const char *value,
                      Error *error) {
    if (++partial->field_count > MAX_INPUT_FIELDS)
        return error_set(error, "%s: more than %d fields are given", partial->path,
                         MAX_INPUT_FIELDS);
    PUSH(object->fields, (GivenField){name, value});
    return true;
}

/* "buckets[0..9]" stands for ten fields. */
static bool add_fields(Partial *partial, GivenObject *object, const char *name, const json_t *json,
                       Error *error) {
    const char *value = value_text(json, &partial->arena);
    if (!name || !value || strlen(name) > MAX_NAME_BYTES)
        return error_set(error,
                         "%s: in `%s`, a field needs a name such as \"link.next\" or \"keys[0]\", "
                         "and a number, a string or null as its value",
                         partial->path, object->name);
    if (strcmp(value, "unset") == 0 || strcmp(value, "...") == 0)
        return true;
    const char *bracket = strrchr(name, '[');
    char *end = NULL;
    unsigned long first = bracket ? strtoul(bracket + 1, &end, 10) : 0, last = 0;
    bool is_run = end && strncmp(end, "..", 2) == 0;
    if (is_run)
        last = strtoul(end + 2, &end, 10);
    if (!is_run || last < first || strcmp(end, "]") != 0)
        return add_field(partial, object, arena_adopt(&partial->arena, xstrdup(name)), value,
                         error);
    for (unsigned long i = first; i <= last; i++)
        if (!add_field(partial, object,
                       ARENA_FORMAT(&partial->arena, "%.*s[%lu]", (int)(bracket - name), name, i),
                       value, error))
            return false;
    return true;
}

static const char *name_of(const json_t *item) {
    return json_string_value(json_object_get(item, "name"));
}

static bool read_fields(Partial *partial, GivenObject *object, json_t *fields, Error *error) {
    if (fields && !json_is_object(fields) && !json_is_array(fields))
        return error_set(error,
                         "%s: `%s` must be a JSON object of fields, such as {\"next\": null}",
                         partial->path, object->name);
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at))
        if (!add_fields(partial, object, json_object_iter_key(at), json_object_iter_value(at),
                        error))
            return false;
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const json_t *field = json_array_get(fields, i);
        if (!add_fields(partial, object, name_of(field), json_object_get(field, "value"), error))
            return false;
    }
    return true;
}

static bool add_object(Partial *partial, const char *name, const char *type, json_t *fields,
                       Error *error) {
    if (!name || !*name || strpbrk(name, " &.[+-") || strcmp(name, "null") == 0)
        return error_set(error, "%s: object %zu needs a name like a C variable's", partial->path,
                         partial->objects.count);
    if (partial_object(partial, name))
        return error_set(error, "%s: two objects are called `%s`", partial->path, name);
    GivenObject *object = arena_new(&partial->arena, 1, sizeof *object);
    object->name = arena_adopt(&partial->arena, xstrdup(name));
    object->type = type ? arena_adopt(&partial->arena, xstrdup(type)) : NULL;
    object->number = partial->objects.count;
    PUSH(partial->objects, object);
    if (object->number)
        HASH_ADD_KEYPTR(hh, partial->by_name, object->name, (unsigned)strlen(name), object);
    return read_fields(partial, object, fields, error);
}

static bool check_keys(Partial *partial, json_t *heap, const char *const keys[], size_t count,
                       Error *error) {
    for (void *at = json_object_iter(heap); at; at = json_object_iter_next(heap, at)) {
        const char *key = json_object_iter_key(at);
        NameList names = {0};
        while (names.count < count && strcmp(key, keys[names.count]) != 0)
            PUSH(names, keys[names.count]);
        if (names.count == count)
            return error_set(error, "%s: unknown key `%s`%s", partial->path, key,
                             suggestion(key, &names, &partial->arena));
        STACK_FREE(names);
    }
    return true;
}

static bool read_heap(Partial *partial, json_t *heap, Error *error) {
    static const char *const keys[] = {"objects", "arguments",     "entry",
                                       "draws",   "address_order", "picture"};
    static const char *const object_keys[] = {"name", "type", "fields", "marked"};
    json_t *objects = json_object_get(heap, "objects");
    if (!json_is_object(heap) || (objects && !json_is_object(objects) && !json_is_array(objects)))
        return error_set(error, "%s: expected {\"arguments\": {...}, \"objects\": {...}}",
                         partial->path);
    if (!check_keys(partial, heap, keys, COUNT_OF(keys), error) ||
        !add_object(partial, "arguments", NULL, json_object_get(heap, "arguments"), error))
        return false;
    for (void *at = json_object_iter(objects); at; at = json_object_iter_next(objects, at))
        if (!add_object(partial, json_object_iter_key(at), NULL, json_object_iter_value(at), error))
            return false;
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        if (!check_keys(partial, object, object_keys, COUNT_OF(object_keys), error) ||
            !add_object(partial, name_of(object),
                        json_string_value(json_object_get(object, "type")),
                        json_object_get(object, "fields"), error))
            return false;
    }
    return true;
}

bool partial_parse(Partial *partial, const char *path, const char *text, Error *error) {
    *partial = (Partial){.path = path};
    json_error_t problem;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!root)
        return error_set(error, "%s:%d:%d: %s", path, problem.line, problem.column, problem.text);
    json_t *witness = json_object_get(root, "witness");
    bool ok = read_heap(partial, witness ? witness : root, error);
    json_decref(root);
    return ok;
}

void partial_free(Partial *partial) {
    HASH_CLEAR(hh, partial->by_name);
    FOR_EACH (object, partial->objects)
        STACK_FREE((*object)->fields);
    STACK_FREE(partial->objects);
    arena_free(&partial->arena);
}
