#include "support/text.h"

#include "support/alloc.h"

#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

FILE *text_open(TextBuffer *buffer) {
    buffer->stream = open_memstream(&buffer->bytes, &buffer->size);
    if (!buffer->stream)
        out_of_memory();
    return buffer->stream;
}

char *text_close(TextBuffer *buffer) {
    if (ferror(buffer->stream) || fclose(buffer->stream) != 0)
        out_of_memory();
    buffer->stream = NULL;
    return buffer->bytes;
}

char *text_as_utf8(const char *text) {
    size_t left = strlen(text);
    char *copy = xcalloc(left + 1, strlen(REPLACEMENT)), *from = (char *)text, *to = copy;
    /* From UTF-8 to itself, glibc would pass codes beyond U+10FFFF. */
    iconv_t validator = iconv_open("UTF-16LE", "UTF-8");
    while (left) {
        char scratch[256], *converted = scratch, *start = from;
        size_t room = sizeof scratch;
        bool is_valid =
            iconv(validator, &from, &left, &converted, &room) != (size_t)-1 || errno == E2BIG;
        to = mempcpy(to, start, (size_t)(from - start));
        if (!is_valid) {
            to = stpcpy(to, REPLACEMENT);
            from++;
            left--;
        }
    }
    iconv_close(validator);
    return copy;
}

void text_put_markup(FILE *stream, const char *text) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    char *valid = text_as_utf8(text);
    /* XML has no U+FFFE or U+FFFF. */
    for (char *at = valid; (at = strstr(at, "\xEF\xBF")); at++)
        if ((unsigned char)at[2] >= 0xBE)
            at[2] = REPLACEMENT[2];
    for (const unsigned char *at = (unsigned char *)valid; *at; at++)
        if (*at < COUNT_OF(entities) && entities[*at])
            fputs(entities[*at], stream);
        else if (*at < ' ' && !strchr("\t\n\r", *at))
            fputs(REPLACEMENT, stream);
        else
            fputc(*at, stream);
    free(valid);
}
