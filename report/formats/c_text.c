#include "report/formats/c_text.h"

#include "support/alloc.h"
#include "support/text.h"

#include <stdbool.h>
#include <string.h>

static bool is_alphanumeric(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

char *c_string(const char *bytes, size_t size) {
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    fputc('"', stream);
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)bytes[i];
        bool may_start_trigraph = c == '?' && i > 0 && bytes[i - 1] == '?';
        if (c == '"' || c == '\\' || may_start_trigraph)
            fprintf(stream, "\\%c", c);
        else if (c < ' ' || c > '~')
            fprintf(stream, "\\%03o", c);
        else
            fputc(c, stream);
    }
    fputc('"', stream);
    return text_close(&buffer);
}

char *c_comment_text(const char *text) {
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    for (; *text; text++) {
        fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
        if ((text[0] == '*' && text[1] == '/') || (text[0] == '/' && text[1] == '*'))
            fputc(' ', stream);
    }
    return text_close(&buffer);
}

char *c_word(const char *text) {
    char *word = xstrdup(text);
    for (char *c = word; *c; c++)
        if (!is_alphanumeric(*c))
            *c = '_';
    return word;
}

char *shell_word(const char *text) {
    bool is_plain = *text;
    for (const char *c = text; *c; c++)
        is_plain = is_plain && (is_alphanumeric(*c) || strchr("_-+=/.,:@%", *c));
    if (is_plain)
        return xstrdup(text);
    TextBuffer buffer;
    FILE *stream = text_open(&buffer);
    fputc('\'', stream);
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\'", stream);
        fputc(*text, stream);
        if ((text[0] == '*' && text[1] == '/') || (text[0] == '/' && text[1] == '*'))
            fputs("''", stream);
    }
    fputc('\'', stream);
    return text_close(&buffer);
}
