/* C types from debug information. Each type has a key that is equal across files exactly when the
 * types are. A struct's key names its members' types without opening those behind pointers, and
 * members are filled in from a queue, so neither cycles nor long chains cause recursion. */
#include "frontend/metadata.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

static Type *convert(Translation *translation, LLVMMetadataRef node);

static const char *keep(Translation *translation, char *text) {
    return arena_adopt(&translation->program->arena, text);
}

/* Frees the key. */
static Type *intern(Translation *translation, char *key, Type model, bool *is_new) {
    MapValue *known = map_at_text(&translation->types_by_key, key);
    free(key);
    *is_new = !known->pointer;
    if (*is_new)
        known->pointer = arena_copy(&translation->program->arena, &model, 1, sizeof model);
    return known->pointer;
}

static char *spell_parameters(const Type *function) {
    char *list = xstrdup(function->member_count ? "" : "void");
    for (size_t i = 0; list && i < function->member_count; i++) {
        const char *spelling = function->members[i].type->spelling;
        char *longer = spelling ? xformat("%s%s%s", list, i ? ", " : "", spelling) : NULL;
        free(list);
        list = longer;
    }
    return list;
}

/* Grows a declarator from the inside out. */
static char *spell(const Type *type) {
    char *declarator = xstrdup("");
    for (; declarator && type->target; type = type->target) {
        char *outer = NULL;
        if (type->kind == TYPE_POINTER) {
            bool binds_less =
                type->target->kind == TYPE_ARRAY || type->target->kind == TYPE_FUNCTION;
            outer = xformat(binds_less ? "(*%s)" : "*%s", declarator);
        } else if (type->kind == TYPE_ARRAY) {
            outer = type->is_incomplete ? xformat("%s[]", declarator)
                                        : xformat("%s[%" PRIu64 "]", declarator, type->length);
        } else {
            char *parameters = spell_parameters(type);
            outer = parameters ? xformat("%s(%s)", declarator, parameters) : NULL;
            free(parameters);
        }
        free(declarator);
        declarator = outer;
    }
    char *spelling =
        declarator && type->spelling ? xformat("%s %s", type->spelling, declarator) : NULL;
    free(declarator);
    return spelling;
}

static Type *derive(Translation *translation, Type model) {
    TextBuffer key;
    text_open(&key);
    fprintf(key.stream, "%d %p %" PRIu64 " %d", model.kind, (const void *)model.target,
            model.length, model.is_incomplete);
    for (size_t i = 0; i < model.member_count; i++)
        fprintf(key.stream, " %p", (const void *)model.members[i].type);
    bool is_new;
    Type *type = intern(translation, text_close(&key), model, &is_new);
    if (is_new)
        type->spelling = keep(translation, spell(type));
    return type;
}

static Type *basic_type(Translation *translation, LLVMMetadataRef node) {
    Type model = {.kind = TYPE_VOID, .name = "void"};
    if (node) {
        char *encoding = node_field(translation, node, "encoding: DW_ATE_");
        model.name = node_text(translation, node, TYPE_NAME);
        model.size = LLVMDITypeGetSizeInBits(node) / 8;
        model.kind = strstr(encoding, "boolean") ? TYPE_BOOL
                     : strstr(encoding, "float") ? TYPE_FLOAT
                                                 : TYPE_INTEGER;
        model.is_signed = strncmp(encoding, "signed", strlen("signed")) == 0;
        free(encoding);
    }
    model.spelling = model.name;
    bool is_new;
    return intern(translation, xformat("%s %" PRIu64, model.name, model.size), model, &is_new);
}

static Type *array_type(Translation *translation, LLVMMetadataRef node) {
    Type *type = convert(translation, node_type(translation, node));
    NodeList dimensions = node_elements(translation, node);
    while (dimensions.count) {
        LLVMValueRef range = LLVMMetadataAsValue(translation->context, POP(dimensions));
        LLVMValueRef count = LLVMGetOperand(range, 0);
        int64_t length = count && LLVMIsAConstantInt(count) ? LLVMConstIntGetSExtValue(count) : -1;
        Type model = {.kind = TYPE_ARRAY, .target = type, .is_incomplete = length < 0};
        model.length = length < 0 ? 0 : (uint64_t)length;
        model.size = model.length * type->size;
        type = derive(translation, model);
    }
    STACK_FREE(dimensions);
    return type;
}

