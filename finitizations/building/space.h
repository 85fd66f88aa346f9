/* Builds an input space. Each stage uses only those before it:
 *
 *   builder   the state, and the lines for people
 *   matches   which rules cover a part
 *   classes   the roots and the pools
 *   widening  what the invariants test a field for
 *   scalars   the values of a number
 *   lengths   the lengths of an array
 *   parts     a walk through one object
 *   unions    the member that stands for a union
 *   liveness  which parts are dead
 *   members   a class's type, taken apart into fields
 *   arrays    heap arrays and strings
 *   links     what each link may point at, as patterns; this can call for more classes
 *   wording   a link's default, as a rule would say it
 *   targets   the patterns' targets, once all classes are known
 *   shapes    the result
 *   bounds    the result in words */
#pragma once

#include "finitizations/building/builder.h"

/* As finitization_space. The notes on the defaults, if wanted, live as long as the space. */
InputSpace *build_space(const Finitization *finitization, const Function *entry, int scope,
                        Terms *terms, NoteList *notes, Error *error);

/* Adds the types that the inputs hold, and the `borrowed` lines that apply. False if the space
 * cannot be built. */
bool list_used(const Finitization *finitization, const Function *entry, int scope,
               AddressSet **used);
