/* Writes text by expanding a grammar at random. In a production:
 *
 *   $X   stands for rule X;
 *   `X   does too, but takes the same production each time, which gives a text one style;
 *   @    stands for the writer's number;
 *   ?x   at the start means that it is used only with feature x, and ?X only without; at the
 *        start of a later line, it means the same of that line.
 *
 * Listing a production twice makes it likelier. */
#pragma once

#include "tests/support/random_terms.h"

#include <stdio.h>

enum { MOST_PRODUCTIONS = 64 };

typedef struct {
    char name; /* 0 ends the grammar. */
    unsigned
        leaves; /* So many of the first productions are left at the greatest depth; 0 is all. */
    const char *productions[MOST_PRODUCTIONS];
} GrammarRule;

typedef uint32_t Features;
#define FEATURE(letter) ((Features)1 << ((letter) - 'a'))

typedef struct {
    const GrammarRule *rules;
    TermSource random;
    Features features;
    unsigned number, deepest;
    const char *styles[128]; /* By rule: the production that `X has taken. */
} GrammarWriter;

/* Each of the letters, with a chance of one in `odds`. */
Features draw_features(TermSource *random, const char *letters, unsigned odds);

void grammar_write(GrammarWriter *writer, FILE *stream, const char *text);
