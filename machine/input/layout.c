#include "machine/input/layout.h"

#include <inttypes.h>

/* A global, or a lone object that the link leads to in place of one of a pool. */
static bool is_sentinel(const InputSpace *space, const Field *link, const Target *target) {
    const Shape *shape = &space->shapes.items[target->shape];
    bool has_pool = false;
    for (const Target *other = link->targets; other < link->targets + link->target_count; other++)
        has_pool |=
            other->kind == TARGET_SHAPE && space->shapes.items[other->shape].pool != NO_POOL;
    return shape->global || (has_pool && shape_is_lone(shape));
}

static void add_slot(Layout *layout, const Field *field) {
    Slot slot = {field, (uint32_t)layout->objects.count - 1, 0};
    Terms *terms = layout->terms;
    if (!field) {
        slot.variable = term_variable(terms, 64, NULL, 0);
    } else if (!field->is_link) {
        slot.variable = term_variable_like(terms, field->variable);
    }
    if (slot.variable)
        PUSH(layout->variable_slots, (uint32_t)layout->slots.count);
    PUSH(layout->slots, slot);
}

static void add_objects(Layout *layout, uint32_t index) {
    const Shape *shape = &layout->space->shapes.items[index];
    layout->first_object[index] = (uint32_t)layout->objects.count;
    for (uint32_t i = 0; i < shape->count; i++) {
        Address address = shape->global
                              ? shape->global->address
                              : object_address(layout->base + (uint32_t)layout->objects.count);
        PUSH(layout->objects, (InputObject){shape, index, (uint32_t)layout->slots.count, address});
        for (size_t f = 0; f < shape->field_count; f++)
            add_slot(layout, &shape->fields[f]);
        add_slot(layout, NULL);
    }
    for (size_t f = 0; f < shape->field_count; f++) {
        const Field *field = &shape->fields[f];
        layout->has_demanding_link[index] |= field->is_link && link_is_demanding(field);
        layout->has_own_links |= field->is_own;
        for (size_t t = 0; t < field->target_count; t++) {
            const Target *target = &field->targets[t];
            layout->has_guards |= target->guard != 0;
            if (field->is_own && target->kind == TARGET_SHAPE &&
                !is_sentinel(layout->space, field, target))
                layout->is_owned[target->shape] = true;
        }
    }
}

bool link_leads_to_nodes(const Layout *layout, const Field *link) {
    for (size_t t = 0; t < link->target_count; t++)
        if (link->targets[t].kind == TARGET_SHAPE && layout->is_owned[link->targets[t].shape])
            return true;
    return false;
}

void layout_reach(const Layout *layout, const Field *link, bool *reached) {
    for (size_t t = 0; t < link->target_count; t++) {
        const Target *target = &link->targets[t];
        if (target->kind != TARGET_SHAPE || reached[target->shape])
            continue;
        reached[target->shape] = true;
        const Shape *shape = &layout->space->shapes.items[target->shape];
        for (size_t f = 0; f < shape->field_count; f++)
            layout_reach(layout, &shape->fields[f], reached);
    }
}

ParameterMark layout_mark(const Layout *layout, uint32_t slot) {
    const InputSpace *space = layout->space;
    return slot < space->shapes.items[0].field_count ? space->entry->variables[slot].mark
                                                     : MARK_NONE;
}

static bool could_share(const Layout *layout, uint32_t first, uint32_t second) {
    size_t shapes = layout->space->shapes.count;
    bool *reached = xcalloc(2 * shapes, sizeof *reached);
    layout_reach(layout, layout->slots.items[first].field, reached);
    layout_reach(layout, layout->slots.items[second].field, reached + shapes);
    bool shared = false;
    for (size_t s = 0; s < shapes; s++)
        shared |= reached[s] && reached[shapes + s] && !layout->space->shapes.items[s].global;
    free(reached);
    return shared;
}

