/* What a reproducer needs beyond the C library: the models in harness/conventions/. */
#pragma once

#include "lazyinit/example.h"
#include "support/error.h"

#include <stdio.h>

/* The lines that go before the sources. */
void models_put_declarations(FILE *c, const Program *program);
/* The lines that go after lazyheap_replay.h. */
void models_put_definitions(FILE *c, const Program *program);
/* Writes the files that those lines include. */
bool models_write(const Program *program, const char *directory, Error *error);

/* Writes the bytes that a libFuzzer target was given. Returns the path, to be freed, or NULL. */
char *fuzz_input_write(const Example *example, const char *directory, const char *stem,
                       Error *error);
