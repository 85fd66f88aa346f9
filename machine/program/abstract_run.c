/* An abstract interpreter. It takes both sides of each branch and joins the stores where ways meet,
 * until nothing changes. A function is run once for each coarse description of what it is given,
 * and again whenever the exit of one of its callees has grown. */
#include "machine/program/abstract_run.h"

#include "machine/program/abstract_calls.h"
#include "machine/program/calls.h"

#include <string.h>

enum { MAX_DEPTH = 24, MAX_STRAIGHT_STEPS = 32, VISITS_BEFORE_WIDENING = 2 };

static Context *context_new(Analysis *analysis, const Function *function, const Store *entry) {
    Context *context = arena_new(&analysis->arena, 1, sizeof *context);
    context->function = function;
    memcpy(&context->entry, entry, store_size(entry));
    context->is_due = true;
    context->is_target = find_jump_targets(function, &analysis->arena);
    PUSH(analysis->contexts, context);
    return context;
}

typedef enum {
    PASS_GROWING,   /* The callees' exits may still grow. */
    PASS_RECORDING, /* They are final. */
    PASS_ASKING,    /* It waits for those of new contexts to be final. */
} Pass;

static void run(Analysis *analysis, Context *context, uint32_t at, const Store *store, Pass pass,
                Store *exit);

static void update(Analysis *analysis, Context *context) {
    Store exit = {0};
    context->is_due = false;
    analysis->depth++;
    run(analysis, context, 0, &context->entry, PASS_GROWING, &exit);
    analysis->depth--;
    if (store_join(&context->exit, &exit, true, FROM_PAST))
        FOR_EACH (caller, context->callers)
            caller->context->is_due = true;
}

static void settle(Analysis *analysis) {
    for (size_t i = analysis->contexts.count; i-- > 0 && !analysis->has_failed;) {
        if (analysis->contexts.items[i]->is_due) {
            update(analysis, analysis->contexts.items[i]);
            i = analysis->contexts.count;
        }
    }
}

static Context *find_context(Analysis *analysis, const Context *parent, const Function *function,
                             const Store *entry) {
    analysis->work += analysis->contexts.count / 16;
    FOR_EACH (known, analysis->contexts)
        if ((*known)->function == function && stores_equal(&(*known)->entry, entry))
            return *known;
    Context *context = context_new(analysis, function, entry);
    context->parent = parent;
    if (analysis->depth < MAX_DEPTH)
        update(analysis, context);
    return context;
}

static void add_caller(Context *callee, Caller caller) {
    FOR_EACH (known, callee->callers)
        if (known->context == caller.context && known->at == caller.at)
            return;
    PUSH(callee->callers, caller);
}

/* The functions that a call can reach, by `index`; and then NULL. */
static const Function *callee_of(const Analysis *analysis, const Context *context,
                                 const Store *store, const Instruction *call, size_t index) {
    const Program *program = analysis->program;
    Base target = abstract_operand((Code){program, context->function}, store, call->a, 64).target;
    if (base_kind(target) == BASE_GLOBAL)
        return index ? NULL : program_function_at(program, object_address(base_number(target)));
    return index < analysis->callbacks.count
               ? program_function_at(program, analysis->callbacks.items[index])
               : NULL;
}

static Context *context_of_call(Analysis *analysis, const Context *caller, const Store *store,
                                const Instruction *call, const Function *callee) {
    Store entry, wider;
    abstract_enter((Code){analysis->program, caller->function}, store, call, callee,
                   analysis->is_sharp, &entry);
    analysis->work += 4;
    /* A stretch has no entry. */
    const Context *parent = analysis->is_sharp && caller->entry.is_reached ? caller : NULL,
                  *outer = parent;
    while (outer && outer->function != callee)
        outer = outer->parent;
    if (!outer)
        return find_context(analysis, parent, callee, &entry);
    memcpy(&wider, &outer->entry, store_size(&outer->entry));
    store_join(&wider, &entry, true, FROM_CALLER);
    return find_context(analysis, parent, callee, &wider);
}

static void step_call(Analysis *analysis, Caller caller, const Function *callee, Store *store,
                      Pass pass) {
    Code code = {analysis->program, caller.context->function};
    analysis->has_failed |= callee->builtin == BUILTIN_LONGJMP;
    if (function_ending(callee) == ALWAYS_FAULTS) {
        store->is_reached = false;
    } else if (!callee->code || callee->builtin) {
        abstract_step(code, store, caller.at, callee);
    } else {
        Context *inner = context_of_call(analysis, caller.context, store,
                                         &code.function->code[caller.at], callee);
        if (pass == PASS_GROWING)
            add_caller(inner, caller);
        else
            settle(analysis);
        analysis_return(analysis, caller, store, &inner->exit);
    }
}

