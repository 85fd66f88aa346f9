#include "report/reproducers/calls.h"

#include "machine/program/type_facts.h"
#include "report/formats/c_text.h"
#include "report/heaps/snapshots.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    FILE *c;
    const Program *program;
    const Example *sequence;
    const CallNames *names;
    Snapshots snapshots;
    const char *home; /* As an lvalue. */
    Arena arena;
} Writer;

#define TEXT(writer, ...) ((const char *)arena_adopt(&(writer)->arena, xformat(__VA_ARGS__)))

static bool has_set_place(const Example *sequence, Address address) {
    FOR_EACH (ordered, sequence->address_order)
        if (*ordered == address)
            return true;
    FOR_EACH (placement, sequence->placements)
        if (placement->object == address)
            return true;
    return false;
}

/* How many arguments, and fields of their objects, point into the object. */
static size_t count_pointers(const Example *sequence, Address address, bool in_objects) {
    size_t count = 0;
    FOR_EACH (call, sequence->calls)
        for (size_t i = 0; !in_objects && i < call->function->parameter_count; i++)
            count += address_object(call->arguments[i]) == address_object(address);
    FOR_EACH (object, sequence->objects)
        for (size_t i = 0; in_objects && i < object->shape->field_count; i++)
            count += address_object(object->values[i]) == address_object(address);
    return count;
}

static bool is_inline(const Example *sequence, Address address) {
    const FinalObject *final = final_object_at(sequence, address);
    if (!final || final->is_freed || has_set_place(sequence, address))
        return false;
    if (address == sequence->home)
        return true;
    bool is_argument = false;
    FOR_EACH (call, sequence->calls)
        for (size_t i = 0; i < call->function->parameter_count; i++)
            is_argument |= call->arguments[i] == address;
    return is_argument && constant_string(sequence, address) &&
           count_pointers(sequence, address, false) == 1 &&
           !count_pointers(sequence, address, true);
}

Example without_inline_objects(const Example *sequence, Arena *arena) {
    Example rest = *sequence;
    rest.objects.items = arena_new(arena, sequence->objects.count, sizeof(ExampleObject));
    rest.final_heap.items = arena_new(arena, sequence->final_heap.count, sizeof(FinalObject));
    rest.objects.count = rest.final_heap.count = 0;
    FOR_EACH (object, sequence->objects)
        if (!is_inline(sequence, object->address))
            rest.objects.items[rest.objects.count++] = *object;
    FOR_EACH (object, sequence->final_heap)
        if (object->allocation || !is_inline(sequence, object->address))
            rest.final_heap.items[rest.final_heap.count++] = *object;
    return rest;
}

/* An expression for an object of the state. If `is_typed`, C knows its members. */
typedef struct {
    const NamedObject *object;
    const char *text;
    bool is_typed, is_variable;
} Way;

typedef STACK(Way) WayList;

static const char *byte_at(Writer *writer, const Way *way, int64_t offset) {
    return TEXT(writer, "(char *)%s%s + %" PRId64, way->is_variable ? "&" : "", way->text, offset);
}

static const char *slot_text(Writer *writer, const Way *way, const Part *slot) {
    if (!way->is_typed || !slot->path)
        return TEXT(writer, "(*(void **)(%s))",
                    byte_at(writer, way, (int64_t)slot->bit_offset / 8));
    if (way->is_variable || *slot->path == '[')
        return TEXT(writer, "%s%s", way->text, slot->path);
    return *slot->path ? TEXT(writer, "%s->%s", way->text, slot->path + 1)
                       : TEXT(writer, "(*%s)", way->text);
}

static Way way_through(Writer *writer, const Way *from, const Part *slot, const NamedObject *to,
                       int64_t offset) {
    const char *pointer = slot_text(writer, from, slot);
    const Type *type = to->type && to->type->kind == TYPE_ARRAY ? to->type->target : to->type;
    if (type && from->is_typed && slot->path && slot->type->target == type && !offset)
        return (Way){to, pointer, true, false};
    bool is_typed = writer->names->has_types && type && type_is_record(type) && type->spelling;
    if (offset)
        pointer = TEXT(writer, "((char *)%s - %" PRId64 ")", pointer, offset);
    return (Way){to, TEXT(writer, "((%s *)%s)", is_typed ? type->spelling : "void", pointer),
                 is_typed, false};
}

static void add_ways_from(Writer *writer, const Objects *objects, WayList *ways, Way from) {
    SlotList slots = {0};
    object_slots(&writer->arena, from.object, &slots);
    FOR_EACH (slot, slots) {
        uint64_t bits;
        const NamedObject *to =
            object_final_value(from.object, slot, &bits) ? objects_find(objects, bits) : NULL;
        bool is_new = to && to->final && !to->final->is_freed;
        FOR_EACH (way, *ways)
            is_new &= way->object != to;
        if (!is_new)
            continue;
        Way way = way_through(writer, &from, slot, to, address_offset(bits));
        PUSH(*ways, way);
    }
    STACK_FREE(slots);
}

static void add_roots(Writer *writer, const Objects *objects, WayList *ways) {
    const CallNames *names = writer->names;
    const NamedObject *home = objects_find(objects, writer->sequence->home);
    if (home)
        PUSH(*ways, (Way){home, writer->home, names->has_types, true});
    FOR_EACH (object, objects->list) {
        const Global *global = (*object)->global;
        if (global && global->name && global->location.file && !global->location.file->is_harness)
            PUSH(*ways, (Way){*object, NULL, names->has_types, true});
    }
}

