#include "support/text.h"

#include "support/alloc.h"

#include <iconv.h>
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
    size_t left = strlen(text), room = left * strlen(REPLACEMENT);
    char *copy = xcalloc(room + 1, 1), *from = (char *)text, *to = copy;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    while (iconv(converter, &from, &left, &to, &room) == (size_t)-1) {
        to = stpcpy(to, REPLACEMENT);
        room -= strlen(REPLACEMENT);
        from++;
        left--;
    }
    iconv_close(converter);
    return copy;
}

void text_put_markup(FILE *stream, const char *text) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    char *valid = text_as_utf8(text);
    for (const unsigned char *at = (unsigned char *)valid; *at; at++)
        if (*at < COUNT_OF(entities) && entities[*at])
            fputs(entities[*at], stream);
        else if (*at < ' ' && !strchr("\t\n\r", *at))
            fputs(REPLACEMENT, stream);
        else
            fputc(*at, stream);
    free(valid);
}
