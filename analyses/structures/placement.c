/* A backtracking search over the given fields, outward from the roots. */
#include "analyses/structures/placement.h"

#include "analyses/structures/given_values.h"
#include "support/stop.h"
#include "support/suggest.h"

#include <string.h>

/* One given field of an object that has its place. */
typedef struct {
    const GivenObject *owner;
    const GivenField *given;
    uint32_t slot;
    size_t next;              /* The first way not yet tried. */
    size_t log, task_count;   /* Before it. */
    const GivenObject *named; /* The object that it placed, or NULL. */
} Task;

typedef struct {
    UT_hash_handle hh;
    uint32_t number;
} FieldName;

struct Placement {
    const Partial *partial;
    Input *input;
    const Layout *layout;
    Error *error;
    Arena arena;
    FieldName **names;   /* By shape. */
    uint32_t *object_of; /* By given object. */
    bool *is_named;      /* By input object. */
    Term *given;         /* By slot: a scalar's value, or 0. */
    STACK(Task) tasks;
    size_t done;
    bool has_started;
    char *obstacle;
    size_t obstacle_depth;
};

static bool complain(Placement *placement, const Task *task, const char *problem) {
    return error_set(placement->error, "%s: in `%s`, `%s` is `%s`, %s", placement->partial->path,
                     task->owner->name, task->given->name, task->given->value, problem);
}

static bool obstruct(Placement *placement, const Task *task, const char *cause) {
    if (!placement->obstacle || placement->done > placement->obstacle_depth) {
        free(placement->obstacle);
        placement->obstacle = xformat("in `%s`, `%s` cannot be `%s`: %s", task->owner->name,
                                      task->given->name, task->given->value, cause);
        placement->obstacle_depth = placement->done;
    }
    return false;
}

static const char *field_name(const Field *field) {
    return *field->name ? field->name : "value";
}

static const FieldName *find_field(Placement *placement, uint32_t shape_index, const char *name) {
    const Shape *shape = &placement->layout->space->shapes.items[shape_index];
    FieldName **table = &placement->names[shape_index], *entry = NULL;
    if (!*table) {
        entry = arena_new(&placement->arena, shape->field_count, sizeof *entry);
        for (uint32_t f = 0; f < shape->field_count; f++, entry++) {
            const char *key = field_name(&shape->fields[f]);
            entry->number = f;
            HASH_ADD_KEYPTR(hh, *table, key, (unsigned)strlen(key), entry);
        }
    }
    HASH_FIND_STR(*table, name, entry);
    return entry;
}

static bool is_same_but_for_indices(const char *a, const char *b) {
    while (*a && *a == *b) {
        bool opens_index = *a == '[';
        a += 1 + (opens_index ? strspn(a + 1, "0123456789") : 0);
        b += 1 + (opens_index ? strspn(b + 1, "0123456789") : 0);
    }
    return *a == *b;
}

/* A field that some layout of the same kind has is no mistake, though this one lacks it. */
static void check_field_name(Placement *placement, const GivenObject *object, const char *name,
                             const Shape *kind, const Field *link) {
    const InputSpace *space = placement->layout->space;
    NameList names = {0};
    bool exists = false;
    for (size_t t = 0; t < (link ? link->target_count : 1) && !exists; t++) {
        if (link && link->targets[t].kind != TARGET_SHAPE)
            continue;
        const Shape *shape = link ? &space->shapes.items[link->targets[t].shape] : kind;
        for (size_t f = 0; f < shape->field_count; f++) {
            exists |= is_same_but_for_indices(name, field_name(&shape->fields[f]));
            PUSH(names, field_name(&shape->fields[f]));
        }
    }
    if (!exists || !link)
        error_set(placement->error, "%s: `%s` has no input field `%s`%s", placement->partial->path,
                  object->name, name, suggestion(name, &names, &placement->arena));
    STACK_FREE(names);
}

static bool is_in_domain(const Terms *terms, Term variable, uint64_t bits) {
    const TermVariable *domain = &terms->variables.items[term_node(terms, variable)->value];
    for (const Range *range = domain->ranges; range < domain->ranges + domain->range_count; range++)
        if (bits >= range->low && bits <= range->high && (bits - range->low) % range->step == 0)
            return true;
    return false;
}

