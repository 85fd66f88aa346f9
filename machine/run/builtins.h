/* One call of a function that the machine carries out itself. */
#pragma once

#include "machine/run/internal.h"

enum { MAX_ARGUMENTS = 5 };

typedef struct {
    Machine *machine;
    Value arguments[MAX_ARGUMENTS]; /* Zero where none is given. */
    Value result;
} Call;

/* library_support.c */

void report_no_memory(Machine *machine);
/* For a copy between two places in the store. */
bool check_overlap(const Call *call, uint32_t to, uint32_t from, uint32_t size);
bool do_is_result_used(Call *call);
bool do_object_fact(Call *call);
bool do_parse_float(Call *call);

/* wide_numbers.c */
bool do_wide(Call *call);

/* jumps.c. After a longjmp, the machine stands on the call of setjmp. */
bool do_setjmp(Call *call);
bool do_longjmp(Call *call);
