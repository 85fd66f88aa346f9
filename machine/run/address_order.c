/* Comparing the addresses of two objects. No layout is preferred, so each object has a variable,
 * its rank, and their order is a condition on ranks. Two ranks differ, unless one is of a freed
 * block and the other of a block that came later. Once those are found equal, a pointer to the
 * first leads to the second. */
#include "machine/run/internal.h"

Term rank_variable(const Machine *machine, uint32_t number) {
    const Layout *layout = machine->options.input->layout;
    uint32_t object = layout_object_at(layout, object_address(number));
    if (object != NO_OBJECT) {
        const InputObject *holder = &layout->objects.items[object];
        return layout->slots.items[holder->first_slot + holder->shape->field_count].variable;
    }
    return run_variables_rank(machine->options.symbols,
                              number < machine->state.first_object
                                  ? -(int64_t)number
                                  : (int64_t)number - machine->state.first_object);
}

Term rank_of(Machine *machine, uint32_t number) {
    Term rank = rank_variable(machine, number);
    FOR_EACH (ranked, machine->ranked)
        if (ranked->rank == rank)
            return rank;
    PUSH(machine->ranked, (Ranked){object_address(number), rank});
    return rank;
}

bool machine_may_share_address(const Machine *machine, uint32_t a, uint32_t b) {
    uint32_t earlier = a < b ? a : b, later = a < b ? b : a;
    const Object *objects = machine->memory.objects.items;
    return earlier != later && later < machine->memory.objects.count &&
           objects[earlier].kind == OBJECT_HEAP && objects[earlier].is_dead &&
           objects[later].kind == OBJECT_HEAP && later >= objects[earlier].first_heir &&
           later >= machine->state.first_object && !machine_judges_input(machine);
}

static Term compare_ranks(Machine *machine, Operator op, uint32_t a, uint32_t b) {
    Term x = bits_of(machine, term_value(machine, rank_of(machine, a)), 64).term;
    Term y = bits_of(machine, term_value(machine, rank_of(machine, b)), 64).term;
    return term_binary(machine->terms, op, x, y);
}

static bool require_apart(Machine *machine, uint32_t a, uint32_t b) {
    bool are_apart;
    return decide(machine, term_not(machine->terms, compare_ranks(machine, OP_EQ, a, b)),
                  ROLE_REQUIRED, &are_apart) &&
           (are_apart || raise_event(machine, EVENT_DROPPED));
}

/* Decides whether the later block has the earlier one's address. */
static bool settle_reuse(Machine *machine, uint32_t a, uint32_t b, bool *is_reused) {
    uint32_t earlier = a < b ? a : b, later = a < b ? b : a;
    if (machine->speculation)
        return raise_event(machine, EVENT_HAVOC);
    if (!decide(machine, compare_ranks(machine, OP_EQ, earlier, later), ROLE_OTHER, is_reused))
        return false;
    if (!*is_reused)
        return true;
    for (size_t i = 0; i < machine->ranked.count; i++) {
        uint32_t other = address_object(machine->ranked.items[i].object);
        bool may_be_there = other == earlier || other == later ||
                            (machine_may_share_address(machine, other, earlier) &&
                             machine_may_share_address(machine, other, later));
        if (!may_be_there && !require_apart(machine, other, later))
            return false;
    }
    Object *freed = memory_change(&machine->memory, earlier);
    freed->has_successor = true;
    freed->successor = later;
    return true;
}

bool compare_addresses(Machine *machine, Operator op, Address a, Address b, Value *result) {
    a = memory_follow(&machine->memory, a);
    b = memory_follow(&machine->memory, b);
    uint32_t x = object_pointed_at(machine, a), y = object_pointed_at(machine, b);
    bool is_reused = false, is_below;
    if (x && y && machine_may_share_address(machine, x, y)) {
        int64_t shift = address_offset(a) - address_offset(b);
        if ((op != OP_EQ || !shift) && !settle_reuse(machine, x, y, &is_reused))
            return false;
        /* A block is tried only at the start of a freed one, and not inside it. */
        if (op == OP_EQ && shift && shift % (1 << BLOCK_ALIGNMENT_BITS) == 0)
            list_distance(machine);
    }
    if (is_reused || !x || !y || x == y || op == OP_EQ) {
        *result = concrete(operator_apply(op, 64, memory_follow(&machine->memory, a),
                                          memory_follow(&machine->memory, b)));
        return true;
    }
    if (machine->speculation == SPECULATION_LOOKAHEAD) {
        *result = havoc();
        return true;
    }
    if (!require_apart(machine, x, y) ||
        !decide(machine, compare_ranks(machine, OP_ULT, x, y), ROLE_OTHER, &is_below))
        return false;
    *result = concrete(is_below);
    if (op == OP_SUB) {
        /* The sign must fit the order, even where the machine's own layout does not. */
        bool fits = is_below == (a < b);
        machine->state.knows_distance = true;
        machine->state.bent_address |= !fits;
        list_distance(machine);
        *result = concrete(fits ? a - b : b - a);
    }
    return true;
}
