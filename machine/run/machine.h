/* The interpreter. It runs until it needs a decision or the run ends, and describes that in an
 * event. It knows no strategy and no solver: its caller records the decision in the input or the
 * facts and runs it again, and the same instruction then finds its answer there. */
#pragma once

#include "machine/input/input.h"
#include "machine/program/bounds.h"
#include "machine/program/coverage.h"
#include "machine/run/draw.h"
#include "machine/run/layouts.h"
#include "machine/run/memory.h"
#include "machine/run/routine.h"
#include "machine/run/run_variables.h"
#include "machine/terms/facts.h"

enum {
    DEFAULT_MAX_STEPS = 200000000,
    MAX_CALL_DEPTH = 100000,
    MAX_TERM_VALUES = 65536,
    MAX_CHOICES = 1 << 24
};

typedef enum {
    /* Decisions. */
    EVENT_CONDITION,   /* Is `term` true? */
    EVENT_VALUE,       /* What is `term`? */
    EVENT_LINK,        /* What is the link in `slot`? */
    EVENT_LINK_EQUALS, /* Is it `address`? Only under READS_DEFER. */
    EVENT_CHOICE,      /* Which of `low` to `high`? Answer with machine_choose. */
    EVENT_WATCHED,     /* The watcher wants something done first. */
    EVENT_BREAKPOINT,  /* Answer with machine_pass_breakpoint. */
                       /* Ends. */
    EVENT_RETURN,      /* The outermost call is about to return `result`. */
    EVENT_EXIT, /* exit(0), or with `gives_up` an end after an injected allocation failure. */
    EVENT_FAULT,
    EVENT_DROPPED,     /* An assumption is false. */
    EVENT_UNSUPPORTED, /* A construct that the machine lacks, or one of its limits. */
    EVENT_STOPPED,     /* stop_reason is set. */
    EVENT_OPEN_READ,   /* Under READS_STOP. */
    /* Only in a speculative run. */
    EVENT_HAVOC, /* The instruction needs a value that is havocked. */
    EVENT_PAUSED,
} EventKind;

typedef enum {
    ROLE_BRANCH,   /* Of the source. It goes to targets[term != is_negated]. */
    ROLE_CHECK,    /* `fault` unless term != is_negated. */
    ROLE_REQUIRED, /* The run is dropped unless term != is_negated. */
    ROLE_OTHER,
} ConditionRole;

typedef struct {
    EventKind kind;
    Term term; /* Never a negation. */
    ConditionRole role;
    bool is_negated, gives_up;

    uint32_t slot;
    Address address;
    uint32_t set; /* EVENT_LINK: the lh_set that the link is being added to, or 0. */
    int64_t low, high;
    FaultKind fault;
    const char *message, *subject; /* See machine_describe. */
    Value result;
} Event;

/* What a load does with a part of the input that is still open. */
typedef enum {
    READS_RESOLVE, /* A link is a decision at once. */
    READS_DEFER,   /* A link is copied around until its value matters. */
    READS_STOP,    /* An open link or any scalar ends the run. */
} ReadMode;

typedef enum {
    SPECULATION_NONE,
    /* Looks for a sure rejection: it assumes that havocked values cause no fault. */
    SPECULATION_LOOKAHEAD,
    /* Looks for a recurring state: it assumes only that they do not overflow. */
    SPECULATION_RECURRENCE,
} Speculation;

typedef bool LinkFilter(void *context, uint32_t slot);

