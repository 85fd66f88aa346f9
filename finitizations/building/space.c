#include "finitizations/building/space.h"

#include "finitizations/building/arrays.h"
#include "finitizations/building/bounds.h"
#include "finitizations/building/classes.h"
#include "finitizations/building/links.h"
#include "finitizations/building/members.h"
#include "finitizations/building/shapes.h"
#include "finitizations/building/targets.h"

static bool link_shape(Builder *builder, ShapeBuilder *shape) {
    FOR_EACH (field, shape->fields)
        if (field->base.is_link && !field->base.unsettled && !field->is_preset &&
            !list_targets(builder, shape, field))
            return false;
    return true;
}

/* Listing a link's targets adds classes, and adds shapes to classes of arrays that were met before.
 */
static bool discover_classes(Builder *builder) {
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (size_t i = 0; i < builder->classes.count; i++) {
            ObjectClass *object_class = builder->classes.items[i];
            if (object_class->role != ROLE_ARRAY && !object_class->shapes.count &&
                !lay_out(builder, object_class, 0))
                return false;
            for (; object_class->linked < object_class->shapes.count;
                 object_class->linked++, has_more = true)
                if (!link_shape(builder, object_class->shapes.items[object_class->linked]))
                    return false;
        }
    }
    return true;
}

static bool build(Builder *builder) {
    if (!add_roots(builder) || !discover_classes(builder))
        return false;
    count_arrays(builder);
    if (!resolve_targets(builder))
        return false;
    prune_shapes(builder);

    if (!finish_space(builder))
        return false;
    describe_space(builder);
    builder->space->domains_use_scope = builder->evaluator.used_scope;
    builder->space->depends_on_scope |= builder->evaluator.used_scope;
    return true;
}

static void add_used(const Builder *builder, AddressSet **used) {
    FOR_EACH (object_class, builder->classes)
        add_held_types((*object_class)->type, used);
    FOR_EACH (rule, builder->finitization->rules)
        if (set_has(builder->applied, rule))
            set_add(used, rule);
    FOR_EACH (line, builder->finitization->borrowed)
        if (set_has(builder->applied, line))
            set_add(used, line);
}

static InputSpace *run_builder(const Finitization *finitization, const Function *entry, int scope,
                               Terms *terms, NoteList *notes, AddressSet **used, Error *error) {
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
                       .footprint = footprint_of(finitization, entry),
                       .error = error};
    builder.evaluator = (Evaluator){.document = &finitization->document,
                                    .arena = &builder.arena,
                                    .error = error,
                                    .scope = scope};
    bool ok = build(&builder);
    FOR_EACH (note, builder.notes)
        if (ok && notes)
            PUSH(*notes, *note);
    if (used)
        add_used(&builder, used);
    builder_free(&builder);
    if (ok)
        return space;
    input_space_free(space);
    return NULL;
}

InputSpace *build_space(const Finitization *finitization, const Function *entry, int scope,
                        Terms *terms, NoteList *notes, Error *error) {
    return run_builder(finitization, entry, scope, terms, notes, NULL, error);
}

bool list_used(const Finitization *finitization, const Function *entry, int scope,
               AddressSet **used) {
    Terms *terms = terms_new();
    Error error = {0};
    InputSpace *space = run_builder(finitization, entry, scope, terms, NULL, used, &error);
    bool is_built = space != NULL;
    input_space_free(space);
    error_free(&error);
    terms_free(terms);
    return is_built;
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
    STACK_FREE(space->all_invariants);
    STACK_FREE(space->bounds);
    arena_free(&space->arena);
    free(space);
}
