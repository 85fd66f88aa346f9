/* A set of things known by their address, such as types or functions. NULL is the empty set. */
#pragma once

#include <stdbool.h>

typedef struct AddressSet AddressSet;

/* True if the item is new. */
bool set_add(AddressSet **set, const void *item);
bool set_has(AddressSet *set, const void *item);
void set_free(AddressSet **set);
