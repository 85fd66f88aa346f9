/* Which condition made a function say no?
 *
 * A "no" starts as a test of data, and then travels: as false or -1 through returns, as a flag, as
 * a count of errors, through tests that only pass it on. So this walks the history backwards from
 * the failed assertion. A constant leads to the branch that chose it, and a test of such a constant
 * leads on to where that was chosen. The first test of anything else is the answer. */
#include "lazyinit/explain/explain.h"

#include "machine/program/calls.h"
#include "machine/program/type_facts.h"

enum { MAX_INDIRECT_READS = 3, MAX_DEPTH = 10000 };

typedef struct {
    const History *history;
    StepId judge_call; /* The outermost call whose result the walk has entered, or 0. */
    unsigned byte;     /* Which of the value is followed: a struct of flags travels as one word. */
    unsigned depth;
} Blame;

static bool is_comparison(const Instruction *instruction) {
    unsigned opcode = instruction->opcode;
    return opcode_is_branch(opcode) || opcode == OP_EQ || opcode == OP_ULT || opcode == OP_SLT ||
           (opcode == DO_FLOAT &&
            (instruction->detail == FLOAT_EQUAL || instruction->detail == FLOAT_LESS));
}

bool function_is_accessor(const Function *function) {
    if (!function->location.file || function->location.file->is_harness)
        return true;
    uint32_t line = 0;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        bool is_test = is_comparison(instruction);
        if (instruction->opcode == DO_CALL ||
            (is_test && line && line != function->locations[at].line) ||
            (instruction->opcode == DO_JUMP && instruction->targets[1] <= at))
            return false;
        line = is_test ? function->locations[at].line : line;
    }
    return true;
}

static bool is_invariant(const History *history, const Function *function) {
    FOR_EACH (invariant, history->machine->options.input->layout->space->invariants)
        if (invariant->function == function)
            return true;
    return function == history->invariant;
}

static StepId blame_test(Blame *blame, StepId id);
static StepId blame_value(Blame *blame, StepId id, bool is_count);

/* A variable's first value is chosen by nothing, whatever branches came before. */
static bool is_initialization(const HistoryStep *step) {
    const Instruction *instruction = step_instruction(step);
    const Variable *variable = variable_in_register(
        step->function, instruction->opcode == DO_STORE ? instruction->a : instruction->result);
    return variable && variable->location.line == step_site(step).location.line &&
           variable->is_in_memory == (instruction->opcode == DO_STORE);
}

/* The front end gives each way to a `return` a copy of it. A branch whose other side runs straight
 * into another copy, with the same value, has chosen nothing. */
static bool is_beside_the_point(const HistoryStep *branch, const HistoryStep *returned) {
    const Function *function = branch->function;
    uint32_t at = step_instruction(branch)->targets[!branch->value], next[2];
    for (uint32_t steps = 0; steps < function->length && at < function->length &&
                             function_successors(function, at, next) == 1;
         steps++)
        at = next[0];
    return at < function->length && function->code[at].opcode == DO_RETURN &&
           function->code[at].a == step_instruction(returned)->a &&
           function->locations[at].line == function->locations[returned->at].line;
}

static StepId blame_constant(Blame *blame, const HistoryStep *step) {
    if (step->kind == HISTORY_INSTRUCTION && is_initialization(step))
        return 0;
    StepId control = step->control;
    while (control && step_is(step, DO_RETURN) &&
           is_beside_the_point(history_step(blame->history, control), step))
        control = history_step(blame->history, control)->control;
    /* A helper such as fail("why") is chosen by its caller's branch. */
    while (!control && step->call > blame->judge_call) {
        step = history_step(blame->history, step->call);
        control = step->control;
    }
    return control ? blame_test(blame, control) : 0;
}

static StepId blame_operand(Blame *blame, const HistoryStep *step, StepId operand, bool is_count) {
    return operand ? blame_value(blame, operand, is_count) : blame_constant(blame, step);
}