typedef struct {
    Input *input;
    const Facts *facts;
    RunVariables *symbols;
    ReadMode reads;
    bool logs_reads;
    FaultSet ignored;
    bool has_fixed_input; /* The facts give each scalar of the input its value, for good. */
    bool allocations_may_fail;
    bool opens_huge_sizes; /* An object past the limit is made like one of open size. */
    uint64_t max_steps;    /* 0 for the default. */
    Coverage coverage;     /* Or NULL. */
    /* Or NULL. By function, each NULL or by instruction: where EVENT_BREAKPOINT is raised. */
    const bool *const *breakpoints;
    Speculation breaks_in; /* Runs of another kind pass them. */
    /* Its outermost calls are taken from the middle of a run, and maybe of the invariants'. */
    bool runs_fragments, judges_input;
    RemarkList *bounds;    /* Or NULL. Gets the lines that can tell one layout from another. */
    AnyLayout *any_layout; /* Or NULL. */
    /* If not 0, the bits of an address are those of its settled rank, or else random by this seed.
     */
    uint32_t scatter;
    void (*on_output)(const char *bytes, size_t size);

    /* If set, the search for a recurring state calls this at a branch that it cannot decide. It may
     * take a side, and return true, if the caller has no use for any run that takes the other. A
     * run that recurs thanks to it is dropped. */
    bool (*take_only_side)(void *context);
    /* If set, it is asked about tests that are gathered into a flag or a count: see flags.h. */
    bool (*has_one_outcome)(void *context, Term test, bool *outcome);
    /* If set, a size or an index stays a term where this says so, as path_has_many_values does. */
    bool (*has_many_values)(void *context, Term term, size_t many, Range *range);
    /* If set, it hears where a run depends on the machine's own addresses: by taking their bits, by
     * a distance, or by comparing one with a number of the input. */
    void (*on_address_use)(void *context, Location line, bool takes_bits);
    void *context;
} MachineOptions;

typedef struct {
    uint64_t instructions, branches;
    uint64_t
        symbolic_branches; /* Those on symbolic data, whether or not the path had settled them. */
    uint64_t bytes;        /* Given out by malloc. */
    uint64_t cost;         /* The sum of lh_cost, as a signed number. */
} Costs;

/* scripts/check_structure.sh compiles all other folders with this as `const`. */
#ifndef OWNED_BY_MACHINE
#define OWNED_BY_MACHINE
#endif

typedef OWNED_BY_MACHINE struct {
    const Function *function;
    const Instruction *pc; /* The next instruction; in a caller, the call. */
    const Routine *routine;
    void *annotation;    /* NULL at first: see machine_annotate. */
    uint32_t base;       /* Of its registers. */
    uint32_t last_local; /* Its latest stack object, or 0. */
} Frame;

typedef struct {
    DrawKind kind;
    Address name;
    Value value;
    /* DRAW_UNSET: the local variable, if it is one, and where the bytes lie if in memory. */
    const Variable *variable;
    Address place;
    /* Of the value that it is a part of, if known. `place` is then its offset. */
    const Type *whole;
} Draw;

typedef struct {
    Address object;
    Term rank;
} Ranked;

typedef enum { HAVOC_NUMBER, HAVOC_MIXTURE, HAVOC_ELEMENT } HavocKind;

/* What is known of a havocked value: see bounded_havoc.h. */
typedef struct {
    uint8_t width, kind;
    uint32_t wider, narrower; /* Other entries, from 1. They count only if they name each other. */
    union {
        Bounds bounds;
        Address least_element;
        struct {
            uint64_t bytes, tags;
            uint32_t refs[8];
        } mixture;
    };
} Havoc;

/* The branches whose sides a run has merged. */
typedef struct {
    uint32_t count, sampled_at;
    Term sample;      /* The condition of one, */
    uint32_t repeats; /* and how often it has come since. */
} Merges;

