/* What each kind of option accepts, and how that is described. */
#include "cli/tables.h"
#include "support/suggest.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

static char *append(char *text, const char *separator, const char *more) {
    char *longer = xformat("%s%s%s", text, *text ? separator : "", more);
    free(text);
    return longer;
}

char *option_spelling(const Option *option) {
    return xformat("%s%s", option->name[1] ? "--" : "-", option->name);
}

char *option_names(const Option *option, const char *separator) {
    char *text = xstrdup("");
    for (size_t i = 0; i < option->name_count; i++)
        text = append(text, separator, option->names[i]);
    return option->all ? append(text, separator, "all") : text;
}

static bool is_number(OptionKind kind) {
    return kind == OPTION_INT || kind == OPTION_COUNT || kind == OPTION_REAL;
}

char *option_description(const Option *option) {
    Arena arena = {0};
    char *notes = option_names(option, ", ");
    if (is_number(option->kind))
        notes = append(notes, "; ",
                       arena_adopt(&arena, xformat("%.7g to %.7g", option->min, option->max)));
    if (option->initial)
        notes = append(notes, "; ", arena_adopt(&arena, xformat("default: %s", option->initial)));
    if (option->kind == OPTION_LIST || option->kind == OPTION_SET)
        notes = append(notes, "; ", "repeatable");
    char *text = *notes ? xformat("%s (%s)", option->help, notes) : xstrdup(option->help);
    free(notes);
    arena_free(&arena);
    return text;
}

static bool store_number(const Option *option, const char *text, void *field, Error *error) {
    bool is_whole = option->kind != OPTION_REAL;
    char *end;
    long double value = strtold(text, &end); /* Exact for every 64-bit integer. */
    bool is_in_range = value >= (long double)option->min - 1e-12L && value <= option->max &&
                       (!is_whole || value < 0x1p64L);
    if (end == text || *end || !is_in_range || (is_whole && floorl(value) != value))
        return error_set(error, "--%s takes a %snumber from %.7g to %.7g, not '%s'", option->name,
                         is_whole ? "whole " : "", option->min, option->max, text);
    if (option->kind == OPTION_INT)
        *(int *)field = (int)value;
    else if (option->kind == OPTION_COUNT)
        *(uint64_t *)field = (uint64_t)value;
    else
        *(double *)field = (double)value;
    return true;
}

static bool store_bytes(const Option *option, const char *text, uint64_t *field, Error *error) {
    static const char units[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    const char *unit = strchr(units, *end ? toupper((unsigned char)*end++) : 'M');
    if (unit && (!*end || strcasecmp(end, "B") == 0 || strcasecmp(end, "iB") == 0)) {
        bytes *= (double)(UINT64_C(1024) << (10 * (unit - units)));
        if (bytes >= 0x1p20 && bytes <= 0x1p60) {
            *field = (uint64_t)bytes;
            return true;
        }
    }
    return error_set(error, "--%s takes a size of 1M or more, such as 500M or 2G, not '%s'",
                     option->name, text);
}

static bool store_shard(const char *text, Shard *shard, Error *error) {
    char *end;
    long index = strtol(text, &end, 10);
    long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || index < 1 || index > count || count > MAX_SHARDS)
        return error_set(error, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
                         MAX_SHARDS, text);
    *shard = (Shard){(uint32_t)index, (uint32_t)count};
    return true;
}

static bool find_name(const Option *option, const char *name, unsigned *index, Error *error) {
    for (*index = 0; *index < option->name_count; ++*index)
        if (strcasecmp(option->names[*index], name) == 0)
            return true;
    char *names = option_names(option, ", ");
    error_set(error, "--%s does not take '%s'; did you mean '%s'? It takes %s", option->name, name,
              nearest_name(name, option->names, option->name_count), names);
    free(names);
    return false;
}

static bool store_set(const Option *option, char *text, unsigned *set, Error *error) {
    for (const char *name; (name = strsep(&text, ","));) {
        unsigned index;
        name += strspn(name, " ");
        if (option->all && strcasecmp(name, "all") == 0)
            *set |= option->all;
        else if (find_name(option, name, &index, error))
            *set |= 1U << index;
        else
            return false;
    }
    return true;
}

/* Letting the last one win would drop an entry or a finitization unnoticed. */
static bool store_text(const Option *option, const char *text, const char **field, Error *error) {
    if (*field && *field != option->initial && strcmp(*field, text) != 0)
        return error_set(error, "%s%s can be given only once", option->name[1] ? "--" : "-",
                         option->name);
    *field = text;
    return true;
}

bool option_store(const Option *option, const char *text, Options *options, Error *error) {
    void *field = (char *)options + option->offset;
    if (option->kind != OPTION_SWITCH && !*text)
        return error_set(error, "%s%s needs a value", option->name[1] ? "--" : "-", option->name);
    switch (option->kind) {
    case OPTION_SWITCH:
        *(bool *)field = true;
        return true;
    case OPTION_TEXT:
    case OPTION_PATH:
        return store_text(option, text, field, error);
    case OPTION_COMPILER_FLAG:
        text = arena_adopt(&options->arena, xformat("-%s%s", option->name, text));
        __attribute__((fallthrough));
    case OPTION_LIST:
        PUSH(*(NameList *)field, text);
        return true;
    case OPTION_INT:
    case OPTION_COUNT:
    case OPTION_REAL:
        return store_number(option, text, field, error);
    case OPTION_BYTES:
        return store_bytes(option, text, field, error);
    case OPTION_SHARD:
        return store_shard(text, field, error);
    case OPTION_CHOICE:
        return find_name(option, text, field, error);
    case OPTION_SET:
        return store_set(option, arena_adopt(&options->arena, xstrdup(text)), field, error);
    }
    __builtin_unreachable();
}
