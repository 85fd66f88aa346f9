#include "solver/heap/depth_locals.h"

enum { MAX_COPY = 128 };

static bool is_local(const Proof *proof, Symbolic pointer) {
    return pointer.base && pointer.base != proof->outside;
}

Symbolic local_at(Proof *proof, const Instruction *allocation) {
    return (Symbolic){.term = walk_anything(&proof->walk, 64),
                      .base = term_constant(proof->walk.terms, 32,
                                            (uint64_t)(allocation - proof->function->code))};
}

void add_local_write(Proof *proof, WalkedPath *path, Symbolic place, uint32_t size, Term value) {
    place.term = value;
    proof->writes.count = path->count++;
    PUSH(proof->writes, (Write){place, size});
}

static bool fits_element(Symbolic place, uint32_t size) {
    return !place.index || (place.offset >= 0 && place.offset + (int64_t)size <= place.stride);
}

Term read_local(Proof *proof, const WalkedPath *path, Symbolic place, uint32_t size, Term *doubt) {
    SymbolicWalk *walk = &proof->walk;
    for (size_t i = path->count; i-- > 0;) {
        Write write = proof->writes.items[i];
        if (write.place.base != place.base)
            continue;
        if (!write.size || write.place.stride != place.stride || !fits_element(place, size) ||
            !fits_element(write.place, write.size))
            return 0;
        if (write.place.offset >= place.offset + (int64_t)size ||
            place.offset >= write.place.offset + (int64_t)write.size)
            continue;
        if (place.index) {
            if (term_node(walk->terms, place.index)->width !=
                term_node(walk->terms, write.place.index)->width)
                return 0;
            Term is_same = term_binary(walk->terms, OP_EQ, place.index, write.place.index);
            if (walk_implies(walk, term_not(walk->terms, is_same)))
                continue;
            if (!walk_implies(walk, is_same)) {
                *doubt = is_same;
                return 0;
            }
        }
        return write.place.offset == place.offset && write.size == size ? write.place.term : 0;
    }
    return 0;
}

/* The register that held the term's only variable at the start, or NO_REGISTER. */
static Operand source_of(Proof *proof, Term term) {
    Term variable = term_node(proof->walk.terms, term)->only_variable;
    for (uint32_t home = 0; variable && home < proof->function->register_count; home++)
        if (proof->start.registers[home].term == variable)
            return (Operand)home;
    return NO_REGISTER;
}

/* An access that stays in its object has a small index. Returns false if it cannot have. */
static bool access_local(Proof *proof, Symbolic place, uint32_t size) {
    SymbolicWalk *walk = &proof->walk;
    if (!place.index || !size || !fits_element(place, size))
        return true;
    Operand counter = proof->aim == AIM_SURVEY ? source_of(proof, place.index) : NO_REGISTER;
    for (unsigned i = 0; i < proof->counter_count; i++)
        counter = proof->counters[i] == counter ? NO_REGISTER : counter;
    if (counter != NO_REGISTER && proof->counter_count < MAX_COUNTERS)
        proof->counters[proof->counter_count++] = counter;
    return term_node(walk->terms, place.index)->width < 32 ||
           path_try(walk->solver, term_binary(walk->terms, OP_ULT, place.index,
                                              walk_constant(walk, place.index, MAX_OBJECT_SIZE))) !=
               ANSWER_NO;
}

/* As read_local, but an element that nothing is known of gets a variable. */
static Term load_local(Proof *proof, const WalkedPath *path, Symbolic place, uint32_t size,
                       Term *doubt) {
    Term value = read_local(proof, path, place, size, doubt);
    if (value || !place.index || proof->aim != AIM_SURVEY)
        return value;
    place.term = walk_anything(&proof->walk, 8 * size);
    PUSH(proof->loads, (Write){place, size});
    return place.term;
}

/* Takes the instruction again, on both sides of the doubt. */
static WalkStep settle(Proof *proof, WalkedPath *path, Term doubt) {
    walk_call(path)->pc--;
    path->length--;
    Term other = term_not(proof->walk.terms, doubt);
    return step_of(walk_holds_if(&proof->walk, path, &doubt, 1) &&
                   walk_holds_if(&proof->walk, path, &other, 1));
}

Symbolic accessed_place(Proof *proof, WalkedPath *path, const Instruction *access) {
    Symbolic place = walk_operand(&proof->walk, path, access->a);
    if (!fits_signed(access->offset, 24))
        return (Symbolic){0};
    place.offset += (int32_t)access->offset;
    return place;
}

WalkStep step_local_load(Proof *proof, WalkedPath *path, const Instruction *load) {
    Symbolic place = accessed_place(proof, path, load);
    if (!is_local(proof, place))
        return STEP_USUAL;
    if (!access_local(proof, place, load->width / 8U))
        return STEP_HOLDS;
    Term doubt = 0, value = load_local(proof, path, place, load->width / 8U, &doubt);
    if (doubt)
        return settle(proof, path, doubt);
    if (!value) {
        value = walk_anything(&proof->walk, load->width);
        /* The next load from there gives the same. */
        if (!place.index)
            add_local_write(proof, path, place, load->width / 8U, value);
    }
    walk_set_result(path, load, (Symbolic){.term = value});
    return STEP_TAKEN;
}

WalkStep write_local(Proof *proof, WalkedPath *path, Symbolic place, uint32_t size, Term value) {
    if (!is_local(proof, place))
        return place.base ? STEP_USUAL : STEP_FAILS;
    if (!access_local(proof, place, size))
        return STEP_HOLDS;
    add_local_write(proof, path, place, size, value);
    return STEP_USUAL;
}

WalkStep step_local_copy(Proof *proof, WalkedPath *path, const Instruction *call) {
    SymbolicWalk *walk = &proof->walk;
    Symbolic to = walk_argument(walk, path, call, 0), from = walk_argument(walk, path, call, 1);
    Term bytes = walk_argument(walk, path, call, 2).term, values[MAX_COPY / 4] = {0}, doubt = 0;
    const TermNode *node = bytes ? term_node(walk->terms, bytes) : NULL;
    uint32_t size =
        node && node->kind == TERM_CONSTANT && node->value <= MAX_COPY ? (uint32_t)node->value : 0;
    uint32_t unit = proof->test->width / 8U,
             count = is_local(proof, from) && is_local(proof, to) ? size / unit : 0;
    if (count && !access_local(proof, from, size))
        return STEP_HOLDS;
    for (uint32_t i = 0; i < count && !doubt; i++, from.offset += (int32_t)unit)
        values[i] = load_local(proof, path, from, unit, &doubt);
    if (doubt)
        return settle(proof, path, doubt);
    WalkStep step = write_local(proof, path, to, size, 0);
    for (uint32_t i = 0; i < count; i++, to.offset += (int32_t)unit)
        if (values[i])
            add_local_write(proof, path, to, unit, values[i]);
    return step;
}

WalkStep step_local_allocate(Proof *proof, WalkedPath *path, const Instruction *allocation) {
    Symbolic local = {.base = proof->outside};
    if (path->depth == 1) {
        local = local_at(proof, allocation);
        add_local_write(proof, path, local, 0, 0);
        /* These point to an earlier object of that name. */
        for (uint32_t home = 0; home < proof->function->register_count; home++)
            if (path->registers[home].base == local.base)
                path->registers[home] = (Symbolic){0};
    }
    walk_set_result(path, allocation, local);
    return STEP_TAKEN;
}