static StepId blame_result(Blame *blame, const HistoryStep *result, bool is_count) {
    const HistoryStep *returned = history_step(blame->history, result->a);
    const Function *callee = returned->function;
    bool is_judge = is_invariant(blame->history, callee);
    bool is_pointer =
        callee->type && callee->type->target && callee->type->target->kind == TYPE_POINTER;
    bool is_direct = step_instruction(result)->a < 0;
    if (!is_judge && (is_pointer || !is_direct || function_is_accessor(callee)))
        return 0;
    if (!blame->judge_call)
        blame->judge_call = returned->call;
    StepId test = blame_operand(
        blame, returned, result->kind == HISTORY_RESULT ? returned->a : returned->b, is_count);
    return test || !is_judge ? test : result->a;
}

/* `ok &= x` is false by its first false operand, and `errors += x` or `errors |= x` is not zero by
 * its first that is not. */
static StepId blame_accumulation(Blame *blame, const HistoryStep *step, bool is_conjunction) {
    const HistoryStep *a = history_step(blame->history, step->a),
                      *b = history_step(blame->history, step->b);
    if ((step->value == 0) != is_conjunction)
        return 0;
    if (step->a && (a->value == 0) == is_conjunction)
        return blame_value(blame, step->a, !is_conjunction);
    if (step->b)
        return (b->value == 0) == is_conjunction ? blame_value(blame, step->b, !is_conjunction) : 0;
    return is_conjunction || a->has_data ? 0 : blame_constant(blame, step);
}

/* What the operation stored in the structure is data, however it was chosen. */
static StepId blame_load(Blame *blame, const HistoryStep *load, bool is_count) {
    if (blame->byte >= step_instruction(load)->width / 8U)
        return 0;
    Writer writer = blame->history->loaded.items[load->first_writer + blame->byte];
    if (!writer.step || !(load->is_local || (blame->judge_call && writer.step > blame->judge_call)))
        return 0;
    blame->byte = writer.byte;
    return blame_value(blame, writer.step, is_count);
}

static StepId blame_instruction(Blame *blame, StepId id, bool is_count) {
    const HistoryStep *step = history_step(blame->history, id);
    switch (step_instruction(step)->opcode) {
    case DO_MOVE:
    case DO_ZEXT:
    case DO_SEXT:
    case DO_TRUNCATE:
    case DO_RETURN:
        return blame_operand(blame, step, step->a, is_count);
    case DO_STORE:
        return blame_operand(blame, step, step->b, is_count);
    case DO_LOAD:
        return blame_load(blame, step, is_count);
    case OP_XOR:
        return step->a && !step->b && step_instruction(step)->width == 1
                   ? blame_value(blame, step->a, false)
                   : 0;
    case OP_AND:
        return blame_accumulation(blame, step, true);
    case OP_OR:
    case OP_ADD:
    case DO_CHECKED_ADD:
        return is_count ? blame_accumulation(blame, step, false) : 0;
    default:
        return is_comparison(step_instruction(step)) ? blame_test(blame, id) : 0;
    }
}

/* The test that decided a value, or 0 if it is data. With `is_count`, it is compared with zero. */
static StepId blame_value(Blame *blame, StepId id, bool is_count) {
    const HistoryStep *step = history_step(blame->history, id);
    if (blame->depth == MAX_DEPTH)
        return 0;
    blame->depth++;
    StepId test;
    if (step->kind >= HISTORY_RESULT)
        test = blame_result(blame, step, is_count);
    else if (step->kind == HISTORY_PARAMETER)
        test = step->a ? blame_value(blame, step->a, is_count) : 0;
    else
        test = blame_instruction(blame, id, is_count);
    blame->depth--;
    return test;
}

static bool has_constant(const HistoryStep *step, Operand operand, uint64_t value) {
    return operand < 0 && step->function->constants[~operand] == value;
}

static bool is_null_test(const HistoryStep *step) {
    const Instruction *instruction = step_instruction(step);
    return instruction->width == 8 * sizeof(Address) && has_constant(step, instruction->b, 0);
}

/* Of two heights, one may be the error code -1, unless that is the height of null. */
static StepId blame_error_code(Blame *blame, StepId operand, unsigned width) {
    const HistoryStep *step = history_step(blame->history, operand);
    StepId test = step->value == width_mask(width) && !step->has_data
                      ? blame_value(blame, operand, false)
                      : 0;
    return test && !is_null_test(history_step(blame->history, test)) ? test : 0;
}

