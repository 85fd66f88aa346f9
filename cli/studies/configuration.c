#include "cli/studies/configuration.h"

#include "support/suggest.h"

#include <ini.h>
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
};

typedef struct {
    const char *path, *rest;
    int line; /* Where the last line that was handed out starts. */
    int lines_read;
    Configuration *configuration;
    Error *error;
} Parser;

/* Hands inih one line at a time, joined with those that a final backslash continues it on. */
static char *next_line(char *buffer, int capacity, void *context) {
    Parser *parser = context;
    if (!*parser->rest || parser->error->message)
        return NULL;
    parser->line = parser->lines_read + 1;
    size_t size = 0;
    for (bool goes_on = true; goes_on;) {
        const char *start = parser->rest + strspn(parser->rest, " \t");
        size_t length = strcspn(start, "\n");
        parser->rest = start + length + (start[length] == '\n');
        parser->lines_read++;
        bool is_comment = size == 0 && (*start == '#' || *start == '!');
        goes_on = !is_comment && length > 0 && start[length - 1] == '\\';
        length -= goes_on;
        if (size + length + 2 > (size_t)capacity) {
            error_set(parser->error, "%s:%d: the line is longer than the limit of %d bytes",
                      parser->path, parser->line, MAX_LINE);
            return NULL;
        }
        memcpy(buffer + size, start, length);
        size += length;
    }
    buffer[size] = '\0';
    return buffer;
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

static int on_pair(void *context, const char *section, const char *name, const char *text) {
    Parser *parser = context;
    if (*section)
        return error_set(parser->error, "%s:%d: a .jpf file has no sections such as [%s]",
                         parser->path, parser->line, section);
    for (size_t key = 0; key < COUNT_OF(keys); key++)
        if (strcasecmp(keys[key], name) == 0)
            return key >= KEY_COUNT || store(parser, (ConfigurationKey)key, text);
    return error_set(parser->error, "%s:%d: unknown key '%s'; did you mean '%s'?", parser->path,
                     parser->line, name, nearest_name(name, keys, COUNT_OF(keys)));
}

bool configuration_parse(const char *path, const char *text, Configuration *configuration,
                         Error *error) {
    static char comment_marks[] = "#!;", trailing_comment_marks[] = "#";
    ini_start_comment_prefixes = comment_marks;
    ini_inline_comment_prefixes = trailing_comment_marks;
    ini_stop_on_first_error = true;
    ini_max_line = MAX_LINE;
    *configuration = (Configuration){0};
    Parser parser = {.path = path, .rest = text, .configuration = configuration, .error = error};
    if (ini_parse_stream(next_line, &parser, on_pair, &parser) != 0)
        error_set(error, "%s:%d: expected 'key = value'", path, parser.line);
    if (!configuration->values[KEY_TARGET].text)
        error_set(error, "%s: the key 'target', which names the program, is missing", path);
    return !error->message;
}
