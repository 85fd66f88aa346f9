/* Shared by the parts of the machine. A function that returns bool returns false when it has set an
 * event. It has then changed nothing, so its instruction can simply run again. */
#pragma once

#include "machine/program/math_functions.h"
#include "machine/run/machine.h"

#define ADDRESS_SPACE (UINT64_C(1) << 47) /* No block is as large. */
#include "machine/run/bounded_havoc.h"
#include "machine/run/watch.h"

static inline bool raise_event(Machine *machine, EventKind kind) {
    machine->event.kind = kind;
    return false;
}

static inline bool raise_fault(Machine *machine, FaultKind fault, const char *message) {
    machine->event.fault = fault;
    machine->event.message = message;
    machine->event.subject = NULL;
    machine->event.address = 0;
    return raise_event(machine, EVENT_FAULT);
}

/* The text is `message`, then `subject` in quotes if there is one. */
static inline bool raise_unsupported(Machine *machine, const char *message, const char *subject) {
    machine->event.message = message;
    machine->event.subject = subject;
    machine->event.address = 0;
    return raise_event(machine, EVENT_UNSUPPORTED);
}

static inline bool raise_memory_limit(Machine *machine) {
    return raise_unsupported(machine,
                             "the program allocates past a limit: 256 MiB for an object, 512 MiB "
                             "or 16 million objects for a path",
                             NULL);
}

static inline bool has_many_values(Machine *machine, Term term, size_t many, Range *range) {
    const MachineOptions *options = &machine->options;
    return options->has_many_values && !machine->speculation &&
           options->has_many_values(options->context, term, many, range);
}

static inline bool raise_link(Machine *machine, uint32_t slot) {
    const char *unsettled = machine->options.input->layout->slots.items[slot].field->unsettled;
    if (unsettled && !machine->speculation)
        return raise_unsupported(machine, unsettled, NULL);
    machine->event.slot = slot;
    machine->event.set = 0;
    return raise_event(machine, EVENT_LINK);
}

/* Whether an open link is left undecided, and havocked if need be. */
static inline bool overlooks_link(const Machine *machine, uint32_t slot) {
    return machine->speculation == SPECULATION_LOOKAHEAD &&
           !(machine->decides && machine->decides(machine->options.context, slot));
}

/* Keeps a copy from being made as one vector, which would stall on the two stores that wrote it. */
static inline Value by_words(Value value) {
    __asm__("" : "+r"(value.bits));
    return value;
}

static inline void copy_values(Value *to, const Value *from, size_t count) {
    for (size_t i = 0; i < count; i++)
        to[i] = by_words(from[i]);
}

static inline void set_result(Machine *machine, const Instruction *instruction, Value value) {
    if (instruction->result != NO_RESULT)
        machine_registers(machine)[instruction->result] = by_words(value);
}

/* A term, a constant if it is one or the facts settle it. */
static inline Value term_value(const Machine *machine, Term term) {
    const TermNode *node = term_node(machine->terms, term);
    if (node->kind == TERM_CONSTANT)
        return concrete(node->value);
    if (node->kind == TERM_PARTLY_SET)
        return (Value){term, VALUE_UNSET};
    const Fact *fact = facts_find(machine->options.facts, term);
    if (fact)
        return concrete(fact->value);
    if ((node->kind != TERM_ZEXT && node->kind != TERM_SEXT) ||
        !(fact = facts_find(machine->options.facts, node->a)))
        return (Value){term, VALUE_TERM};
    return concrete(term_apply(machine->terms, node, fact->value, 0, 0));
}

static inline bool log_read(Machine *machine, uint32_t slot) {
    if (machine->options.logs_reads && !machine->speculation)
        PUSH(machine->reads, slot);
    return true;
}

/* operands.c */

/* A value as a term, with the bits that were never written. */
typedef struct {
    Term term;
    uint64_t unset;
} Bits;

Bits bits_of(Machine *machine, Value value, unsigned width);

