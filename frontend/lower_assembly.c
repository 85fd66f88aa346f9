/* Inline assembly that does nothing in one thread: barriers, and templates with no instruction.
 * Each output then has the value of the input that is tied to it, or keeps its own. */
#include "frontend/lower.h"

#include <ctype.h>
#include <string.h>

enum { MAX_OUTPUTS = 30 }; /* As in gcc. */

typedef struct {
    LLVMValueRef place; /* Where it is stored, or NULL if the statement returns it. */
    LLVMValueRef input; /* Or NULL. */
} Output;

typedef struct {
    Output outputs[MAX_OUTPUTS];
    unsigned count;
} Statement;

/* The template is as LLVM prints it, with \0A for a new line and \09 for a tab. */
static bool does_nothing(char *template) {
    static const char *const idle[] = {"lfence", "sfence", "mfence", "pause", "rep", "nop"};
    for (char *at = template; (at = strstr(at, "\\0"));) {
        at[0] = at[1] = ' ';
        at[2] = at[2] == 'A' ? '\n' : ' ';
    }
    for (char *at = template; (at = strchr(at, '#'));)
        memset(at, ' ', strcspn(at, "\n"));
    for (char *word; (word = strsep(&template, " \n;"));) {
        bool is_idle = !*word;
        for (size_t i = 0; i < COUNT_OF(idle); i++)
            is_idle |= strcmp(word, idle[i]) == 0;
        if (!is_idle)
            return false;
    }
    return true;
}

/* A constraint that starts with = is an output, and one with * takes an address. */
static bool read_constraints(char *constraints, LLVMValueRef call, Statement *statement) {
    unsigned argument = 0;
    for (char *constraint; (constraint = strsep(&constraints, ",")) && *constraint;) {
        if (*constraint == '=') {
            if (statement->count == MAX_OUTPUTS)
                return false;
            statement->outputs[statement->count++].place =
                strchr(constraint, '*') ? LLVMGetOperand(call, argument++) : NULL;
        } else if (*constraint != '~') {
            LLVMValueRef input = LLVMGetOperand(call, argument++);
            if (isdigit((unsigned char)*constraint))
                statement->outputs[strtoul(constraint, NULL, 10)].input = input;
        }
    }
    return true;
}

static bool read_statement(LLVMValueRef call, Statement *statement) {
    char *printed = LLVMPrintValueToString(LLVMGetCalledValue(call));
    char *rest = strstr(printed, " asm "), *pieces[4];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) /* ... asm "template", "constraints" */
        pieces[i] = strsep(&rest, "\"");
    bool is_read =
        pieces[3] && does_nothing(pieces[1]) && read_constraints(pieces[3], call, statement);
    LLVMDisposeMessage(printed);
    return is_read;
}

/* Returns false if the output would be whatever a register happens to hold. */
static bool give_output(Lowering *lowering, const Output *output, LLVMTypeRef type,
                        Operand *result) {
    unsigned from = output->input ? scalar_width(LLVMTypeOf(output->input)) : 0;
    if (!from || !scalar_width(type) || scalar_width(type) > from)
        return false;
    *result = emit_resize(&lowering->code, lowered(lowering, output->input).parts[0], from,
                          scalar_width(type), false);
    return true;
}

Value lower_assembly(Lowering *lowering, LLVMValueRef call) {
    Statement statement = {0};
    Value results = {0};
    LLVMTypeRef returned = LLVMTypeOf(call);
    bool is_known = read_statement(call, &statement);
    for (unsigned i = 0, stored = 0, given = 0; is_known && i < statement.count; i++) {
        const Output *output = &statement.outputs[i];
        if (!output->place) {
            LLVMTypeRef type = LLVMGetTypeKind(returned) == LLVMStructTypeKind
                                   ? LLVMStructGetTypeAtIndex(returned, given)
                                   : returned;
            is_known =
                given < MAX_PARTS && give_output(lowering, output, type, &results.parts[given]);
            given++;
            continue;
        }
        LLVMAttributeRef target = attribute_at(call, ++stored, "elementtype");
        if (!output->input)
            continue;
        Operand value;
        is_known =
            target && give_output(lowering, output, LLVMGetTypeAttributeValue(target), &value);
        if (is_known)
            store_value(lowering, lowered(lowering, output->place).parts[0],
                        LLVMGetTypeAttributeValue(target), single(value));
    }
    return is_known ? results : single(unsupported(lowering, "inline assembly"));
}
