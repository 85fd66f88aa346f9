/* Ends a block's variables with the block. clang marks no lifetimes at -O0, and adds branches where
 * it is made to, so they come from the scopes of the debug information instead. A variable's region
 * is what can be reached from its declaration without leaving its scope. Unless the declaration is
 * the only way in, the variable lives as long as the call, which can raise no false alarm. */
#include "frontend/code.h"

typedef struct {
    Code *code;
    StepId *scope_ends; /* For each scope: the last step in it. */
    STACK(StepId) region;
    STACK(uint32_t) arrivals; /* For each step: the edges that reach it from the region. */
} Regions;

static bool is_within(const Code *code, ScopeId inner, ScopeId outer) {
    while (inner > outer)
        inner = code->scope_parents.items[inner];
    return inner == outer;
}

static bool stays_within(const Code *code, StepId id, ScopeId scope) {
    ScopeId own = code->steps.items[id].scope;
    return own == UNKNOWN_SCOPE || is_within(code, own, scope);
}

static void find_region(Regions *regions, const BlockLocal *local) {
    const Code *code = regions->code;
    FOR_EACH (id, regions->region)
        regions->arrivals.items[*id] = 0;
    while (regions->arrivals.count < code->steps.count)
        PUSH(regions->arrivals, 0);
    regions->region.count = 0;
    PUSH(regions->region, local->at_declaration);
    for (size_t done = 0; done < regions->region.count; done++) {
        const Step *step = &code->steps.items[regions->region.items[done]];
        for (unsigned i = step_first_exit(step); i < 2; i++) {
            StepId next = step->next[i];
            if (stays_within(code, next, local->scope) && !regions->arrivals.items[next]++ &&
                next != local->at_declaration)
                PUSH(regions->region, next);
        }
    }
}

static bool has_one_way_in(const Regions *regions, const BlockLocal *local) {
    const Code *code = regions->code;
    FOR_EACH (id, regions->region)
        if (regions->arrivals.items[*id] !=
            (*id == local->at_declaration ? 0 : code->steps.items[*id].predecessors))
            return false;
    for (StepId id = local->at_declaration + 1; id <= regions->scope_ends[local->scope]; id++) {
        const Step *step = &code->steps.items[id];
        if (step->predecessors && is_within(code, step->scope, local->scope) &&
            !regions->arrivals.items[id])
            return false;
    }
    return true;
}

static Operand address_of(const Code *code, const BlockLocal *local) {
    return code->steps.items[local->at_declaration].instruction.result;
}

/* Cleanup functions run outside the scope that they clean up, and may reach any variable of it. */
static bool is_used_outside(Regions *regions, const BlockLocal *local) {
    Code *code = regions->code;
    Operand address = address_of(code, local);
    find_region(regions, local);
    uint32_t uses = 0;
    FOR_EACH (id, regions->region)
        uses += code_count_uses(code, &code->steps.items[*id], address);
    return uses != code->registers.items[address].uses;
}

static void end_on_exits(const Regions *regions, const BlockLocal *local) {
    Code *code = regions->code;
    Instruction end = {DO_END_LOCAL, .result = NO_RESULT, .a = address_of(code, local)};
    FOR_EACH (id, regions->region) {
        Step step = code->steps.items[*id];
        for (unsigned i = step_first_exit(&step); i < 2; i++) {
            if (stays_within(code, step.next[i], local->scope) ||
                code->steps.items[step.next[i]].instruction.opcode == DO_RETURN)
                continue;
            code->steps.items[*id].next[i] = (StepId)code->steps.count;
            PUSH(code->steps, (Step){end, {NO_STEP, step.next[i]}, step.location, local->scope, 1});
        }
    }
}

static StepId *find_scope_ends(const Code *code) {
    StepId *ends = xcalloc(code->scope_parents.count, sizeof *ends);
    for (StepId id = 0; id < code->steps.count; id++)
        ends[code->steps.items[id].scope] = id;
    for (size_t scope = code->scope_parents.count; scope-- > 1;) {
        StepId *outer = &ends[code->scope_parents.items[scope]];
        *outer = ends[scope] > *outer ? ends[scope] : *outer;
    }
    return ends;
}

void code_limit_lifetimes(Code *code) {
    code_survey(code);
    Regions regions = {.code = code, .scope_ends = find_scope_ends(code)};
    bool trusts_scopes = true;
    FOR_EACH (local, code->block_locals)
        if (code->steps.items[local->at_declaration].predecessors)
            trusts_scopes = trusts_scopes && !is_used_outside(&regions, local);
    FOR_EACH (local, code->block_locals) {
        if (!code->steps.items[local->at_declaration].predecessors)
            continue;
        find_region(&regions, local);
        bool is_limited = trusts_scopes && has_one_way_in(&regions, local);
        if (is_limited)
            end_on_exits(&regions, local);
        if (local->at_entry != NO_STEP)
            step_remove(&code->steps.items[is_limited ? local->at_entry : local->at_declaration]);
    }
    free(regions.scope_ends);
    STACK_FREE(regions.region);
    STACK_FREE(regions.arrivals);
}
