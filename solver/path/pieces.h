/* Variables cut into the pieces that conditions compare. */
#pragma once

#include "solver/path/literal.h"

typedef struct Pieces Pieces;

Pieces *pieces_new(Terms *terms);
void pieces_free(Pieces *pieces);

/* Makes the cuts that the term calls for. If there are new ones, all that was rewritten is stale.
 */
bool pieces_cut_for(Pieces *pieces, Term term);

/* From now on, any field of a variable calls for cuts. False if that was so already. */
bool pieces_cut_fields(Pieces *pieces);

/* The same term or literal, in the variables of the pieces. */
Term pieces_rewrite(Pieces *pieces, Term term);
Literal pieces_rewrite_literal(Pieces *pieces, Literal literal);
