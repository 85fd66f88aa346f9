/* A recursive call can be skipped, because it returns and leaves its callers' frames alone. So can
 * the work on the upper part of an explicit stack. Say a register only ever goes up by one step, or
 * down by that step at a single place, and no accepting run ends before a test has found it at the
 * bottom, or below. If it is above that now, the run must come to that place with the value that it
 * has now, and until then it is never less. Whatever is stored by it meanwhile lies above the
 * entries that are waiting, so those are popped just as they are. */
#include "machine/program/stack_loops.h"

#include "machine/program/calls.h"

#include <string.h>

enum { NONE = UINT32_MAX };

typedef struct {
    const Program *program;
    const Function *function;
    uint32_t start;
    int32_t top;
    Outcomes *cut; /* By instruction: the sides that are doomed, or need the stack to be lower. */
    bool *inside;  /* By instruction, and then whether the function can end. */
    uint32_t *waiting;
} Loop;

static void mark_inside(Loop *loop) {
    uint32_t count = 0, successors[2];
    memset(loop->inside, 0, loop->function->length + 1);
    loop->inside[loop->waiting[count++] = loop->start] = true;
    while (count) {
        uint32_t at = loop->waiting[--count];
        for (unsigned i = live_successors(loop->program, loop->function, loop->cut, at, successors);
             i-- > 0;)
            if (!loop->inside[successors[i]])
                loop->inside[loop->waiting[count++] = successors[i]] = true;
    }
}

static bool is_assigned(const Loop *loop, Operand operand) {
    for (uint32_t at = 0; at < loop->function->length; at++)
        if (loop->inside[at] && instruction_assigns(&loop->function->code[at], operand))
            return true;
    return false;
}

static bool is_same(const Function *function, Operand a, Operand b) {
    return a == b || (a < 0 && b < 0 && function->constants[~a] == function->constants[~b]);
}

static bool is_below(const Instruction *test, Operand top) {
    return test->opcode != DO_BRANCH_EQ && test->a == top;
}

/* Cuts the side of each comparison with `bottom` that the top cannot take while an entry waits. */
static void cut_empty_sides(Loop *loop, const Region *region) {
    const Function *function = loop->function;
    bool is_negative = region->bottom < 0 &&
                       as_signed(function->constants[~region->bottom], region->top_width) < 0;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *test = &function->code[at];
        if (!opcode_is_branch(test->opcode) || test->width != region->top_width ||
            (is_negative && test->opcode == DO_BRANCH_ULT) ||
            (region->has_entry_at_bottom && !is_below(test, loop->top)))
            continue;
        if (test->a == loop->top && is_same(function, test->b, region->bottom))
            loop->cut[at] |= RESULT_ONE;
        else if (test->b == loop->top && is_same(function, test->a, region->bottom))
            loop->cut[at] |= test->opcode == DO_BRANCH_EQ ? RESULT_ONE : RESULT_ZERO;
    }
}

/* Finds a comparison that keeps the function from ending, and leaves `inside` as it then is. */
static bool find_bottom(Loop *loop, const Outcomes *doomed, Region *region) {
    const Function *function = loop->function;
    for (const Instruction *test = function->code; test < function->code + function->length;
         test++) {
        if (!opcode_is_branch(test->opcode) || (test->a == loop->top) == (test->b == loop->top))
            continue;
        region->bottom = test->a == loop->top ? test->b : test->a;
        region->top_width = test->width;
        region->has_entry_at_bottom = is_below(test, loop->top);
        memcpy(loop->cut, doomed, function->length * sizeof *doomed);
        cut_empty_sides(loop, region);
        mark_inside(loop);
        if (!loop->inside[function->length] && !is_assigned(loop, region->bottom))
            return true;
    }
    return false;
}

/* The only instruction inside that leads to `at`, or NONE. */
static uint32_t only_predecessor(const Loop *loop, uint32_t at) {
    uint32_t found = NONE, count = 0, successors[2];
    for (uint32_t from = 0; from < loop->function->length; from++) {
        for (unsigned i = loop->inside[from] ? function_successors(loop->function, from, successors)
                                             : 0;
             i-- > 0;) {
            count += successors[i] == at;
            found = successors[i] == at ? from : found;
        }
    }
    return count == 1 ? found : NONE;
}

