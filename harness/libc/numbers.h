/* Reading numbers from text, for strtol, strtod and sscanf. */
#pragma once

#include "harness/libc/model.h"

#include <stdint.h>

enum { MAX_BASE = 36 };

/* The machine's own: the bits of the number of that width which the text spells; or else, if
 * `asks_for_range`, whether it is out of range. */
uint64_t lh_parse_float(const char *text, size_t length, int width, bool asks_for_range);

typedef struct {
    const char *at;
    size_t room; /* How many more characters may be read. */
} Reader;

static inline char peek(const Reader *reader, size_t ahead) {
    return ahead < reader->room ? reader->at[ahead] : 0;
}

static inline void advance(Reader *reader, size_t count) {
    reader->at += count;
    reader->room -= count;
}

static inline const char *skip_spaces(const char *at) {
    while (is_space(*at))
        at++;
    return at;
}

/* Returns whether it was a minus. */
static inline bool skip_sign(Reader *reader) {
    bool is_negative = peek(reader, 0) == '-';
    if (is_negative || peek(reader, 0) == '+')
        advance(reader, 1);
    return is_negative;
}

static inline int digit_value(char c) {
    if (is_between(c, '0', '9'))
        return c - '0';
    return is_between(lowered(c), 'a', 'z') ? lowered(c) - 'a' + 10 : MAX_BASE;
}

/* Whether the text goes on with the word, in either case. */
static inline bool comes_next(const Reader *reader, const char *word) {
    for (size_t i = 0; word[i]; i++)
        if (lowered(peek(reader, i)) != word[i])
            return false;
    return true;
}

static inline bool skip_word(Reader *reader, const char *word) {
    bool is_there = comes_next(reader, word);
    if (is_there)
        advance(reader, length_of(word));
    return is_there;
}

/* Returns false if there is no digit. */
static inline bool read_integer(Reader *reader, int base, bool is_signed, unsigned long *result) {
    bool is_negative = skip_sign(reader), overflows = false;
    if ((base == 0 || base == 16) && comes_next(reader, "0x") &&
        digit_value(peek(reader, 2)) < 16) {
        base = 16;
        advance(reader, 2);
    }
    if (base == 0)
        base = peek(reader, 0) == '0' ? 8 : 10;
    const char *first = reader->at;
    unsigned long value = 0;
    for (int digit; (digit = digit_value(peek(reader, 0))) < base; advance(reader, 1)) {
        overflows |= __builtin_mul_overflow(value, (unsigned long)base, &value);
        overflows |= __builtin_add_overflow(value, (unsigned long)digit, &value);
    }
    unsigned long limit = is_signed ? (unsigned long)INT64_MAX + is_negative : UINT64_MAX;
    if (overflows || value > limit) {
        errno = ERANGE;
        *result = limit;
    } else {
        *result = is_negative ? -value : value;
    }
    return reader->at != first;
}

static inline bool skip_digits(Reader *reader, int base) {
    const char *first = reader->at;
    while (digit_value(peek(reader, 0)) < base)
        advance(reader, 1);
    return reader->at != first;
}

/* Digits, a point and an exponent. It moves only if there is a digit. */
static inline bool skip_numeral(Reader *reader, const char *prefix, int base,
                                const char *exponent) {
    Reader trial = *reader;
    if (!skip_word(&trial, prefix))
        return false;
    bool has_digits = skip_digits(&trial, base);
    if (skip_word(&trial, "."))
        has_digits |= skip_digits(&trial, base);
    if (!has_digits)
        return false;
    *reader = trial;
    if (skip_word(&trial, exponent)) {
        skip_sign(&trial);
        if (skip_digits(&trial, 10))
            *reader = trial;
    }
    return true;
}

static inline bool skip_not_a_number(Reader *reader) {
    if (!skip_word(reader, "nan"))
        return false;
    Reader trial = *reader;
    if (skip_word(&trial, "(")) {
        while (skip_digits(&trial, MAX_BASE) || skip_word(&trial, "_"))
            continue;
        if (skip_word(&trial, ")"))
            *reader = trial;
    }
    return true;
}

/* Returns false if there is no number. */
static inline bool read_float(Reader *reader, int width, uint64_t *bits) {
    const char *first = reader->at;
    skip_sign(reader);
    if (!skip_numeral(reader, "0x", 16, "p") && !skip_numeral(reader, "", 10, "e") &&
        !skip_word(reader, "infinity") && !skip_word(reader, "inf") && !skip_not_a_number(reader))
        return false;
    *bits = lh_parse_float(first, (size_t)(reader->at - first), width, false);
    if (lh_parse_float(first, (size_t)(reader->at - first), width, true))
        errno = ERANGE;
    return true;
}