/* Everything that a mark saves by copying. */
typedef struct {
    Costs costs;
    uint64_t probe_at, probe_interval; /* In instructions: when to look for a recurring state. */
    uint32_t depth;
    uint32_t allocations;
    uint32_t first_object, first_draw, first_watch; /* Of the run proper: see machine_begin. */
    uint32_t watch_depth;
    uint32_t stop_depth;      /* See machine_stop_at_return; or 0. */
    const bool *stop_outside; /* See machine_stop_outside; or NULL. */
    uint64_t passed_at; /* 1 + the count of instructions at the last breakpoint that was passed. */
    uint32_t wide_variables; /* A bit for those that were found to be no dimension, */
    uint32_t dimensions;     /* and how many were forked on: see open_operands.c. */
    uint32_t table_lookups;  /* In constants, by a symbolic index. */
    uint32_t bit_forks;      /* Branches whose sides might have been merged. */
    Merges merges;
    bool allocation_failed;
    bool has_fixed_value; /* The run has asked for the value of a term. */
    bool awaits_destructors;
    bool wraps;          /* See machine_wrap. */
    bool knows_distance; /* The run has subtracted the addresses of two objects, */
    bool bent_address;   /* and the sign had to be turned to fit their order. */
} MachineState;

typedef struct {
    MachineState state;
    MemoryMark memory;
    uint32_t saved_frames, saved_values, draws, reads, ranked, watch_log, havocs;
} MachineMark;

typedef struct {
    Frame frame;
    uint32_t depth, first_value;
} SavedFrame;

typedef OWNED_BY_MACHINE struct {
    MachineOptions options;
    const struct Watcher *watcher; /* Or NULL. */
    const Program *program;
    Terms *terms;
    Memory memory;
    MachineState state;
    Event event;
    STACK(Frame) frames; /* state.depth of them are in use. */
    STACK(Value) registers;
    Routine *routines; /* By function, the guest last; each is made at its first call. */

    /* Registers are not trailed. A mark saves the top frame, and a return saves the frame that it
     * uncovers if that is shallower than any saved since. */
    STACK(SavedFrame) saved_frames;
    STACK(Value) saved_values;
    uint32_t saved_depth;

    STACK(Draw) draws;
    STACK(uint32_t) reads; /* With logs_reads: slots that were read while open, with repeats. */
    STACK(Ranked) ranked;  /* The objects whose addresses were ordered. */
    bool has_choice, probes_eagerly;

    int64_t choice;
    bool may_exit;         /* The program names exit. */
    uint64_t address_uses; /* How often options.on_address_use was due. */
    bool asked_scope;      /* Some run has called lh_scope. */
    uint64_t work;         /* Instructions run, undone ones included. */

    struct LiveRegisters *live_registers; /* For merging.c. */

    /* Whether the search for a recurring state may call take_only_side, and whether it has. */
    bool takes_sides, took_side;
    Speculation speculation;
    STACK(Havoc) havocs;
    /* The count of instructions after the latest addition to an lh_set that only seemed new. */
    uint64_t added_at;
    LinkFilter *decides; /* Or NULL: see machine_relax. */
    uint64_t pause_at; /* A speculative run pauses at the first jump past this instruction count. */

    bool (*on_step)(void *observer); /* See machine_observe. */
    void *observer;

    const Function *watched;
    STACK(Costs) watch_log; /* The costs at each outermost entry and exit. */

    const Function *guest; /* The function last started that is not the program's. */

    bool is_constructed;
    uint32_t first_constructed, end_constructed; /* The objects that constructors made. */

    Arena arena;
} Machine;

Machine *machine_new(const MachineOptions *options);
void machine_free(Machine *machine);

/* Makes `function` the outermost call. It need not be the program's, but only one may not be. With
 * no `arguments`, they are unset. */
void machine_start(Machine *machine, const Function *function, const Value *arguments);

/* Like machine_start, for a call that stands for the whole program: destructors run after it. */
void machine_start_entry(Machine *machine, const Function *entry, const Value *arguments);

/* Goes on with a program that differs only in its functions' code. None of them may be running.
 * `breakpoints` are as in MachineOptions. */
void machine_replace_code(Machine *machine, const Program *program, const bool *const *breakpoints);

/* Counts costs, draws and allocations from here, leaving out what an invariant did before. */
void machine_begin(Machine *machine);

EventKind machine_run(Machine *machine);

