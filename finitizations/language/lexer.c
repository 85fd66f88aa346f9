#include "finitizations/language/lexer.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 1024 };

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_name_byte(const char *at) {
    unsigned char byte = (unsigned char)*at;
    return isalnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

static const char *skip_blanks(const char *at) {
    for (;;) {
        if (*at == '#' || starts_with(at, "//"))
            at += strcspn(at, "\n");
        else if (*at != '\n' && isspace((unsigned char)*at))
            at++;
        else
            return at;
    }
}

/* The scanners return where the token ends, or NULL with the cause in `problem`. */
static const char *scan_number(const char *at, Token *token, const char **problem) {
    char *end = NULL;
    errno = 0;
    token->kind = TOKEN_NUMBER;
    bool is_binary = at[0] == '0' && tolower((unsigned char)at[1]) == 'b' && isdigit(at[2] & 0xff);
    token->value = is_binary ? strtoull(at + 2, &end, 2) : strtoull(at, &end, 0);
    if ((end[0] == '.' && isdigit((unsigned char)end[1])) ||
        (!is_binary && tolower((unsigned char)end[0]) == 'e')) {
        errno = 0;
        token->kind = TOKEN_FRACTION;
        token->fraction = strtod(at, &end);
        end += tolower((unsigned char)*end) == 'f';
    } else {
        end += strspn(end, "uUlL");
    }
    if (errno)
        *problem = "this number needs more than 64 bits";
    else if (is_name_byte(end) || (end[0] == '.' && isdigit((unsigned char)end[1])))
        *problem = "expected a number, written as in C";
    return *problem ? NULL : end;
}

static const char *scan_character(const char *at, Token *token, const char **problem) {
    static const char escapes[] = "0ntr\\'\"", meanings[] = "\0\n\t\r\\'\"";
    const char *escape = at[1] == '\\' && at[2] ? strchr(escapes, at[2]) : NULL;
    token->kind = TOKEN_NUMBER;
    token->value = (unsigned char)(escape ? meanings[escape - escapes] : at[1]);
    if (escape && at[3] == '\'')
        return at + 4;
    if (at[1] != '\\' && isprint((unsigned char)at[1]) && at[2] == '\'')
        return at + 3;
    *problem = "expected a character such as 'a' or '\\n'";
    return NULL;
}

static const char *scan_symbol(const char *at, Token *token, const char **problem) {
    static const struct {
        const char *text;
        int kind;
    } symbols[] = {{"..", TOKEN_RANGE},
                   {"<<", TOKEN_SHIFT_LEFT},
                   {">>", TOKEN_SHIFT_RIGHT},
                   {"==", TOKEN_EQUALS},
                   {"->", '.'},
                   {";", TOKEN_LINE}};
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (starts_with(at, symbols[i].text)) {
            token->kind = symbols[i].kind;
            return at + strlen(symbols[i].text);
        }
    }
    token->kind = (unsigned char)*at;
    if (strchr("\n.,|&^~+-*/%=()[]", *at))
        return at + 1;
    *problem = "this character has no meaning here; a comment starts with #";
    return NULL;
}

static const char *scan(const char *at, Token *token, const char **problem) {
    if (isdigit((unsigned char)*at))
        return scan_number(at, token, problem);
    if (*at == '\'')
        return scan_character(at, token, problem);
    if (!is_name_byte(at))
        return scan_symbol(at, token, problem);
    const char *end = at;
    while (is_name_byte(end))
        end++;
    token->kind = TOKEN_NAME;
    if (end - at > MAX_NAME_LENGTH)
        *problem = "this name is longer than 1024 bytes";
    return *problem ? NULL : end;
}

static void append(TokenList *tokens, Token token, int depth) {
    int last = tokens->count ? TOP(*tokens).kind : TOKEN_LINE;
    if (token.kind == TOKEN_LINE && (depth > 0 || last == TOKEN_LINE || last == '|' || last == ','))
        return;
    if (token.kind == '|' && last == TOKEN_LINE && tokens->count)
        tokens->count--;
    PUSH(*tokens, token);
}

bool tokenize(const Document *document, TokenList *tokens, Error *error) {
    const char *text = document->text;
    if (strnlen(text, MAX_FIN_BYTES + 1) > MAX_FIN_BYTES)
        return error_set(error, "%s: a finitization can have at most %d bytes", document->path,
                         MAX_FIN_BYTES);
    int depth = 0;
    Span outermost = {0};
    for (const char *at = skip_blanks(text); *at; at = skip_blanks(at)) {
        Token token = {.span.start = (uint32_t)(at - text)};
        const char *problem = NULL;
        at = scan(at, &token, &problem);
        if (!at)
            return document_error(document, token.span, error, "%s", problem);
        token.span.end = (uint32_t)(at - text);
        if ((token.kind == '(' || token.kind == '[') && depth++ == 0)
            outermost = token.span;
        if ((token.kind == ')' || token.kind == ']') && depth > 0)
            depth--;
        append(tokens, token, depth);
    }
    if (depth > 0)
        return document_error(document, outermost, error, "this bracket is never closed");
    uint32_t end = tokens->count ? TOP(*tokens).span.end : 0;
    PUSH(*tokens, (Token){.kind = TOKEN_LINE, .span = {end, end}});
    PUSH(*tokens, (Token){.kind = TOKEN_END, .span = {end, end}});
    return true;
}