static void find_rivals(Layout *layout) {
    size_t count = layout->space->shapes.items[0].field_count;
    for (uint32_t later = 0; later < count; later++) {
        for (uint32_t earlier = 0; earlier < later; earlier++) {
            if (layout_mark(layout, later) != MARK_NONE ||
                layout_mark(layout, earlier) == MARK_MEMBER || !could_share(layout, earlier, later))
                continue;
            if (!layout->rivals)
                layout->rivals = xcalloc(MAX_PARAMETERS, sizeof *layout->rivals);
            layout->rivals[earlier] |= 1ULL << later;
            layout->rivals[later] |= 1ULL << earlier;
        }
    }
}

Layout *layout_new(const Program *program, const InputSpace *space, Terms *terms) {
    Layout *layout = xcalloc(1, sizeof *layout);
    *layout = (Layout){
        .program = program,
        .space = space,
        .terms = terms,
        .base = program_object_count(program),
        .first_object = xcalloc(space->shapes.count, sizeof(uint32_t)),
        .is_owned = xcalloc(space->shapes.count, sizeof(bool)),
        .has_demanding_link = xcalloc(space->shapes.count, sizeof(bool)),
        .first_variable = terms->variables.count,
    };
    for (uint32_t shape = 0; shape < space->shapes.count; shape++)
        add_objects(layout, shape);
    find_rivals(layout);
    return layout;
}

void layout_free(Layout *layout) {
    STACK_FREE(layout->objects);
    STACK_FREE(layout->slots);
    STACK_FREE(layout->variable_slots);
    free(layout->first_object);
    free(layout->is_owned);
    free(layout->has_demanding_link);
    free(layout->rivals);
    free(layout);
}

static bool gives(const Layout *layout, const Target *target, uint32_t holder, Address value) {
    Address start = value - target->offset;
    if (target->kind == TARGET_CONSTANT)
        return start == 0;
    if (target->kind == TARGET_SELF)
        return start == layout->objects.items[holder].address;
    const Global *global = layout->space->shapes.items[target->shape].global;
    if (global)
        return start == global->address;
    uint32_t object = layout_object_at(layout, start);
    return object != NO_OBJECT && layout->objects.items[object].shape_index == target->shape &&
           layout->objects.items[object].address == start;
}

const Target *layout_target(const Layout *layout, uint32_t slot, Address value) {
    const Slot *link = &layout->slots.items[slot];
    for (size_t t = 0; t < link->field->target_count; t++)
        if (gives(layout, &link->field->targets[t], link->holder, value))
            return &link->field->targets[t];
    return NULL;
}

typedef struct {
    const Layout *layout;
    const InputObject *holder;
} GuardScope;

static Term holder_variable(void *context, Term model) {
    const GuardScope *scope = context;
    size_t field = 0;
    while (scope->holder->shape->fields[field].variable != model)
        field++;
    return scope->layout->slots.items[scope->holder->first_slot + field].variable;
}

Term layout_guard(const Layout *layout, uint32_t slot, Address value) {
    const Target *target = layout->has_guards ? layout_target(layout, slot, value) : NULL;
    if (!target || !target->guard)
        return 0;
    GuardScope scope = {layout, &layout->objects.items[layout->slots.items[slot].holder]};
    return term_substitute(layout->terms, target->guard, holder_variable, &scope);
}

static char *object_name(const Layout *layout, uint32_t index) {
    const InputObject *object = &layout->objects.items[index];
    uint32_t number = index - layout->first_object[object->shape_index] + 1;
    return object->shape->count > 1 ? xformat("%s%u", object->shape->name, number)
                                    : xstrdup(object->shape->name);
}

char *layout_slot_name(const Layout *layout, uint32_t index) {
    const Slot *slot = &layout->slots.items[index];
    if (slot->holder == 0 && slot->field)
        return xstrdup(slot->field->name);
    char *object = object_name(layout, slot->holder);
    const char *field = slot->field ? slot->field->name : "";
    char *name = xformat("%s%s%s%s", slot->field ? "" : "&", object,
                         field[0] && field[0] != '[' ? "." : "", field);
    free(object);
    return name;
}

char *layout_address_name(const Layout *layout, Address address) {
    uint32_t object = layout_object_at(layout, address);
    if (object != NO_OBJECT)
        return object_name(layout, object);
    return address ? xformat("%#" PRIx64, address) : xstrdup("null");
}
