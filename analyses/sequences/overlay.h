/* Lays an input of an entry over the present state: is it that structure, and for which scalars? */
#pragma once

#include "analyses/sequences/caller.h"

typedef struct {
    const Example *input;
    bool is_symbolic; /* The values of its scalars are terms. */
    /* The argument that is the structure, and how. With PASS_NOTHING, only the globals count. */
    size_t parameter;
    Passing passing;
} Pattern;

/* Returns false if the entry takes no structure that the library builds, or several. */
bool pattern_for(Pattern *pattern, const Library *library, const InputSpace *space);

/* How many blocks a state has if it is the pattern, the home included. At least: the other
 * arguments' objects do not count. */
uint32_t pattern_blocks(const Pattern *pattern);

/* Returns false if the links differ. Otherwise appends the conditions under which the scalars are
 * equal too. What the state leaves unset equals anything. */
bool overlay(Caller *caller, const Pattern *pattern, TermList *equations);

/* Assumes as many of the conditions as it can. Returns the first answer that is not yes, if any. */
Answer try_conditions(PathSolver *path, const TermList *conditions);
