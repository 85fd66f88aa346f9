/* Some entries of a loop's stack or queue are *bad*: a run that has one waiting will reject, but
 * only once it has come to the bottom of a subtree. That is proved by induction over the rounds.
 *
 * A *claim* names a head of the loop and a place for such an entry. Each path from there must
 * reject, or come to a head where another claim applies. Claims are made as paths need them, and
 * are assumed while they are being proved. If all hold, no run that meets one ever leaves the loop.
 */
#include "solver/heap/induction.h"

#include "machine/program/calls.h"
#include "machine/program/loops.h"
#include "solver/heap/induction_locals.h"

#include <string.h>

enum { MAX_LENGTH = 2048, MAX_CLAIMS = 32, MAX_HEADS_PASSED = 5, WAITING_CONDITIONS = 3 };

static void mark_heads(Induction *induction, uint32_t at, bool *is_seen, bool *is_open) {
    uint32_t next[2];
    is_seen[at] = is_open[at] = true;
    for (unsigned i = returning_successors(induction->walk.program, induction->function, at, next);
         i-- > 0;) {
        induction->is_head[next[i]] |=
            induction->is_inside[next[i]] && (is_open[next[i]] || !induction->is_inside[at]);
        if (!is_seen[next[i]])
            mark_heads(induction, next[i], is_seen, is_open);
    }
    is_open[at] = false;
}

static bool *new_flags(Induction *induction) {
    return arena_new(&induction->arena, induction->function->length, sizeof(bool));
}

/* Every way into the loop, and round any of its cycles, comes to a head. */
bool induction_init(Induction *induction, const Program *program, uint32_t at,
                    WalkStep (*step)(SymbolicWalk *, WalkedPath *, const Instruction *)) {
    const Function *function = induction->function;
    walk_init(&induction->walk, program, step);
    induction->outside = walk_anything(&induction->walk, 64);
    induction->is_surveying = true;
    induction->is_inside = new_flags(induction);
    induction->is_head = new_flags(induction);
    if (function->register_count >= MAX_WALKED_REGISTERS || function->length > MAX_LENGTH)
        return false;
    bool *leads_there = new_flags(induction), *follows = new_flags(induction),
         *is_open = new_flags(induction);
    leads_there[at] = true;
    mark_backwards(program, function, function->length, leads_there);
    mark_heads(induction, at, follows, is_open);
    uint32_t size = 0;
    for (uint32_t i = 0; i < function->length; i++)
        size += induction->is_inside[i] = leads_there[i] && follows[i];
    mark_heads(induction, 0, new_flags(induction), is_open);
    return size > 1 && !induction->is_inside[0];
}

uint64_t induction_free(Induction *induction) {
    STACK_FREE(induction->writes);
    STACK_FREE(induction->loads);
    STACK_FREE(induction->assumed);
    STACK_FREE(induction->refuted);
    arena_free(&induction->arena);
    return walk_free(&induction->walk);
}

/* Registers that only ever hold a local's address, or an argument, are known to. */
static WalkedPath start_at(Induction *induction, uint32_t head) {
    const Function *function = induction->function;
    WalkedPath path = walk_start(&induction->walk, function, head);
    path.count = (uint32_t)induction->first_write;
    for (uint32_t home = 0; home < function->register_count; home++) {
        const Instruction *source = NULL;
        unsigned sources =
            (home < function->argument_count) + count_definitions(function, (Operand)home, &source);
        if (sources == 1 && !source)
            path.registers[home].base = induction->outside;
        else if (sources == 1 &&
                 instruction_makes_object(induction->walk.program, function, source))
            path.registers[home] = local_at(induction, source);
    }
    return path;
}

bool induction_holds(Induction *induction) {
    bool holds = true;
    for (uint32_t head = 0; head < induction->function->length && holds; head++) {
        if (!induction->is_head[head])
            continue;
        induction->start = start_at(induction, head);
        holds = walk_holds_if(&induction->walk, &induction->start, NULL, 0);
    }
    induction->is_surveying = false;
    return holds;
}

static void list_waiting(Induction *induction, WalkedPath *path, Claim claim, Term index,
                         Term conditions[WAITING_CONDITIONS]) {
    SymbolicWalk *walk = &induction->walk;
    Term zero = walk_constant(walk, index, 0),
         front = claim.front == NO_REGISTER ? zero
                                            : walk_term(walk, path, claim.front, claim.index_width);
    conditions[0] = walk_at_most(walk, front, index);
    Term end = walk_term(walk, path, claim.end, claim.index_width);
    conditions[1] = claim.has_end ? walk_at_most(walk, index, end)
                                  : term_binary(walk->terms, OP_SLT, index, end);
    conditions[2] = walk_at_most(walk, zero, front);
}

