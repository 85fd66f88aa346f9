/* A loop with its own stack or queue may demand that each leaf is as deep as the first, whose depth
 * it keeps in a *latch*. An entry that is deeper already is doomed, but the loop says so only at a
 * leaf, and a search builds every subtree that there is room for to find one.
 *
 * So it is proved by induction over the rounds. Call an entry *bad* if it waits, and is deeper than
 * a latch that is set. From each head of a loop, each path that starts with a bad entry must reject
 * or come to a head with one. Then no run with a bad entry ever leaves the loop. A store is given
 * an exit if, likewise, storing too great a number there always makes an entry bad. */
#include "solver/heap/depths.h"

#include "machine/program/calls.h"
#include "machine/program/live_registers.h"
#include "machine/program/loops.h"
#include "machine/program/rewriting.h"
#include "solver/heap/depth_locals.h"
#include "support/diagnostics.h"

enum { MAX_LENGTH = 2048, DEEPEST = INT16_MAX };

static const Write *load_behind(Proof *proof, Term term) {
    Term variable = term_node(proof->walk.terms, term)->only_variable;
    FOR_EACH (load, proof->loads)
        if (load->place.term == variable && 8 * load->size == proof->test->width)
            return load;
    return NULL;
}

static void note_stored_variable(void *context, Term variable) {
    Proof *proof = context;
    proof->stores_depth[proof->store - proof->function->code] |=
        load_behind(proof, variable) != NULL;
}

/* Appends the three conditions for a number to be above a latch that is set, and at most `most`. */
static void list_too_deep(Proof *proof, WalkedPath *path, Term number, Term most,
                          Term *conditions) {
    SymbolicWalk *walk = &proof->walk;
    Term latch = walk_term(walk, path, proof->latch, proof->test->width);
    conditions[0] = walk_at_most(walk, walk_constant(walk, latch, proof->least), latch);
    conditions[1] = term_binary(walk->terms, OP_SLT, latch, number);
    conditions[2] = walk_at_most(walk, number, most);
}

enum { BAD_CONDITIONS = 6 };

static void list_bad(Proof *proof, WalkedPath *path, Term index, Term depth, Term most,
                     Term conditions[BAD_CONDITIONS]) {
    SymbolicWalk *walk = &proof->walk;
    unsigned width = term_node(walk->terms, index)->width;
    Term front = proof->front == NO_REGISTER ? walk_constant(walk, index, 0)
                                             : walk_term(walk, path, proof->front, width);
    conditions[0] = walk_at_most(walk, front, index);
    conditions[1] =
        term_binary(walk->terms, OP_SLT, index, walk_term(walk, path, proof->end, width));
    conditions[2] = walk_at_most(walk, walk_constant(walk, front, 0), front);
    list_too_deep(proof, path, depth, most, conditions + 3);
}

static WalkStep step_store(Proof *proof, WalkedPath *path, const Instruction *store) {
    SymbolicWalk *walk = &proof->walk;
    Term value = walk_term(walk, path, store->b, store->width);
    if (proof->aim == AIM_SURVEY && path->depth == 1 && store->width == proof->test->width &&
        store->b >= 0) {
        proof->store = store;
        term_visit_variables(walk->terms, value, note_stored_variable, proof);
    }
    WalkStep step =
        write_local(proof, path, accessed_place(proof, path, store), store->width / 8U, value);
    if (step != STEP_USUAL || proof->aim != AIM_TURNS_BAD || store != proof->store || path->number)
        return step;
    Term conditions[3];
    list_too_deep(proof, path, value, walk_constant(walk, value, DEEPEST), conditions);
    path->number = value;
    return step_of(walk_holds_if(walk, path, conditions, COUNT_OF(conditions)));
}

static WalkStep step_call(Proof *proof, WalkedPath *path, const Instruction *call) {
    const Function *callee = direct_callee(proof->walk.program, walk_call(path)->function, call);
    if (callee && callee->builtin == BUILTIN_MEMMOVE)
        return step_local_copy(proof, path, call);
    if (callee && (callee->builtin == BUILTIN_SET_ADD || callee->builtin == BUILTIN_MEMSET))
        return write_local(proof, path, walk_argument(&proof->walk, path, call, 0), 0, 0);
    return walk_can_enter(path, callee) ? STEP_USUAL : STEP_FAILS;
}

static bool has_bad_entry(Proof *proof, WalkedPath *path) {
    SymbolicWalk *walk = &proof->walk;
    Term most =
        term_binary(walk->terms, OP_ADD, path->number, walk_constant(walk, path->number, RISE));
    for (size_t i = 0; i < path->count; i++) {
        Symbolic place = proof->writes.items[i].place;
        if (!place.term || place.base != proof->depths.base ||
            place.stride != proof->depths.stride || place.offset != proof->depths.offset ||
            term_node(walk->terms, place.index)->width !=
                term_node(walk->terms, proof->depths.index)->width)
            continue;
        Term doubt, depth = read_local(proof, path, place, proof->test->width / 8U, &doubt),
                    conditions[BAD_CONDITIONS];
        if (!depth)
            continue;
        list_bad(proof, path, place.index, depth, most, conditions);
        unsigned met = 0;
        while (met < BAD_CONDITIONS && walk_implies(walk, conditions[met]))
            met++;
        if (met == BAD_CONDITIONS)
            return true;
    }
    return false;
}

