/* A watcher sees each call and each access to memory before it happens. It may let it pass, do it
 * in the machine's place, or make the run wait with EVENT_WATCHED, after which it is asked again.
 */
#pragma once

#include "machine/run/machine.h"

typedef enum { WATCH_PASS, WATCH_DONE, WATCH_WAIT } Watch;

/* None of these is called in a speculative run, which ends there instead. */
typedef struct Watcher {
    /* Of a function with a body. If it is done, `results` are what it returns. */
    Watch (*on_call)(void *context, const Function *callee, Value results[2]);
    /* These two cannot be done. A free counts as a write to the block's first byte. */
    Watch (*on_access)(void *context, Address address, uint64_t size, bool is_write);
    Watch (*on_set_add)(void *context, Address set, Value member);
    /* An access through a pointer with no known target. It can be done only if it is a plain load,
     * and otherwise `loaded` is NULL. */
    Watch (*on_opaque)(void *context, Term pointer, int64_t offset, unsigned size, Value *loaded);
    /* Before each instruction that `places` lists. If it is done, it has called machine_go_to. */
    Watch (*on_place)(void *context);
    const bool *const *places; /* By function, each NULL or by instruction. */
    void *context;
} Watcher;

/* Between runs. */
void machine_set_watcher(Machine *machine, const Watcher *watcher);

/* The rest is for watchers, and is not watched. */

/* Of the call instruction that the machine stands on. */
const Function *machine_callee(Machine *machine);
Value machine_argument(Machine *machine, unsigned index);
/* At EVENT_RETURN. */
Value machine_result(Machine *machine, unsigned index);

/* False if the bytes cannot be accessed, or hold part of an open link. It raises no event. */
bool machine_peek(Machine *machine, Address address, unsigned size, Value *value);
bool machine_can_write(const Machine *machine, Address address, unsigned size);
void machine_poke(Machine *machine, Address address, unsigned size, Value value);
/* A new unset object that is no malloc block. */
Address machine_add_object(Machine *machine, uint32_t size);

/* The lh_set must be accessible. Including a member leaves the set's size as it is. */
bool machine_set_has(const Machine *machine, Address set, Address member);
void machine_set_include(Machine *machine, Address set, Address member);

/* The value with whatever has been decided of it filled in. */
Value machine_settle(const Machine *machine, Value value);
/* It must be concrete or a term. */
Term machine_term(Machine *machine, Value value, unsigned width);
/* Some bytes of a register's value, and the value with others in their place. None may be a link.
 */
Value machine_bytes_of(Machine *machine, Value whole, unsigned offset, unsigned size);
Value machine_with_bytes(Machine *machine, Value whole, unsigned offset, unsigned size, Value part);

/* Makes the return of the next call raise EVENT_RETURN, as that of the outermost does. Only an undo
 * ends that. */
void machine_stop_at_return(Machine *machine);

/* Likewise for the current call's coming to a watched place that is not `inside`. */
void machine_stop_outside(Machine *machine, const bool *inside);

/* These change the current call. */
void machine_set_register(Machine *machine, Operand home, Value value);
void machine_go_to(Machine *machine, uint32_t at);

/* Answers a fault of the kind `overflow`: from here on, the run goes on with wrapped values. */
void machine_wrap(Machine *machine);
