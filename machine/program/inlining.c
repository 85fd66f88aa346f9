#include "machine/program/inlining.h"

#include "machine/program/calls.h"
#include "machine/program/rewriting.h"

enum { MAX_LENGTH = 48, MAX_REGISTERS = 16 };

typedef struct {
    Function *caller;
    const Function *callee;
    Arena *arena;
    Operand homes[MAX_REGISTERS]; /* The caller's operand for each of the callee's registers. */
    STACK(Operand) arguments;     /* Of the caller's calls, and then of the callee's. */
    Instruction code[MAX_REGISTERS + 2 * MAX_LENGTH];
    Location locations[MAX_REGISTERS + 2 * MAX_LENGTH];
    uint32_t length;
} Inlining;

static bool can_inline(const Function *callee, const Instruction *call) {
    if (!callee || !callee->code || callee->builtin || !callee->has_plain_parameters ||
        !is_users_file(callee->location.file) || callee->length > MAX_LENGTH ||
        callee->register_count > MAX_REGISTERS || call->call.count != callee->argument_count ||
        result_count(call) > 1)
        return false;
    for (const Instruction *at = callee->code; at < callee->code + callee->length; at++)
        if (at->opcode == DO_ALLOCATE || result_count(at) > 1 ||
            (at->opcode == DO_RETURN && at->detail < result_count(call)))
            return false;
    return true;
}

static void emit(Inlining *inlining, Location location, Instruction instruction) {
    inlining->locations[inlining->length] = location;
    inlining->code[inlining->length++] = instruction;
}

static void pass_arguments(Inlining *inlining, uint32_t at) {
    Function *caller = inlining->caller;
    const Function *callee = inlining->callee;
    for (uint32_t home = 0; home < callee->register_count; home++) {
        bool is_argument = home < callee->argument_count;
        Operand argument =
            is_argument ? instruction_operand(caller, &caller->code[at], home + 1) : 0;
        bool is_kept = is_argument && !count_definitions(callee, (Operand)home, NULL);
        inlining->homes[home] = is_kept ? argument : (Operand)caller->register_count++;
        if (is_argument && !is_kept)
            emit(inlining, caller->locations[at],
                 (Instruction){DO_MOVE, 64, .result = inlining->homes[home], argument});
    }
}

static Operand moved_operand(Inlining *inlining, Operand operand) {
    return operand >= 0
               ? inlining->homes[operand]
               : function_add_constant(inlining->caller, inlining->callee->constants[~operand],
                                       inlining->arena);
}

static void keep_arguments(Inlining *inlining) {
    const Function *caller = inlining->caller;
    for (const Instruction *at = caller->code; at < caller->code + caller->length; at++)
        while (at->opcode == DO_CALL &&
               inlining->arguments.count < at->call.first + at->call.count) {
            Operand argument = caller->arguments[inlining->arguments.count];
            PUSH(inlining->arguments, argument);
        }
}

static Instruction moved_instruction(Inlining *inlining, const Instruction *old) {
    Instruction instruction = *old;
    if (old->opcode == DO_CALL)
        instruction.call.first = (uint32_t)inlining->arguments.count;
    for (unsigned i = 0; i < instruction_operand_count(old); i++) {
        Operand operand = moved_operand(inlining, instruction_operand(inlining->callee, old, i));
        if (i && old->opcode == DO_CALL)
            PUSH(inlining->arguments, operand);
        else
            *(i ? &instruction.b : &instruction.a) = operand;
    }
    if (result_count(old))
        instruction.result = inlining->homes[old->result];
    return instruction;
}

bool inline_call(const Program *program, Function *function, uint32_t at, Arena *arena) {
    const Instruction *call = &function->code[at];
    const Function *callee = direct_callee(program, function, call);
    if (!can_inline(callee, call))
        return false;
    Inlining inlining = {.caller = function, .callee = callee, .arena = arena};
    keep_arguments(&inlining);
    pass_arguments(&inlining, at);
    /* Each return gives the result, and all but a last one jump to the end. */
    uint32_t places[MAX_LENGTH + 1];
    for (uint32_t from = 0; from < callee->length; from++) {
        Instruction instruction = moved_instruction(&inlining, &callee->code[from]);
        Location location = callee->locations[from];
        places[from] = inlining.length;
        if (instruction.opcode != DO_RETURN)
            emit(&inlining, location, instruction);
        else if (result_count(call))
            emit(&inlining, location,
                 (Instruction){DO_MOVE, call->width, .result = call->result, instruction.a});
        if (instruction.opcode == DO_RETURN && from + 1 < callee->length)
            emit(&inlining, location,
                 (Instruction){DO_JUMP, .result = NO_RESULT, .targets = {0, callee->length}});
    }
    places[callee->length] = inlining.length;
    for (Instruction *jump = inlining.code; jump < inlining.code + inlining.length; jump++)
        for (unsigned side = !opcode_is_branch(jump->opcode);
             side < 2 && (jump->opcode == DO_JUMP || opcode_is_branch(jump->opcode)); side++)
            jump->targets[side] = places[jump->targets[side]];
    function->arguments = arena_adopt(arena, inlining.arguments.items);
    function_replace(function, at, inlining.code, inlining.locations, inlining.length, arena);
    return true;
}