/* At the test: whether one side comes from an array. */
static bool find_depths(Proof *proof, WalkedPath *path) {
    Operand sides[] = {proof->test->a, proof->test->b};
    for (unsigned i = 0; i < 2; i++) {
        const Write *load =
            load_behind(proof, walk_term(&proof->walk, path, sides[i], proof->test->width));
        if (load) {
            proof->depths = load->place;
            proof->latch = sides[!i];
            return true;
        }
    }
    return false;
}

/* A path may pass one head without a bad entry: that of an inner loop, which is yet to make one. */
static WalkStep step_at_head(Proof *proof, WalkedPath *path, const Instruction *head) {
    if (proof->aim == AIM_SURVEY)
        return path->marks++ || head == proof->start.calls[0].pc ? STEP_HOLDS : STEP_USUAL;
    if (!path->number || has_bad_entry(proof, path))
        return STEP_HOLDS;
    return path->marks++ ? STEP_FAILS : STEP_USUAL;
}

static WalkStep step(SymbolicWalk *walk, WalkedPath *path, const Instruction *instruction) {
    Proof *proof = (Proof *)walk;
    if (path->depth == 1) {
        size_t at = (size_t)(instruction - proof->function->code);
        if (!proof->is_inside[at] && (!path->number || instruction->opcode >= DO_JUMP))
            return step_of(!path->number);
        WalkStep at_head = proof->is_head[at] && path->length > 1
                               ? step_at_head(proof, path, instruction)
                               : STEP_USUAL;
        if (at_head != STEP_USUAL)
            return at_head;
    }
    if (instruction == proof->test && !proof->depths.base && !find_depths(proof, path))
        return STEP_FAILS;
    switch (instruction->opcode) {
    case DO_ALLOCATE:
        return step_local_allocate(proof, path, instruction);
    case DO_LOAD:
        return step_local_load(proof, path, instruction);
    case DO_STORE:
        return step_store(proof, path, instruction);
    case DO_CALL:
        return step_call(proof, path, instruction);
    default:
        return STEP_USUAL;
    }
}

/* Registers that only ever hold a local's address, or an argument, are known to. */
static WalkedPath start_at(Proof *proof, uint32_t head) {
    const Function *function = proof->function;
    WalkedPath path = walk_start(&proof->walk, function, head);
    for (uint32_t home = 0; home < function->register_count; home++) {
        const Instruction *source = NULL;
        unsigned sources = home < function->argument_count;
        for (const Instruction *at = function->code; at < function->code + function->length; at++) {
            sources += instruction_assigns(at, (Operand)home);
            source = instruction_assigns(at, (Operand)home) ? at : source;
        }
        if (sources == 1 && !source)
            path.registers[home].base = proof->outside;
        else if (sources == 1 && source->opcode == DO_ALLOCATE)
            path.registers[home] = local_at(proof, source);
    }
    return path;
}

static bool holds_at_each_head(Proof *proof, Aim aim) {
    SymbolicWalk *walk = &proof->walk;
    proof->aim = aim;
    for (uint32_t head = 0; head < proof->function->length; head++) {
        if (!proof->is_head[head])
            continue;
        WalkedPath path = proof->start = start_at(proof, head);
        Term conditions[BAD_CONDITIONS];
        if (aim == AIM_STAYS_BAD) {
            Symbolic entry = proof->depths;
            entry.index = walk_anything(walk, term_node(walk->terms, entry.index)->width);
            path.number = walk_anything(walk, proof->test->width);
            add_local_write(proof, &path, entry, proof->test->width / 8U, path.number);
            list_bad(proof, &path, entry.index, path.number,
                     walk_constant(walk, path.number, 2ULL * CEILING), conditions);
        }
        if (!walk_holds_if(walk, &path, conditions, aim == AIM_STAYS_BAD ? BAD_CONDITIONS : 0))
            return false;
    }
    return true;
}

/* Tries a stack, and then a queue, with each choice of counters. An unset latch is below 0 or 1. */
static bool find_claim(Proof *proof) {
    for (unsigned end = 0; end < proof->counter_count; end++) {
        for (unsigned front = 0; front < proof->counter_count; front++) {
            proof->end = proof->counters[end];
            proof->front = front == end ? NO_REGISTER : proof->counters[front];
            for (proof->least = 0; proof->least < 2; proof->least++)
                if (holds_at_each_head(proof, AIM_STAYS_BAD))
                    return true;
        }
    }
    return false;
}

