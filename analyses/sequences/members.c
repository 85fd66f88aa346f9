/* Blocks have no types, so the types of the pointers to them stand in, from the home and the
 * globals on. A block that none of them describes as a whole, such as one behind a `void *` or
 * around an embedded link, is taken for the wanted struct if it has that size and that part.
 * All this depends on the state alone, so states that match have the same members. */
#include "analyses/sequences/caller.h"

#include "machine/program/type_paths.h"

/* A pointer into the state. Its type is that of what it points to, or NULL if that is unknown. */
typedef struct {
    Address address;
    const Type *type;
} View;

typedef STACK(View) ViewList;

typedef struct {
    const Memory *memory;
    const Type *wanted;
    ViewList known;   /* In the order found. */
    ViewList partial; /* Into blocks that have more in them. */
} MemberSurvey;

static const Object *object_at(const MemberSurvey *survey, Address address) {
    return &survey->memory->objects.items[address_object(address)];
}

static Address start_of(Address address) {
    return address - (uint64_t)address_offset(address);
}

static void add_view(ViewList *views, View view) {
    FOR_EACH (other, *views)
        if (other->address == view.address && other->type == view.type)
            return;
    PUSH(*views, view);
}

static void follow(MemberSurvey *survey, Address place, const Type *type) {
    const Memory *memory = survey->memory;
    uint32_t at;
    if (!memory_locate(memory, place, 8, false, &at) || read_word(memory->tags + at))
        return;
    Address address = read_word(memory->bytes + at) & HIGHEST_ADDRESS;
    if (type && (type->kind == TYPE_VOID || type->is_incomplete || !type->size))
        type = NULL;
    if (type && type->size % 8 == 0 && address_offset(address) % 8 < 4)
        address -= (uint64_t)address_offset(address) % 4; /* A tag. */
    if (!memory_locate(memory, address, type ? type->size : 1, false, &at))
        return;
    const Object *object = object_at(survey, address);
    bool is_block = object->kind == OBJECT_HEAP || object->kind == OBJECT_BORROWED;
    bool is_array = is_block && type && type->size >= 8 && address == start_of(address) &&
                    object->size % type->size == 0 &&
                    (type->kind == TYPE_POINTER || !type_reaches_itself(type));
    uint64_t extent = is_array ? object->size : type ? type->size : 0;
    for (uint64_t offset = 0; offset < extent && object->kind != OBJECT_STACK; offset += type->size)
        add_view(&survey->known, (View){address + offset, type});
    if (is_block && extent != object->size)
        add_view(&survey->partial, (View){address, type});
}

static void follow_pointers_in(MemberSurvey *survey, Address address, const Type *type) {
    if (type->kind == TYPE_POINTER || (type->kind == TYPE_INTEGER && type->size == 8))
        follow(survey, address, type->target);
    for (size_t i = 0; type_is_record(type) && i < type->member_count; i++) {
        const Member *member = &type->members[i];
        /* Which member of a union is in use is not known, so neither is the type of its target. */
        if (type->kind == TYPE_UNION && member->type->kind == TYPE_POINTER)
            follow(survey, address, NULL);
        else if (!member->bit_width)
            follow_pointers_in(survey, address + member->bit_offset / 8, member->type);
    }
    if (type->kind != TYPE_ARRAY || type->target->size < 8)
        return;
    uint64_t room = object_at(survey, address)->size - (uint64_t)address_offset(address);
    uint64_t size = type->length > 1 && type->size < room ? type->size : room;
    for (uint64_t offset = 0; offset + type->target->size <= size; offset += type->target->size)
        follow_pointers_in(survey, address + offset, type->target);
}

static bool is_part(const TypePart *part, const void *type) {
    return part->rest == 0 && (!type || part->type == type);
}

static bool is_described(const MemberSurvey *survey, Address block) {
    FOR_EACH (view, survey->known)
        if (view->address == block && view->type->size == object_at(survey, block)->size)
            return true;
    return false;
}

static void guess_block(MemberSurvey *survey, View view) {
    Address block = start_of(view.address);
    uint32_t size = object_at(survey, block)->size;
    if (is_described(survey, block))
        return;
    TypePath path = {0};
    int64_t offset = address_offset(view.address) & (view.type ? ~0 : ~3);
    if (size == survey->wanted->size &&
        type_path_find(&path, survey->wanted, 8 * offset, is_part, view.type))
        add_view(&survey->known, (View){block, survey->wanted});
    else
        for (uint32_t at = 0; at + 8 <= size; at += 8)
            follow(survey, block + at, NULL);
    STACK_FREE(path);
}

void find_members(const Caller *caller, const Type *wanted, ValueList *members) {
    MemberSurvey survey = {&caller->machine->memory, wanted, {0}, {0}};
    if (caller->home && !object_at(&survey, caller->home)->is_dead)
        PUSH(survey.known, (View){caller->home, caller->library->home->type});
    FOR_EACH (global, caller->library->program->globals)
        if (global->type && !global->is_constant && !global->is_undefined)
            follow_pointers_in(&survey, global->address, global->type);
    for (size_t known = 0, partial = 0;
         known < survey.known.count || partial < survey.partial.count;) {
        if (known == survey.known.count) {
            guess_block(&survey, survey.partial.items[partial++]);
            continue;
        }
        View view = survey.known.items[known++];
        if (view.type == wanted)
            PUSH(*members, view.address);
        follow_pointers_in(&survey, view.address, view.type);
    }
    STACK_FREE(survey.known);
    STACK_FREE(survey.partial);
}
