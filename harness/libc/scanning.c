/* sscanf. Like glibc's, it puts back at most one character, so it also takes the start of a number
 * that then stops short, such as the "0x" of "0xg" or the "e+" of "1e+". */
#include "harness/libc/numbers.h"

#include <stdarg.h>

enum { END_OF_INPUT = -1 };

typedef struct {
    bool is_skipped;
    size_t width; /* 0 if none is given. */
    size_t size;  /* Of an integer. */
    char letter;
    const char *set, *set_end;
} Conversion;

static const char *read_conversion(const char *at, Conversion *conversion) {
    *conversion = (Conversion){.is_skipped = *at == '*', .size = sizeof(int)};
    for (at += conversion->is_skipped; is_between(*at, '0', '9'); at++)
        conversion->width = 10 * conversion->width + (size_t)(*at - '0');
    for (; *at == 'h' || *at == 'l' || *at == 'j' || *at == 'z' || *at == 't'; at++)
        conversion->size = *at == 'h' ? conversion->size / 2 : sizeof(long);
    conversion->letter = *at;
    if (*at == '[') {
        conversion->set = ++at;
        at += *at == '^';
        for (at += *at == ']'; *at && *at != ']';)
            at++;
        conversion->set_end = at;
    }
    return *at ? at + 1 : at;
}

/* It has no branch on the character. */
static bool is_in_set(const Conversion *conversion, unsigned char c) {
    bool is_negated = *conversion->set == '^', is_listed = false;
    const unsigned char *first = (const unsigned char *)conversion->set + is_negated;
    const unsigned char *end = (const unsigned char *)conversion->set_end;
    for (const unsigned char *at = first; at < end; at++)
        if (*at == '-' && at > first && at + 1 < end && at[-1] <= at[1])
            is_listed |= is_between(c, at[-1], at[1]);
        else
            is_listed |= c == *at;
    return is_listed != is_negated;
}

static bool scan_text(Reader *reader, const Conversion *conversion, char *place) {
    const char *first = reader->at;
    if (conversion->size != sizeof(int))
        lh_unsupported("wide characters in sscanf");
    if (conversion->letter == 'c' && !conversion->width)
        reader->room = 1;
    for (char c; (c = peek(reader, 0)); advance(reader, 1))
        if (conversion->letter == 's' ? is_space(c)
                                      : conversion->set && !is_in_set(conversion, (unsigned char)c))
            break;
    size_t length = (size_t)(reader->at - first);
    if (place && length) {
        copy_apart(place, first, length);
        if (conversion->letter != 'c')
            place[length] = 0;
    }
    return length > 0;
}

static bool scan_integer(Reader *reader, char letter, uint64_t *bits) {
    int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'd' || letter == 'u' ? 10 : 16;
    Reader prefix = *reader;
    skip_sign(&prefix);
    if (!read_integer(reader, base, letter == 'd' || letter == 'i', bits))
        return false;
    if ((base == 0 || base == 16) && reader->at == prefix.at + 1 && skip_word(&prefix, "0x"))
        *reader = prefix;
    return true;
}

static bool scan_float(Reader *reader, int width, uint64_t *bits) {
    Reader start = *reader;
    skip_sign(&start);
    if (!read_float(reader, width, bits))
        return false;
    if (skip_word(&start, "nan")) {
        *reader = start;
        return true;
    }
    if (skip_word(&start, "inf"))
        return reader->at != start.at || !comes_next(reader, "i");
    bool is_hexadecimal = start.room > 2 && skip_word(&start, "0x");
    const char *first = start.at;
    skip_digits(&start, is_hexadecimal ? 16 : 10);
    if (skip_word(&start, "."))
        skip_digits(&start, is_hexadecimal ? 16 : 10);
    if (start.at > reader->at) { /* A prefix with no digit. */
        *reader = start;
        return start.at != first;
    }
    if (start.at == reader->at && skip_word(reader, is_hexadecimal ? "p" : "e"))
        skip_sign(reader);
    return true;
}

/* Returns false if the input does not match. `place` is NULL if the value is not stored. */
static bool convert(Reader *reader, const Conversion *conversion, void *place) {
    char letter = conversion->letter;
    size_t size = letter == 'p' ? sizeof(void *) : conversion->size;
    uint64_t bits = 0;
    bool matches = false;
    if (letter == 's' || letter == 'c' || letter == '[')
        return scan_text(reader, conversion, place);
    if (letter == 'd' || letter == 'i' || letter == 'u' || letter == 'o' || letter == 'p' ||
        lowered(letter) == 'x')
        matches = scan_integer(reader, letter, &bits);
    else if (is_between(lowered(letter), 'e', 'g') || lowered(letter) == 'a')
        matches = scan_float(reader, 8 * (int)size, &bits);
    else
        lh_unsupported("an sscanf conversion such as %ms, %Lf or %1$d");
    if (matches && place)
        __builtin_memcpy(place, &bits, size);
    return matches;
}

/* A null that was passed as a place must fault, not skip the store. */
static void *next_place(const Conversion *conversion, va_list arguments) {
    if (conversion->is_skipped)
        return NULL;
    void *place = va_arg(arguments, void *);
    lh_require(place != NULL, FAULT_NULL_DEREFERENCE,
               "sscanf is given a null pointer to store through");
    return place;
}

static int scan(const char *text, const char *format, va_list arguments) {
    const char *at = text;
    int count = 0;
    length_of(text); /* The C library reads all of it first. */
    while (*format) {
        if (is_space(*format)) {
            at = skip_spaces(at);
            format++;
            continue;
        }
        Conversion conversion = {0};
        char expected = *format++;
        if (expected == '%')
            format = read_conversion(format, &conversion);
        if (conversion.letter == 'n') {
            size_t done = (size_t)(at - text);
            if (!conversion.is_skipped)
                __builtin_memcpy(next_place(&conversion, arguments), &done, conversion.size);
            continue;
        }
        if (expected == '%' && conversion.letter != 'c' && conversion.letter != '[')
            at = skip_spaces(at);
        if (!*at)
            return count ? count : END_OF_INPUT;
        if (expected != '%' || conversion.letter == '%') {
            if (*at++ != expected)
                break;
            continue;
        }
        Reader reader = {at, conversion.width ? conversion.width : SIZE_MAX};
        if (!convert(&reader, &conversion, next_place(&conversion, arguments)))
            break;
        at = reader.at;
        count += !conversion.is_skipped;
    }
    return count;
}

int vsscanf(const char *text, const char *format, va_list arguments) {
    return scan(text, format, arguments);
}

/* The names that glibc's headers give them. */
int __isoc99_vsscanf(const char *text, const char *format, va_list arguments)
    __attribute__((alias("vsscanf")));
int __isoc23_vsscanf(const char *text, const char *format, va_list arguments)
    __attribute__((alias("vsscanf")));

int sscanf(const char *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = scan(text, format, arguments);
    va_end(arguments);
    return count;
}

int __isoc99_sscanf(const char *text, const char *format, ...) __attribute__((alias("sscanf")));
int __isoc23_sscanf(const char *text, const char *format, ...) __attribute__((alias("sscanf")));
