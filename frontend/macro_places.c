/* clang can list a file's tokens, each with where it was expanded and where it is written. Those
 * tokens, one to a line, compile to the same code as the file did. So in that second program an
 * instruction's line is the number of its token. */
#include "frontend/macro_places.h"

#include "frontend/clang.h"
#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    SourceFile file;
    char *text; /* NULL if it cannot be read, or is not read yet. */
    STACK(const char *) lines;
    bool is_read;
} MacroFile;

typedef struct {
    MacroFile *file;
    uint32_t line, column;
} TokenPlace;

typedef struct {
    TokenPlace expanded, written; /* The second has no file outside macros. */
    bool is_name;
} Token;

struct MacroPlaces {
    const Program *program;
    const Sources *sources;
    Arena arena;
    STACK(MacroFile *) files;
    STACK(Token) tokens; /* Token n is on line n + 1. */
    Program *by_token;
    bool has_compiled;
};

MacroPlaces *macro_places_new(const Program *program, const Sources *sources) {
    return xmemdup(&(MacroPlaces){.program = program, .sources = sources}, 1, sizeof(MacroPlaces));
}

void macro_places_free(MacroPlaces *places) {
    FOR_EACH (file, places->files) {
        free((*file)->text);
        STACK_FREE((*file)->lines);
    }
    STACK_FREE(places->files);
    STACK_FREE(places->tokens);
    program_free(places->by_token);
    arena_free(&places->arena);
    free(places);
}

static MacroFile *file_named(MacroPlaces *places, const char *path) {
    while (strncmp(path, "./", 2) == 0)
        path += 2;
    for (size_t i = places->files.count; i-- > 0;)
        if (strcmp(places->files.items[i]->file.path, path) == 0)
            return places->files.items[i];
    MacroFile *file = arena_new(&places->arena, 1, sizeof *file);
    file->file.path = arena_adopt(&places->arena, xstrdup(path));
    PUSH(places->files, file);
    return file;
}

/* "" if there is no such line. */
static const char *line_of(MacroFile *file, uint32_t line) {
    if (!file->is_read) {
        Error unread = {0};
        char *rest = file->text = file_read_text(file->file.path, &unread);
        error_free(&unread);
        for (const char *next; (next = strsep(&rest, "\n"));)
            PUSH(file->lines, next);
        file->is_read = true;
    }
    return line >= 1 && line <= file->lines.count ? file->lines.items[line - 1] : "";
}

/* Reads "FILE:LINE:COLUMN", which it takes apart. */
static TokenPlace parse_place(MacroPlaces *places, char *text) {
    uint32_t numbers[2];
    for (size_t i = 2; i-- > 0;) {
        char *colon = strrchr(text, ':');
        if (!colon)
            return (TokenPlace){0};
        numbers[i] = (uint32_t)strtoul(colon + 1, NULL, 10);
        *colon = '\0';
    }
    return (TokenPlace){file_named(places, text), numbers[0], numbers[1]};
}

/* Unlike a sanitizer's strstr, it does not measure the rest of a long text. `from` may be NULL. */
static char *find_text(const char *from, const char *end, const char *wanted) {
    return from ? memmem(from, (size_t)(end - from), wanted, strlen(wanted)) : NULL;
}

/* An entry is: KIND 'TEXT'<tab>FLAGS<tab>Loc=<PLACE <Spelling=PLACE>>. Returns its text, or NULL.
 */
static const char *parse_token(MacroPlaces *places, char **rest, const char *end, Token *token) {
    static const char place_mark[] = "\tLoc=<", spelling_mark[] = " <Spelling=";
    char *entry = *rest, *text = find_text(entry, end, " '"),
         *text_end = text ? find_text(text + 2, end, "'\t") : NULL;
    char *place = find_text(text_end, end, place_mark);
    if (!place || strncmp(entry, "eof ", 4) == 0)
        return NULL;
    *place = *text_end = '\0';
    *rest = place += strlen(place_mark);
    strsep(rest, "\n");
    char *spelling = strstr(place, spelling_mark);
    if (spelling)
        *spelling = '\0';
    *token =
        (Token){parse_place(places, place),
                spelling ? parse_place(places, spelling + strlen(spelling_mark)) : (TokenPlace){0},
                strncmp(entry, "identifier ", strlen("identifier ")) == 0};
    /* The first token of a continued line is said to start at the backslash. */
    if (strstr(text_end + 1, "[UnClean='\\"))
        token->written = (TokenPlace){token->written.file, token->written.line + 1, 1};
    return token->expanded.file && *rest ? text + 2 : NULL;
}

