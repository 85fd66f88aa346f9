/* Which layouts of memory a run stands for. */
#pragma once

#include "machine/program/remarks.h"

/* Asks machines to take the bits of addresses as variables, and hears how that went. Without it
 * they use their own addresses, and list each line that could tell as a bound. */
typedef struct {
    RemarkList kept;  /* Lines that go on using the machine's own. */
    Location latest;  /* The line that last got variables. */
    bool is_hopeless; /* An invariant has hashed them into a table of its own. */
    /* All objects lie in one NARROW_STRETCH, from NARROW_LAYOUT_START. Solvers find that far
     * easier, but it can only show failures. */
    bool is_narrow;
} AnyLayout;

enum { NARROW_STRETCH = 1 << 12 };

/* Natively, blocks can be mapped from here on, and the machine's own addresses seldom lie here. */
#define FIRST_PLACED_ADDRESS ((Address)0x48 << 40)
#define END_OF_PLACED_ADDRESSES ((Address)0x50 << 40)

/* A page like any other: no half of its address is zero. */
#define NARROW_LAYOUT_START (FIRST_PLACED_ADDRESS + 0x12345000)

/* Whether it is a bound that AnyLayout can lift. */
bool is_liftable_bound(const Remark *bound);

/* Whether a run has used the bits of an address, to judge by the bounds that it has listed. */
bool has_layout_bound(const RemarkList *bounds);
