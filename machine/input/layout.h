/* Every object that an input could hold, numbered once. The objects of a shape are consecutive, and
 * so are an object's slots: one for each field, then one for its rank in the order of addresses.
 * Object i is the machine's object base + i, unless its shape is a global. */
#pragma once

#include "machine/input/space.h"

enum { NO_OBJECT = UINT32_MAX, NO_SLOT = UINT32_MAX };

typedef struct {
    const Shape *shape;
    uint32_t shape_index, first_slot;
    Address address;
} InputObject;

typedef struct {
    const Field *field; /* NULL for the rank. */
    uint32_t holder;
    Term variable; /* 0 for a link. */
} Slot;

typedef struct {
    const Program *program;
    const InputSpace *space;
    Terms *terms;
    uint32_t base;
    STACK(InputObject) objects;
    STACK(Slot) slots;
    uint32_t *first_object;   /* By shape. */
    bool *is_owned;           /* By shape: an `own` link can lead to it, and it is no sentinel. */
    bool *has_demanding_link; /* By shape: see link_is_demanding. */
    bool has_guards, has_own_links;
    size_t first_variable;
    STACK(uint32_t) variable_slots;
    /* For each parameter, the set of those that it must share no object with. NULL if no two could
     * share one anyway. */
    uint64_t *rivals;
} Layout;

Layout *layout_new(const Program *program, const InputSpace *space, Terms *terms);
void layout_free(Layout *layout);

/* The input object that an address points into. Globals count as none: they never move. */
static inline uint32_t layout_object_at(const Layout *layout, Address address) {
    uint32_t object = address_object(address) - layout->base;
    return object < layout->objects.count ? object : NO_OBJECT;
}

/* Whether what one link leads to can keep another from an object. */
static inline bool layout_limits_sharing(const Layout *layout) {
    return layout->rivals || layout->has_own_links;
}

/* The same offset in another input object. */
static inline Address layout_move(const Layout *layout, Address address, uint32_t object) {
    return layout->objects.items[object].address + (uint64_t)address_offset(address);
}

static inline uint32_t layout_slot(const Layout *layout, FieldPlace place) {
    return layout->objects.items[layout->first_object[place.shape]].first_slot + place.field;
}

/* The slot of the same field in the first object of the shape. */
static inline uint32_t layout_first_slot(const Layout *layout, uint32_t slot) {
    const InputObject *holder = &layout->objects.items[layout->slots.items[slot].holder];
    return layout_slot(layout, (FieldPlace){holder->shape_index, slot - holder->first_slot});
}

static inline uint32_t layout_variable_slot(const Layout *layout, Term variable) {
    size_t index = term_node(layout->terms, variable)->value - layout->first_variable;
    return index < layout->variable_slots.count ? layout->variable_slots.items[index] : NO_SLOT;
}

/* Whether leaving the link unread could cost an object or constrain a scalar. Any other link can
 * always take its first target. */
static inline bool link_is_demanding(const Field *link) {
    return !link->unsettled && (link->target_count == 0 || link->targets[0].guard ||
                                link->targets[0].kind == TARGET_SHAPE);
}

static inline bool link_leads_to_objects(const Field *link) {
    for (size_t t = 0; t < link->target_count; t++)
        if (link->targets[t].kind == TARGET_SHAPE)
            return true;
    return false;
}

/* The parameter's mark if the slot is one of the arguments, else MARK_NONE. */
ParameterMark layout_mark(const Layout *layout, uint32_t slot);

/* Whether the link can point at an object of a shape that an `own` link can lead to. */
bool link_leads_to_nodes(const Layout *layout, const Field *link);
/* Sets reached[s] for each shape s that can be reached through the link. */
void layout_reach(const Layout *layout, const Field *link, bool *reached);

/* The condition that goes with giving the link this value, or 0. */
Term layout_guard(const Layout *layout, uint32_t slot, Address value);

/* The target that gives the link this value, or NULL. */
const Target *layout_target(const Layout *layout, uint32_t slot, Address value);

/* For people, as malloc blocks: "node2.key", and "node2" or "null". */
char *layout_slot_name(const Layout *layout, uint32_t index);
char *layout_address_name(const Layout *layout, Address address);