static Type *function_type(Translation *translation, LLVMMetadataRef node) {
    NodeList parts = node_elements(translation, node);
    Member *parameters = arena_new(&translation->program->arena, parts.count, sizeof *parameters);
    Type model = {.kind = TYPE_FUNCTION, .members = parameters};
    model.target = convert(translation, parts.count ? parts.items[0] : NULL);
    for (size_t i = 1; i < parts.count && parts.items[i]; i++)
        parameters[model.member_count++].type = convert(translation, parts.items[i]);
    STACK_FREE(parts);
    return derive(translation, model);
}

static TypeKind composite_kind(const Translation *translation, LLVMMetadataRef node) {
    char *tag = node_field(translation, node, "tag: DW_TAG_");
    TypeKind kind = strcmp(tag, "array_type") == 0         ? TYPE_ARRAY
                    : strcmp(tag, "union_type") == 0       ? TYPE_UNION
                    : strcmp(tag, "enumeration_type") == 0 ? TYPE_ENUM
                                                           : TYPE_STRUCT;
    free(tag);
    return kind;
}

static const char *keyword(TypeKind kind) {
    return kind == TYPE_ENUM ? "enum" : kind == TYPE_UNION ? "union" : "struct";
}

/* Typedefs and qualifiers, the other derived types, have no size of their own. */
static bool is_pointer(LLVMMetadataRef node) {
    return node_is(node, LLVMDIDerivedTypeMetadataKind) && LLVMDITypeGetSizeInBits(node);
}

static bool is_declaration(LLVMMetadataRef node) {
    return LLVMDITypeGetFlags(node) & LLVMDIFlagFwdDecl;
}

static bool is_local(const Translation *translation, LLVMMetadataRef node) {
    LLVMMetadataRef scope = node_operand(translation, node, PARENT_SCOPE);
    while (node_is_type(scope))
        scope = node_operand(translation, scope, PARENT_SCOPE);
    return node_is(scope, LLVMDISubprogramMetadataKind) ||
           node_is(scope, LLVMDILexicalBlockMetadataKind);
}

static void put_name(LLVMMetadataRef node, FILE *key) {
    size_t length;
    const char *name = LLVMDITypeGetName(node, &length);
    fprintf(key, " %.*s", (int)length, length ? name : "");
}

static void put_member_type(Translation *translation, LLVMMetadataRef node, FILE *key) {
    bool is_behind_pointer = false;
    for (; node; node = node_type(translation, node)) {
        if (is_pointer(node)) {
            is_behind_pointer = true;
            fputc('*', key);
        } else if (!node_is(node, LLVMDIDerivedTypeMetadataKind)) {
            put_name(node, key);
            MapValue *alias = map_find(&translation->typedef_names, node);
            if (alias)
                fputs(alias->pointer, key);
            if (!is_behind_pointer && node_is(node, LLVMDICompositeTypeMetadataKind) &&
                composite_kind(translation, node) != TYPE_ARRAY)
                fprintf(key, "%p", (void *)convert(translation, node));
            else if (!is_behind_pointer)
                fprintf(key, "%" PRIu64, LLVMDITypeGetSizeInBits(node));
        }
    }
}

static void put_members(Translation *translation, LLVMMetadataRef node, FILE *key) {
    fprintf(key, "%" PRIu64 "{", LLVMDITypeGetSizeInBits(node));
    NodeList elements = node_elements(translation, node);
    FOR_EACH (element, elements) {
        if (node_is(*element, LLVMDIEnumeratorMetadataKind)) {
            fprintf(key, "%p,", (void *)*element); /* Equal enumerators are one node. */
        } else if (node_is(*element, LLVMDIDerivedTypeMetadataKind)) {
            put_name(*element, key);
            fprintf(key, "@%" PRIu64 ":%" PRIu64, LLVMDITypeGetOffsetInBits(*element),
                    LLVMDITypeGetSizeInBits(*element));
            put_member_type(translation, node_type(translation, *element), key);
        }
    }
    STACK_FREE(elements);
    fputc('}', key);
}

