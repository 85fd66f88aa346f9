/* What tells the shards of one check from those of another. */
#pragma once

#include "analyses/check/check.h"

/* A hash, in hexadecimal, of the compiled program, the input spaces, the options that shape the
 * search, and lazyheap's version. Folder names, limits and the shard play no part. The options need
 * a scope. NULL on error; else free it. */
char *run_id(const Program *program, const Finitization *finitization, const CheckOptions *options,
             Error *error);
