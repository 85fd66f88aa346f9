/* Turns aims into targets, now that every kind of object is known. */
#include "finitizations/building/builder.h"
#include "support/text.h"

#include <string.h>

typedef struct {
    Builder *builder;
    const Draft *draft;
    const Slot *slot;
    AimList found;
    NameList names; /* Of what a link with no rule was found to point at, as a rule would say. */
    bool has_members;
} Search;

/* Whether the link can point into the family's objects, without being their owner. */
static bool can_share(const Search *search, const Family *family) {
    if (family->role == ROLE_ARGUMENTS || family->role == ROLE_FRESH)
        return false;
    int parameter = slot_parameter(search->draft, search->slot);
    if (parameter == NO_PARAMETER || family->role == ROLE_POOL)
        return true;
    ParameterMark mark = search->builder->entry->variables[parameter].mark;
    return mark == MARK_MEMBER || (mark == MARK_ALIAS && family->parameter < parameter);
}

static void add_name(Search *search, const char *name) {
    FOR_EACH (other, search->names)
        if (strcmp(*other, name) == 0)
            return;
    PUSH(search->names, name);
}

static void name_place(Search *search, const Family *family, const Place *place) {
    const Type *type = family->type;
    bool is_by_key = family->role == ROLE_ARRAY || family->role == ROLE_GLOBAL ||
                     !type_is_record(type) || !type->name;
    bool is_whole = !is_by_key && !*place->path;
    const char *path = place->path + (family->role == ROLE_ARRAY ? strlen("[]") : 0);
    search->has_members |= !is_whole;
    add_name(search, ARENA_FORMAT(&search->builder->arena, "%s%s%s", is_whole ? "" : "&",
                                  is_by_key ? family->key : type->name, path));
}

/* Only an array that is the one of its kind can be pointed into: the others could be shared. */
static bool open_family(Search *search, Family *family) {
    if (family->role == ROLE_ARRAY && family->count > 1) {
        add_bound(search->builder, "%s does not point into %s, of which there can be several",
                  search->slot->key, family->key);
        return false;
    }
    family->is_pointed_in = true;
    return true;
}

static void add_found(Search *search, const Aim *aim, Draft *draft, uint64_t offset) {
    PUSH(search->found, (Aim){.kind = AIM_DRAFT,
                              .draft = draft,
                              .offset = offset + aim->offset,
                              .guard = aim->guard});
}

static void find_occurrences(Search *search, const Aim *aim, Family *family) {
    FOR_EACH (draft, family->drafts) {
        search->builder->work += (*draft)->places.count / 64;
        FOR_EACH (place, (*draft)->places) {
            if (!types_match(place->type, aim->type))
                continue;
            if (!open_family(search, family))
                return;
            add_found(search, aim, *draft, place->offset);
            if (!search->slot->rule)
                name_place(search, family, place);
        }
    }
}

static void find_elements(Search *search, const Aim *aim, Family *family) {
    if (strcmp(family->key, aim->key) != 0 || !open_family(search, family))
        return;
    FOR_EACH (draft, family->drafts) {
        int64_t length = family->role == ROLE_ARRAY ? (int64_t)(*draft)->type->length : 1;
        for (int64_t i = 0; i < length; i++)
            if (aim->index == EVERY_INDEX || aim->index == i)
                add_found(search, aim, *draft, (uint64_t)i * family->type->size);
    }
}

/* A parameter that points at a struct of links alone is a head, which lies in no other object. */
static bool is_bare_head(const Search *search, const Aim *aim) {
    return aim->kind == AIM_TYPE && search->draft->family->role == ROLE_ARGUMENTS &&
           search->builder->entry->variables[slot_parameter(search->draft, search->slot)].mark ==
               MARK_NONE &&
           aim->type == search->slot->field.type->target && type_is_bare_link(aim->type);
}

static void find_targets(Search *search, const Aim *aim) {
    if (aim->kind == AIM_FAMILY) {
        FOR_EACH (draft, aim->family->drafts)
            add_found(search, aim, *draft, 0);
    } else if (aim->kind != AIM_TYPE && aim->kind != AIM_POINTEE) {
        PUSH(search->found, *aim);
    } else {
        bool is_head = is_bare_head(search, aim);
        FOR_EACH (family, search->builder->families) {
            if (!can_share(search, *family) || (is_head && (*family)->type != aim->type))
                continue;
            if (aim->kind == AIM_TYPE)
                find_occurrences(search, aim, *family);
            else
                find_elements(search, aim, *family);
        }
    }
}

