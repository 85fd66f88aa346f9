#include "report/heaps/snapshots.h"

#include "machine/program/type_facts.h"

#include <string.h>

const FinalObject *final_object_at(const Example *example, Address address) {
    FOR_EACH (object, example->final_heap)
        if (object->address == address)
            return object;
    return NULL;
}

const FinalObject *constant_string(const Example *sequence, Address address) {
    const FinalObject *final = final_object_at(sequence, address);
    FOR_EACH (object, sequence->objects) {
        const Shape *shape = object->shape;
        if (object->address != address || !final || final->is_freed || !shape->type ||
            shape->type->kind != TYPE_ARRAY || shape->type->target->size != 1 || !shape->size ||
            shape->field_count != shape->size)
            continue;
        for (size_t i = 0; i < shape->size; i++)
            if (!final->is_set[i] || final->bytes[i] != object->values[i])
                return NULL;
        return final->bytes[shape->size - 1] == '\0' ? final : NULL;
    }
    return NULL;
}

static const InputSpace *call_space(Arena *arena, const InputSpace *whole,
                                    const Function *function) {
    const Type *signature = signature_type(function, arena);
    Field *fields = arena_new(arena, signature->member_count, sizeof *fields);
    for (size_t i = 0; i < signature->member_count; i++) {
        const Member *parameter = &signature->members[i];
        fields[i] = (Field){parameter->name, parameter->type, parameter->bit_offset,
                            .bit_width = 8 * (unsigned)parameter->type->size,
                            .is_link = parameter->type->kind == TYPE_POINTER};
    }
    Shape arguments = {.fields = fields, .field_count = signature->member_count, .pool = NO_POOL};
    InputSpace space = {.entry = function, .scope = whole->scope};
    space.shapes.items = arena_copy(arena, &arguments, 1, sizeof arguments);
    space.shapes.count = 1;
    return arena_copy(arena, &space, 1, sizeof space);
}

/* A block that is freed, or that nothing points at, keeps the type that it has at another time. */
static void share_types(Snapshots *snapshots, const Program *program, size_t last) {
    Objects *typing = &snapshots->typings[last];
    objects_init(typing, program, &snapshots->examples[last]);
    for (size_t i = 0; typing->example->final_heap.count && i < snapshots->count; i++) {
        FOR_EACH (object, snapshots->examples[i].final_heap) {
            const NamedObject *typed = objects_find(typing, object->address);
            if (typed && !object->type && typed->final && !typed->final->is_freed)
                object->type = typed->type;
        }
    }
}

/* The block that the home points to, if that is all that it ever does. Otherwise 0. */
static Address constant_target(const Example *sequence) {
    const FinalObject *home = final_object_at(sequence, sequence->home);
    if (!home || home->is_freed || sequence->objects.items[1].shape->type->kind != TYPE_POINTER ||
        !home->is_set[0])
        return 0;
    FOR_EACH (call, sequence->calls)
        if (call->role != CALL_START && call->passing == PASS_ADDRESS)
            return 0;
    Address target = bits_read(home->bytes, 0, 64);
    const FinalObject *block = final_object_at(sequence, target);
    return block && block->allocation ? target : 0;
}

/* The block then goes by the home's name, and the home is left out. */
static void stand_for_home(Example *example, Address target, Arena *arena) {
    const Shape *home = example->objects.items[1].shape;
    example->objects.items =
        arena_copy(arena, example->objects.items, example->objects.count, sizeof(ExampleObject));
    example->objects.items[1] = example->objects.items[0];
    example->objects.items++;
    example->objects.count--;
    size_t count = 0;
    FOR_EACH (object, example->final_heap) {
        if (object->address == target) {
            object->name = home->name;
            object->type = home->type->target->size == object->size ? home->type->target : NULL;
        }
        if (object->address != example->home)
            example->final_heap.items[count++] = *object;
    }
    example->final_heap.count = count;
}

/* The earlier heap's objects are among the later one's, in the same order. */
static void link_to_earlier(Example *example, const Example *earlier) {
    size_t next = 0;
    FOR_EACH (object, example->final_heap)
        if (next < earlier->final_heap.count &&
            earlier->final_heap.items[next].address == object->address)
            object->before = &earlier->final_heap.items[next++];
}

void snapshots_init(Snapshots *snapshots, const Program *program, const Example *sequence,
                    bool for_people) {
    size_t count = sequence->calls.count;
    Address target = for_people ? constant_target(sequence) : 0;
    *snapshots = (Snapshots){xcalloc(count, sizeof(Example)), xcalloc(count, sizeof(Objects)),
                             count, .arena = {0}};
    for (size_t i = 0; i < count; i++) {
        const ExampleCall *call = &sequence->calls.items[i];
        Example *example = &snapshots->examples[i];
        *example = *sequence;
        example->space = call_space(&snapshots->arena, sequence->space, call->function);
        example->final_arguments = call->arguments;
        example->final_heap.count = call->heap_count;
        example->final_heap.items = call->heap ? arena_copy(&snapshots->arena, call->heap,
                                                            call->heap_count, sizeof *call->heap)
                                               : NULL;
        if (target)
            stand_for_home(example, target, &snapshots->arena);
        if (i)
            link_to_earlier(example, example - 1);
    }
    for (size_t i = 0; i < count; i++)
        if (sequence->calls.items[i].heap)
            share_types(snapshots, program, i);
}

void snapshots_free(Snapshots *snapshots) {
    for (size_t i = 0; i < snapshots->count; i++)
        objects_free(&snapshots->typings[i]);
    free(snapshots->typings);
    free(snapshots->examples);
    arena_free(&snapshots->arena);
}
