/* Walks back from each use of a register to the steps that assign it. That costs as much as the
 * live ranges are long, where bit sets would cost steps times registers. */
#include "frontend/code.h"

typedef struct {
    StepId step;
    uint32_t next; /* 0 ends a list. */
} Link;

typedef struct {
    Code *code;
    Liveness liveness;
    STACK(Link) links;
    uint32_t *predecessors, *users; /* The first link for each step and each register. */
    Operand *visitors;              /* For each step: 1 + the last register found live before it. */
    STACK(StepId) pending;
} Walk;

static void add_link(Walk *walk, uint32_t *list, StepId step) {
    PUSH(walk->links, (Link){step, *list});
    *list = (uint32_t)walk->links.count - 1;
}

static void cover(LiveRange *range, uint32_t time) {
    range->first = time < range->first ? time : range->first;
    range->last = time > range->last ? time : range->last;
}

static void index_step(Walk *walk, StepId id) {
    Step *step = &walk->code->steps.items[id];
    for (unsigned i = step_first_exit(step); i < 2; i++)
        add_link(walk, &walk->predecessors[step->next[i]], id);
    for (unsigned i = 0; i < instruction_operand_count(&step->instruction); i++) {
        Operand operand = *code_operand(walk->code, &step->instruction, i);
        if (!is_constant(operand))
            add_link(walk, &walk->users[operand], id);
    }
    if (step->instruction.result != NO_RESULT)
        cover(&walk->liveness.ranges[step->instruction.result], 2 * id + 1);
}

static void trace(Walk *walk, Operand traced) {
    LiveRange *range = &walk->liveness.ranges[traced];
    const Link *links = walk->links.items;
    for (uint32_t at = walk->users[traced]; at; at = links[at].next)
        PUSH(walk->pending, links[at].step);
    while (walk->pending.count) {
        StepId id = POP(walk->pending);
        if (walk->visitors[id] == traced + 1)
            continue;
        walk->visitors[id] = traced + 1;
        cover(range, 2 * id);
        for (uint32_t at = walk->predecessors[id]; at; at = links[at].next) {
            StepId before = links[at].step;
            const Instruction *instruction = &walk->code->steps.items[before].instruction;
            cover(range, 2 * before + 1);
            if (instruction_assigns(instruction, traced))
                walk->liveness.is_read[before] = true;
            else
                PUSH(walk->pending, before);
        }
    }
}

Liveness liveness_of(Code *code) {
    size_t steps = code->steps.count, registers = code->registers.count;
    Walk walk = {.code = code,
                 .liveness = {xcalloc(registers, sizeof(LiveRange)), xcalloc(steps, sizeof(bool))},
                 .predecessors = xcalloc(steps, sizeof(uint32_t)),
                 .users = xcalloc(registers, sizeof(uint32_t)),
                 .visitors = xcalloc(steps, sizeof(Operand))};
    PUSH(walk.links, (Link){0});
    for (size_t i = 0; i < registers; i++)
        walk.liveness.ranges[i].first = UINT32_MAX;
    for (StepId id = 0; id < steps; id++)
        if (code->steps.items[id].predecessors)
            index_step(&walk, id);
    for (size_t i = 0; i < registers; i++)
        trace(&walk, (Operand)i);
    STACK_FREE(walk.links);
    STACK_FREE(walk.pending);
    free(walk.predecessors);
    free(walk.users);
    free(walk.visitors);
    return walk.liveness;
}

void liveness_free(Liveness *liveness) {
    free(liveness->ranges);
    free(liveness->is_read);
}

void code_drop_unread(Code *code) {
    Liveness liveness = liveness_of(code);
    for (size_t id = 0; id < code->steps.count; id++) {
        const Instruction *instruction = &code->steps.items[id].instruction;
        bool is_copy =
            instruction->opcode == DO_MOVE && code_is_temporary(code, instruction->result);
        if ((is_copy || instruction->opcode == DO_UNSET) && !liveness.is_read[id])
            step_remove(&code->steps.items[id]);
    }
    liveness_free(&liveness);
}
