/* Reads the parts of LLVM's debug information for which its C API has no accessor. */
#pragma once

#include "frontend/translation.h"

#include <llvm-c/DebugInfo.h>

typedef STACK(LLVMMetadataRef) NodeList;

/* The caller frees the list. Operands may be NULL, and a NULL node has none. */
NodeList node_operands(const Translation *translation, LLVMMetadataRef node);
LLVMMetadataRef node_operand(const Translation *translation, LLVMMetadataRef node, size_t index);
bool node_is(LLVMMetadataRef node, LLVMMetadataKind kind);
bool node_is_type(LLVMMetadataRef node);

/* The type that a type, a variable or a subprogram is based on. NULL stands for void. */
LLVMMetadataRef node_type(const Translation *translation, LLVMMetadataRef node);
/* A type's members, enumerators, dimensions, or result and parameters. */
NodeList node_elements(const Translation *translation, LLVMMetadataRef node);
/* The text of a string operand, in the program's arena, or NULL. */
const char *node_text(Translation *translation, LLVMMetadataRef node, size_t index);
/* What follows `field` where the node is printed, such as "tag: ". The caller frees it. */
char *node_field(const Translation *translation, LLVMMetadataRef node, const char *field);

/* Operand numbers. */
enum { VARIABLE_NAME = 1, TYPE_NAME = 2, ENUMERATOR_NAME = 0, PARENT_SCOPE = 1 };

Location source_location(Translation *translation, LLVMMetadataRef file, unsigned line,
                         unsigned column);
Location variable_location(Translation *translation, LLVMMetadataRef variable);
Location function_location(Translation *translation, LLVMValueRef function);

/* The debug node of a global, or NULL. */
LLVMMetadataRef global_node(LLVMValueRef global);
/* If the instruction declares a source variable, gives its node and its address. Else NULL. */
LLVMMetadataRef declared_variable(LLVMValueRef instruction, LLVMValueRef *address);
