#include "solver/heap/induction_locals.h"

#include "machine/program/calls.h"

enum { MAX_COPY = 128 };

static bool is_local(const Induction *induction, Symbolic pointer) {
    return pointer.base && term_node(induction->walk.terms, pointer.base)->kind == TERM_CONSTANT;
}

Symbolic local_at(Induction *induction, const Instruction *allocation) {
    return (Symbolic){.term = walk_anything(&induction->walk, 64),
                      .base = term_constant(induction->walk.terms, 32,
                                            (uint64_t)(allocation - induction->function->code))};
}

void add_local_write(Induction *induction, WalkedPath *path, Symbolic place, uint32_t size,
                     Term value) {
    place.term = value;
    induction->writes.count = path->count++;
    PUSH(induction->writes, (Write){place, size});
}

static bool fits_element(Symbolic place, uint32_t size) {
    return !place.index || (place.offset >= 0 && place.offset + (int64_t)size <= place.stride);
}

Term read_local(Induction *induction, const WalkedPath *path, Symbolic place, uint32_t size,
                Term *doubt) {
    SymbolicWalk *walk = &induction->walk;
    for (size_t i = path->count; i-- > induction->first_write;) {
        Write write = induction->writes.items[i];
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
static Operand source_of(Induction *induction, Term term) {
    Term variable = term_node(induction->walk.terms, term)->only_variable;
    for (uint32_t home = 0; variable && home < induction->function->register_count; home++)
        if (induction->start.registers[home].term == variable)
            return (Operand)home;
    return NO_REGISTER;
}

/* An access that stays in its object has a small index. Returns false if it cannot have. */
static bool access_local(Induction *induction, Symbolic place, uint32_t size) {
    SymbolicWalk *walk = &induction->walk;
    if (!place.index || !size || !fits_element(place, size))
        return true;
    Operand counter = induction->is_surveying ? source_of(induction, place.index) : NO_REGISTER;
    for (unsigned i = 0; i < induction->counter_count; i++)
        counter = induction->counters[i] == counter ? NO_REGISTER : counter;
    if (counter != NO_REGISTER && induction->counter_count < MAX_COUNTERS)
        induction->counters[induction->counter_count++] = counter;
    return term_node(walk->terms, place.index)->width < 32 ||
           path_try(walk->solver, term_binary(walk->terms, OP_ULT, place.index,
                                              walk_constant(walk, place.index, MAX_OBJECT_SIZE))) !=
               ANSWER_NO;
}

/* As read_local, but an element that nothing is known of gets a variable. */
static Term load_local(Induction *induction, const WalkedPath *path, Symbolic place, uint32_t size,
                       Term *doubt) {
    Term value = read_local(induction, path, place, size, doubt);
    if (value || !place.index || !induction->is_surveying)
        return value;
    place.term = walk_anything(&induction->walk, 8 * size);
    PUSH(induction->loads, (Write){place, size});
    return place.term;
}

/* Takes the instruction again, on both sides of the doubt. */
static WalkStep settle(Induction *induction, WalkedPath *path, Term doubt) {
    Term other = term_not(induction->walk.terms, doubt);
    return step_of(walk_holds_again_if(&induction->walk, path, &doubt, 1) &&
                   walk_holds_again_if(&induction->walk, path, &other, 1));
}

static Symbolic accessed_place(Induction *induction, WalkedPath *path, const Instruction *access) {
    Symbolic place = walk_operand(&induction->walk, path, access->a);
    if (!fits_signed(access->offset, 24))
        return (Symbolic){0};
    place.offset += (int32_t)access->offset;
    return place;
}

static WalkStep step_load(Induction *induction, WalkedPath *path, const Instruction *load) {
    Symbolic place = accessed_place(induction, path, load);
    if (!is_local(induction, place))
        return STEP_USUAL;
    if (!access_local(induction, place, load->width / 8U))
        return STEP_HOLDS;
    Term doubt = 0, value = load_local(induction, path, place, load->width / 8U, &doubt);
    if (doubt)
        return settle(induction, path, doubt);
    if (!value) {
        value = walk_anything(&induction->walk, load->width);
        /* The next load from there gives the same. */
        if (!place.index)
            add_local_write(induction, path, place, load->width / 8U, value);
    }
    walk_set_result(path, load, (Symbolic){.term = value});
    return STEP_TAKEN;
}

/* A write through an unknown pointer could hit any entry. */
static WalkStep write_local(Induction *induction, WalkedPath *path, Symbolic place, uint32_t size,
                            Term value) {
    if (!is_local(induction, place))
        return place.base ? STEP_USUAL : STEP_FAILS;
    if (!access_local(induction, place, size))
        return STEP_HOLDS;
    add_local_write(induction, path, place, size, value);
    return STEP_USUAL;
}

/* Only what is as wide as an entry, and aligned, is carried over. */
static WalkStep step_copy(Induction *induction, WalkedPath *path, const Instruction *call) {
    SymbolicWalk *walk = &induction->walk;
    Symbolic to = walk_argument(walk, path, call, 0), from = walk_argument(walk, path, call, 1);
    Term bytes = walk_argument(walk, path, call, 2).term, values[MAX_COPY / 4] = {0}, doubt = 0;
    const TermNode *node = bytes ? term_node(walk->terms, bytes) : NULL;
    uint32_t size =
        node && node->kind == TERM_CONSTANT && node->value <= MAX_COPY ? (uint32_t)node->value : 0;
    uint32_t unit = induction->width / 8U,
             count = is_local(induction, from) && is_local(induction, to) ? size / unit : 0;
    if (count && !access_local(induction, from, size))
        return STEP_HOLDS;
    for (uint32_t i = 0; i < count && !doubt; i++, from.offset += (int32_t)unit)
        values[i] = load_local(induction, path, from, unit, &doubt);
    if (doubt)
        return settle(induction, path, doubt);
    WalkStep step = write_local(induction, path, to, size, 0);
    for (uint32_t i = 0; i < count; i++, to.offset += (int32_t)unit)
        if (values[i])
            add_local_write(induction, path, to, unit, values[i]);
    return step;
}

static WalkStep step_allocate(Induction *induction, WalkedPath *path,
                              const Instruction *allocation) {
    Symbolic local = {.base = induction->outside};
    if (path->depth == 1) {
        local = local_at(induction, allocation);
        add_local_write(induction, path, local, 0, 0);
        /* These point to an earlier object of that name. */
        for (uint32_t home = 0; home < induction->function->register_count; home++)
            if (path->registers[home].base == local.base)
                path->registers[home] = (Symbolic){0};
    }
    walk_set_result(path, allocation, local);
    return STEP_TAKEN;
}

static WalkStep step_call(Induction *induction, WalkedPath *path, const Instruction *call) {
    const Function *callee =
        direct_callee(induction->walk.program, walk_call(path)->function, call);
    if (callee && callee->builtin == BUILTIN_MEMMOVE)
        return step_copy(induction, path, call);
    if (callee && (callee->builtin == BUILTIN_SET_ADD || callee->builtin == BUILTIN_MEMSET))
        return write_local(induction, path, walk_argument(&induction->walk, path, call, 0), 0, 0);
    return walk_can_enter(path, callee) ? STEP_USUAL : STEP_FAILS;
}

WalkStep step_locals(Induction *induction, WalkedPath *path, const Instruction *instruction) {
    switch (instruction->opcode) {
    case DO_ALLOCATE:
        return step_allocate(induction, path, instruction);
    case DO_LOAD:
        return step_load(induction, path, instruction);
    case DO_STORE:
        return write_local(induction, path, accessed_place(induction, path, instruction),
                           instruction->width / 8U,
                           walk_term(&induction->walk, path, instruction->b, instruction->width));
    case DO_CALL:
        return step_call(induction, path, instruction);
    default:
        return STEP_USUAL;
    }
}