/* Told at once, so that a wrong layout is dropped before other choices are made on top of it. */
static bool fits_domain(Placement *placement, const Task *task) {
    const Slot *slot = &placement->layout->slots.items[task->slot];
    uint64_t bits = 0;
    return slot->field->is_link || !scalar_parse(task->given->value, slot->field, &bits) ||
           is_in_domain(placement->layout->terms, slot->variable, bits) ||
           obstruct(placement, task, "that is outside its domain");
}

/* Names the input object, and queues its scalars and then its links. `link` leads to it. */
static bool place(Placement *placement, const GivenObject *object, uint32_t index,
                  const Field *link) {
    const InputObject *home = &placement->layout->objects.items[index];
    FOR_EACH (given, object->fields) {
        const FieldName *field = find_field(placement, home->shape_index, given->name);
        if (!field) {
            check_field_name(placement, object, given->name, home->shape, link);
            return false;
        }
        if (link && !fits_domain(placement, &(Task){.owner = object,
                                                    .given = given,
                                                    .slot = home->first_slot + field->number}))
            return false;
    }
    placement->object_of[object->number] = index;
    placement->is_named[index] = true;
    for (int is_link = 0; is_link <= 1; is_link++) {
        FOR_EACH (given, object->fields) {
            uint32_t field = find_field(placement, home->shape_index, given->name)->number;
            if (home->shape->fields[field].is_link == is_link)
                PUSH(placement->tasks,
                     (Task){object, given, home->first_slot + field, 0, 0, 0, NULL});
        }
    }
    return true;
}

static bool give_scalar(Placement *placement, const Task *task) {
    const Slot *slot = &placement->layout->slots.items[task->slot];
    Terms *terms = placement->layout->terms;
    uint64_t bits = 0;
    if (!scalar_parse(task->given->value, slot->field, &bits))
        return complain(placement, task, "which is not a value of its type");
    if (placement->given[task->slot])
        return complain(placement, task, "but it is given twice");
    if (!fits_domain(placement, task))
        return false;
    placement->given[task->slot] = term_constant(terms, slot->field->bit_width, bits);
    input_assume_value(placement->input, slot->variable, bits);
    return true;
}

static Term given_or_itself(void *context, Term variable) {
    const Placement *placement = context;
    Term given = placement->given[layout_variable_slot(placement->layout, variable)];
    return given ? given : variable;
}

/* Rules a guard out at once if the given siblings do, so that no search is spent on it. */
static bool may_hold(Placement *placement, const Task *task, Address value) {
    Terms *terms = placement->layout->terms;
    Term guard = layout_guard(placement->layout, task->slot, value);
    return !guard ||
           term_node(terms, term_substitute(terms, guard, given_or_itself, placement))->most ||
           obstruct(placement, task, "its siblings give it another length");
}

static bool give_address(Placement *placement, const Task *task, Address value) {
    Input *input = placement->input;
    if (!input_is_open(input, task->slot))
        return input->values[task->slot].bits == value ||
               obstruct(placement, task, "it has another value already");
    if (!input_admits(input, task->slot, value))
        return obstruct(placement, task, "that is outside its domain, or cannot be shared");
    if (!may_hold(placement, task, value))
        return false;
    input_bind(input, task->slot, value);
    return true;
}

static bool has_type(const GivenObject *object, const Type *type) {
    return !object->type || !type->spelling || strcmp(object->type, type->spelling) == 0;
}

