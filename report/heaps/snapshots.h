/* The heap after each call of a sequence, as an example of its own, with that call for its entry.
 * An object has the same name and type in all of them. */
#pragma once

#include "report/heaps/objects.h"

typedef struct {
    Example *examples; /* By call. One whose heap was not kept has an empty one. */
    Objects *typings;  /* They own some of the types. */
    size_t count;
    Arena arena;
} Snapshots;

/* For people, a home that only ever points to one block gives that block its name, and is left out.
 */
void snapshots_init(Snapshots *snapshots, const Program *program, const Example *sequence,
                    bool for_people);
void snapshots_free(Snapshots *snapshots);

/* The object at that address as the example leaves it, or NULL. */
const FinalObject *final_object_at(const Example *example, Address address);

/* If an argument points at a string that nothing changes or frees, that string's object. */
const FinalObject *constant_string(const Example *sequence, Address address);