static int compare_aims(const void *a, const void *b) {
    const Aim *x = a, *y = b;
    if (x->kind != y->kind)
        return x->kind < y->kind ? -1 : 1;
    if (x->draft != y->draft)
        return x->draft->number < y->draft->number ? -1 : 1;
    return (x->offset > y->offset) - (x->offset < y->offset);
}

static bool is_covered(const AimList *aims, const Draft *holder, const Aim *self) {
    FOR_EACH (aim, *aims)
        if (aim->draft == holder && aim->offset == self->offset)
            return true;
    return false;
}

static void order_aims(Terms *terms, const Draft *holder, AimList *aims) {
    if (aims->count)
        qsort(aims->items, aims->count, sizeof(Aim), compare_aims);
    size_t kept = 0;
    FOR_EACH (aim, *aims) {
        Aim *last = kept ? &aims->items[kept - 1] : NULL;
        if (last && compare_aims(last, aim) == 0)
            last->guard =
                last->guard && aim->guard ? term_binary(terms, OP_OR, last->guard, aim->guard) : 0;
        else if (aim->kind != AIM_SELF || !is_covered(aims, holder, aim))
            aims->items[kept++] = *aim;
    }
    aims->count = kept;
}

/* Puts a link with no rule into words. */
static void word_default(Search *search, Slot *slot) {
    Builder *builder = search->builder;
    bool has_sentinel = false;
    FOR_EACH (aim, slot->aims) {
        const Global *global = program_global_at(builder->finitization->program, aim->offset);
        if (aim->kind == AIM_FAMILY || aim->kind == AIM_DRAFT)
            return;
        if (global)
            add_name(search, ARENA_FORMAT(&builder->arena, "&%s", global->name));
        has_sentinel |= global != NULL;
    }
    bool is_back_link = slot->field.type->target->kind == TYPE_POINTER;
    if (!search->names.count && is_back_link) {
        leave_unsettled(builder, search->draft, slot);
        search->found.count = 0;
        return;
    }
    if (slot->aims.items[0].kind == AIM_CONSTANT)
        add_name(search, "null");
    TextBuffer text;
    FILE *stream = text_open(&text);
    FOR_EACH (name, search->names)
        fprintf(stream, "%s%s", name == search->names.items ? "" : " | ", *name);
    slot->wording = arena_adopt(&builder->arena, text_close(&text));
    if (search->has_members)
        slot->reason = "these are the members of that type";
    else if (has_sentinel)
        slot->reason = "the invariant mentions that global";
}

static bool resolve_slot(Builder *builder, const Draft *draft, Slot *slot) {
    Search search = {.builder = builder, .draft = draft, .slot = slot};
    bool ok = true;
    FOR_EACH (aim, slot->aims) {
        size_t before = search.found.count;
        if (ok)
            find_targets(&search, aim);
        ok = spend(builder, search.found.count - before);
    }
    if (!slot->rule && !slot->wording)
        word_default(&search, slot);
    order_aims(builder->terms, draft, &search.found);
    STACK_FREE(search.names);
    STACK_FREE(slot->aims);
    slot->aims = search.found;
    return ok;
}

bool resolve_aims(Builder *builder) {
    uint32_t number = 0;
    FOR_EACH (family, builder->families)
        FOR_EACH (draft, (*family)->drafts)
            (*draft)->number = number++;
    FOR_EACH (family, builder->families)
        FOR_EACH (draft, (*family)->drafts)
            FOR_EACH (slot, (*draft)->slots)
                if (slot->aims.count && !resolve_slot(builder, *draft, slot))
                    return false;
    return true;
}

static bool has_value(Slot *slot) {
    if (!slot->field.is_link)
        return slot->narrowed.count > 0;
    size_t kept = 0;
    FOR_EACH (aim, slot->aims)
        if (!aim->draft || !aim->draft->is_impossible)
            slot->aims.items[kept++] = *aim;
    slot->aims.count = kept;
    return kept || slot->field.unsettled;
}

void prune_drafts(Builder *builder) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (family, builder->families) {
            FOR_EACH (draft, (*family)->drafts) {
                bool is_possible = (*family)->count > 0;
                FOR_EACH (slot, (*draft)->slots)
                    is_possible &= has_value(slot);
                has_changed |= !is_possible && !(*draft)->is_impossible;
                (*draft)->is_impossible |= !is_possible;
            }
        }
    }
}