/* Tries to make a name with no place yet an object of the target's shape. */
static bool give_new_object(Placement *placement, size_t at, const GivenObject *object,
                            const Reference *reference, const Target *target) {
    const Layout *layout = placement->layout;
    Input *input = placement->input;
    const Task *task = &placement->tasks.items[at];
    const Shape *shape = &layout->space->shapes.items[target->shape];
    uint64_t offset = 0;
    if (target->kind != TARGET_SHAPE || !has_type(object, shape->type) ||
        !reference_offset(reference, shape->type, &offset) || offset != target->offset)
        return false;
    uint32_t slot = task->slot, first = layout->first_object[target->shape];
    /* An own object is there from the start, and may still lack a name. */
    bool is_there = input->position[first] != NO_OBJECT && !placement->is_named[first];
    if (is_there ? input_target(input, slot) != first : !input_is_open(input, slot))
        return false;
    uint32_t index = is_there ? first : first + input->met_count[target->shape];
    Address address =
        index < first + shape->count ? layout->objects.items[index].address + offset : 0;
    if (!address || (!is_there && shape->pool != NO_POOL &&
                     input->pool_use[shape->pool] == layout->space->pools.items[shape->pool].size))
        return obstruct(placement, task, "the scope leaves no room for another such object");
    if (!is_there && !may_hold(placement, task, address))
        return false;
    if (!place(placement, object, index, layout->slots.items[slot].field))
        return false;
    placement->tasks.items[at].named = object;
    if (!is_there)
        input_bind(input, slot, address);
    return true;
}

/* The address and type behind a name that needs no placing: a root, a function or a global. */
static bool find_fixed(const Placement *placement, const char *name, Address *address,
                       const Type **type) {
    const Layout *layout = placement->layout;
    const GivenObject *object = partial_object(placement->partial, name);
    uint32_t index = object ? placement->object_of[object->number] : NO_OBJECT;
    for (size_t i = 1; !object && i < placement->input->root_met_count; i++)
        if (strcmp(layout->objects.items[placement->input->met.items[i]].shape->name, name) == 0)
            index = placement->input->met.items[i];
    if (index != NO_OBJECT) {
        *address = layout->objects.items[index].address;
        *type = layout->objects.items[index].shape->type;
        return true;
    }
    const Function *function = program_function(layout->program, name);
    *address = function ? function->address : 0;
    *type = function ? function->type : NULL;
    FOR_EACH (global, layout->program->globals) {
        if (global->name && strcmp(global->name, name) == 0) {
            *address = global->address;
            *type = global->type;
        }
    }
    return *address != 0;
}

static bool complain_of_name(Placement *placement, const Task *task, const char *name) {
    NameList names = {0};
    PUSH(names, "null");
    FOR_EACH (object, placement->partial->objects)
        if ((*object)->number)
            PUSH(names, (*object)->name);
    return complain(placement, task,
                    ARENA_FORMAT(&placement->arena, "but `objects` has no `%s`%s", name,
                                 suggestion(name, &names, &placement->arena)));
}

static bool give_link(Placement *placement, size_t at, Arena *arena) {
    Task *task = &placement->tasks.items[at];
    const Field *field = placement->layout->slots.items[task->slot].field;
    Reference reference;
    if (!reference_parse(task->given->value, &reference, arena))
        return complain(placement, task, "which is not like null, node1 or &node1.link");
    if (field->unsettled && (reference.name || reference.extra))
        return complain(placement, task, ARENA_FORMAT(arena, "but %s", field->unsettled));
    const GivenObject *object =
        reference.name ? partial_object(placement->partial, reference.name) : NULL;
    if (object && placement->object_of[object->number] == NO_OBJECT) {
        while (task->next < field->target_count && !placement->error->message)
            if (give_new_object(placement, at, object, &reference, &field->targets[task->next++]))
                return true;
        return obstruct(placement, task,
                        "its domain has no such place in an object with those fields");
    }
    if (task->next++)
        return false;
    Address base = 0;
    uint64_t offset = reference.extra;
    const Type *type = NULL;
    if (reference.name && !find_fixed(placement, reference.name, &base, &type))
        return complain_of_name(placement, task, reference.name);
    if (*reference.path && !reference_offset(&reference, type, &offset))
        return complain(placement, task, "but that object has no such member");
    return field->unsettled || give_address(placement, task, base + offset);
}

static void undo(Placement *placement, Task *task) {
    input_undo(placement->input, task->log);
    placement->tasks.count = task->task_count;
    placement->given[task->slot] = 0;
    if (task->named) {
        placement->is_named[placement->object_of[task->named->number]] = false;
        placement->object_of[task->named->number] = NO_OBJECT;
        task->named = NULL;
    }
}