static bool holds_from_claim(Induction *induction, Claim claim) {
    WalkedPath path = start_at(induction, claim.head);
    Term conditions[MAX_BAD_CONDITIONS + WAITING_CONDITIONS] = {0};
    Symbolic entry = induction->make_bad(induction, &path, claim, conditions);
    if (claim.array) {
        Symbolic place = {0, claim.array, walk_anything(&induction->walk, claim.index_width),
                          claim.stride, claim.offset};
        add_local_write(induction, &path, place, induction->width / 8, entry.term);
        list_waiting(induction, &path, claim, place.index, conditions + MAX_BAD_CONDITIONS);
    } else {
        path.registers[induction->holder] = entry;
    }
    return walk_holds_if(&induction->walk, &path, conditions, COUNT_OF(conditions));
}

static bool is_among(const Claim *claims, size_t count, Claim claim) {
    for (size_t i = 0; i < count; i++)
        if (!memcmp(&claims[i], &claim, sizeof claim))
            return true;
    return false;
}

/* Its paths have variables of their own, so the conditions of the path that asks do not matter. */
bool claim_holds(Induction *induction, Claim claim) {
    size_t known = induction->assumed.count, first_write = induction->first_write;
    if (is_among(induction->assumed.items, known, claim))
        return true;
    if (known == MAX_CLAIMS || is_among(induction->refuted.items, induction->refuted.count, claim))
        return false;
    PUSH(induction->assumed, claim);
    induction->first_write = induction->writes.count;
    bool holds = holds_from_claim(induction, claim);
    induction->writes.count = induction->first_write;
    induction->first_write = first_write;
    if (!holds) {
        /* What has been proved meanwhile may rest on it. */
        induction->assumed.count = known;
        PUSH(induction->refuted, claim);
    }
    return holds;
}

/* Tries each choice of counters: one for a stack, or two for a queue. */
static bool waits_doomed(Induction *induction, WalkedPath *path, uint32_t head, Symbolic place) {
    Term doubt, entry = read_local(induction, path, place, induction->width / 8, &doubt);
    Claim claim = {head, place.base, place.stride, place.offset,
                   .index_width = term_node(induction->walk.terms, place.index)->width};
    for (unsigned end = 0; entry && end < induction->counter_count; end++) {
        for (unsigned turn = 0; turn < 2 * induction->counter_count; turn++) {
            claim.end = induction->counters[end];
            claim.front = turn / 2 == end ? NO_REGISTER : induction->counters[turn / 2];
            claim.has_end = turn % 2 == 1;
            Term conditions[WAITING_CONDITIONS];
            list_waiting(induction, path, claim, place.index, conditions);
            if (walk_implies_all(&induction->walk, conditions, WAITING_CONDITIONS) &&
                induction->is_doomed(induction, path, claim, entry))
                return true;
        }
    }
    return false;
}

static bool meets_a_claim(Induction *induction, WalkedPath *path, uint32_t head) {
    for (size_t i = induction->first_write; i < path->count; i++) {
        Write write = induction->writes.items[i];
        if (write.place.term && write.place.index && 8 * write.size == induction->width &&
            waits_doomed(induction, path, head, write.place))
            return true;
    }
    Term held = induction->holder == NO_REGISTER ? 0 : path->registers[induction->holder].term;
    return held && induction->is_doomed(induction, path, (Claim){.head = head}, held);
}

/* A path may pass a few heads where no claim applies: an inner loop may be yet to push the entry.
 */
WalkStep induction_arrive(Induction *induction, WalkedPath *path, const Instruction *instruction) {
    if (path->depth > 1)
        return STEP_USUAL;
    uint32_t at = (uint32_t)(instruction - induction->function->code);
    if (!induction->is_inside[at] && (!path->number || instruction->opcode >= DO_JUMP))
        return step_of(!path->number);
    if (!induction->is_head[at] || path->length == 1)
        return STEP_USUAL;
    if (induction->is_surveying)
        return path->marks++ || instruction == induction->start.calls[0].pc ? STEP_HOLDS
                                                                            : STEP_USUAL;
    if (!path->number || meets_a_claim(induction, path, at))
        return STEP_HOLDS;
    return path->marks++ < MAX_HEADS_PASSED ? STEP_USUAL : STEP_FAILS;
}