static void add_exit(const Proof *proof, Function *function, uint32_t at, Arena *arena) {
    enum { LENGTH = 4 };
    Operand depth = function->code[at].b,
            least = function_add_constant(function, proof->least, arena),
            deepest = function_add_constant(function, DEEPEST, arena);
    uint8_t width = proof->test->width;
    Instruction code[LENGTH] = {
        {DO_BRANCH_SLT, width, 0, NO_RESULT, proof->latch, least, .targets = {1, LENGTH}},
        {DO_BRANCH_SLT, width, 0, NO_RESULT, proof->latch, depth, .targets = {LENGTH, 2}},
        {DO_BRANCH_SLT, width, 0, NO_RESULT, deepest, depth, .targets = {3, LENGTH}},
        {.opcode = DO_REJECT, .result = NO_RESULT}};
    TRACE("an exit for deep entries in %s, line %u", function->name, function->locations[at].line);
    function_insert(function, at, code, LENGTH, arena);
}

/* A store that repeats the one before it needs none. Nor can an exit read a latch that is yet to be
 * assigned. */
static uint64_t add_exits(Proof *proof, Function *function, Arena *arena) {
    const Function *old = proof->function;
    uint64_t count = 0;
    Operand checked = NO_REGISTER;
    LiveRegisters *live = NULL;
    for (uint32_t at = 0; at < old->length; at++) {
        proof->store = &old->code[at];
        if (opcode_is_branch(proof->store->opcode) || proof->store->opcode == DO_JUMP ||
            instruction_assigns(proof->store, checked))
            checked = NO_REGISTER;
        if (!proof->stores_depth[at] || proof->store->b == checked ||
            !live_registers_at(&live, old, at)[proof->latch] ||
            !holds_at_each_head(proof, AIM_TURNS_BAD))
            continue;
        add_exit(proof, function, at + function->length - old->length, arena);
        checked = proof->store->b;
        count++;
    }
    live_registers_free(live);
    return count;
}

static void mark_heads(Proof *proof, uint32_t at, bool *is_seen, bool *is_open) {
    uint32_t next[2];
    is_seen[at] = is_open[at] = true;
    for (unsigned i = returning_successors(proof->walk.program, proof->function, at, next);
         i-- > 0;) {
        proof->is_head[next[i]] |=
            proof->is_inside[next[i]] && (is_open[next[i]] || !proof->is_inside[at]);
        if (!is_seen[next[i]])
            mark_heads(proof, next[i], is_seen, is_open);
    }
    is_open[at] = false;
}

/* Every way into the cycles through the test, and round any of them, comes to a head. */
static bool find_loop(Proof *proof, Arena *scratch) {
    const Function *function = proof->function;
    uint32_t length = function->length, test = (uint32_t)(proof->test - function->code);
    bool *leads_there = arena_new(scratch, length, sizeof(bool)),
         *follows = arena_new(scratch, length, sizeof(bool)),
         *is_open = arena_new(scratch, length, sizeof(bool));
    proof->is_inside = arena_new(scratch, length, sizeof(bool));
    proof->is_head = arena_new(scratch, length, sizeof(bool));
    proof->stores_depth = arena_new(scratch, length, sizeof(bool));
    leads_there[test] = true;
    mark_backwards(proof->walk.program, function, length, leads_there);
    mark_heads(proof, test, follows, is_open);
    for (uint32_t at = 0; at < length; at++)
        proof->is_inside[at] = leads_there[at] && follows[at];
    mark_heads(proof, 0, arena_new(scratch, length, sizeof(bool)), is_open);
    return !proof->is_inside[0] && proof->is_inside[proof->test->targets[true]];
}

static bool is_number_variable(const Function *function, Operand home) {
    for (const Variable *variable = function->variables;
         variable < function->variables + function->variable_count; variable++)
        if (variable->home == home && !variable->is_in_memory &&
            variable->type->kind != TYPE_POINTER)
            return true;
    return false;
}

static bool may_test_latch(const Function *function, const Instruction *test) {
    return test->opcode == DO_BRANCH_EQ && (test->width == 32 || test->width == 64) &&
           test->a >= 0 && test->b >= 0 &&
           (is_number_variable(function, test->a) || is_number_variable(function, test->b));
}

bool reject_deep_entries(const Program *program, Function *function, Arena *arena,
                         TechniqueCount *count) {
    const Function old = *function;
    uint64_t exits = 0;
    for (uint32_t at = 0; at < old.length && !exits; at++) {
        if (old.register_count > MAX_WALKED_REGISTERS || old.length > MAX_LENGTH ||
            !may_test_latch(&old, &old.code[at]))
            continue;
        Arena scratch = {0};
        Proof proof = {.function = &old, .test = &old.code[at]};
        walk_init(&proof.walk, program, step);
        proof.outside = walk_anything(&proof.walk, 64);
        if (find_loop(&proof, &scratch) && holds_at_each_head(&proof, AIM_SURVEY) &&
            proof.depths.base && find_claim(&proof))
            exits = add_exits(&proof, function, arena);
        count->work += walk_free(&proof.walk);
        STACK_FREE(proof.writes);
        STACK_FREE(proof.loads);
        arena_free(&scratch);
    }
    count->gain += exits;
    return exits;
}
