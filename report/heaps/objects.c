#include "report/heaps/objects.h"

#include <ctype.h>

const NamedObject *objects_find(const Objects *objects, uint64_t bits) {
    uint32_t number = address_object(bits);
    NamedObject *object;
    HASH_FIND(hh, objects->by_number, &number, sizeof number, object);
    return object;
}

static NamedObject *object_at(Objects *objects, Address address) {
    NamedObject *object = (NamedObject *)objects_find(objects, address);
    if (object)
        return object;
    object = arena_new(&objects->arena, 1, sizeof *object);
    object->number = address_object(address);
    object->global = program_global_at(objects->program, address);
    if (object->global)
        object->type = object->global->type;
    HASH_ADD(hh, objects->by_number, number, sizeof object->number, object);
    PUSH(objects->list, object);
    return object;
}

static int compare_slots(const void *left, const void *right) {
    const Part *a = left;
    const Part *b = right;
    return (a->bit_offset > b->bit_offset) - (a->bit_offset < b->bit_offset);
}

bool object_slots(Arena *arena, const NamedObject *object, SlotList *slots) {
    if (!object->input)
        return layout_slots(arena, object->type, object->size, slots);

    /* The shape knows which member of a union is in use; the type adds what the input leaves out.
     */
    const Shape *shape = object->input->shape;
    const Field *field = shape->fields;
    const Field *end = field + shape->field_count;
    size_t first = slots->count;
    SlotList all = {0};
    layout_slots(arena, object->type, object->size, &all);
    FOR_EACH (slot, all) {
        while (field < end && field->bit_offset + field->bit_width <= slot->bit_offset)
            field++;
        if (field == end || field->bit_offset >= slot->bit_offset + slot->bit_width)
            PUSH(*slots, *slot);
    }
    STACK_FREE(all);
    for (field = shape->fields; field < end; field++)
        if (!field->is_padding || object->input->values[field - shape->fields])
            PUSH(*slots, (Part){field->name, field->type, field->bit_offset, field->bit_width});
    if (slots->count > first)
        qsort(slots->items + first, slots->count - first, sizeof(Part), compare_slots);
    return true;
}

bool object_final_value(const NamedObject *object, const Part *slot, uint64_t *bits) {
    const FinalObject *final = object->final;
    uint64_t end = (slot->bit_offset + slot->bit_width + 7) / 8;
    if (!final || !final->bytes || end > final->size)
        return false;
    for (uint64_t i = slot->bit_offset / 8; i < end; i++)
        if (!final->is_set[i])
            return false;
    *bits = bits_read(final->bytes, slot->bit_offset, slot->bit_width);
    return true;
}

static const Type *pointee(const Type *type) {
    bool is_known = type && type->kind == TYPE_POINTER && type->target->size > 0 &&
                    type->target->kind != TYPE_VOID && type->target->kind != TYPE_FUNCTION;
    return is_known ? type->target : NULL;
}

static char *part_at(const Type *whole, int64_t offset, const Type *type) {
    return offset < 0 ? NULL : layout_find(whole, (PartQuery){8 * (uint64_t)offset, type, 0});
}

Inside inside_object(const Type *whole, int64_t offset, const Type *pointer_type) {
    const Type *const wanted[] = {pointee(pointer_type), NULL};
    const int64_t tags[] = {0, offset & 3, offset & 7};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        for (size_t j = 0; j < COUNT_OF(tags); j++) {
            char *path = part_at(whole, offset - tags[j], wanted[i]);
            if (path)
                return (Inside){path, tags[j]};
        }
    return (Inside){xstrdup(""), offset};
}

static bool can_be(const Type *type, uint64_t size, int64_t offset, const Type *part) {
    if (!type || type->kind != TYPE_STRUCT || type->size != size)
        return false;
    char *path = part_at(type, offset, part);
    bool has_part = path != NULL;
    free(path);
    return has_part;
}

/* The one struct of that size that has `part` there, if there is just one. The input's go first. */
static const Type *only_struct(const Objects *objects, uint64_t size, int64_t offset,
                               const Type *part) {
    const Type *found = NULL;
    FOR_EACH (shape, objects->example->space->shapes) {
        if (shape->pool == NO_POOL || !can_be(shape->type, size, offset, part))
            continue;
        if (found && found != shape->type)
            return NULL;
        found = shape->type;
    }
    if (found || !part)
        return found;
    FOR_EACH (type, objects->program->types) {
        if (!can_be(*type, size, offset, part))
            continue;
        if (found)
            return NULL;
        found = *type;
    }
    return found;
}

static const Type *block_type(Objects *objects, uint64_t size, int64_t offset, const Type *part) {
    if (!part)
        return NULL;
    if (offset < 4 && (part->size == size || type_is_flexible(part)))
        return part;
    const Type *container =
        part->kind == TYPE_STRUCT ? only_struct(objects, size, offset & ~3, part) : NULL;
    if (container || offset != 0 || size % part->size != 0)
        return container;
    Type array = {.kind = TYPE_ARRAY, .size = size, .target = part, .length = size / part->size};
    return arena_copy(&objects->arena, &array, 1, sizeof array);
}

