/* What to say when a function with no body is called: a definition that the user can paste. It must
 * repeat the declaration's qualifiers and typedefs, so it is spelled from the debug information. */
#include "frontend/metadata.h"

#include <string.h>

typedef struct {
    Translation *translation;
    Arena arena;
} Speller;

static const char *declare(Speller *speller, LLVMMetadataRef type, const char *inner);

static const char *beside(Speller *speller, const char *left, const char *right) {
    return ARENA_FORMAT(&speller->arena, "%s%s%s", left, *right ? " " : "", right);
}

static const char *tag_of(Speller *speller, LLVMMetadataRef type) {
    return arena_adopt(&speller->arena, node_field(speller->translation, type, "tag: DW_TAG_"));
}

static const char *declare_function(Speller *speller, LLVMMetadataRef type, const char *inner,
                                    bool names_parameters) {
    NodeList parts = node_elements(speller->translation, type);
    const char *list = parts.count > 1 ? "" : "void";
    for (size_t i = 1; i < parts.count; i++) {
        const char *name = names_parameters ? ARENA_FORMAT(&speller->arena, "a%zu", i) : "";
        const char *parameter = parts.items[i] ? declare(speller, parts.items[i], name)
                                : i > 1        ? "..."
                                               : "";
        list = ARENA_FORMAT(&speller->arena, "%s%s%s", list, i > 1 ? ", " : "", parameter);
    }
    LLVMMetadataRef result = parts.count ? parts.items[0] : NULL;
    STACK_FREE(parts);
    return declare(speller, result, ARENA_FORMAT(&speller->arena, "%s(%s)", inner, list));
}

/* C's declaration of the declarator `inner` as that type. */
static const char *declare(Speller *speller, LLVMMetadataRef type, const char *inner) {
    if (!type)
        return beside(speller, "void", inner);
    const char *grouped = *inner == '*' ? ARENA_FORMAT(&speller->arena, "(%s)", inner) : inner;
    if (node_is(type, LLVMDISubroutineTypeMetadataKind))
        return declare_function(speller, type, grouped, false);
    const char *tag = tag_of(speller, type),
               *name = node_text(speller->translation, type, TYPE_NAME);
    LLVMMetadataRef base = node_type(speller->translation, type);
    if (strcmp(tag, "pointer_type") == 0)
        return declare(speller, base, ARENA_FORMAT(&speller->arena, "*%s", inner));
    if (strcmp(tag, "array_type") == 0) {
        const Type *array = type_from_node(speller->translation, type);
        NodeList dimensions = node_elements(speller->translation, type);
        for (size_t i = 0; i < dimensions.count; i++, array = array->target)
            grouped = ARENA_FORMAT(&speller->arena, "%s[%.0zu]", grouped, (size_t)array->length);
        STACK_FREE(dimensions);
        return declare(speller, base, grouped);
    }
    if (node_is(type, LLVMDICompositeTypeMetadataKind)) {
        const char *keyword = *tag == 's' ? "struct" : *tag == 'u' ? "union" : "enum";
        return beside(speller, beside(speller, keyword, name ? name : ""), inner);
    }
    if (name)
        return beside(speller, name, inner);
    const char *qualifier = *tag == 'c'   ? "const"
                            : *tag == 'v' ? "volatile"
                            : *tag == 'a' ? "_Atomic"
                                          : "__restrict";
    if (base && strcmp(tag_of(speller, base), "pointer_type") == 0)
        return declare(speller, base, beside(speller, qualifier, inner));
    return beside(speller, qualifier, declare(speller, base, inner));
}

static const char *body_returning(Speller *speller, const Type *type, const char *declaration,
                                  const char *name) {
    Arena *arena = &speller->arena;
    if (type->kind == TYPE_VOID)
        return "{}";
    if (type->kind == TYPE_POINTER)
        return "{ return NULL; }";
    if (type->kind == TYPE_BOOL)
        return "{ return lh_choose(0, 1); }";
    if (type->kind == TYPE_INTEGER && type->size <= sizeof(int))
        return ARENA_FORMAT(arena, "{ return lh_int(\"%s\"); }", name);
    return ARENA_FORMAT(arena, "{ %s; lh_symbolic(&any, sizeof any, \"%s\"); return any; }",
                        declaration, name);
}

static const char *exact_stub(Speller *speller, LLVMMetadataRef type, const char *name) {
    NodeList parts = node_elements(speller->translation, type);
    LLVMMetadataRef result = parts.count ? parts.items[0] : NULL;
    STACK_FREE(parts);
    return beside(speller, declare_function(speller, type, name, true),
                  body_returning(speller, type_from_node(speller->translation, result),
                                 declare(speller, result, "any"), name));
}

/* clang describes no function that it knows as the C library's, or that has no prototype. Linking
 * goes by name, so in a file of its own a stub needs only the right kind of result. */
static const char *loose_stub(Speller *speller, LLVMValueRef declaration, const char *name) {
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(declaration));
    LLVMTypeKind kind = LLVMGetTypeKind(result);
    Type type = {.kind = TYPE_INTEGER, .size = sizeof(long), .spelling = "long "};
    if (kind == LLVMVoidTypeKind)
        type = (Type){.kind = TYPE_VOID, .spelling = "void "};
    else if (kind == LLVMPointerTypeKind)
        type = (Type){.kind = TYPE_POINTER, .spelling = "void *"};
    else if (kind == LLVMDoubleTypeKind || kind == LLVMFloatTypeKind)
        type = (Type){.kind = TYPE_FLOAT,
                      .spelling = kind == LLVMFloatTypeKind ? "float " : "double "};
    else if (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(result) <= 32)
        type = (Type){.kind = TYPE_INTEGER, .size = sizeof(int), .spelling = "int "};
    return ARENA_FORMAT(&speller->arena, "%s%s() %s", type.spelling, name,
                        body_returning(speller, &type,
                                       ARENA_FORMAT(&speller->arena, "%sany", type.spelling),
                                       name));
}

void stub_describe(Translation *translation, LLVMValueRef declaration, Function *function) {
    if (function->builtin)
        return;
    Speller speller = {.translation = translation};
    LLVMMetadataRef subprogram = LLVMGetSubprogram(declaration);
    function->stub = ARENA_FORMAT(
        &translation->program->arena,
        "a function with no body is called, `%s`; add the file that defines it to the command, or "
        "put a model such as this %s, after #include <lazyheap.h>: %s",
        function->name, subprogram ? "in the checked file" : "in a file of its own",
        subprogram ? exact_stub(&speller, node_type(translation, subprogram), function->name)
                   : loose_stub(&speller, declaration, function->name));
    arena_free(&speller.arena);
}
