/* What a failure hangs on that the invariants never looked at, and what native tools would see. */
#include "lazyinit/explain/explain.h"

#include "machine/program/calls.h"
#include "machine/program/code_walk.h"

#include <string.h>

static bool was_read(const History *history, const ExampleObject *object, const Field *field) {
    return history_was_read(history, object->address + field->bit_offset / 8,
                            (field->bit_offset % 8 + field->bit_width + 7) / 8);
}

/* Whether the invariants have code that may read it on another input. Types are not told apart. */
static bool may_be_read(const History *history, const Example *example, const Field *field) {
    CodeWalk walk = code_walk_new(history->machine->program, FOLLOW_CALLS);
    FOR_EACH (invariant, example->space->invariants)
        code_walk_add(&walk, invariant->function->address);
    bool may_be = field_is_element(field);
    for (const Function *function; !may_be && (function = code_walk_next(&walk));)
        for (uint32_t at = 0; at < function->length; at++)
            may_be |= function->code[at].opcode == DO_LOAD &&
                      function->code[at].width == field->bit_width &&
                      function->code[at].offset == (int64_t)field->bit_offset / 8;
    code_walk_free(&walk);
    return may_be;
}

/* The only number of the object that the invariants read, or NULL. */
static const Field *sole_number_read(const History *history, const ExampleObject *object) {
    const Field *sole = NULL;
    for (size_t f = 0; f < object->shape->field_count; f++) {
        const Field *field = &object->shape->fields[f];
        if (field->is_link || field_is_element(field) || !was_read(history, object, field))
            continue;
        if (sole)
            return NULL;
        sole = field;
    }
    return sole;
}

static void add_if_unread(const History *history, const Example *example, UnreadField field,
                          Explanation *explanation) {
    const ExampleObject object = {field.shape, field.object, 0, NULL};
    if (explanation->unread_count == MAX_UNREAD || !field.shape->type ||
        was_read(history, &object, field.field) ||
        !history_was_read(history, field.object, field.shape->size))
        return;
    for (size_t i = 0; i < explanation->unread_count; i++)
        if (explanation->unread[i].field == field.field)
            return;
    field.is_conditional = may_be_read(history, example, field.field);
    field.decider = sole_number_read(history, &object);
    explanation->unread[explanation->unread_count++] = field;
}

/* Its rule says all that an invariant could. */
static bool has_array_rule(const InputSpace *space, const Field *field) {
    bool has_one = false;
    for (size_t t = 0; t < field->target_count; t++)
        has_one |= field->targets[t].kind == TARGET_SHAPE &&
                   space->shapes.items[field->targets[t].shape].is_exclusive;
    return has_one;
}

static void add_unread_at(const History *history, const Example *example, Address address,
                          Explanation *explanation) {
    FOR_EACH (object, example->objects)
        for (size_t f = 0; address_object(address) == address_object(object->address) &&
                           f < object->shape->field_count;
             f++) {
            const Field *field = &object->shape->fields[f];
            if (object->address + field->bit_offset / 8 == address && field->bit_width % 8 == 0 &&
                !has_array_rule(example->space, field))
                add_if_unread(history, example,
                              (UnreadField){object->address, object->shape, field, .lost = NULL},
                              explanation);
        }
}

static void explain_fault(const History *history, const Example *example, Failure *failure) {
    StepId id = history->pending;
    if (failure->kind == FAULT_ASSERTION && history_step(history, id)->control)
        id = history_step(history, id)->control;
    StepList loads = {0};
    history_slice(history, id, history->entry_start, SLICE_ADDRESSES, &loads);
    FOR_EACH (load, loads)
        if (!history_step(history, *load)->source)
            add_unread_at(history, example, history_step(history, *load)->address,
                          &failure->explanation);
    STACK_FREE(loads);
}

static const ExampleObject *leaked_input_at(const Example *example, Address address) {
    FOR_EACH (final, example->final_heap)
        if (final->is_leaked && address_object(final->address) == address_object(address))
            FOR_EACH (object, example->objects)
                if (object->address == final->address)
                    return object;
    return NULL;
}

static void explain_leak(const History *history, const Example *example, Explanation *explanation) {
    bool frees = program_function(history->machine->program, "free") || example->calls.count;
    FOR_EACH (object, example->objects)
        for (size_t f = 0; f < object->shape->field_count; f++) {
            const Field *field = &object->shape->fields[f];
            const ExampleObject *lost =
                field->is_link ? leaked_input_at(example, object->values[f]) : NULL;
            if (!lost)
                continue;
            add_if_unread(history, example,
                          (UnreadField){object->address, object->shape, field, .lost = lost->shape},
                          explanation);
            if (!frees && !explanation->never_freed)
                explanation->never_freed = lost->shape;
        }
}

