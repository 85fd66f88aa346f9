/* One LLVM function to Code. Locals whose addresses never escape become registers here, rather than
 * by LLVM's mem2reg, which would hide the reading of unset values and lose the variables. */
#pragma once

#include "frontend/code.h"
#include "frontend/translation.h"

enum { MAX_PARTS = 8 };

/* How an LLVM type divides among registers: by member, and by 64 bits if it is a wide integer. */
typedef struct {
    unsigned count;
    struct {
        unsigned offset, width; /* In bytes and in bits. */
    } parts[MAX_PARTS];
} Partition;

typedef struct {
    Operand parts[MAX_PARTS];
} Value;

typedef struct {
    Translation *translation;
    Code code;
    STACK(Value) values;
    Map value_numbers; /* From an instruction or an argument to its place in `values`. */
    Map phi_inputs;    /* Likewise, to the registers that a phi's predecessors assign. */
    Map promoted;      /* From an alloca to the register that replaces it. */
    Map labels;        /* From a block to its step. */
    Map scopes;        /* From a debug scope to its ScopeId. */
    Operand variadic_block, result_pair;
    bool calls_setjmp; /* Then no variable is promoted, and no register shared. */
} Lowering;

/* lower_values.c */

void lowering_init(Lowering *lowering, Translation *translation);
void lowering_free(Lowering *lowering);

/* Ends the run here. What is emitted next is unreachable, so any operand will do for it. */
Operand unsupported(Lowering *lowering, const char *construct);
Operand unsupported_type(Lowering *lowering, LLVMTypeRef type);

/* 0 unless the type fits one register. */
unsigned scalar_width(LLVMTypeRef type);
/* Memory, variables, arguments and results hold whole bytes, so there a bit is widened. */
unsigned stored_width(unsigned width);
uint64_t type_size(const Lowering *lowering, LLVMTypeRef type);
Partition partition(Lowering *lowering, LLVMTypeRef type);

Value lowered(Lowering *lowering, LLVMValueRef value);
Operand lowered_operand(Lowering *lowering, LLVMValueRef user, unsigned index);
void define(Lowering *lowering, LLVMValueRef instruction, Value value);
/* The registers that `table` gives the value, which are new if it had none. */
Value registers_for(Lowering *lowering, Map *table, LLVMValueRef value);

Value load_value(Lowering *lowering, Operand address, LLVMTypeRef type);
void store_value(Lowering *lowering, Operand address, LLVMTypeRef type, Value value);

static inline Value single(Operand operand) {
    return (Value){{operand}};
}

static inline LLVMTypeRef operand_type(LLVMValueRef user, unsigned index) {
    return LLVMTypeOf(LLVMGetOperand(user, index));
}

/* lower_operations.c */

/* What a getelementptr gives with only its first `count` operands. */
Operand lower_address(Lowering *lowering, LLVMValueRef address, unsigned count);
/* An instruction or a constant expression that neither calls nor ends a block. */
Value lower_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode);

/* Ends the run if the compiler's flags leave the result of this floating-point operation open. */
void require_exact_floats(Lowering *lowering, LLVMValueRef operation);

/* The operation's work on one or two scalars, `from` and `to` bits wide. */
Operand lower_on_scalars(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode,
                         unsigned from, unsigned to, Operand a, Operand b);

/* How LLVM's comparison is made of an Operator. */
typedef struct {
    Operator op;
    bool is_mirrored, is_negated;
} ComparisonForm;

ComparisonForm comparison_form(LLVMIntPredicate predicate);
/* These return false if the opcode is none of their kind. */
bool integer_operator(LLVMOpcode opcode, Operator *op);
bool float_operator(LLVMOpcode opcode, FloatOperator *op);
Operand compare_floats(Lowering *lowering, unsigned outcomes, unsigned width, Value a, Value b);
/* a if the bit is set and else b, with no branch. */
Operand blend(Code *code, Operand bit, unsigned width, Operand a, Operand b);

/* lower_wide.c */

