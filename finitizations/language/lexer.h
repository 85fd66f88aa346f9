/* Splits a .fin file into tokens. */
#pragma once

#include "finitizations/language/document.h"

/* A token of one character has that character as its kind. "->" is '.', and ";" is TOKEN_LINE. */
enum {
    TOKEN_END = 0,
    TOKEN_LINE = '\n',
    TOKEN_NAME = 256,
    TOKEN_NUMBER,
    TOKEN_FRACTION,
    TOKEN_RANGE,
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_EQUALS,
};

typedef struct {
    int kind;
    Span span;
    uint64_t value; /* Of a number or a character constant. */
    double fraction;
} Token;

typedef STACK(Token) TokenList;

/* The list ends with TOKEN_LINE and TOKEN_END. A line goes on inside brackets, after a comma, and
 * on either side of a bar. */
bool tokenize(const Document *document, TokenList *tokens, Error *error);
