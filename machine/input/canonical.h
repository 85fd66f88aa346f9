/* The canonical form of a partial input: its objects numbered breadth first from the roots, so that
 * isomorphic inputs get the same form. */
#pragma once

#include "machine/input/input.h"
#include "machine/terms/facts.h"
#include "support/fingerprint.h"

typedef STACK(uint32_t) ObjectList;

/* Sets `order` to the objects met, in canonical order. Those that no root reaches come last. */
void canonical_order(const Input *input, ObjectList *order);

/* Covers the shapes and the bound links, and, given `facts`, the enumerated scalars that they
 * settle. `order` is scratch space. */
Fingerprint canonical_fingerprint(const Input *input, const Facts *facts, ObjectList *order);
