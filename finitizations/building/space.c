/* Builds an input space: see builder.h. */
#include "finitizations/building/builder.h"
#include "finitizations/functions.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_WORK = 3000000 }; /* A target counts one, and a part of an object ten. */

bool refuse(Builder *builder, const char *format, ...) {
    char *cause = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&cause, format, arguments) < 0)
        out_of_memory();
    va_end(arguments);
    builder->error->is_incomplete |= !builder->error->message;
    error_set(builder->error, "%s at scope %d: %s", builder->entry->name, builder->space->scope,
              cause);
    free(cause);
    return false;
}

bool spend(Builder *builder, uint64_t amount) {
    builder->work += amount;
    return builder->work <= MAX_WORK ||
           refuse(builder,
                  "the input's layouts would have more than %d fields or %d targets; lower the "
                  "scope, or leave out large arrays with `in unset`",
                  MAX_WORK / 10, MAX_WORK);
}

static bool aim_draft(Builder *builder, Draft *draft) {
    FOR_EACH (slot, draft->slots)
        if (slot->field.is_link && !slot->field.unsettled && !aim_link(builder, draft, slot))
            return false;
    return true;
}

/* Aiming a link adds families, and adds drafts to families of arrays that were met before. */
static bool discover_families(Builder *builder) {
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (size_t i = 0; i < builder->families.count; i++) {
            Family *family = builder->families.items[i];
            if (family->role != ROLE_ARRAY && !family->drafts.count && !lay_out(builder, family, 0))
                return false;
            for (; family->aimed < family->drafts.count; family->aimed++, has_more = true)
                if (!aim_draft(builder, family->drafts.items[family->aimed]))
                    return false;
        }
    }
    return true;
}

static size_t count_possible(const Family *family) {
    size_t count = 0;
    FOR_EACH (draft, family->drafts)
        count += !(*draft)->is_impossible;
    return count;
}

static bool check_size(Builder *builder) {
    uint64_t objects = 0, fields = 0;
    FOR_EACH (family, builder->families) {
        size_t most = 0;
        FOR_EACH (draft, (*family)->drafts)
            most = (*draft)->slots.count > most ? (*draft)->slots.count : most;
        objects += (*family)->count;
        fields += (*family)->count * most;
        if ((*family)->role == ROLE_GLOBAL && count_possible(*family) > 1)
            return refuse(builder,
                          "the global `%s` can have only one layout; put its tagged "
                          "union behind a pointer",
                          (*family)->name);
    }
    return (objects <= MAX_INPUT_OBJECTS && fields <= MAX_INPUT_FIELDS) ||
           refuse(builder, "an input could have more than %d objects or %d fields",
                  MAX_INPUT_OBJECTS, MAX_INPUT_FIELDS);
}

static Field make_field(Builder *builder, const Slot *slot) {
    static const TargetKind kinds[] = {
        [AIM_CONSTANT] = TARGET_CONSTANT, [AIM_SELF] = TARGET_SELF, [AIM_DRAFT] = TARGET_SHAPE};
    Field field = slot->field;
    if (!field.is_link) {
        bool is_free =
            !slot->narrowed.count || (field.type->kind == TYPE_FLOAT && !slot->is_bounded);
        if (!field.variable)
            field.variable = is_free ? term_variable(builder->terms, field.bit_width, NULL, 0)
                                     : values_variable(slot->narrowed, field.type, field.bit_width,
                                                       builder->terms);
        return field;
    }
    Target *targets = arena_new(&builder->space->arena, slot->aims.count, sizeof *targets);
    FOR_EACH (aim, slot->aims)
        targets[field.target_count++] = (Target){
            kinds[aim->kind], aim->draft ? aim->draft->number : 0, aim->offset, aim->guard};
    field.targets = targets;
    return field;
}

static void add_shape(Builder *builder, const Draft *draft, int32_t pool) {
    const Family *family = draft->family;
    Field *fields = arena_new(&builder->space->arena, draft->slots.count, sizeof *fields);
    for (size_t i = 0; i < draft->slots.count; i++)
        fields[i] = make_field(builder, &draft->slots.items[i]);
    PUSH(builder->space->shapes,
         (Shape){.name = family->name,
                 .type = family->role == ROLE_ARGUMENTS ? NULL : draft->type,
                 .size = draft->size,
                 .fields = fields,
                 .field_count = draft->slots.count,
                 .count = (uint32_t)family->count,
                 .pool = pool,
                 .is_exclusive = family->role == ROLE_ARRAY && !family->is_pointed_in,
                 .global = family->global});
}

static void add_shapes(Builder *builder) {
    InputSpace *space = builder->space;
    uint32_t number = 0;
    FOR_EACH (family, builder->families)
        FOR_EACH (draft, (*family)->drafts)
            (*draft)->number = (*draft)->is_impossible ? 0 : number++;
    FOR_EACH (family, builder->families) {
        /* A pool of one keeps a second link from bringing in another layout of the same object. */
        size_t layouts = count_possible(*family);
        bool has_pool =
            layouts && ((*family)->is_pooled || (layouts > 1 && (*family)->is_pointed_in));
        if (has_pool)
            PUSH(space->pools, (Pool){(*family)->name, (uint32_t)(*family)->count});
        FOR_EACH (draft, (*family)->drafts)
            if (!(*draft)->is_impossible)
                add_shape(builder, *draft, has_pool ? (int32_t)space->pools.count - 1 : NO_POOL);
    }
}