/* Takes the next way to meet the task. */
static bool advance(Placement *placement, size_t at) {
    Task *task = &placement->tasks.items[at];
    if (task->next) {
        undo(placement, task);
    } else {
        task->log = placement->input->log.count;
        task->task_count = placement->tasks.count;
    }
    if (!placement->layout->slots.items[task->slot].field->is_link)
        return !task->next++ && give_scalar(placement, task);
    Arena arena = {0};
    bool ok = give_link(placement, at, &arena);
    arena_free(&arena);
    return ok;
}

static bool check_all_placed(Placement *placement) {
    FOR_EACH (object, placement->partial->objects)
        if (placement->object_of[(*object)->number] == NO_OBJECT)
            return error_set(placement->error,
                             "%s: no chain of given links leads from the arguments to `%s`",
                             placement->partial->path, (*object)->name);
    return true;
}

bool placement_next(Placement *placement) {
    bool must_retreat = placement->has_started;
    placement->has_started = true;
    while (!placement->error->message && !stop_reason) {
        if (must_retreat && placement->done == 0)
            return false;
        if (must_retreat)
            placement->done--;
        else if (placement->done == placement->tasks.count)
            return check_all_placed(placement);
        must_retreat = !advance(placement, placement->done);
        if (must_retreat)
            placement->tasks.items[placement->done].next = 0;
        else
            placement->done++;
    }
    return false;
}

static bool is_argument(const Partial *partial, const char *name) {
    FOR_EACH (given, partial->objects.items[0]->fields)
        if (strcmp(given->value, name) == 0)
            return true;
    return false;
}

/* An object that is named like a parameter which is not given is that parameter's. */
static void imply_arguments(Placement *placement) {
    const Partial *partial = placement->partial;
    const Shape *arguments = placement->layout->space->shapes.items;
    for (uint32_t f = 0; f < arguments->field_count; f++) {
        const char *name = arguments->fields[f].name;
        bool is_implied = arguments->fields[f].is_link && partial_object(partial, name);
        FOR_EACH (given, partial->objects.items[0]->fields)
            is_implied &= strcmp(given->name, name) != 0 && strcmp(given->value, name) != 0;
        if (!is_implied)
            continue;
        GivenField *given =
            arena_copy(&placement->arena, &(GivenField){name, name}, 1, sizeof *given);
        PUSH(placement->tasks,
             (Task){.owner = partial->objects.items[0], .given = given, .slot = f});
    }
}

Placement *placement_new(const Partial *partial, Input *input, Error *error) {
    const Layout *layout = input->layout;
    Placement *placement = xcalloc(1, sizeof *placement);
    *placement = (Placement){.partial = partial, .input = input, .layout = layout, .error = error};
    Arena *arena = &placement->arena;
    placement->names = arena_new(arena, layout->space->shapes.count, sizeof(FieldName *));
    placement->object_of = arena_new(arena, partial->objects.count, sizeof(uint32_t));
    placement->is_named = arena_new(arena, layout->objects.count, sizeof(bool));
    placement->given = arena_new(arena, layout->slots.count, sizeof(Term));
    for (size_t i = 0; i < partial->objects.count; i++)
        placement->object_of[i] = NO_OBJECT;
    /* A root goes by its parameter's or global's name, unless the arguments say otherwise. */
    FOR_EACH (root, input->met) {
        const GivenObject *object =
            *root ? partial_object(partial, layout->objects.items[*root].shape->name)
                  : partial->objects.items[0];
        if (object && (!*root || layout->objects.items[*root].shape->global ||
                       !is_argument(partial, object->name)))
            place(placement, object, *root, NULL);
    }
    imply_arguments(placement);
    return placement;
}

const char *placement_obstacle(const Placement *placement) {
    return placement->obstacle;
}

void placement_free(Placement *placement) {
    for (size_t i = 0; i < placement->layout->space->shapes.count; i++)
        HASH_CLEAR(hh, placement->names[i]);
    STACK_FREE(placement->tasks);
    free(placement->obstacle);
    arena_free(&placement->arena);
    free(placement);
}