Value lower_wide_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode);
Value lower_wide_constant(Lowering *lowering, LLVMValueRef constant);

/* {the result, whether it overflows}, for OP_ADD, OP_SUB or OP_MUL of a call's two arguments. */
Value lower_wide_with_overflow(Lowering *lowering, LLVMValueRef call, Operator op, bool is_signed);
/* An integer of up to 128 bits, as two whole halves. */
Value wide_halves(Lowering *lowering, LLVMValueRef integer, bool is_signed);
Value call_wide(Lowering *lowering, WideOperation operation, Value a, Value b);

/* lower_vectors.c */

static inline bool is_vector(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

Value lower_vector_constant(Lowering *lowering, LLVMValueRef constant);
/* An operation whose first operand is a vector. */
Value lower_vector_operation(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode);

/* globals.c */
LLVMValueRef element_of(LLVMValueRef aggregate, unsigned index);

/* lower_long_double.c */

static inline bool is_long_double(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMX86_FP80TypeKind;
}

Value lower_long_double_constant(Lowering *lowering, LLVMValueRef constant);
/* Any float operation that has a long double or an integer of over 64 bits in it. */
Value lower_wide_float(Lowering *lowering, LLVMValueRef operation, LLVMOpcode opcode);
Value lower_long_double_intrinsic(Lowering *lowering, LLVMValueRef call, const char *name);

/* by_value.c: sets the function's `as_entry`, if it needs one and can have one. */
void describe_by_value(Translation *translation, LLVMValueRef source, Function *function);

/* lower_control.c */

StepId block_label(Lowering *lowering, LLVMBasicBlockRef block);
uint64_t block_address(Translation *translation, LLVMBasicBlockRef block);
bool is_from_sanitizer(const Lowering *lowering, LLVMValueRef instruction);
void lower_terminator(Lowering *lowering, LLVMValueRef terminator);
Value lower_phi(Lowering *lowering, LLVMValueRef phi);
/* One branch. */
Value lower_choice(Lowering *lowering, Operand bit, LLVMTypeRef type, Value if_true,
                   Value if_false);

/* lower_calls.c */

Value lower_call(Lowering *lowering, LLVMValueRef call);
LLVMValueRef without_casts(LLVMValueRef value);
/* The characters of a string literal, or NULL if the value is none. */
const char *literal_text(LLVMValueRef value);
/* NULL if there is none. Arguments count from 1. */
LLVMAttributeRef attribute_at(LLVMValueRef function_or_call, unsigned index, const char *name);
/* The struct that argument `index` of a function or a call passes by value, or NULL. */
LLVMTypeRef byval_type(LLVMValueRef function_or_call, unsigned index);
void call_builtin(Lowering *lowering, Address builtin, Operand a, Operand b, Operand c);
Operand allocate(Lowering *lowering, Operand size, unsigned alignment);

/* lower_assembly.c */

Value lower_assembly(Lowering *lowering, LLVMValueRef call);

/* lower_library.c */

Value lower_primitive(Lowering *lowering, LLVMValueRef call, const char *name);
Value lower_any_result(Lowering *lowering, LLVMValueRef call, LLVMValueRef callee);
/* After a call that writes a string: fails if it ran past the member array that it was given. */
void keep_within_member(Lowering *lowering, LLVMValueRef call, LLVMValueRef callee);

/* lower_intrinsics.c */

Value lower_intrinsic(Lowering *lowering, LLVMValueRef call, const char *name);
/* The value of a load from a va_list, if every va_list of ours holds the same there. */
bool va_list_constant(LLVMValueRef address, uint64_t *bits);
/* If this is va_arg's place rounded up for an argument, the place itself; else NULL. A call does
 * not show the alignment of a struct that it passes in pieces, so neither side leaves a gap. */
LLVMValueRef va_list_unrounded(LLVMValueRef instruction);

/* lower_function.c */

/* Makes the instruction's place that of the steps emitted next. False if it has none. */
bool move_to(Lowering *lowering, LLVMValueRef instruction);
