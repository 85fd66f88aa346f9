/* Code that looks at the bits of an address.
 *
 * Tags below an object's alignment or above bit 46, and small offsets, come out the same in every
 * layout. Any other use reveals bits that the machine has made up. By default it goes on with
 * them, and the line becomes a bound. Under AnyLayout the object's rank takes their place, so that
 * all layouts are covered; ranks may then overlap, which only adds paths, and a failure is
 * confirmed in one true layout. A replay takes its addresses from the ranks that were settled. */
#include "machine/run/internal.h"
#include "support/fingerprint.h"

static const char used_here[] = "the bits of addresses that are used here were tried in one layout";
static const char used_by_library[] =
    "the C library reads the bits of addresses here, which were tried in one layout";
static const char distance[] =
    "the distance between two objects that is taken here was tried in one layout";

/* How far outside its object a number may point and still count as an address. */
enum { POINTER_REACH = 1 << 19 };

bool is_liftable_bound(const Remark *bound) {
    return strcmp(bound->message, used_here) == 0;
}

bool has_layout_bound(const RemarkList *bounds) {
    FOR_EACH (bound, *bounds)
        if (is_liftable_bound(bound) || strcmp(bound->message, used_by_library) == 0 ||
            strcmp(bound->message, distance) == 0)
            return true;
    return false;
}

void list_bound(const Machine *machine, const char *message) {
    RemarkList *bounds = machine->options.bounds;
    if (!bounds)
        return;
    Location location = machine_location(machine);
    FOR_EACH (bound, *bounds)
        if (same_line(bound->location, location) && strcmp(bound->message, message) == 0)
            return;
    remarks_add(bounds, location, xstrdup(message));
}

static void tell_of_use(Machine *machine, bool takes_bits) {
    machine->address_uses++;
    if (machine->options.on_address_use)
        machine->options.on_address_use(machine->options.context, machine_location(machine),
                                        takes_bits);
}

void list_distance(Machine *machine) {
    tell_of_use(machine, false);
    list_bound(machine, distance);
}

uint32_t object_pointed_at(const Machine *machine, uint64_t bits) {
    uint32_t number = chain_holder(&machine->memory, bits);
    uint64_t reach = machine->memory.objects.items[number].size + 2 * (uint64_t)POINTER_REACH;
    return number && (uint64_t)address_offset(bits) + POINTER_REACH <= reach ? number : 0;
}

/* The object that a value points at, whatever tag its high bits hold; or 0. */
static uint32_t object_of(const Machine *machine, Value value) {
    if (value.kind == VALUE_TERM)
        return object_pointed_at(machine, machine_base_address(machine, (Term)value.bits));
    return value.kind == VALUE_CONCRETE ? object_pointed_at(machine, value.bits & HIGHEST_ADDRESS)
                                        : 0;
}

static uint64_t varying_bits(const Machine *machine, uint32_t object) {
    return HIGHEST_ADDRESS & UINT64_MAX << machine->memory.objects.items[object].alignment_bits;
}

bool is_aligned_as_declared(const Machine *machine, Value value) {
    uint32_t object = object_of(machine, value);
    return !object || !(object_address(object) & ~varying_bits(machine, object));
}

static uint32_t latest_at_address(const Machine *machine, uint32_t object) {
    return address_object(memory_follow(&machine->memory, object_address(object)));
}

Address machine_native_address(const Machine *machine, uint32_t object) {
    if (!machine->options.scatter)
        return object_address(latest_at_address(machine, object));
    const Fact *fact = facts_find(machine->options.facts, rank_variable(machine, object));
    if (fact && fact->value >= LOWEST_ADDRESS)
        return fact->value;
    /* Each object has a stretch of its own, and lies anywhere in the first half. */
    enum { STRETCH_BITS = 29, STRETCHES = 1 << 13 };
    object = latest_at_address(machine, object);
    uint64_t noise =
        scramble(object, (uint64_t)machine->options.scatter << 32) >> (65 - STRETCH_BITS);
    return END_OF_PLACED_ADDRESSES - ((Address)(STRETCHES - object % STRETCHES) << STRETCH_BITS) +
           (noise & varying_bits(machine, object));
}

static bool is_in_library(const Machine *machine) {
    const SourceFile *file = machine_frame(machine)->function->location.file;
    return file && file->is_harness;
}

static bool uses_own_addresses(const Machine *machine) {
    const AnyLayout *any = machine->options.any_layout;
    return !machine->options.scatter && (!any || is_in_library(machine) ||
                                         remarks_mention(&any->kept, machine_location(machine)));
}

