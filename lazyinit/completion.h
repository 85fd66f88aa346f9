/* From a completion that a search found to one whole concrete input. */
#pragma once

#include "lazyinit/example.h"
#include "solver/heap/search.h"

/* Binds the links left open and fixes each scalar at a small value, in the search's input and path
 * solver. `run`, if not NULL, has draws and ordered addresses that get values too. Returns NULL if
 * a solver could not tell. */
Example *example_complete(Search *search, const Machine *run);

/* Adds the addresses that a machine has ordered or placed. Their ranks must be settled in its
 * facts. `search` may be NULL. */
void example_add_order(Example *example, const Search *search, const Machine *run);

/* placement.c */

/* Under AnyLayout: settles the ranks of the search and of the run, which may be NULL, at aligned
 * addresses where no two objects overlap. Returns false if it finds none. */
bool place_ranks(Search *search, const Machine *run);
/* The last step of example_add_order. */
void example_add_placements(Example *example, const Machine *run);
/* Only for the first so many objects, and only where the run has used the address's bits. */
void example_add_revealed(Example *example, const Machine *run, size_t object_count);
