#pragma once

#include "report/reproducers/native.h"

/* Writes the statements of a C function that builds the input and calls the entry. It reads
 * `finds_leaks` and may set `plans_allocations`. */
void builder_put(FILE *c, const Subject *subject, const Example *example, NativeNeeds *needs);