/* The shortest way from the home or a global to a member, in the state before a call. */
static const char *member_text(Writer *writer, size_t call, const Type *type, Address member) {
    if (call == 0)
        return "NULL";
    Objects objects;
    objects_init(&objects, writer->program, &writer->snapshots.examples[call - 1]);
    WayList ways = {0};
    add_roots(writer, &objects, &ways);
    const char *text = NULL;
    for (size_t i = 0; i < ways.count && !text; i++) {
        Way way = ways.items[i];
        if (!way.text)
            way.text = writer->names->global(writer->names->context, way.object->global);
        if (way.object->number != address_object(member))
            add_ways_from(writer, &objects, &ways, way);
        else if (way.is_typed && way.object->type == type->target && !address_offset(member))
            text = TEXT(writer, "%s%s", way.is_variable ? "&" : "", way.text);
        else
            text = TEXT(writer, "(void *)(%s)", byte_at(writer, &way, address_offset(member)));
    }
    STACK_FREE(ways);
    objects_free(&objects);
    return text ? text : "NULL /* a member that no pointer in sight leads to */";
}

static bool is_declared(const Example *sequence, Address address) {
    FOR_EACH (object, sequence->objects)
        if (address_object(object->address) == address_object(address))
            return !is_inline(sequence, object->address);
    return false;
}

/* A compound literal, unlike a plain one, may be written to for a while. */
static const char *string_text(Writer *writer, const Type *type, const FinalObject *string) {
    char *literal =
        arena_adopt(&writer->arena, c_string((const char *)string->bytes, string->size - 1));
    return TEXT(writer, "%s(char[]){%s}", type_is_plain_char(type->target) ? "" : "(void *)",
                literal);
}

static const char *argument_text(Writer *writer, size_t index, size_t parameter) {
    const Example *sequence = writer->sequence;
    const ExampleCall *call = &sequence->calls.items[index];
    Field field = writer->snapshots.examples[index].space->shapes.items[0].fields[parameter];
    uint64_t bits = call->arguments[parameter];
    if (parameter == call->home_parameter && call->passing) {
        bool is_cell = call->passing == PASS_ADDRESS && field.type->target->kind == TYPE_POINTER;
        return TEXT(writer, "%s%s%s", is_cell && !writer->names->has_types ? "(void *)" : "",
                    call->passing == PASS_ADDRESS ? "&" : "", writer->home);
    }
    if (call->function->variables[parameter].mark == MARK_MEMBER && !is_declared(sequence, bits))
        return member_text(writer, index, field.type, bits);
    if (field.is_link && is_inline(sequence, bits))
        return string_text(writer, field.type, constant_string(sequence, bits));
    return writer->names->argument(writer->names->context, &field, bits);
}

static bool is_name_taken(const Program *program, const char *name) {
    FOR_EACH (global, program->globals)
        if (global->name && strcmp(global->name, name) == 0)
            return true;
    FOR_EACH (alias, program->typedefs)
        if (strcmp(alias->name, name) == 0)
            return true;
    return program_function(program, name);
}

/* Returns what has to stand before the first call, if that assigns the home. */
static const char *declare_home(Writer *writer) {
    const Example *sequence = writer->sequence;
    const Shape *shape = sequence->objects.items[1].shape;
    const Type *type = shape->type;
    bool is_pointer = type->kind == TYPE_POINTER, is_plain = is_inline(sequence, sequence->home);
    const char *spelling = writer->names->has_types ? type->spelling : NULL;
    if (spelling && strpbrk(spelling, "(["))
        spelling = TEXT(writer, "__typeof__(%s)", spelling);
    if (!is_plain || (!spelling && !is_pointer)) {
        Field pointer = {.type = &(Type){.kind = TYPE_POINTER, .target = type}, .is_link = true};
        const char *block =
            is_plain ? TEXT(writer, "lh_new(%" PRIu64 ")", type->size)
                     : writer->names->argument(writer->names->context, &pointer, sequence->home);
        fprintf(writer->c, "    %s *lh_home = %s;\n",
                spelling     ? spelling
                : is_pointer ? "void *"
                             : "void",
                block);
        writer->home = "(*lh_home)";
        return "";
    }
    spelling = spelling ? spelling : "void *";
    writer->home = TEXT(writer, "%s%s", is_name_taken(writer->program, shape->name) ? "the_" : "",
                        shape->name);
    const char *start =
        TEXT(writer, "%s%s", spelling, spelling[strlen(spelling) - 1] == '*' ? "" : " ");
    if (!sequence->calls.items[0].returns_structure)
        fprintf(writer->c, "    %s%s;\n", start, writer->home);
    return start;
}

void calls_put(FILE *c, const Program *program, const Example *sequence, const CallNames *names) {
    Writer writer = {c, program, sequence, .names = names};
    snapshots_init(&writer.snapshots, program, sequence, false);
    const char *declaration = sequence->home ? declare_home(&writer) : "";
    for (size_t i = 0; i < sequence->calls.count; i++) {
        const ExampleCall *call = &sequence->calls.items[i];
        fputs(call->role == CALL_INVARIANT ? "    if (!" : "    ", c);
        if (call->returns_structure)
            fprintf(c, "%s%s = ", declaration, writer.home);
        fprintf(c, "%s(", names->function(names->context, call->function));
        for (size_t parameter = 0; parameter < call->function->parameter_count; parameter++)
            fprintf(c, "%s%s", parameter ? ", " : "", argument_text(&writer, i, parameter));
        fputs(call->role == CALL_INVARIANT ? "))\n        lh_invariant_rejects();\n" : ");\n", c);
    }
    snapshots_free(&writer.snapshots);
    arena_free(&writer.arena);
}
