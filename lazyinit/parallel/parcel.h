/* A worker's harvest as bytes. Pointers to what existed before the first fork, such as the program
 * and the input space, are the same in every process, and travel as they are. */
#pragma once

#include "lazyinit/parallel/crew.h"

typedef STACK(char) Parcel;

void parcel_append(Parcel *parcel, const void *bytes, size_t size);

/* Leaves out the failures before `first_failure`. */
Parcel parcel_pack(const Harvest *harvest, size_t first_failure);

bool parcel_has_failure(const Parcel *parcel);

/* Of two failures of one kind and place, the harvest keeps the one that it has. */
void parcel_add_to(const Parcel *parcel, Harvest *harvest);
