/* Arrays of terms under a symbolic index, which is 64 bits wide. */
#pragma once

#include "machine/terms/term.h"

/* What the element `old` at `position` is after `value` is stored at `index`. */
Term term_stored(Terms *terms, Term index, uint64_t position, Term value, Term old);

/* elements[index - first], where that lies below `count`. It overwrites the elements. */
Term term_select(Terms *terms, Term index, uint64_t first, Term elements[], size_t count);