/* For a value that is concrete or a term. */
static inline Term term_of(Machine *machine, Value value, unsigned width) {
    if (value.kind == VALUE_CONCRETE)
        return term_constant(machine->terms, width, value.bits & width_mask(width));
    return term_node(machine->terms, (Term)value.bits)->width == width
               ? (Term)value.bits
               : bits_of(machine, value, width).term;
}

Value bits_value(Machine *machine, Bits bits);

/* Makes a value no open link. A lookahead havocs it instead. */
static inline bool close_link(Machine *machine, Value *value) {
    if (value->kind != VALUE_LINK)
        return true;
    if (!overlooks_link(machine, (uint32_t)value->bits))
        return raise_link(machine, (uint32_t)value->bits);
    *value = havoc();
    return true;
}

/* Makes a value concrete or a term, so that control can depend on it. */
bool require_defined(Machine *machine, Value *value, unsigned width);

bool require_concrete(Machine *machine, Value *value, unsigned width);

/* The same for a value that can only be one of some constants, such as an entry of a table. */
bool fix_if_tabled(Machine *machine, Value *value);

bool decide(Machine *machine, Term condition, ConditionRole role, bool *outcome);

/* Faults unless the bit `is_fine` is set. */
bool check_that(Machine *machine, Value is_fine, FaultKind fault, const char *message);
/* The same for a check that guards an access to `object`. */
bool check_at(Machine *machine, Value is_fine, FaultKind fault, Address object,
              const char *message);

/* Asks for the value of what is left of a term without its casts and constants. */
bool concretize(Machine *machine, Term term, uint64_t *value);

/* invariant_faults.c. An `object` is an address in the one that is accessed, or 0. */

static inline bool wraps_on_overflow(const Machine *machine) {
    return fault_in(machine->options.ignored, FAULT_OVERFLOW) || machine_judges_input(machine) ||
           machine->state.wraps;
}

bool is_input(const Machine *machine, Address object);
/* Whether the run ends as EVENT_FAULT. If not, it is an invariant's and has no known outcome. */
bool fault_is_final(const Machine *machine, FaultKind fault, Address object);
bool raise_fault_at(Machine *machine, FaultKind fault, Address object, const char *message);
bool check_index_of_invariant(Machine *machine, const Instruction *check, const char *message);

/* arithmetic.c and floats.c */
bool apply_operator(Machine *machine, Operator op, unsigned width, Value a, Value b, Value *result);
bool execute_arithmetic(Machine *machine, const Instruction *instruction);
bool execute_float(Machine *machine, const Instruction *instruction);
/* For the conversion of a float to an integer of that width. */
bool require_fitting(Machine *machine, long double number, unsigned width, bool is_signed);
uint64_t apply_math(MathFunction function, uint64_t x, uint64_t y);

static inline bool orders_addresses(Operator op) {
    return op == OP_ULT || op == OP_SLT || op == OP_SUB;
}

static inline bool are_distinct_objects(uint64_t a, uint64_t b) {
    return is_address(a) && is_address(b) && address_object(a) != address_object(b);
}

/* address_bits.c. Tells the user of a bound at the present line, once. */
void list_bound(const Machine *machine, const char *message);

/* address_order.c. Objects go by their numbers. */
Term rank_variable(const Machine *machine, uint32_t number);
/* The same, and the run has now used it. */
Term rank_of(Machine *machine, uint32_t number);
/* For OP_EQ, and the operators that order. */
bool compare_addresses(Machine *machine, Operator op, Address a, Address b, Value *result);

/* address_bits.c. These change the 64-bit values that hold addresses whose bits are about to be
 * used. */

/* The number of the object that the bits point at or near, or 0. */
uint32_t object_pointed_at(const Machine *machine, uint64_t bits);
/* False for a global or an input object that asks for more than its address here has. */
bool is_aligned_as_declared(const Machine *machine, Value value);
/* For the quick steps: true only if `a op b` needs none of the following. */
__attribute__((cold)) bool is_same_in_all_layouts(const Machine *machine, Operator op, uint64_t a,
                                                  uint64_t b);
