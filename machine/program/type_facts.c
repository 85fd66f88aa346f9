#include "machine/program/type_facts.h"

#include <inttypes.h>
#include <string.h>

#define NUMBER_TYPE(type_kind, c_type)                                                             \
    {                                                                                              \
        .kind = (type_kind), .name = #c_type, .spelling = #c_type, .size = sizeof(c_type),         \
        .is_signed = (c_type)-1 < (c_type)1                                                        \
    }

static const Type number_types[] = {
    NUMBER_TYPE(TYPE_INTEGER, char),
    NUMBER_TYPE(TYPE_INTEGER, signed char),
    NUMBER_TYPE(TYPE_INTEGER, unsigned char),
    NUMBER_TYPE(TYPE_INTEGER, short),
    NUMBER_TYPE(TYPE_INTEGER, unsigned short),
    NUMBER_TYPE(TYPE_INTEGER, int),
    NUMBER_TYPE(TYPE_INTEGER, unsigned),
    NUMBER_TYPE(TYPE_INTEGER, unsigned int),
    NUMBER_TYPE(TYPE_INTEGER, long),
    NUMBER_TYPE(TYPE_INTEGER, unsigned long),
    NUMBER_TYPE(TYPE_INTEGER, long long),
    NUMBER_TYPE(TYPE_INTEGER, unsigned long long),
    NUMBER_TYPE(TYPE_FLOAT, float),
    NUMBER_TYPE(TYPE_FLOAT, double),
    {.kind = TYPE_BOOL, .name = "bool", .spelling = "_Bool", .size = 1},
    {.kind = TYPE_VOID, .name = "void", .spelling = "void"},
};

bool type_has_objects(const Type *type) {
    return type && type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION && !type->is_incomplete;
}

bool type_is_plain_char(const Type *type) {
    return type && type->kind == TYPE_INTEGER && type->name && strcmp(type->name, "char") == 0;
}

bool types_match(const Type *a, const Type *b) {
    if (a && b && a->kind == TYPE_POINTER && b->kind == TYPE_POINTER)
        return a->target == b->target ||
               (a->target->kind == TYPE_POINTER && types_match(a->target, b->target));
    return a == b || (a && b && type_is_number(a) && a->kind != TYPE_ENUM && a->kind == b->kind &&
                      a->size == b->size && a->is_signed == b->is_signed);
}

const char *type_label(const Type *type) {
    if (type->spelling)
        return type->spelling;
    return type->name ? type->name : "an unnamed type";
}

static bool is_called(const Type *type, const char *name) {
    return type->name && strcmp(type->name, name) == 0;
}

static const Type *find_type(const Program *program, const char *name, bool sees_through_pointer) {
    const Type *declared = NULL;
    FOR_EACH (type, program->types) {
        if (is_called(*type, name) && !(*type)->is_incomplete)
            return *type;
        if (is_called(*type, name))
            declared = *type;
    }
    FOR_EACH (alias, program->typedefs) {
        if (strcmp(alias->name, name) != 0 || !alias->type)
            continue;
        const Type *target = alias->type->kind == TYPE_POINTER ? alias->type->target : NULL;
        return sees_through_pointer && target && type_is_record(target) ? target : alias->type;
    }
    for (size_t i = 0; i < COUNT_OF(number_types); i++)
        if (is_called(&number_types[i], name))
            return &number_types[i];
    return declared;
}

const Type *type_named(const Program *program, const char *name) {
    return find_type(program, name, true);
}

const Type *type_named_exactly(const Program *program, const char *name) {
    return find_type(program, name, false);
}

bool type_name_is_ambiguous(const Program *program, const char *name) {
    size_t count = 0;
    FOR_EACH (type, program->types)
        count += is_called(*type, name) && !(*type)->is_incomplete;
    return count > 1;
}

void list_record_names(const Program *program, NameList *names) {
    FOR_EACH (type, program->types)
        if ((*type)->name && type_is_record(*type))
            PUSH(*names, (*type)->name);
    FOR_EACH (alias, program->typedefs)
        if (alias->type && type_is_record(alias->type))
            PUSH(*names, alias->name);
}

int member_index(const Type *record, const char *name) {
    for (size_t i = 0; type_is_record(record) && i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (member->name ? strcmp(member->name, name) == 0 : member_index(member->type, name) >= 0)
            return (int)i;
    }
    return -1;
}

void list_member_names(const Type *record, NameList *names) {
    for (size_t i = 0; type_is_record(record) && i < record->member_count; i++) {
        if (record->members[i].name)
            PUSH(*names, record->members[i].name);
        else
            list_member_names(record->members[i].type, names);
    }
}

bool type_is_flexible(const Type *type) {
    if (type->kind != TYPE_STRUCT || !type->member_count)
        return false;
    const Type *last = type->members[type->member_count - 1].type;
    return last->kind == TYPE_ARRAY ? last->length == 0 : type_is_flexible(last);
}