static __attribute__((noinline)) void step_any_call(Analysis *analysis, Caller caller, Store *store,
                                                    Pass pass) {
    const Instruction *call = &caller.context->function->code[caller.at];
    Store before, after;
    memcpy(&before, store, store_size(store));
    store->is_reached = false;
    const Function *callee;
    for (size_t i = 0; (callee = callee_of(analysis, caller.context, &before, call, i)); i++) {
        memcpy(&after, &before, store_size(&before));
        step_call(analysis, caller, callee, &after, pass);
        store_join(store, &after, false, 0);
    }
}

static void step(Analysis *analysis, Context *context, uint32_t at, Store *store, Pass pass) {
    const Instruction *call = &context->function->code[at];
    if (call->opcode != DO_CALL) {
        abstract_step((Code){analysis->program, context->function}, store, at, NULL);
        return;
    }
    const Function *callee = callee_of(analysis, context, store, call, 0);
    analysis->has_failed |= !callee;
    if (callee && !callee_of(analysis, context, store, call, 1))
        step_call(analysis, (Caller){context, at}, callee, store, pass);
    else
        step_any_call(analysis, (Caller){context, at}, store, pass);
}

void analysis_step(Analysis *analysis, Context *context, uint32_t at, Store *store) {
    step(analysis, context, at, store, PASS_ASKING);
}

/* The start of a straight piece of code. */
typedef struct {
    Store *store;
    unsigned visits;
    bool is_due;
} Block;

typedef struct {
    Analysis *analysis;
    Context *context;
    Pass pass;
    Store *exit;
    const Stretch *stretch; /* Or NULL. If it ends at a join, `exit` is the store there. */
    Block *blocks;          /* By instruction. */
    uint32_t first_due;
} Walk;

static void flow_to(Walk *walk, uint32_t at, const Store *store) {
    if (walk->stretch && at == walk->stretch->join) {
        store_join(walk->exit, store, false, 0);
        return;
    }
    Block *block = &walk->blocks[at];
    if (!block->store) {
        block->store = xrealloc(NULL, 1, sizeof(Store));
        block->store->is_reached = false;
    }
    walk->analysis->work += block->store->is_reached ? 1 + store->count : 1;
    if (store_join(block->store, store, block->visits >= VISITS_BEFORE_WIDENING, FROM_PAST)) {
        block->is_due = true;
        walk->first_due = at < walk->first_due ? at : walk->first_due;
    }
}

/* In `l > r ? l : r`, variables in memory are loaded for the test, and again for the result. */
static void narrow_loaded(const Walk *walk, Store *store, uint32_t at) {
    Code code = {walk->analysis->program, walk->context->function};
    const Instruction *test = &code.function->code[at], *later = NULL;
    for (unsigned i = 0; i < 2 && at > 0 && !walk->context->is_target[at]; i++) {
        const Instruction *load = &code.function->code[--at];
        if (load->opcode != DO_LOAD || load->result == load->a ||
            (later && (later->result == load->result || later->result == load->a)))
            return;
        if (load->result == test->a || load->result == test->b)
            abstract_narrow_source(code, store, load);
        later = load;
    }
}

static bool may_take(const Walk *walk, Store *store, uint32_t at, bool side) {
    if ((walk->stretch && outcomes_have(walk->stretch->doomed[at], side)) ||
        !abstract_narrow((Code){walk->analysis->program, walk->context->function}, store, at, side))
        return false;
    if (walk->analysis->is_sharp)
        narrow_loaded(walk, store, at);
    return true;
}

static void end_block(Walk *walk, uint32_t at, Store *store) {
    Code code = {walk->analysis->program, walk->context->function};
    const Instruction *instruction = &code.function->code[at];
    if (instruction->opcode == DO_JUMP) {
        flow_to(walk, instruction->targets[1], store);
    } else if (instruction->opcode == DO_RETURN) {
        walk->analysis->work += 1 + store->count;
        abstract_leave(code, store, instruction, walk->analysis->is_sharp, walk->exit);
    } else if (instruction->opcode == DO_UNSUPPORTED) {
        store_join(walk->exit, &(Store){.is_reached = true, .is_wild = true}, true, FROM_PAST);
    } else if (opcode_is_branch(instruction->opcode)) {
        Store other;
        memcpy(&other, store, store_size(store));
        if (may_take(walk, store, at, false))
            flow_to(walk, instruction->targets[0], store);
        if (may_take(walk, &other, at, true))
            flow_to(walk, instruction->targets[1], &other);
    }
}

static void run_block(Walk *walk, uint32_t at) {
    Analysis *analysis = walk->analysis;
    Context *context = walk->context;
    Store store;
    memcpy(&store, walk->blocks[at].store, store_size(walk->blocks[at].store));
    do {
        analysis->has_failed |= ++analysis->work > analysis->work_limit;
        if (walk->pass == PASS_RECORDING)
            context->before[at] = arena_copy(&analysis->arena, &store, 1, store_size(&store));
        unsigned opcode = context->function->code[at].opcode;
        if (opcode >= DO_JUMP && opcode != DO_CALL) {
            end_block(walk, at, &store);
            return;
        }
        step(analysis, context, at++, &store, walk->pass);
    } while (store.is_reached && !context->is_target[at] && !analysis->has_failed);
    if (store.is_reached)
        flow_to(walk, at, &store);
}