void reveal_operands(Machine *machine, Operator *op, Value *a, Value *b);
void reveal_compared(Machine *machine, Value *a, Value *b);
void reveal_low_bits(Machine *machine, Value *value, unsigned count);
/* Whether these bytes of the store are part of an address. If so, it sets `part`. */
bool reveal_part(Machine *machine, uint32_t at, unsigned size, Value *part);
void list_distance(Machine *machine);
/* Unlike the others here, it returns true if it has set an event. */
bool refuse_own_hash_table(Machine *machine, Value pointer);

/* access.c */
bool locate(Machine *machine, Value pointer, int64_t offset, uint64_t size, bool is_write,
            uint32_t *at);

/* Faults unless the access lies in the object that the pointer was computed from. */
bool check_symbolic_bounds(Machine *machine, Term pointer, int64_t offset, uint64_t size,
                           bool is_write);

void write_value(Machine *machine, uint32_t at, unsigned size, Value value);
bool execute_load(Machine *machine, const Instruction *instruction);
bool execute_store(Machine *machine, const Instruction *instruction);
bool copy_bytes(Machine *machine, uint32_t to, uint32_t from, uint32_t size);
/* Does a copy that needs no decision and has no fault, or else returns false. */
bool copy_plainly(Machine *machine, Address to, Address from, uint32_t size);

/* Makes the size of a new object concrete, unless it has many values. */
bool require_size(Machine *machine, Value *size);
bool allocate_object(Machine *machine, ObjectKind kind, Value size, unsigned alignment_bits,
                     Address *address);

/* unset.c */

static inline bool unset_is_any(const Machine *machine) {
    return fault_in(machine->options.ignored, FAULT_UNINITIALIZED) && !machine->program->is_cstar;
}

void execute_unset(Machine *machine, const Instruction *instruction);
/* If unset_is_any: draws values for the unset ones among these bytes of an object. */
void give_unset_values(Machine *machine, uint32_t object, uint32_t at, uint32_t size);
/* The variable, of a call that is running, whose memory the address is in; or NULL. */
const Variable *variable_at(const Machine *machine, Address address);
/* Faults for the values of an unset pointer that surely make it bad. Passes any other pointer. */
bool check_unset_pointer(Machine *machine, Term pointer, FaultKind fault, const char *message);

/* watch.c, for a machine that has a watcher. Waiting sets the event. */

bool watch_access(Machine *machine, Address address, uint64_t size, bool is_write);
bool watch_set_add(Machine *machine, Address set, Value member);
Watch watch_opaque(Machine *machine, Value pointer, int64_t offset, unsigned size, Value *loaded);
/* At a breakpoint or a watched place. It passes one that is only the latter. */
Watch watch_place(Machine *machine);
Watch watch_call(Machine *machine, const Function *callee);

/* execute.c */
bool allocate_local(Machine *machine, Value size, unsigned alignment_bits, Address *address);
void end_local(Machine *machine, Address local);
bool execute(Machine *machine, const Instruction *instruction);

/* calls.c */
bool enter_call(Machine *machine, const Instruction *instruction);
bool leave_call(Machine *machine, const Instruction *instruction);
void save_frame(Machine *machine);

/* life_cycle.c */
void run_constructors(Machine *machine);

/* builtins.c */

/* A new variable, which `draw` describes. */
Value draw_value(Machine *machine, Draw draw, unsigned width, Range range);
bool execute_builtin(Machine *machine, const Instruction *instruction, Builtin builtin);

/* initial.c */
void load_initial_memory(Machine *machine);

/* interpret.c: runs to an event, or to EVENT_PAUSED at the first jump past `pause_at`. */
EventKind interpret(Machine *machine, uint64_t pause_at);

/* recurrence.c: whether the run provably never ends, found within about `budget` instructions. */
bool state_recurs(Machine *machine, uint64_t budget);