static const Type *innermost_element(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

typedef STACK(const Type *) TypeList;

/* Lists `root` and each type in it once, with those behind its pointers if asked to. */
static TypeList types_within(const Type *root, bool follows_pointers) {
    TypeList found = {0};
    AddressSet *seen = NULL;
    set_add(&seen, root);
    PUSH(found, root);
    for (size_t next = 0; next < found.count; next++) {
        const Type *type = found.items[next];
        bool has_target =
            type->kind == TYPE_ARRAY || (follows_pointers && type->kind == TYPE_POINTER);
        if (has_target && type->target && set_add(&seen, type->target))
            PUSH(found, type->target);
        for (size_t i = 0; type_is_record(type) && i < type->member_count; i++)
            if (set_add(&seen, type->members[i].type))
                PUSH(found, type->members[i].type);
    }
    set_free(&seen);
    return found;
}

static bool holds_kind(const Type *root, TypeKind first, TypeKind last) {
    TypeList types = types_within(root, false);
    bool holds = false;
    FOR_EACH (type, types)
        holds |= (*type)->kind >= first && (*type)->kind <= last;
    STACK_FREE(types);
    return holds;
}

bool type_holds_pointer(const Type *type) {
    return holds_kind(type, TYPE_POINTER, TYPE_POINTER);
}

bool type_is_bare_link(const Type *type) {
    return type_is_record(type) && !holds_kind(type, TYPE_BOOL, TYPE_FLOAT) &&
           type_reaches_itself(type);
}

bool type_embeds(const Type *host, const Type *part) {
    for (size_t i = 0; type_is_record(host) && i < host->member_count; i++) {
        const Type *member = innermost_element(host->members[i].type);
        if (member == part || (!member->name && type_embeds(member, part)))
            return true;
    }
    return false;
}

void add_pointed_types(const Type *type, AddressSet **pointed) {
    TypeList types = types_within(type, true);
    FOR_EACH (reached, types)
        if ((*reached)->kind == TYPE_POINTER)
            set_add(pointed, (*reached)->target);
    STACK_FREE(types);
}

void add_held_types(const Type *type, AddressSet **held) {
    if (!type || set_has(*held, type))
        return;
    TypeList types = types_within(type, false);
    FOR_EACH (part, types)
        set_add(held, *part);
    STACK_FREE(types);
}

bool type_reaches_itself(const Type *type) {
    TypeList types = types_within(type, true);
    bool reaches = false;
    FOR_EACH (reached, types) {
        reaches |= (*reached)->target == type;
        for (size_t i = 0; type_is_record(*reached) && i < (*reached)->member_count; i++)
            reaches |= (*reached)->members[i].type == type;
    }
    STACK_FREE(types);
    return reaches;
}

const Type *type_pointer_to(const Type *target, Arena *arena) {
    Type type = {.kind = TYPE_POINTER, .size = 8, .target = target};
    if (target->spelling)
        type.spelling = ARENA_FORMAT(
            arena, strpbrk(target->spelling, "([") ? "__typeof__(%s) *" : "%s *", target->spelling);
    return arena_copy(arena, &type, 1, sizeof type);
}

const Type *array_type(const Type *element, uint64_t length, Arena *arena) {
    Type type = {
        .kind = TYPE_ARRAY, .size = element->size * length, .target = element, .length = length};
    if (element->spelling)
        type.spelling = ARENA_FORMAT(
            arena,
            strpbrk(element->spelling, "([") ? "__typeof__(%s)[%" PRIu64 "]" : "%s[%" PRIu64 "]",
            element->spelling, length);
    return arena_copy(arena, &type, 1, sizeof type);
}

const Type *signature_type(const Function *function, Arena *arena) {
    size_t count = function->parameter_count;
    Member *members = arena_new(arena, count, sizeof *members);
    for (size_t i = 0; i < count; i++) {
        const Variable *parameter = &function->variables[i];
        bool has_name = parameter->name && *parameter->name;
        const char *name = has_name ? parameter->name : ARENA_FORMAT(arena, "parameter%zu", i + 1);
        members[i] = (Member){.name = name, .type = parameter->type, .bit_offset = 64 * i};
    }
    Type type = {.kind = TYPE_STRUCT,
                 .name = function->name,
                 .size = 8 * count,
                 .members = members,
                 .member_count = count};
    return arena_copy(arena, &type, 1, sizeof type);
}

unsigned register_width(const Type *type) {
    if (!type || type->size > sizeof(uint64_t))
        return 0;
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_INTEGER:
    case TYPE_ENUM:
    case TYPE_FLOAT:
    case TYPE_POINTER:
        return 8 * (unsigned)type->size;
    default:
        return 0;
    }
}