void machine_choose(Machine *machine, int64_t value);
void machine_pass_breakpoint(Machine *machine);

/* Takes a side of the branch that the machine stands on. */
void machine_branch(Machine *machine, bool side);

/* The same, once the caller has settled the condition of an EVENT_CONDITION with ROLE_BRANCH. */
void machine_branch_on_condition(Machine *machine, bool value);

/* Raises the event of reading an open link, for a caller that wants it decided before the run. */
EventKind machine_read_link(Machine *machine, uint32_t slot);
/* Where later draws get their variables, and whether later allocations may fail. */
void machine_set_draws(Machine *machine, RunVariables *symbols, bool allocations_may_fail);
/* Before the run: makes machine_costs count only inside this function. */
void machine_watch(Machine *machine, const Function *function);
/* Calls `on_step`, unless it is NULL, before each instruction that is not speculative. Where that
 * returns false, the run goes on unobserved for a while. */
void machine_observe(Machine *machine, bool (*on_step)(void *observer), void *observer);
/* Keeps what the caller has worked out about the call at that index of `frames`. */
void machine_annotate(Machine *machine, uint32_t index, void *annotation);

/* Marks nest, and each can be undone to any number of times. Undoing leaves `event` as it is. */
void machine_mark(Machine *machine, MachineMark *mark);
void machine_undo(Machine *machine, const MachineMark *mark);

/* A mark at which the machine is waiting for a decision. Undoing to it raises the event again. */
typedef struct {
    MachineMark mark;
    Event event;
} DecisionMark;

void machine_mark_decision(Machine *machine, DecisionMark *mark);
void machine_undo_decision(Machine *machine, const DecisionMark *mark);

static inline Frame *machine_frame(const Machine *machine) {
    return &machine->frames.items[machine->state.depth - 1];
}

static inline OWNED_BY_MACHINE Value *machine_registers(const Machine *machine) {
    return machine->registers.items + machine_frame(machine)->base;
}

/* Whether the outermost call is that of the invariants, on an input that may not be valid. */
static inline bool machine_judges_input(const Machine *machine) {
    return machine->options.judges_input || machine->frames.items[0].function->judges_input;
}

/* For machine_operand: a register that holds a link or a term. */
Value machine_settle_register(Machine *machine, Operand operand);

/* An operand of the current call, with whatever has been decided of it filled in. */
static inline Value machine_operand(Machine *machine, Operand operand) {
    if (operand < 0)
        return concrete(machine_frame(machine)->function->constants[~operand]);
    const Value *value = &machine_registers(machine)[operand];
    if (value->kind == VALUE_LINK || value->kind == VALUE_TERM)
        return machine_settle_register(machine, operand);
    return (Value){value->bits, value->kind};
}

/* The `size` bytes at a place in the store. Returns false if they hold part of an open link. */
bool machine_read(Machine *machine, uint32_t at, unsigned size, Value *value);

/* The address that a symbolic pointer was computed from, or 0. */
Address machine_base_address(const Machine *machine, Term pointer);

/* Where the run has taken the object to lie, if it has used the bits of its address. */
Address machine_native_address(const Machine *machine, uint32_t object);

/* Whether one of two objects is a freed block, and the other could have been given its address. */
bool machine_may_share_address(const Machine *machine, uint32_t a, uint32_t b);

Costs machine_costs(const Machine *machine);

/* Whether costs are being counted just now. */
static inline bool machine_is_counting(const Machine *machine) {
    return !machine->watched || machine->state.watch_depth;
}

/* Call `level`, 0 being the innermost. */
CallSite machine_call_site(const Machine *machine, uint32_t level);

/* The innermost place that is in the user's program and not in the harness. */
Location machine_location(const Machine *machine);

/* The event's fault or lack, as a malloc block. */
char *machine_describe(const Machine *machine);

/* The C string at `address`, as far as it is concrete, or a function's name. Free it. */
char *machine_string(const Machine *machine, Address address);