typedef STACK(NamedObject *) Worklist;

static void follow(Objects *objects, const Type *type, uint64_t bits, Worklist *typed) {
    NamedObject *object = (NamedObject *)objects_find(objects, bits);
    if (!object || object->type)
        return;
    object->type = block_type(objects, object->size, address_offset(bits), pointee(type));
    if (object->type)
        PUSH(*typed, object);
}

static void follow_all(Objects *objects, Worklist *typed) {
    while (typed->count) {
        const NamedObject *object = POP(*typed);
        Arena paths = {0};
        SlotList slots = {0};
        object_slots(&paths, object, &slots);
        uint64_t bits;
        FOR_EACH (slot, slots)
            if (object_final_value(object, slot, &bits))
                follow(objects, slot->type, bits, typed);
        STACK_FREE(slots);
        arena_free(&paths);
    }
}

/* A malloc block has the type of the pointers to it or, if there are none, of its size. */
static void find_types(Objects *objects) {
    const Example *example = objects->example;
    const Shape *arguments = example->space->shapes.items;
    Worklist typed = {0};
    FOR_EACH (object, objects->list)
        if ((*object)->type)
            PUSH(typed, *object);
    for (size_t i = 0; example->final_arguments && i < arguments->field_count; i++)
        follow(objects, arguments->fields[i].type, example->final_arguments[i], &typed);
    follow_all(objects, &typed);
    FOR_EACH (item, objects->list) {
        NamedObject *object = *item;
        if (object->type)
            continue;
        object->type = only_struct(objects, object->size, 0, NULL);
        if (object->type)
            PUSH(typed, object);
        follow_all(objects, &typed);
    }
    STACK_FREE(typed);
}

typedef struct {
    const char *name;
    unsigned numbered; /* How many names have been made from this one. */
    bool is_taken;
    UT_hash_handle hh;
} NameUse;

static NameUse *name_use(Arena *arena, NameUse **uses, const char *name) {
    NameUse *use;
    HASH_FIND_STR(*uses, name, use);
    if (!use) {
        use = arena_new(arena, 1, sizeof *use);
        use->name = name;
        HASH_ADD_KEYPTR(hh, *uses, name, strlen(name), use);
    }
    return use;
}

static char *name_stem(const NamedObject *object, const char *prefix) {
    if (object->global)
        return xstrdup(object->global->name ? object->global->name : "literal");
    if (object->final && object->final->name)
        return xstrdup(object->final->name);
    if (object->input)
        return xstrdup(object->input->shape->name);
    const Type *type = object->type;
    if (type && type->kind == TYPE_ARRAY)
        return xformat("%sarray", prefix);
    return xformat("%s%s", prefix,
                   type && type->kind == TYPE_STRUCT && type->name ? type->name : "block");
}

static void give_names(Objects *objects) {
    Arena *arena = &objects->arena;
    NameUse *uses = NULL;
    FOR_EACH (item, objects->list) {
        NamedObject *object = *item;
        const char *stem =
            arena_adopt(arena, name_stem(object, objects->example->calls.count ? "" : "new_"));
        NameUse *stem_use = name_use(arena, &uses, stem);
        bool is_lone = object->global || (object->final && object->final->name) ||
                       (object->input && object->input->shape->count == 1 &&
                        object->input->shape->pool == NO_POOL);
        const char *gap = *stem && isdigit((unsigned char)stem[strlen(stem) - 1]) ? "_" : "";
        NameUse *use = is_lone ? stem_use : NULL;
        while (!use || use->is_taken) {
            unsigned number = ++stem_use->numbered + (stem_use->is_taken ? 1 : 0);
            use = name_use(arena, &uses, arena_adopt(arena, xformat("%s%s%u", stem, gap, number)));
        }
        use->is_taken = true;
        object->name = use->name;
    }
    HASH_CLEAR(hh, uses);
}

void objects_init(Objects *objects, const Program *program, const Example *example) {
    *objects = (Objects){.program = program, .example = example};
    for (size_t i = 1; i < example->objects.count; i++) {
        const ExampleObject *input = &example->objects.items[i];
        NamedObject *object = object_at(objects, input->address);
        object->input = input;
        object->type = input->shape->type;
        object->size = input->shape->size;
    }
    FOR_EACH (final, example->final_heap) {
        if (example->objects.count && final->address == example->objects.items[0].address)
            continue;
        NamedObject *object = object_at(objects, final->address);
        object->final = final;
        object->size = final->size;
        object->type = object->type ? object->type : final->type;
    }
    if (example->final_heap.count)
        find_types(objects);
    give_names(objects);
}

void objects_free(Objects *objects) {
    HASH_CLEAR(hh, objects->by_number);
    STACK_FREE(objects->list);
    arena_free(&objects->arena);
}