/* What the instruction adds to the top, or 0 if it is no such sum. */
static int64_t change_by(const Loop *loop, uint32_t at, unsigned width) {
    const Instruction *sum = &loop->function->code[at];
    if (sum->a != loop->top || sum->b >= 0 || sum->width != width)
        return 0;
    int64_t amount = as_signed(loop->function->constants[~sum->b], width);
    /* With a larger step, or a narrower top, a run could push until it wraps. */
    if (width < 32 || !fits_signed(amount, width == 64 ? 16 : 4))
        return 0;
    if (sum->opcode == OP_ADD || sum->opcode == DO_CHECKED_ADD)
        return amount;
    return sum->opcode == OP_SUB || sum->opcode == DO_CHECKED_SUB ? -amount : 0;
}

/* Whether the top changes only by sums of one size. Sets `pop` to the only one that lowers it, or
 * NONE. */
static bool moves_by_steps(const Loop *loop, unsigned width, uint32_t *pop) {
    const Instruction *code = loop->function->code;
    int64_t step = 0;
    *pop = NONE;
    for (uint32_t at = 0; at < loop->function->length; at++) {
        if (!loop->inside[at] || !instruction_assigns(&code[at], loop->top))
            continue;
        uint32_t sum = code[at].opcode == DO_MOVE ? only_predecessor(loop, at) : at;
        if (sum == NONE || (sum != at && !instruction_assigns(&code[sum], code[at].a)))
            return false;
        int64_t change = change_by(loop, sum, width), size = change < 0 ? -change : change;
        if (!change || (step && size != step) || (change < 0 && *pop != NONE))
            return false;
        step = size;
        *pop = change < 0 ? sum : *pop;
    }
    return true;
}

unsigned width_if_rising(const Function *function, bool *inside, int32_t home) {
    Loop loop = {.function = function, .top = home, .inside = inside};
    uint32_t pop;
    for (unsigned width = 32; width <= 64; width += 32)
        if (moves_by_steps(&loop, width, &pop) && pop == NONE)
            return width;
    return 0;
}

/* Goes back over the straight code before the pop, which may declare variables or read the entry.
 */
static uint32_t find_resumption(const Loop *loop, uint32_t at) {
    for (uint32_t before; (before = only_predecessor(loop, at)) != NONE; at = before) {
        const Instruction *instruction = &loop->function->code[before];
        if (instruction->opcode > DO_JUMP || instruction->opcode == DO_STORE ||
            instruction_assigns(instruction, loop->top))
            break;
    }
    return at;
}

static bool is_among_assigned(const Region *region, Operand home) {
    for (uint32_t i = 0; i < region->assigned_count; i++)
        if ((Operand)region->assigned[i] == home)
            return true;
    return false;
}

static void find_latches(Loop *loop, Region *region, Arena *arena) {
    const Function *function = loop->function;
    region->latches = arena_new(arena, function->length, sizeof(Latch));
    bool *inside = arena_copy(arena, loop->inside, function->length, sizeof(bool));
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *test = &function->code[at];
        if (!inside[at] || !opcode_is_branch(test->opcode) || loop->cut[at] ||
            (test->a < 0) == (test->b < 0))
            continue;
        Operand home = test->a < 0 ? test->b : test->a;
        for (unsigned side = 0; side < 2 && is_among_assigned(region, home); side++) {
            loop->cut[at] = (Outcomes)(1U << side);
            mark_inside(loop);
            loop->cut[at] = 0;
            if (!is_assigned(loop, home)) {
                region->latches[region->latch_count++] = (Latch){at, side};
                break;
            }
        }
    }
}

const Region *region_to_pop(EffectTable *table, const Function *function, const Outcomes *doomed,
                            uint32_t start, int32_t top) {
    size_t size = function->length + 1;
    Loop loop = {table->program,
                 function,
                 start,
                 top,
                 xcalloc(size, sizeof(Outcomes)),
                 xcalloc(size, sizeof(bool)),
                 xcalloc(size, sizeof(uint32_t))};
    Region found = {.top = top}, *region = NULL;
    uint32_t pop;
    if (find_bottom(&loop, doomed, &found) && moves_by_steps(&loop, found.top_width, &pop) &&
        pop != NONE) {
        region = arena_copy(table->arena, &found, 1, sizeof found);
        region->join = find_resumption(&loop, pop);
        region_describe(region, table, function, loop.inside, start, top);
        find_latches(&loop, region, table->arena);
    }
    free(loop.cut);
    free(loop.inside);
    free(loop.waiting);
    return region;
}
