/* Ends a block's variables and compound literals with the block. clang's marks of lifetimes add
 * branches, and leave out variables that a jump passes, so they come from the scopes of the debug
 * information instead. A local's region is what can be reached from its declaration, or from a use,
 * without leaving its scope. It is allocated on each edge into the region, and ends on each edge
 * out. The rest of the scope runs before anything has its address. */
#include "frontend/code.h"

typedef struct {
    StepId from;
    unsigned exit;
} Edge;

typedef STACK(Edge) EdgeList;
typedef STACK(StepId) StepList;

typedef struct {
    Edge edge;
    Step step;
} Insertion;

typedef struct {
    Code *code;
    EdgeList *arrivals; /* For each step. */
    StepList *uses;     /* For each register. */
    StepList region;
    size_t *stamps; /* For each step: `stamp`, if it is in the region. */
    size_t stamp;
    STACK(Insertion) insertions;
} Regions;

static bool is_within(const Code *code, ScopeId inner, ScopeId outer) {
    while (inner > outer)
        inner = code->scope_parents.items[inner];
    return inner == outer;
}

static Instruction allocation_of(const Code *code, const BlockLocal *local) {
    return code->steps.items[local->allocation].instruction;
}

static bool is_variable_length(const BlockLocal *local) {
    return local->allocation == local->declaration;
}

static void index_steps(Regions *regions) {
    Code *code = regions->code;
    for (StepId id = 0; id < code->steps.count; id++) {
        Step *step = &code->steps.items[id];
        for (unsigned i = step_first_exit(step); step->predecessors && i < 2; i++)
            PUSH(regions->arrivals[step->next[i]], (Edge){id, i});
        for (unsigned i = 0; i < instruction_operand_count(&step->instruction); i++) {
            Operand operand = *code_operand(code, &step->instruction, i);
            if (!is_constant(operand))
                PUSH(regions->uses[operand], id);
        }
    }
}

/* clang places the call of a cleanup function after the block, though the function may reach any
 * variable of it. So the block is extended over each use, and over all that leads there. */
static void extend_scope(Regions *regions, const BlockLocal *local) {
    Code *code = regions->code;
    StepList *pending = &regions->region;
    pending->count = 0;
    FOR_EACH (use, regions->uses[allocation_of(code, local).result])
        PUSH(*pending, *use);
    while (pending->count) {
        StepId id = POP(*pending);
        if (is_within(code, code->steps.items[id].scope, local->scope))
            continue;
        code->steps.items[id].scope = local->scope;
        FOR_EACH (edge, regions->arrivals[id])
            PUSH(*pending, edge->from);
    }
}

static bool is_in_region(const Regions *regions, StepId id) {
    return regions->stamps[id] == regions->stamp;
}

/* A variable-length array also ends at a jump back to before its declaration. */
static void add_to_region(Regions *regions, const BlockLocal *local, StepId id) {
    const Step *step = &regions->code->steps.items[id];
    if (is_in_region(regions, id) || !step->predecessors ||
        (step->scope != UNKNOWN_SCOPE && !is_within(regions->code, step->scope, local->scope)) ||
        (is_variable_length(local) && id < local->declaration))
        return;
    regions->stamps[id] = regions->stamp;
    PUSH(regions->region, id);
}

static void find_region(Regions *regions, const BlockLocal *local) {
    const Code *code = regions->code;
    regions->stamp++;
    regions->region.count = 0;
    if (local->declaration != NO_STEP)
        add_to_region(regions, local, local->declaration);
    FOR_EACH (use, regions->uses[allocation_of(code, local).result])
        add_to_region(regions, local, *use);
    for (size_t done = 0; done < regions->region.count; done++) {
        const Step *step = &code->steps.items[regions->region.items[done]];
        for (unsigned i = step_first_exit(step); i < 2; i++)
            add_to_region(regions, local, step->next[i]);
    }
}

static void plan_insertion(Regions *regions, Edge edge, Instruction instruction, StepId beside) {
    const Step *step = &regions->code->steps.items[beside];
    PUSH(regions->insertions,
         (Insertion){edge, {instruction, {NO_STEP, NO_STEP}, step->location, step->scope, 1}});
}

static void plan_borders(Regions *regions, const BlockLocal *local) {
    const Code *code = regions->code;
    Instruction start = allocation_of(code, local);
    Instruction end = {DO_END_LOCAL, .result = NO_RESULT, .a = start.result};
    FOR_EACH (id, regions->region) {
        const Step *step = &code->steps.items[*id];
        FOR_EACH (edge, regions->arrivals[*id])
            if (!is_variable_length(local) && !is_in_region(regions, edge->from))
                plan_insertion(regions, *edge, start, *id);
        for (unsigned i = step_first_exit(step); i < 2; i++)
            if (!is_in_region(regions, step->next[i]) &&
                code->steps.items[step->next[i]].instruction.opcode != DO_RETURN)
                plan_insertion(regions, (Edge){*id, i}, end, *id);
    }
}

static void insert(Code *code, Insertion insertion) {
    StepId *next = &code->steps.items[insertion.edge.from].next[insertion.edge.exit];
    insertion.step.next[1] = *next;
    *next = (StepId)code->steps.count;
    PUSH(code->steps, insertion.step);
}

void code_limit_lifetimes(Code *code) {
    if (!code->block_locals.count)
        return;
    code_survey(code);
    size_t step_count = code->steps.count;
    Regions regions = {.code = code,
                       .arrivals = xcalloc(step_count, sizeof(EdgeList)),
                       .uses = xcalloc(code->registers.count, sizeof(StepList)),
                       .stamps = xcalloc(step_count, sizeof(size_t))};
    index_steps(&regions);
    FOR_EACH (local, code->block_locals)
        if (code->steps.items[local->allocation].predecessors)
            extend_scope(&regions, local);
    FOR_EACH (local, code->block_locals) {
        if (!code->steps.items[local->allocation].predecessors)
            continue;
        find_region(&regions, local);
        if (is_in_region(&regions, 0)) /* No edge leads there, so it lasts as long as the call. */
            continue;
        plan_borders(&regions, local);
        if (!is_variable_length(local))
            step_remove(&code->steps.items[local->allocation]);
    }
    FOR_EACH (insertion, regions.insertions)
        insert(code, *insertion);
    for (size_t i = 0; i < step_count; i++)
        STACK_FREE(regions.arrivals[i]);
    for (size_t i = 0; i < code->registers.count; i++)
        STACK_FREE(regions.uses[i]);
    free(regions.arrivals);
    free(regions.uses);
    free(regions.stamps);
    STACK_FREE(regions.region);
    STACK_FREE(regions.insertions);
}