/* A temporary's uses follow it closely, so only the code up to the next jump is looked at. */
static bool is_value_unused(const HistoryStep *step) {
    const Function *function = step->function;
    int32_t result = step_instruction(step)->result;
    if (result == NO_RESULT)
        return step_is(step, DO_LOAD);
    if (variable_in_register(function, result))
        return false;
    for (uint32_t at = step->at + 1; at < function->length; at++) {
        const Instruction *next = &function->code[at];
        bool is_used =
            (instruction_operand_count(next) > 0 && next->a == result) ||
            (instruction_operand_count(next) > 1 && next->opcode != DO_CALL && next->b == result);
        for (uint32_t i = 0; next->opcode == DO_CALL && i < next->call.count; i++)
            is_used |= function->arguments[next->call.first + i] == result;
        if (is_used || next->result == result || next->opcode == DO_RETURN)
            return !is_used;
    }
    return false;
}

/* Follows operands that are unset back to where they began. */
static bool is_unset_local(const History *history, const HistoryStep *step) {
    for (;;) {
        StepId a = step->a, b = step->b;
        StepId next = a && !history_step(history, a)->is_known   ? a
                      : b && !history_step(history, b)->is_known ? b
                                                                 : 0;
        if (!next && step_is(step, DO_LOAD) && step->source)
            next = step->source;
        if (!next)
            return !step_is(step, DO_LOAD) || step->is_local;
        step = history_step(history, next);
    }
}

static bool is_of_a_live_call(const History *history, Address address) {
    for (StepId id = history->pending; id > 0; id--) {
        const HistoryStep *step = history_step(history, id);
        if (!step_is(step, DO_ALLOCATE) || address_object(step->value) != address_object(address))
            continue;
        FOR_EACH (frame, history->frames)
            if (frame->call == step->call)
                return true;
        break;
    }
    return false;
}

static FaultFacts fault_facts(const History *history, FaultKind kind) {
    const HistoryStep *step = history_step(history, history->pending);
    const HistoryStep *users = history_step(history, history_users_step(history, history->pending));
    const Memory *memory = &history->machine->memory;
    const Object *object = &memory->objects.items[chain_holder(memory, step->address)];
    bool is_access = step_is(step, DO_LOAD) || step_is(step, DO_STORE);
    bool is_dropped_call = users != step && users->function && step_is(step, DO_LOAD) &&
                           step_instruction(users)->result == NO_RESULT;
    return (FaultFacts){
        .is_value_unused = is_dropped_call || is_value_unused(step),
        .is_unset_local = kind == FAULT_UNINITIALIZED && is_unset_local(history, step),
        .is_test =
            is_access || opcode_is_branch(step_instruction(step)->opcode) || step_is(step, DO_CALL),
        .is_range = step_is(step, DO_CALL),
        .has_object = object->kind != OBJECT_CODE,
        .is_in_block = object->kind == OBJECT_HEAP,
        .is_on_stack = object->kind == OBJECT_STACK,
        .is_past_its_block =
            kind == FAULT_USE_AFTER_FREE && is_of_a_live_call(history, step->address),
        .offset = address_offset(step->address),
        .object_size = object->size,
    };
}

void explain_failure(const History *history, const Example *example, Failure *failure) {
    Explanation *explanation = &failure->explanation;
    if (failure->kind == FAULT_LEAK && history->entry_start && !history->is_cut)
        explain_leak(history, example, explanation);
    if (failure->kind != FAULT_LEAK && history->pending && !history->is_cut) {
        explanation->fault = fault_facts(history, failure->kind);
        if (failure->kind == FAULT_ASSERTION)
            find_rejection(history, &explanation->rejection);
        if (!explanation->rejection.judge)
            explain_fault(history, example, failure);
    }
    explanation->fault.has_unordered_effects = history->has_unordered_effects;
    const Event *end = &history->machine->event;
    const char *message = end->kind == EVENT_FAULT ? end->message : NULL;
    explanation->fault.is_overlapping_copy = message == copy_overlaps;
    explanation->fault.is_jump_into_ended_call = message == jump_into_ended_call;
}
