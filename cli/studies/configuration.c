#include "cli/studies/configuration.h"

#include "support/suggest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 1 << 16 };

/* Those past KEY_COUNT matter only to a JVM. */
static const char *const keys[] = {
    [KEY_TARGET] = "target",
    [KEY_METHOD] = "method",
    [KEY_SCOPE] = "symbolic.scope",
    [KEY_STRATEGY] = "heapsolving.strategy",
    [KEY_FINITIZATION] = "heapsolving.symsolve.class",
    [KEY_INVARIANT] = "heapsolving.symsolve.predicate",
    "classpath",
    "sourcepath",
    "listener",
    "symbolic.dp",
    "symbolic.debug",
    "symbolic.strings",
    "symbolic.string_dp",
    "symbolic.string_dp_timeout_ms",
};

#define BLANKS " \t\f"

typedef struct {
    const char *path, *rest;
    int line; /* Where the current entry starts. */
    int lines_read;
    Configuration *configuration;
    Error *error;
} Parser;

/* A backslash continues a line unless it is itself escaped. */
static bool is_continued(const char *line, size_t length) {
    size_t backslashes = 0;
    while (backslashes < length && line[length - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2;
}

/* Reads a line and those that continue it. A comment reads as an empty one. */
static bool read_line(Parser *parser, char line[MAX_LINE + 1]) {
    parser->line = parser->lines_read + 1;
    size_t size = 0;
    for (bool goes_on = true; goes_on;) {
        const char *start = parser->rest + strspn(parser->rest, BLANKS);
        size_t length = strcspn(start, "\n");
        parser->rest = start + length + (start[length] == '\n');
        parser->lines_read++;
        if (size == 0 && strchr("#!;", *start))
            length = 0;
        goes_on = is_continued(start, length);
        length -= goes_on;
        if (size + length > MAX_LINE)
            return error_set(parser->error, "%s:%d: the line is longer than the limit of %d bytes",
                             parser->path, parser->line, MAX_LINE);
        memcpy(line + size, start, length);
        size += length;
    }
    line[size] = '\0';
    return true;
}

/* Writes in UTF-8 what the escape at `*from` stands for, and moves past it. */
static bool unescape(Parser *parser, const char **from, char **to) {
    static const char letters[] = "tnrf", controls[] = "\t\n\r\f";
    char letter = (*from)[1];
    *from += 2;
    if (letter != 'u') {
        const char *control = strchr(letters, letter);
        *(*to)++ = (char)(control ? controls[control - letters] : letter);
        return true;
    }
    char digits[5] = {0};
    for (size_t i = 0; i < 4 && isxdigit((unsigned char)**from); i++)
        digits[i] = *(*from)++;
    unsigned long code = strtoul(digits, NULL, 16);
    if (strlen(digits) < 4 || code == 0 || (code >= 0xD800 && code <= 0xDFFF))
        return error_set(parser->error, "%s:%d: '\\u%s' is no character; write it in UTF-8",
                         parser->path, parser->line, digits);
    int more = (code >= 0x80) + (code >= 0x800);
    *(*to)++ = (char)((more == 2 ? 0xE0 : more ? 0xC0 : 0) | code >> 6 * more);
    while (more--)
        *(*to)++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return true;
}

/* Decodes a value in place. Final blanks are dropped, and so is a # comment after a blank. */
static bool decode_value(Parser *parser, char *value) {
    char *to = value, *end = value;
    for (const char *from = value; *from && !(*from == '#' && to > end);) {
        bool is_blank = strchr(BLANKS, *from);
        if (*from != '\\')
            *to++ = *from++;
        else if (!unescape(parser, &from, &to))
            return false;
        end = is_blank ? end : to;
    }
    *end = '\0';
    return true;
}

static bool store(Parser *parser, ConfigurationKey key, const char *text) {
    ConfigurationValue *value = &parser->configuration->values[key];
    if (!*text)
        return error_set(parser->error, "%s:%d: '%s' has no value", parser->path, parser->line,
                         keys[key]);
    if (value->text && strcmp(value->text, text) != 0)
        return error_set(parser->error, "%s:%d: '%s' already has another value, on line %d",
                         parser->path, parser->line, keys[key], value->line);
    value->text = arena_adopt(&parser->configuration->arena, xstrdup(text));
    value->line = parser->line;
    return true;
}

/* The key ends at a blank, at `=` or at `:`. */
static bool parse_entry(Parser *parser, char *line) {
    size_t length = strcspn(line, BLANKS "=:");
    if (length == 0)
        return error_set(parser->error, "%s:%d: expected 'key = value'", parser->path,
                         parser->line);
    char *value = line + length + strspn(line + length, BLANKS);
    value += *value == '=' || *value == ':';
    value += strspn(value, BLANKS);
    line[length] = '\0';
    for (size_t key = 0; key < COUNT_OF(keys); key++)
        if (strcasecmp(keys[key], line) == 0)
            return key >= KEY_COUNT ||
                   (decode_value(parser, value) && store(parser, (ConfigurationKey)key, value));
    return error_set(parser->error, "%s:%d: unknown key '%s'; did you mean '%s'?", parser->path,
                     parser->line, line, nearest_name(line, keys, COUNT_OF(keys)));
}

bool configuration_parse(const char *path, const char *text, Configuration *configuration,
                         Error *error) {
    *configuration = (Configuration){0};
    Parser parser = {.path = path, .rest = text, .configuration = configuration, .error = error};
    char *line = xcalloc(MAX_LINE + 1, 1);
    bool is_fine = true;
    while (is_fine && *parser.rest)
        is_fine = read_line(&parser, line) && (!*line || parse_entry(&parser, line));
    free(line);
    if (!configuration->values[KEY_TARGET].text)
        error_set(error, "%s: the key 'target', which names the program, is missing", path);
    return !error->message;
}