static StepId blame_test(Blame *blame, StepId id) {
    const HistoryStep *step = history_step(blame->history, id);
    const Instruction *instruction = step_instruction(step);
    StepId deeper;
    blame->byte = 0;
    if (step->a && step->b) {
        deeper = blame_error_code(blame, step->a, instruction->width);
        deeper = deeper ? deeper : blame_error_code(blame, step->b, instruction->width);
    } else {
        StepId operand = step->a ? step->a : step->b;
        bool is_count =
            has_constant(step, instruction->a, 0) || has_constant(step, instruction->b, 0);
        bool is_pointer =
            is_null_test(step) && is_address(history_step(blame->history, operand)->value);
        deeper = operand && !is_pointer ? blame_value(blame, operand, is_count) : 0;
    }
    return deeper ? deeper : id;
}

/* For a variable on the stack, or a pointer to one, the value is what this call last read there. */
static void add_variable(const History *history, StepId id, const Variable *variable, uint64_t bits,
                         Rejection *rejection) {
    VariableValue value = {variable, bits, false};
    const Memory *memory = &history->machine->memory;
    if (variable->is_in_memory ||
        memory->objects.items[chain_holder(memory, bits)].kind == OBJECT_STACK) {
        const Type *type = variable->is_in_memory ? variable->type : variable->type->target;
        const HistoryStep *test = history_step(history, id), *load = test;
        while (load > history_step(history, test->call) &&
               !(load->call == test->call && step_is(load, DO_LOAD) && load->address == bits))
            load--;
        if (load == history_step(history, test->call) || !load->is_known || !type ||
            8 * type->size != step_instruction(load)->width || type_is_record(type) ||
            type->kind == TYPE_ARRAY)
            return;
        value = (VariableValue){variable, load->value, !variable->is_in_memory};
    }
    rejection->variables[rejection->variable_count++] = value;
}

static void add_variables(const History *history, StepId id, Rejection *rejection) {
    const HistoryStep *test = history_step(history, id);
    bool *is_met = xcalloc(test->function->register_count, sizeof(bool));
    for (StepId at = id - 1; at > test->call && rejection->variable_count < MAX_REJECTION_VARIABLES;
         at--) {
        const HistoryStep *step = history_step(history, at);
        if (step->call != test->call || step->function != test->function ||
            step->result == NO_RESULT || is_met[step->result])
            continue;
        is_met[step->result] = true;
        const Variable *variable = variable_in_register(test->function, step->result);
        if (variable && variable->type && step->is_known)
            add_variable(history, id, variable, step->value, rejection);
    }
    free(is_met);
}

/* Returns whether the run has written the field. */
static bool add_read(const History *history, const HistoryStep *load, bool is_direct,
                     Rejection *rejection) {
    for (size_t i = 0; i < rejection->read_count; i++)
        if (rejection->reads[i].address == load->address)
            return false;
    StepId writer = history_users_step(history, load->source);
    if (rejection->read_count == MAX_REJECTION_READS || (!writer && !is_direct))
        return false;
    rejection->reads[rejection->read_count++] =
        (FieldRead){load->address, step_instruction(load)->width, is_direct,
                    writer ? step_site(history_step(history, writer)) : (CallSite){0}};
    return writer;
}

static uint32_t other_target(const HistoryStep *branch) {
    uint32_t at = step_instruction(branch)->targets[!branch->value];
    const Instruction *code = branch->function->code;
    return code[at].opcode == DO_JUMP ? code[at].targets[1] : at;
}

/* In `a && b`, both were needed: either's other side goes to the same place. */
static StepId conjunct_before(const History *history, StepId id) {
    const HistoryStep *test = history_step(history, id),
                      *before = history_step(history, test->control);
    return test->control && opcode_is_branch(step_instruction(test)->opcode) &&
                   before->at < test->at && other_target(before) == other_target(test)
               ? test->control
               : 0;
}

static int compare_steps(const void *left, const void *right) {
    StepId a = *(const StepId *)left, b = *(const StepId *)right;
    return (a > b) - (a < b);
}

static void sort_steps(StepList *steps) {
    if (steps->count)
        qsort(steps->items, steps->count, sizeof *steps->items, compare_steps);
}

/* A pointer that only gave a variable its value, long ago maybe.
 */
