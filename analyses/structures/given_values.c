#include "analyses/structures/given_values.h"

#include "finitizations/language/values.h"
#include "machine/program/type_paths.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

/* With a sign or none, in decimal or hexadecimal. Some writers of JSON add ".0". */
static bool number_parse(const char *text, Wide *value) {
    bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    text += strspn(text, " ");
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, *text && tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
    *value = is_negative ? -*value : *value;
    end += strspn(end, " ");
    return isdigit((unsigned char)*text) && !errno && (!*end || strcmp(end, ".0") == 0);
}

bool reference_parse(const char *text, Reference *reference, Arena *arena) {
    Wide extra = 0;
    *reference = (Reference){.path = ""};
    if (!number_parse(text, &extra)) {
        text += *text == '&';
        size_t name = strcspn(text, " .[+-"), path = strcspn(text + name, " +-");
        const char *rest = text + name + path + strspn(text + name + path, " ");
        extra = 0;
        if (!name || (*rest && (!strchr("+-", *rest) || !number_parse(rest, &extra))))
            return false;
        if (name + path != 4 || (strncmp(text, "null", 4) != 0 && strncmp(text, "NULL", 4) != 0))
            reference->name = ARENA_FORMAT(arena, "%.*s", (int)name, text);
        reference->path = ARENA_FORMAT(arena, "%.*s", (int)path, text + name);
    }
    reference->extra = (uint64_t)extra;
    return true;
}

bool reference_offset(const Reference *reference, const Type *type, uint64_t *offset) {
    TypePath path = {0};
    bool is_found = type_path_parse(&path, type, reference->path) != NULL;
    *offset = reference->extra + steps_bit_offset(path.items, path.count) / 8;
    STACK_FREE(path);
    return is_found;
}

static bool float_parse(const char *text, unsigned width, uint64_t *bits) {
    char *end = NULL;
    float narrow = strtof(text, NULL);
    double wide = strtod(text, &end);
    *bits = 0;
    memcpy(bits, width == 32 ? (const void *)&narrow : &wide, width / 8);
    return end != text && !*end;
}

static bool word_parse(const char *text, const Type *type, Wide *value) {
    for (size_t i = 0; i < type->enumerator_count; i++) {
        *value = type->enumerators[i].value;
        if (strcmp(text, type->enumerators[i].name) == 0)
            return true;
    }
    if (strlen(text) == 3 && text[0] == '\'' && text[2] == '\'') {
        *value = (unsigned char)text[1];
        return true;
    }
    if (strncmp(text, "null +", 6) == 0)
        return number_parse(text + 5, value);
    *value = strcmp(text, "true") == 0;
    return *value || strcmp(text, "false") == 0 || strcmp(text, "null") == 0;
}

bool scalar_parse(const char *text, const Field *field, uint64_t *bits) {
    if (field->type->kind == TYPE_FLOAT)
        return float_parse(text, field->bit_width, bits);
    Wide value = 0;
    if (!number_parse(text, &value) && !word_parse(text, field->type, &value))
        return false;
    Interval limits = type_limits(field->type, field->bit_width);
    *bits = value_bits(value, field->type, field->bit_width);
    return value >= limits.low && value <= limits.high;
}