static uint32_t declared_alignment(Translation *translation, LLVMMetadataRef node) {
    uint32_t alignment = LLVMDITypeGetAlignInBits(node) / 8;
    NodeList elements = node_elements(translation, node);
    FOR_EACH (element, elements)
        if (node_is(*element, LLVMDIDerivedTypeMetadataKind) &&
            LLVMDITypeGetAlignInBits(*element) / 8 > alignment)
            alignment = LLVMDITypeGetAlignInBits(*element) / 8;
    STACK_FREE(elements);
    return alignment;
}

static Type *tagged_type(Translation *translation, LLVMMetadataRef node, TypeKind kind) {
    Type model = {.kind = kind, .name = node_text(translation, node, TYPE_NAME)};
    MapValue *alias = map_find(&translation->typedef_names, node);
    if (model.name)
        model.spelling = keep(translation, xformat("%s %s", keyword(kind), model.name));
    else if (alias)
        model.spelling = model.name = alias->pointer;
    if (is_declaration(node) && model.spelling) {
        MapValue *definition = map_find_text(&translation->definitions, model.spelling);
        if (definition)
            return convert(translation, definition->pointer);
    }
    TextBuffer key;
    text_open(&key);
    fprintf(key.stream, "%s %s ", keyword(kind), model.name ? model.name : "");
    if (!model.name)
        fprintf(key.stream, "line %u ", LLVMDITypeGetLine(node));
    put_members(translation, node, key.stream);
    model.size = LLVMDITypeGetSizeInBits(node) / 8;
    model.alignment = declared_alignment(translation, node);
    model.is_incomplete = is_declaration(node);
    if (is_local(translation, node))
        model.spelling = NULL;
    if (kind == TYPE_ENUM)
        model.is_signed = convert(translation, node_type(translation, node))->is_signed;
    bool is_new;
    Type *type = intern(translation, text_close(&key), model, &is_new);
    if (is_new) {
        PUSH(translation->program->types, type);
        PUSH(translation->unfilled, (UnfilledType){node, type});
    }
    return type;
}

Type *pointer_type(Translation *translation, const Type *target) {
    return derive(translation,
                  (Type){.kind = TYPE_POINTER, .size = sizeof(Address), .target = target});
}

static Type *convert_new(Translation *translation, LLVMMetadataRef node) {
    if (node_is(node, LLVMDISubroutineTypeMetadataKind))
        return function_type(translation, node);
    if (node_is(node, LLVMDICompositeTypeMetadataKind)) {
        TypeKind kind = composite_kind(translation, node);
        return kind == TYPE_ARRAY ? array_type(translation, node)
                                  : tagged_type(translation, node, kind);
    }
    if (!node_is(node, LLVMDIDerivedTypeMetadataKind))
        return basic_type(translation, node);
    Type *base = convert(translation, node_type(translation, node));
    if (!is_pointer(node))
        return base;
    return pointer_type(translation, base);
}

static Type *convert(Translation *translation, LLVMMetadataRef node) {
    MapValue *known = map_at(&translation->types_by_node, node);
    if (!known->pointer)
        known->pointer = convert_new(translation, node);
    return known->pointer;
}

static Enumerator read_enumerator(Translation *translation, LLVMMetadataRef node) {
    char *digits = node_field(translation, node, "value: ");
    Enumerator enumerator = {node_text(translation, node, ENUMERATOR_NAME),
                             (int64_t)strtoull(digits, NULL, 10)};
    free(digits);
    return enumerator;
}

static Member read_member(Translation *translation, LLVMMetadataRef node) {
    bool is_bit_field = LLVMDITypeGetFlags(node) & LLVMDIFlagBitField;
    return (Member){node_text(translation, node, TYPE_NAME),
                    convert(translation, node_type(translation, node)),
                    LLVMDITypeGetOffsetInBits(node),
                    is_bit_field ? (unsigned)LLVMDITypeGetSizeInBits(node) : 0};
}