/* The value with the machine's own address of the object replaced by what it stands for. */
static Value reveal(Machine *machine, Value value, uint32_t object) {
    if (!machine->memory.objects.items[object].is_revealed && !machine->speculation)
        memory_change(&machine->memory, object)->is_revealed = true;
    if (uses_own_addresses(machine)) {
        list_bound(machine, is_in_library(machine) ? used_by_library : used_here);
        tell_of_use(machine, true);
        return value;
    }
    if (machine->speculation == SPECULATION_LOOKAHEAD)
        return havoc();
    Terms *terms = machine->terms;
    Term start;
    if (machine->options.scatter) {
        start = term_constant(terms, 64, machine_native_address(machine, object));
    } else {
        AnyLayout *any = machine->options.any_layout;
        any->latest = machine_location(machine);
        uint64_t free_bits =
            varying_bits(machine, object) & (any->is_narrow ? NARROW_STRETCH - 1 : UINT64_MAX);
        start = term_binary(terms, OP_AND, rank_of(machine, object),
                            term_constant(terms, 64, free_bits));
        start = term_binary(terms, OP_OR, start,
                            term_constant(terms, 64, any->is_narrow ? NARROW_LAYOUT_START : 0));
    }
    Term offset = term_binary(terms, OP_SUB, bits_of(machine, value, 64).term,
                              term_constant(terms, 64, object_address(object)));
    return term_value(machine, term_binary(terms, OP_ADD, start, offset));
}

/* Whether `address op other` is the same in every layout, or moves with the address. */
static bool suits_all_layouts(const Machine *machine, Operator op, uint32_t object, Value other) {
    uint64_t varying = varying_bits(machine, object), alignment = varying & -varying;
    if (other.kind != VALUE_CONCRETE) {
        bool is_tag = other.kind == VALUE_TERM &&
                      term_node(machine->terms, (Term)other.bits)->most < alignment;
        return op == OP_ADD || op == OP_SUB || (is_tag && op >= OP_AND && op <= OP_XOR);
    }
    uint64_t constant = other.bits;
    switch (op) {
    case OP_ADD:
    case OP_SUB:
        return (uint64_t)as_signed(constant, ADDRESS_BITS) + MAX_OBJECT_SIZE <=
               2 * (uint64_t)MAX_OBJECT_SIZE;
    case OP_AND:
        return !(constant & varying) || !(~constant & varying);
    case OP_OR:
    case OP_XOR:
        return !(constant & varying);
    case OP_UREM:
    case OP_SREM:
        return !constant || alignment % constant == 0;
    case OP_LSHR:
    case OP_ASHR:
        return constant >= ADDRESS_BITS;
    case OP_SHL:
        return constant >= 64 || !(varying << constant);
    default:
        return false;
    }
}

bool is_same_in_all_layouts(const Machine *machine, Operator op, uint64_t a, uint64_t b) {
    uint32_t first = object_of(machine, concrete(a)), second = object_of(machine, concrete(b));
    if (first && second)
        return (first == second && (op == OP_SUB || operator_is_test(op))) ||
               (op == OP_EQ && !machine->memory.has_freed);
    if (operator_is_test(op) || (!first && !second))
        return true;
    return first && is_aligned_as_declared(machine, concrete(a)) &&
           suits_all_layouts(machine, op, first, concrete(b));
}

typedef struct {
    const Machine *machine;
    bool is_found;
} TermSearch;

static void look_among_ranks(void *context, Term variable) {
    TermSearch *search = context;
    FOR_EACH (ranked, search->machine->ranked)
        search->is_found |= ranked->rank == variable;
}

static bool is_made_of_addresses(const Machine *machine, Value value) {
    TermSearch search = {machine, false};
    if (machine->options.any_layout && value.kind == VALUE_TERM)
        term_visit_variables(machine->terms, (Term)value.bits, look_among_ranks, &search);
    return search.is_found;
}

static bool is_in_input(const Machine *machine, uint64_t bits) {
    return layout_object_at(machine->options.input->layout, bits & HIGHEST_ADDRESS) != NO_OBJECT;
}

static void look_among_objects(void *context, Term constant) {
    TermSearch *search = context;
    search->is_found |=
        is_in_input(search->machine, term_node(search->machine->terms, constant)->value);
}

/* Whatever tag has been put on it. */
static bool has_input_address(const Machine *machine, Value value) {
    TermSearch search = {machine, value.kind == VALUE_CONCRETE && is_in_input(machine, value.bits)};
    if (value.kind == VALUE_TERM &&
        term_node(machine->terms, (Term)value.bits)->traits & TRAIT_HOLDS_ADDRESS)
        term_visit_constants(machine->terms, (Term)value.bits, look_among_objects, &search);
    return search.is_found;
}

static void look_among_fields(void *context, Term variable) {
    TermSearch *search = context;
    search->is_found |=
        layout_variable_slot(search->machine->options.input->layout, variable) != NO_SLOT;
}

/* Whether a number of the input may make up an address in it, as a parent kept with its colour
 * does. An element's test for null is no such case. */