static bool is_mere_origin(const HistoryStep *load, const HistoryStep *test) {
    const Variable *variable = variable_in_register(load->function, load->result);
    bool is_elsewhere =
        load->call != test->call || step_site(load).location.line != step_site(test).location.line;
    return is_elsewhere && is_address(load->value) && (variable || load->call != test->call);
}

static void add_reads(const History *history, StepId id, StepId judge_call, Rejection *rejection) {
    StepList loads = {0};
    bool is_access = step_is(history_step(history, id), DO_LOAD);
    for (StepId test = id; test; test = is_access ? 0 : conjunct_before(history, test))
        history_slice(history, test, judge_call, SLICE_VALUES, &loads);
    loads.count = loads.count < MAX_REJECTION_READS ? loads.count : MAX_REJECTION_READS;
    sort_steps(&loads);
    size_t written = 0;
    FOR_EACH (load, loads)
        if ((rejection->has_constant && load == &TOP(loads)) ||
            !is_mere_origin(history_step(history, *load), history_step(history, id)))
            written += add_read(history, history_step(history, *load), true, rejection);
    loads.count = 0;
    if (!written)
        history_slice(history, id, judge_call, SLICE_CONTROL, &loads);
    sort_steps(&loads);
    while (loads.count && written < MAX_INDIRECT_READS) {
        const HistoryStep *load = history_step(history, POP(loads));
        if (load->source <= judge_call)
            written += add_read(history, load, false, rejection);
    }
    STACK_FREE(loads);
}

static void describe_test(const History *history, const HistoryStep *step, Rejection *rejection) {
    const Instruction *instruction = step_instruction(step);
    unsigned op = opcode_is_branch(instruction->opcode) ? branch_operator(instruction->opcode)
                                                        : instruction->opcode;
    rejection->outcome = step->value;
    if (op == OP_EQ && step->is_known)
        rejection->test = has_constant(step, instruction->b, 0) ? TEST_ZERO : TEST_EQUAL;
    else if ((op == OP_ULT || op == OP_SLT) && step->is_known)
        rejection->test = TEST_LESS;
    Operand constant = instruction->a < 0 ? instruction->a : instruction->b;
    rejection->has_constant = rejection->test != TEST_OTHER && constant < 0;
    if (rejection->has_constant)
        rejection->constant = step->function->constants[~constant];
    if (rejection->test != TEST_ZERO || !step->a)
        return;
    rejection->tested = variable_in_register(step->function, instruction->a);
    if (history_step(history, step->a)->kind != HISTORY_PARAMETER)
        rejection->operand = step_site(history_step(history, step->a));
}

/* The judge is the outermost invariant that the step is in, or else the call `judge_call`. */
static void describe(const History *history, StepId id, StepId judge_call, Rejection *rejection) {
    const Function *judge = NULL;
    StepId start = 0;
    for (StepId at = id; at; at = history_step(history, at)->call) {
        const HistoryStep *step = history_step(history, at);
        if (is_invariant(history, step->function) ||
            (!judge && judge_call && step->call == judge_call)) {
            judge = step->function;
            start = step->call ? step->call : history->outermost;
        }
    }
    if (!judge || !id)
        return;
    *rejection = (Rejection){.judge = judge};
    for (StepId at = id; at > start; at = history_step(history, at)->call) {
        rejection->call_count -= rejection->call_count == MAX_REJECTION_CALLS;
        rejection->calls[rejection->call_count++] = step_site(history_step(history, at));
    }
    describe_test(history, history_step(history, id), rejection);
    add_variables(history, id, rejection);
    add_reads(history, id, start, rejection);
}

void find_rejection(const History *history, Rejection *rejection) {
    if (history->is_cut || !history->pending)
        return;
    const HistoryStep *last = history_step(history, history->pending);
    Blame blame = {history, last->function == history->invariant ? history->outermost : 0, 0, 0};
    StepId test = step_is(last, DO_RETURN) ? blame_operand(&blame, last, last->a, false)
                                           : blame_constant(&blame, last);
    describe(history, history_users_step(history, test), blame.judge_call, rejection);
}

void find_rejecting_fault(const History *history, Rejection *rejection) {
    if (!history->is_cut)
        describe(history, history_users_step(history, history->pending), 0, rejection);
}