static void add_invariant(Builder *builder, const Function *invariant, size_t first) {
    const Type *signature = builder->families.items[0]->type;
    FieldPlace *places =
        arena_new(&builder->space->arena, invariant->parameter_count, sizeof *places);
    const char *call = "";
    for (size_t i = 0; i < invariant->parameter_count; i++) {
        size_t parameter = first + i;
        const char *name = signature->members[parameter].name;
        int cells =
            cells_before(&builder->entry->variables[parameter], invariant->variables[i].type);
        const Family *cell = cells ? own_family(builder, (int)parameter, cells) : NULL;
        if (cells && (!cell || !cell->drafts.items[0]->slots.count))
            return;
        places[i] = cell ? (FieldPlace){cell->drafts.items[0]->number, 0}
                         : (FieldPlace){0, (uint32_t)parameter};
        call = ARENA_FORMAT(&builder->arena, "%s%s%.*s%s", call, i ? ", " : "", cells, "********",
                            name);
    }
    PUSH(builder->space->invariants, (Invariant){invariant, places});
    add_bound(builder, "invariant %s(%s)", invariant->name, call);
}

static void add_invariants(Builder *builder) {
    InputSpace *space = builder->space;
    FOR_EACH (invariant, builder->finitization->invariants) {
        size_t before = space->invariants.count;
        for (size_t first = 0; first <= builder->entry->parameter_count; first++)
            if (invariant_applies(*invariant, builder->entry, first))
                add_invariant(builder, *invariant, first);
        if (space->invariants.count == before)
            add_bound(builder,
                      "%s is not assumed: no unmarked parameter has the type that it takes",
                      (*invariant)->name);
    }
    if (!space->invariants.count &&
        (builder->entry->parameter_count || builder->families.count > 1))
        add_bound(builder, "no invariant: only the finitization constrains the input");
}

static bool has_inputs(const Builder *builder) {
    FOR_EACH (family, builder->families)
        if (((*family)->role == ROLE_ARGUMENTS || (*family)->role == ROLE_GLOBAL) &&
            !count_possible(*family))
            return false;
    return true;
}

static bool build(Builder *builder) {
    if (!add_roots(builder) || !discover_families(builder))
        return false;
    count_arrays(builder);
    if (!resolve_aims(builder))
        return false;
    prune_drafts(builder);
    if (!check_size(builder))
        return false;
    if (has_inputs(builder)) {
        add_shapes(builder);
        add_invariants(builder);
    } else {
        PUSH(builder->space->shapes, (Shape){.name = builder->entry->name, .pool = NO_POOL});
        add_bound(builder, "no input fits: a pool or a domain that every input needs is empty");
    }
    describe_space(builder);
    builder->space->depends_on_scope = builder->evaluator.used_scope;
    return true;
}

static void builder_free(Builder *builder) {
    FOR_EACH (family, builder->families) {
        FOR_EACH (draft, (*family)->drafts) {
            FOR_EACH (slot, (*draft)->slots)
                STACK_FREE(slot->aims);
            STACK_FREE((*draft)->slots);
            STACK_FREE((*draft)->places);
        }
        STACK_FREE((*family)->drafts);
    }
    STACK_FREE(builder->families);
    STACK_FREE(builder->notes);
    set_free(&builder->required);
    set_free(&builder->pointed);
    set_free(&builder->applied);
    forget_lines(builder);
    arena_free(&builder->arena);
}

InputSpace *build_space(const Finitization *finitization, const Function *entry, int scope,
                        Terms *terms, NoteList *notes, Error *error) {
    if (scope < 0 || scope > MAX_SCOPE) {
        error_set(error, "the scope must be from 0 to %d", MAX_SCOPE);
        return NULL;
    }
    InputSpace *space = xcalloc(1, sizeof *space);
    *space = (InputSpace){.entry = entry, .scope = scope, .driver = finitization->driver};
    Builder builder = {.finitization = finitization,
                       .entry = entry,
                       .space = space,
                       .terms = terms,
                       .error = error};
    builder.evaluator = (Evaluator){.document = &finitization->document,
                                    .arena = &builder.arena,
                                    .error = error,
                                    .scope = scope};
    bool ok = build(&builder);
    FOR_EACH (note, builder.notes)
        if (ok && notes)
            PUSH(*notes, *note);
    builder_free(&builder);
    if (ok)
        return space;
    input_space_free(space);
    return NULL;
}

InputSpace *finitization_space(const Finitization *finitization, const Function *entry, int scope,
                               Terms *terms, Error *error) {
    return build_space(finitization, entry, scope, terms, NULL, error);
}

void input_space_free(InputSpace *space) {
    if (!space)
        return;
    STACK_FREE(space->shapes);
    STACK_FREE(space->pools);
    STACK_FREE(space->invariants);
    STACK_FREE(space->bounds);
    arena_free(&space->arena);
    free(space);
}
