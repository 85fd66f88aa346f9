/* The grammar of random checks. Its features:
 *
 *   Of a node:  e an enum, z with a value that is no enumerator; b bit-fields; v a union of
 * numbers; u a tagged union with a string; p padding; t a tag in `next`, i as an integer; d a link
 * back; x a link to any node; k three keys, not two. Of a list:  c a count; s sorted keys; n a
 * global sentinel; m a marker in place of a pointer; r an inline array; a a heap array. Of an
 * entry: h an LH_MEMBER parameter; o an LH_FRESH one; g a global; j a bool result; w its own
 * variables, where the others call a helper; f statements that may fail. */
#pragma once

#include "tests/support/grammar.h"

/* $S is a statement of an entry, and $E its end. The rules in lower case are for `x. */
extern const GrammarRule check_rules[];