/* Line markers keep each token in its file, so the front end treats its code as before. */
static char *tokens_text(MacroPlaces *places, char *dump) {
    TextBuffer text;
    FILE *stream = text_open(&text);
    const MacroFile *file = NULL;
    const char *end = dump + strlen(dump);
    Token token;
    for (const char *word; (word = parse_token(places, &dump, end, &token));) {
        PUSH(places->tokens, token);
        if (token.expanded.file != file) {
            file = token.expanded.file;
            fprintf(stream, "# %zu \"", places->tokens.count);
            for (const char *c = file->file.path; *c; c++)
                fprintf(stream, "\\%03o", (unsigned char)*c);
            fputs("\"\n", stream);
        }
        fprintf(stream, "%s\n", word);
    }
    return text_close(&text);
}

static void compile_by_token(MacroPlaces *places) {
    Sources sources = *places->sources;
    const char **texts = arena_new(&places->arena, sources.file_count, sizeof *texts);
    Error error = {0}; /* Then places stay at the macro's name. */
    for (size_t i = 0; i < sources.file_count && !error.message; i++) {
        ProcessResult dump = {0};
        if (clang_dump_tokens(&sources, sources.files[i], &places->program->dialect, &dump, &error))
            texts[i] = arena_adopt(&places->arena, tokens_text(places, dump.errors));
        process_result_free(&dump);
    }
    sources.preprocessed = texts;
    places->by_token = error.message ? NULL : frontend_compile(&sources, &error);
    places->has_compiled = true;
    error_free(&error);
}

/* The same function in the second program, or NULL. */
static const Function *twin_of(const MacroPlaces *places, const Function *function) {
    FOR_EACH (twin, places->by_token->functions) {
        bool is_same = twin->length == function->length &&
                       strcmp(twin->name, function->name) == 0 && twin->location.file &&
                       strcmp(twin->location.file->path, function->location.file->path) == 0;
        for (uint32_t at = 0; is_same && at < function->length; at++)
            is_same = twin->code[at].opcode == function->code[at].opcode;
        if (is_same)
            return twin;
    }
    return NULL;
}

/* Whether a name and a parenthesis stand there, and that is no statement, assertion or call. */
static bool may_be_macro(MacroPlaces *places, Location location) {
    static const char *const others[] = {"assert", "if",     "for",   "while",
                                         "switch", "return", "sizeof"};
    const char *line = line_of(file_named(places, location.file->path), location.line);
    if (location.column < 1 || location.column > strlen(line))
        return false;
    const char *start = line + location.column - 1, *end = start;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    if (end == start || end[strspn(end, " \t")] != '(')
        return false;
    char *name = xformat("%.*s", (int)(end - start), start);
    bool may_be = !program_function(places->program, name);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        may_be = may_be && strcmp(name, others[i]) != 0;
    free(name);
    return may_be;
}

static bool is_continued(const char *line) {
    return *line && line[strlen(line) - 1] == '\\';
}

/* Whether the token is written in a #define that holds statements. A line in a macro such as
 * LEFT(node) would tell less than the line that uses it. */
static bool is_in_statement_macro(TokenPlace place) {
    if (!place.file || strcmp(basename(place.file->file.path), "assert.h") == 0)
        return false;
    uint32_t line = place.line;
    while (line > 1 && is_continued(line_of(place.file, line - 1)))
        line--;
    const char *text = line_of(place.file, line);
    if (text[strspn(text, " \t")] != '#')
        return false;
    while (!strpbrk(text, ";{") && is_continued(text))
        text = line_of(place.file, ++line);
    return strpbrk(text, ";{");
}

static bool is_same_place(TokenPlace a, TokenPlace b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

static bool is_argument(const Token *token) {
    return token->written.file == token->expanded.file &&
           token->written.line >= token->expanded.line;
}

/* A name may be an argument, written somewhere else, so the punctuation after it has the last word
 * on the line. */
static Location statement_place(const MacroPlaces *places, const Token *token) {
    for (const Token *next = token;
         next <= &TOP(places->tokens) && is_same_place(next->expanded, token->expanded); next++) {
        TokenPlace place = next->written;
        if (next->is_name || !is_in_statement_macro(place))
            continue;
        bool is_on_line = token->written.file == place.file && token->written.line == place.line;
        return (Location){&place.file->file, place.line,
                          is_on_line ? token->written.column : place.column};
    }
    return (Location){0};
}

Location macro_place(MacroPlaces *places, const Function *function, uint32_t at) {
    Location location = function->locations[at];
    /* The tokens of a rewritten file are not where the user sees them. */
    if (!location.file || location.file->is_harness || !function->location.file ||
        places->program->dialect.rewritings.count || !may_be_macro(places, location))
        return (Location){0};
    if (!places->has_compiled)
        compile_by_token(places);
    const Function *twin = places->by_token ? twin_of(places, function) : NULL;
    size_t count = places->tokens.count;
    if (!twin || twin->locations[at].line - 1 >= count || twin->location.line - 1 >= count)
        return (Location){0};
    const Token *token = &places->tokens.items[twin->locations[at].line - 1];
    bool is_made_by_it =
        is_same_place(places->tokens.items[twin->location.line - 1].expanded, token->expanded);
    if (!token->written.file || (is_argument(token) && !is_made_by_it))
        return (Location){0};
    return statement_place(places, token);
}
