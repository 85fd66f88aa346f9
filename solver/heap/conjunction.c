#include "solver/heap/conjunction.h"

typedef struct {
    STACK(Instruction) code;
    STACK(uint64_t) constants;
    STACK(Operand) arguments;
} Builder;

/* The code opens with a jump over the rejecting return, and ends with the accepting one. */
enum { REJECT = 1, EMPTY_LENGTH = 3 };

static Operand constant(Builder *builder, uint64_t value) {
    PUSH(builder->constants, value);
    return ~(Operand)(builder->constants.count - 1);
}

static void emit(Builder *builder, Instruction instruction) {
    PUSH(builder->code, instruction);
}

static void emit_return(Builder *builder, bool result) {
    emit(builder, (Instruction){DO_RETURN, 8, 1, NO_RESULT, constant(builder, result), 0, {0}});
}

static void emit_invariant(Builder *builder, const Layout *layout, const Invariant *invariant) {
    const Function *function = invariant->function;
    uint32_t first = (uint32_t)builder->arguments.count,
             count = (uint32_t)function->parameter_count;
    for (uint32_t i = 0; i < count; i++) {
        const Slot *slot = &layout->slots.items[layout_slot(layout, invariant->arguments[i])];
        Address holder = layout->objects.items[slot->holder].address;
        emit(builder, (Instruction){.opcode = DO_LOAD,
                                    .width = (uint8_t)slot->field->bit_width,
                                    .result = (int32_t)i,
                                    .a = constant(builder, holder + slot->field->bit_offset / 8)});
        PUSH(builder->arguments, (Operand)i);
    }
    uint8_t width = (uint8_t)(8 * function->type->target->size);
    emit(builder, (Instruction){.opcode = DO_CALL,
                                .width = width,
                                .detail = 1,
                                .a = constant(builder, function->address),
                                .call = {first, count}});
    emit(builder, (Instruction){.opcode = DO_BRANCH_EQ,
                                .width = width,
                                .result = NO_RESULT,
                                .b = constant(builder, 0),
                                .targets = {(uint32_t)builder->code.count + 1, REJECT}});
}

static bool takes_first_argument(const Invariant *invariant) {
    for (size_t i = 0; i < invariant->function->parameter_count; i++)
        if (invariant->arguments[i].shape == 0 && invariant->arguments[i].field == 0)
            return true;
    return false;
}

const Function *conjunction_new(const Layout *layout, bool is_driven, Arena *arena) {
    Builder builder = {0};
    size_t registers = 1;
    emit(&builder,
         (Instruction){.opcode = DO_JUMP, .result = NO_RESULT, .targets = {0, REJECT + 1}});
    emit_return(&builder, false);
    FOR_EACH (invariant, layout->space->invariants) {
        if (is_driven && takes_first_argument(invariant))
            continue;
        emit_invariant(&builder, layout, invariant);
        if (invariant->function->parameter_count > registers)
            registers = invariant->function->parameter_count;
    }
    emit_return(&builder, true);
    Function *function = arena_new(arena, 1, sizeof *function);
    const InputSpace *space = layout->space;
    *function = (Function){
        .name = "invariants",
        .judges_input = true,
        .location = (space->invariants.count ? space->invariants.items[0].function : space->entry)
                        ->location,
        .register_count = (uint32_t)registers,
        .code = arena_adopt(arena, builder.code.items),
        .locations = arena_new(arena, builder.code.count, sizeof(Location)),
        .length = (uint32_t)builder.code.count,
        .constants = arena_adopt(arena, builder.constants.items),
        .constant_count = (uint32_t)builder.constants.count,
        .arguments = arena_adopt(arena, builder.arguments.items),
    };
    return function;
}

bool conjunction_is_empty(const Function *conjunction) {
    return conjunction->length == EMPTY_LENGTH;
}
