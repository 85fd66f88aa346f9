#include "frontend/metadata.h"

#include "frontend/clang.h"

#include <fnmatch.h>
#include <string.h>

NodeList node_operands(const Translation *translation, LLVMMetadataRef node) {
    NodeList list = {0};
    if (!node)
        return list;
    LLVMValueRef wrapped = LLVMMetadataAsValue(translation->context, node);
    unsigned count = LLVMGetMDNodeNumOperands(wrapped);
    LLVMValueRef *values = xcalloc(count, sizeof(LLVMValueRef));
    LLVMGetMDNodeOperands(wrapped, values);
    for (unsigned i = 0; i < count; i++)
        PUSH(list, values[i] ? LLVMValueAsMetadata(values[i]) : NULL);
    free(values);
    return list;
}

LLVMMetadataRef node_operand(const Translation *translation, LLVMMetadataRef node, size_t index) {
    LLVMValueRef operand =
        LLVMGetOperand(LLVMMetadataAsValue(translation->context, node), (unsigned)index);
    return operand ? LLVMValueAsMetadata(operand) : NULL;
}

bool node_is(LLVMMetadataRef node, LLVMMetadataKind kind) {
    return node && LLVMGetMetadataKind(node) == kind;
}

bool node_is_type(LLVMMetadataRef node) {
    return node_is(node, LLVMDIBasicTypeMetadataKind) ||
           node_is(node, LLVMDIDerivedTypeMetadataKind) ||
           node_is(node, LLVMDICompositeTypeMetadataKind) ||
           node_is(node, LLVMDISubroutineTypeMetadataKind);
}

static bool node_is_tuple(LLVMMetadataRef node) {
    return node_is(node, LLVMMDTupleMetadataKind);
}

/* The first three operands are a file, a scope and a name. Later ones move between versions. */
static LLVMMetadataRef first_operand(const Translation *translation, LLVMMetadataRef node,
                                     bool (*is_wanted)(LLVMMetadataRef)) {
    size_t count = LLVMGetMDNodeNumOperands(LLVMMetadataAsValue(translation->context, node));
    for (size_t i = 3; i < count; i++) {
        LLVMMetadataRef operand = node_operand(translation, node, i);
        if (is_wanted(operand))
            return operand;
    }
    return NULL;
}

LLVMMetadataRef node_type(const Translation *translation, LLVMMetadataRef node) {
    return first_operand(translation, node, node_is_type);
}

NodeList node_elements(const Translation *translation, LLVMMetadataRef node) {
    return node_operands(translation, first_operand(translation, node, node_is_tuple));
}

const char *node_text(Translation *translation, LLVMMetadataRef node, size_t index) {
    LLVMMetadataRef string = node_operand(translation, node, index);
    if (!string)
        return NULL;
    unsigned length;
    const char *text = LLVMGetMDString(LLVMMetadataAsValue(translation->context, string), &length);
    return arena_adopt(&translation->program->arena, xformat("%.*s", (int)length, text));
}

char *node_field(const Translation *translation, LLVMMetadataRef node, const char *field) {
    char *printed = LLVMPrintValueToString(LLVMMetadataAsValue(translation->context, node));
    const char *start = strstr(printed, field);
    start = start ? start + strlen(field) : "";
    char *value = xformat("%.*s", (int)strcspn(start, ",)"), start);
    LLVMDisposeMessage(printed);
    return value;
}

static bool is_system_path(const Sources *sources, const char *path) {
    static const char *const patterns[] = {"/usr/include/*", "/usr/local/include/*",
                                           "*/lib/clang/*/include/*"};
    for (size_t i = 0; i < sources->file_count; i++)
        if (strcmp(path, sources->files[i]) == 0)
            return false;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], path, 0) == 0)
            return true;
    return false;
}

static SourceFile *file_at_path(Translation *translation, const char *path) {
    while (strncmp(path, "./", 2) == 0)
        path += 1 + strspn(path + 1, "/");
    MapValue *known = map_at_text(&translation->files_by_path, path);
    if (known->pointer)
        return known->pointer;
    Program *program = translation->program;
    SourceFile *file = known->pointer = arena_new(&program->arena, 1, sizeof *file);
    file->path = arena_adopt(&program->arena, xstrdup(path));
    file->is_system = is_system_path(translation->sources, path);
    file->is_harness =
        fnmatch(HARNESS_DIRECTORY "/*", path, 0) == 0 || strcmp(basename(path), "lazyheap.h") == 0;
    PUSH(program->files, file);
    return file;
}

Location source_location(Translation *translation, LLVMMetadataRef file, unsigned line,
                         unsigned column) {
    if (!file)
        return (Location){0};
    MapValue *known = map_at(&translation->files_by_node, file);
    if (!known->pointer) {
        unsigned length;
        const char *name = LLVMDIFileGetFilename(file, &length);
        char *path = xformat("%.*s", (int)length, name);
        known->pointer = file_at_path(translation, path);
        free(path);
    }
    return (Location){known->pointer, line, column};
}

Location variable_location(Translation *translation, LLVMMetadataRef variable) {
    return source_location(translation, LLVMDIVariableGetFile(variable),
                           LLVMDIVariableGetLine(variable), 0);
}

Location function_location(Translation *translation, LLVMValueRef function) {
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    if (!subprogram)
        return (Location){0};
    return source_location(translation, LLVMDIScopeGetFile(subprogram),
                           LLVMDISubprogramGetLine(subprogram), 0);
}

LLVMMetadataRef global_node(LLVMValueRef global) {
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    LLVMMetadataRef variable = NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef node = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (node_is(node, LLVMDIGlobalVariableExpressionMetadataKind))
            variable = LLVMDIGlobalVariableExpressionGetVariable(node);
    }
    LLVMDisposeValueMetadataEntries(entries);
    /* Newer clangs describe string literals too. */
    return LLVMGetLinkage(global) == LLVMPrivateLinkage ? NULL : variable;
}

LLVMMetadataRef declared_variable(LLVMValueRef instruction, LLVMValueRef *address) {
    if (!LLVMIsADbgDeclareInst(instruction))
        return NULL;
    LLVMValueRef place = LLVMGetOperand(instruction, 0);
    if (LLVMGetMDNodeNumOperands(place) != 1)
        return NULL;
    LLVMGetMDNodeOperands(place, address);
    return LLVMValueAsMetadata(LLVMGetOperand(instruction, 1));
}