static bool may_hold_address(const Machine *machine, Value value, Value other) {
    if (value.kind != VALUE_TERM)
        return false;
    const TermNode *node = term_node(machine->terms, (Term)value.bits);
    TermSearch search = {machine, false};
    bool is_null_test = node->least > 0 && other.kind == VALUE_CONCRETE && !other.bits;
    if (node->traits & TRAIT_CARRIES_INPUT && node->most >= LOWEST_ADDRESS && !is_null_test)
        term_visit_variables(machine->terms, (Term)value.bits, look_among_fields, &search);
    return search.is_found;
}

void reveal_compared(Machine *machine, Value *a, Value *b) {
    uint32_t first = object_of(machine, *a), second = object_of(machine, *b);
    if (first && !second && is_made_of_addresses(machine, *b))
        *a = reveal(machine, *a, first);
    else if (second && !first && is_made_of_addresses(machine, *a))
        *b = reveal(machine, *b, second);
    else if ((!first || first != second) &&
             (has_input_address(machine, *a) || has_input_address(machine, *b)) &&
             (may_hold_address(machine, *a, *b) || may_hold_address(machine, *b, *a)))
        tell_of_use(machine, false);
}

/* `address & -64` must stay a pointer, so it becomes a subtraction. */
static bool round_down(Machine *machine, Operator *op, Value *address, uint32_t object,
                       Value *mask) {
    uint64_t cleared = ~mask->bits & HIGHEST_ADDRESS;
    if (*op != OP_AND || mask->kind != VALUE_CONCRETE || cleared >= MAX_ALIGNMENT)
        return false;
    if (address->kind == VALUE_CONCRETE)
        address->bits &= mask->bits | HIGHEST_ADDRESS;
    *op = OP_SUB;
    return apply_operator(machine, OP_AND, 64, reveal(machine, *address, object), concrete(cleared),
                          mask);
}

void reveal_operands(Machine *machine, Operator *op, Value *a, Value *b) {
    uint32_t first = object_of(machine, *a), second = object_of(machine, *b);
    if (operator_is_test(*op) ||
        (*op == OP_SUB && first && !second && is_made_of_addresses(machine, *b) &&
         term_node(machine->terms, (Term)b->bits)->most >= MAX_ALIGNMENT)) {
        reveal_compared(machine, a, b);
        return;
    }
    if ((!first && !second) || (first && second && *op == OP_SUB))
        return;
    bool commutes = *op == OP_ADD || (*op >= OP_AND && *op <= OP_XOR);
    if (!first && commutes) {
        Value other = *a;
        *a = *b;
        *b = other;
        first = second;
        second = 0;
    }
    /* Under a symbolic tag it is no longer known for an address, whatever becomes of it. */
    if (*op >= OP_AND && *op <= OP_XOR && b->kind == VALUE_TERM && !second &&
        has_input_address(machine, *a))
        tell_of_use(machine, false);
    if (first && !second &&
        (suits_all_layouts(machine, *op, first, *b) || round_down(machine, op, a, first, b)))
        return;
    if (first)
        *a = reveal(machine, *a, first);
    if (second)
        *b = reveal(machine, *b, second);
}

void reveal_low_bits(Machine *machine, Value *value, unsigned count) {
    uint32_t object = object_of(machine, *value);
    if (object && (varying_bits(machine, object) & width_mask(count)))
        *value = reveal(machine, *value, object);
}

bool reveal_part(Machine *machine, uint32_t at, unsigned size, Value *part) {
    const Memory *memory = &machine->memory;
    uint32_t word = at & ~7U;
    uint64_t tags = read_word(memory->tags + word);
    Value whole = concrete(read_word(memory->bytes + word));
    if (tags == whole_tags(TAG_LINK, 8))
        whole = machine->options.input->values[memory->refs[word]];
    else if (tags)
        return false;
    uint32_t object = object_of(machine, whole);
    unsigned low = 8 * (at - word);
    if (!object || at + size > word + 8 ||
        !(varying_bits(machine, object) >> low & size_mask(size)))
        return false;
    whole = reveal(machine, whole, object);
    if (whole.kind == VALUE_TERM)
        *part = term_value(machine, term_extract(machine->terms, (Term)whole.bits, low, 8 * size));
    else
        *part = whole.kind == VALUE_HAVOC ? whole : concrete(whole.bits >> low & size_mask(size));
    return true;
}

bool refuse_own_hash_table(Machine *machine, Value pointer) {
    if (!machine_judges_input(machine) || !is_made_of_addresses(machine, pointer))
        return false;
    Address base = machine_base_address(machine, (Term)pointer.bits);
    if (!base ||
        machine->memory.objects.items[chain_holder(&machine->memory, base)].kind ==
            OBJECT_CONSTANT ||
        is_input(machine, base))
        return false;
    machine->options.any_layout->is_hopeless = true;
    return !raise_unsupported(machine, "an invariant hashes addresses into a table of its own",
                              NULL);
}