/* glibc's mutex is a union of its bytes and of fields that hold no pointer of the program's. */
static bool is_private_to_mutex(const Type *holder, const Member *member) {
    return holder->kind == TYPE_UNION && holder->name && member->name &&
           strcmp(holder->name, "pthread_mutex_t") == 0 &&
           (strcmp(member->name, "__data") == 0 || strcmp(member->name, "__align") == 0);
}

static void fill(Translation *translation, LLVMMetadataRef node, Type *type) {
    Arena *arena = &translation->program->arena;
    NodeList elements = node_elements(translation, node);
    if (type->kind == TYPE_ENUM) {
        Enumerator *enumerators = arena_new(arena, elements.count, sizeof *enumerators);
        FOR_EACH (element, elements)
            enumerators[type->enumerator_count++] = read_enumerator(translation, *element);
        type->enumerators = enumerators;
    } else {
        Member *members = arena_new(arena, elements.count, sizeof *members);
        FOR_EACH (element, elements) {
            if (!node_is(*element, LLVMDIDerivedTypeMetadataKind))
                continue;
            Member member = read_member(translation, *element);
            if (!is_private_to_mutex(type, &member))
                members[type->member_count++] = member;
        }
        type->members = members;
    }
    STACK_FREE(elements);
}

Type *type_from_node(Translation *translation, LLVMMetadataRef node) {
    Type *type = convert(translation, node);
    while (translation->unfilled.count) {
        UnfilledType next = POP(translation->unfilled);
        fill(translation, next.node, next.type);
    }
    return type;
}

/* The enums and the retained types, which are among the lists of a compile unit. */
static void add_declared_types(const Translation *translation, LLVMModuleRef module,
                               NodeList *types) {
    LLVMValueRef unit;
    if (LLVMGetNamedMetadataNumOperands(module, "llvm.dbg.cu") != 1)
        return;
    LLVMGetNamedMetadataOperands(module, "llvm.dbg.cu", &unit);
    NodeList lists = node_operands(translation, LLVMValueAsMetadata(unit));
    FOR_EACH (list, lists) {
        if (!node_is(*list, LLVMMDTupleMetadataKind))
            continue;
        NodeList items = node_operands(translation, *list);
        FOR_EACH (item, items)
            if (node_is_type(*item))
                PUSH(*types, *item);
        STACK_FREE(items);
    }
    STACK_FREE(lists);
}

/* Of the derived types, only typedefs have names. */
static const char *typedef_name(Translation *translation, LLVMMetadataRef node) {
    return node_is(node, LLVMDIDerivedTypeMetadataKind) ? node_text(translation, node, TYPE_NAME)
                                                        : NULL;
}

static void note_names(Translation *translation, LLVMMetadataRef node) {
    const char *alias = typedef_name(translation, node);
    if (alias)
        node = node_type(translation, node);
    if (!node_is(node, LLVMDICompositeTypeMetadataKind) || is_declaration(node))
        return;
    const char *tag = node_text(translation, node, TYPE_NAME);
    if (tag && !is_local(translation, node)) {
        char *spelling = xformat("%s %s", keyword(composite_kind(translation, node)), tag);
        if (!map_find_text(&translation->definitions, spelling))
            map_at_text(&translation->definitions, spelling)->pointer = node;
        free(spelling);
    } else if (!tag && alias && !map_find(&translation->typedef_names, node)) {
        map_at(&translation->typedef_names, node)->pointer = (char *)alias;
    }
}

void types_collect(Translation *translation) {
    NodeList nodes = {0};
    FOR_EACH (module, translation->modules)
        add_declared_types(translation, *module, &nodes);
    FOR_EACH (node, nodes)
        note_names(translation, *node);
    Map seen = {0};
    FOR_EACH (node, nodes) {
        Typedef entry = {typedef_name(translation, *node), type_from_node(translation, *node)};
        if (!entry.name)
            continue;
        char *key = xformat("%s %p", entry.name, (const void *)entry.type);
        if (map_at_text(&seen, key)->number++ == 0)
            PUSH(translation->program->typedefs, entry);
        free(key);
    }
    map_free(&seen);
    STACK_FREE(nodes);
}