static void walk_from(Walk walk, uint32_t at, const Store *store) {
    Analysis *analysis = walk.analysis;
    uint32_t length = walk.context->function->length;
    walk.blocks = xcalloc(length + 1, sizeof(Block));
    walk.first_due = at;
    flow_to(&walk, at, store);
    while (walk.first_due < length && !analysis->has_failed) {
        Block *block = &walk.blocks[at = walk.first_due++];
        if (block->is_due) {
            block->is_due = false;
            block->visits++;
            run_block(&walk, at);
        }
    }
    for (at = 0; at <= length; at++)
        free(walk.blocks[at].store);
    free(walk.blocks);
}

static void run(Analysis *analysis, Context *context, uint32_t at, const Store *store, Pass pass,
                Store *exit) {
    walk_from((Walk){.analysis = analysis, .context = context, .pass = pass, .exit = exit}, at,
              store);
}

void analysis_run_stretch(Analysis *analysis, Stretch stretch, const Store *store, Store *end) {
    assert(analysis->is_sharp && stretch.start != stretch.join);
    Arena arena = {0};
    Context *context = arena_new(&arena, 1, sizeof *context);
    context->function = stretch.function;
    context->is_target = find_jump_targets(stretch.function, &arena);
    context->is_target[stretch.join] = true;
    end->is_reached = end->is_wild = false;
    end->count = 0;
    walk_from((Walk){.analysis = analysis,
                     .context = context,
                     .pass = PASS_ASKING,
                     .exit = end,
                     .stretch = &stretch},
              stretch.start, store);
    arena_free(&arena);
}

void analysis_run_from(Analysis *analysis, Context *context, uint32_t at, const Store *store,
                       Store *exit) {
    exit->is_reached = exit->is_wild = false;
    exit->count = 0;
    /* Within a loop, a join at the first instructions would lose what sets this store apart. */
    Store first;
    memcpy(&first, store, store_size(store));
    for (unsigned steps = 0; steps < MAX_STRAIGHT_STEPS && first.is_reached; steps++) {
        const Instruction *instruction = &context->function->code[at];
        if (instruction->opcode > DO_JUMP)
            break;
        if (instruction->opcode == DO_JUMP)
            at = instruction->targets[1];
        else
            step(analysis, context, at++, &first, PASS_ASKING);
    }
    if (first.is_reached)
        run(analysis, context, at, &first, PASS_ASKING, exit);
}

/* Lists the contexts that the final stores lead to, and makes those calls their only callers. */
static void record(Analysis *analysis) {
    STACK(Context *) met = {0};
    STACK(Caller) calls = {0};
    STACK(Context *) callees = {0};
    PUSH(met, analysis->contexts.items[0]);
    for (size_t i = 0; i < met.count && !analysis->has_failed; i++) {
        Context *context = met.items[i];
        Code code = {analysis->program, context->function};
        if (context->before)
            continue;
        context->before = arena_new(&analysis->arena, code.function->length, sizeof(Store *));
        run(analysis, context, 0, &context->entry, PASS_RECORDING, &(Store){0});
        for (uint32_t at = 0; at < code.function->length; at++) {
            const Instruction *call = &code.function->code[at];
            const Store *store = context->before[at];
            const Function *callee;
            for (size_t k = 0; store && call->opcode == DO_CALL &&
                               (callee = callee_of(analysis, context, store, call, k));
                 k++) {
                if (!callee->code || callee->builtin)
                    continue;
                PUSH(calls, (Caller){context, at});
                PUSH(callees, context_of_call(analysis, context, store, call, callee));
                PUSH(met, TOP(callees));
            }
        }
    }
    FOR_EACH (context, analysis->contexts)
        (*context)->callers.count = 0;
    for (size_t i = 0; i < calls.count; i++)
        PUSH(callees.items[i]->callers, calls.items[i]);
    STACK_FREE(met);
    STACK_FREE(calls);
    STACK_FREE(callees);
}

bool analysis_init(Analysis *analysis, const Program *program, Callbacks callbacks,
                   const Function *root, uint64_t work_limit) {
    *analysis = (Analysis){.program = program, .callbacks = callbacks, .work_limit = work_limit};
    context_new(analysis, root, &(Store){.is_reached = true});
    settle(analysis);
    record(analysis);
    return !analysis->has_failed;
}

void analysis_free(Analysis *analysis) {
    FOR_EACH (context, analysis->contexts)
        STACK_FREE((*context)->callers);
    STACK_FREE(analysis->contexts);
    arena_free(&analysis->arena);
}
