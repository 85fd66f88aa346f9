/* Each program in this folder has one structure, one operation, and the same invariant written in
 * six ways. -DSTYLE=N picks one. All six accept exactly the same inputs. */
#pragma once

#include "../containers/common.h"

#include <assert.h>
#include <limits.h>

#define EARLY_RETURNS 1  /* One pass, which returns at the first thing that is wrong. */
#define ASSERTIONS 2     /* One pass for each property, which asserts it. */
#define COUNTED_ERRORS 3 /* Counts all that is wrong, and goes on wherever it can. */
#define FLAGS 4          /* Ands flags together, often in a struct of results. */
#define STATUS_CODES 5   /* Returns a code for each fault, and its results through pointers. */
#define EXPLICIT_STACK 6 /* Does not recurse. */

#ifndef STYLE
#define STYLE EARLY_RETURNS
#endif
#if STYLE < EARLY_RETURNS || STYLE > EXPLICIT_STACK
#error "STYLE must be from 1 to 6"
#endif

enum { STACK_SIZE = 256 };

static inline int larger(int a, int b) {
    return a > b ? a : b;
}
