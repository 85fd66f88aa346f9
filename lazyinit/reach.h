/* What the roots still reach when the entry is about to return, or the program to exit. */
#pragma once

#include "machine/run/machine.h"

typedef struct {
    const Value *roots; /* Only during reach_scan_from. */
    size_t root_count;
    uint64_t stamp;
    STACK(uint64_t) object_stamps, slot_stamps; /* Equal to `stamp` for what is reached. */
    STACK(uint32_t) waiting;
    STACK(uint32_t) open_links; /* Input links that are reached but not yet resolved. */
    STACK(uint32_t) lost;       /* The heap objects that are alive but not reached. */
    /* An open link that decides whether some variable is a root, or NO_SLOT. */
    uint32_t deciding_link;
    bool may_miss_pointers; /* It met symbolic words that it cannot see through. */
    STACK(Value) held;      /* By the entry's variables that are roots. */
    struct LiveRegisters *live_registers;
} Reach;

/* Whether the run has ended in a way after which nothing may be lost. */
bool leaks_are_judged(const Machine *machine);

void reach_scan(Reach *reach, const Machine *machine);

/* The same with other roots: these, the globals and the caller's blocks. */
void reach_scan_from(Reach *reach, const Machine *machine, const Value *roots, size_t count);

static inline bool reach_holds_link(const Reach *reach, uint32_t slot) {
    return reach->slot_stamps.items[slot] == reach->stamp;
}

void reach_free(Reach *reach);
