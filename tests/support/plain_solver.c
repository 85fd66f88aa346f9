#include "tests/support/plain_solver.h"

#include "support/diagnostics.h"

#include <setjmp.h>
#include <string.h>

enum {
    MOST_ACCESSES = 3000, /* Far more than any run that ends makes. */
    MOST_OBJECTS = 64,    /* A set of them is one word. */
    MOST_SLOTS = 1024,
    MOST_SCALAR_VALUES = 8, /* A wider scalar, such as padding, must play no part. */
    CELL_SIZE = 256,        /* Natively, each object lies at the start of a cell of this size. */
};

static const uint64_t OPEN = 0xbad0bad0bad0bad0; /* No address and no marker. */

typedef uint64_t ObjectSet;

void plain_init(PlainSolver *solver, const Layout *layout, NativeInvariant native,
                uint32_t max_pool_objects) {
    if (layout->objects.count > MOST_OBJECTS || layout->slots.count > MOST_SLOTS)
        internal_error("the input is too large for the plain solver");
    *solver = (PlainSolver){.layout = layout,
                            .native = native,
                            .max_pool_objects = max_pool_objects,
                            .values = xcalloc(layout->slots.count, sizeof(uint64_t)),
                            .links_to = xcalloc(layout->objects.count, sizeof(uint32_t))};
    for (size_t slot = 0; slot < layout->slots.count; slot++)
        solver->values[slot] = OPEN;
    solver->links_to[0] = 1;
}

void plain_free(PlainSolver *solver) {
    STACK_FREE(solver->decisions);
    free(solver->values);
    free(solver->links_to);
}

static const TermVariable *domain_of(const Layout *layout, uint32_t slot) {
    const Terms *terms = layout->terms;
    return &terms->variables.items[term_node(terms, layout->slots.items[slot].variable)->value];
}

bool plain_is_open(const PlainSolver *solver, uint32_t slot) {
    const Slot *place = &solver->layout->slots.items[slot];
    if (solver->values[slot] != OPEN || !place->field || !solver->links_to[place->holder])
        return false;
    if (place->field->is_link)
        return true;
    const TermVariable *domain = domain_of(solver->layout, slot);
    return domain->ranges[domain->range_count - 1].high < MOST_SCALAR_VALUES;
}

void plain_values(const PlainSolver *solver, uint32_t slot, ValueList *values) {
    const Layout *layout = solver->layout;
    const Field *field = layout->slots.items[slot].field;
    if (!field->is_link) {
        const TermVariable *domain = domain_of(layout, slot);
        for (const Range *range = domain->ranges; range < domain->ranges + domain->range_count;
             range++)
            for (uint64_t value = range->low; value <= range->high; value += range->step)
                PUSH(*values, value);
        return;
    }
    Address self = layout->objects.items[layout->slots.items[slot].holder].address;
    for (const Target *target = field->targets; target < field->targets + field->target_count;
         target++) {
        if (target->kind != TARGET_SHAPE) {
            PUSH(*values, target->offset + (target->kind == TARGET_SELF ? self : 0));
            continue;
        }
        uint32_t first = layout->first_object[target->shape];
        for (uint32_t i = 0; i < layout->space->shapes.items[target->shape].count; i++) {
            PUSH(*values, layout->objects.items[first + i].address + target->offset);
            if (!solver->links_to[first + i])
                break;
        }
    }
}

void plain_bind(PlainSolver *solver, uint32_t slot, Address value) {
    bool is_link = solver->layout->slots.items[slot].field->is_link;
    PUSH(solver->decisions, (PlainDecision){is_link ? PLAIN_LINK : PLAIN_SCALAR, slot, value});
    solver->values[slot] = value;
    if (!is_link)
        return;
    uint32_t object = layout_object_at(solver->layout, value);
    if (object != NO_OBJECT)
        solver->links_to[object]++;
    Term guard = layout_guard(solver->layout, slot, value);
    if (guard)
        PUSH(solver->decisions, (PlainDecision){PLAIN_GUARD, NO_SLOT, guard});
}

void plain_assume(PlainSolver *solver, Term condition) {
    PUSH(solver->decisions, (PlainDecision){PLAIN_CONDITION, NO_SLOT, condition});
}

void plain_undo(PlainSolver *solver, size_t count) {
    while (solver->decisions.count > count) {
        PlainDecision last = POP(solver->decisions);
        if (last.slot != NO_SLOT)
            solver->values[last.slot] = OPEN;
        if (last.kind == PLAIN_LINK && layout_object_at(solver->layout, last.value) != NO_OBJECT)
            solver->links_to[layout_object_at(solver->layout, last.value)]--;
    }
}

/* One query. A check of it returns false to reject, and sets `needed` if it needs that slot. */
typedef struct {
    PlainSolver *solver;
    PlainQuery query;
    uint32_t needed;
} Attempt;

static struct {
    Attempt *attempt;
    _Alignas(16) char cells[MOST_OBJECTS][CELL_SIZE];
    bool is_written[MOST_SLOTS]; /* In this run, which may since have changed it. */
    int accesses;
    jmp_buf end;
} run;

static uint64_t native_value(const PlainSolver *solver, uint32_t slot) {
    const Layout *layout = solver->layout;
    uint64_t value = solver->values[slot];
    if (value == OPEN) {
        run.attempt->needed = slot;
        longjmp(run.end, 1);
    }
    uint32_t object =
        layout->slots.items[slot].field->is_link ? layout_object_at(layout, value) : NO_OBJECT;
    return object == NO_OBJECT
               ? value
               : (uintptr_t)run.cells[object] + (value - layout->objects.items[object].address);
}

/* An access outside the input's objects rejects, and so does a run that never ends. */
static void *watch_input(void *place) {
    const PlainSolver *solver = run.attempt->solver;
    uintptr_t distance = (uintptr_t)place - (uintptr_t)run.cells, offset = distance % CELL_SIZE;
    if (distance >= sizeof run.cells || ++run.accesses > MOST_ACCESSES)
        longjmp(run.end, 1);
    const InputObject *object = &solver->layout->objects.items[distance / CELL_SIZE];
    if (offset >= object->shape->size)
        longjmp(run.end, 1);
    for (uint32_t f = 0; f < object->shape->field_count; f++) {
        const Field *field = &object->shape->fields[f];
        if (field->bit_offset != 8 * offset)
            continue;
        uint32_t slot = object->first_slot + f;
        if (!run.is_written[slot]) {
            uint64_t value = native_value(solver, slot);
            memcpy(place, &value, (field->bit_width + 7) / 8);
            run.is_written[slot] = true;
        }
        return place;
    }
    internal_error("an invariant reads byte %zu of %s, which is unset", (size_t)offset,
                   object->shape->name);
}

static bool check_invariant(Attempt *attempt) {
    const PlainSolver *solver = attempt->solver;
    run.attempt = attempt;
    run.accesses = 0;
    memset(run.is_written, 0, solver->layout->slots.count);
    solver->native.start_run(watch_input);
    if (setjmp(run.end))
        return attempt->needed != NO_SLOT;
    uint64_t root = native_value(solver, 0), limit = native_value(solver, 1);
    return solver->native.invariant(root, limit, native_value(solver, 2));
}

static uint64_t variable_value(void *context, Term variable) {
    Attempt *attempt = context;
    uint32_t slot = layout_variable_slot(attempt->solver->layout, variable);
    if (attempt->solver->values[slot] != OPEN)
        return attempt->solver->values[slot];
    attempt->needed = slot;
    return 0;
}

static bool check_conditions(Attempt *attempt) {
    FOR_EACH (decision, attempt->solver->decisions) {
        if (decision->slot != NO_SLOT ||
            (decision->kind == PLAIN_CONDITION && attempt->query.ignores_conditions))
            continue;
        Attempt own = {.solver = attempt->solver, .needed = NO_SLOT};
        bool holds = term_evaluate(attempt->solver->layout->terms, (Term)decision->value,
                                   variable_value, &own);
        if (own.needed != NO_SLOT)
            attempt->needed = own.needed;
        else if (!holds)
            return false;
    }
    return true;
}

static uint32_t pool_use(const PlainSolver *solver, int32_t pool) {
    uint32_t count = 0;
    for (size_t object = 0; object < solver->layout->objects.count; object++)
        count +=
            solver->links_to[object] && solver->layout->objects.items[object].shape->pool == pool;
    return count;
}

static uint32_t pool_objects(const PlainSolver *solver) {
    uint32_t count = 0;
    for (size_t pool = 0; pool < solver->layout->space->pools.count; pool++)
        count += pool_use(solver, (int32_t)pool);
    return count;
}

static bool check_ownership(const PlainSolver *solver) {
    ObjectSet owned = 0;
    FOR_EACH (decision, solver->decisions) {
        if (decision->kind != PLAIN_LINK ||
            !solver->layout->slots.items[decision->slot].field->is_own)
            continue;
        uint32_t object = layout_object_at(solver->layout, decision->value);
        if (object != NO_OBJECT && owned >> object & 1)
            return false;
        owned |= object == NO_OBJECT ? 0 : 1ULL << object;
    }
    return true;
}

static bool check_room(const PlainSolver *solver) {
    const Layout *layout = solver->layout;
    for (size_t object = 0; object < layout->objects.count; object++)
        if (solver->links_to[object] > 1 && layout->objects.items[object].shape->is_exclusive)
            return false;
    for (size_t pool = 0; pool < layout->space->pools.count; pool++)
        if (pool_use(solver, (int32_t)pool) > layout->space->pools.items[pool].size)
            return false;
    return pool_objects(solver) <= solver->max_pool_objects;
}

/* Adds what the slot leads to. Sets `open` to an open link on the way, if it is not yet set. */
static void reach(const PlainSolver *solver, uint32_t slot, ObjectSet *reached, uint32_t *open) {
    const Layout *layout = solver->layout;
    if (!layout->slots.items[slot].field->is_link)
        return;
    if (solver->values[slot] == OPEN && *open == NO_SLOT)
        *open = slot;
    uint32_t object = layout_object_at(layout, solver->values[slot]);
    if (solver->values[slot] == OPEN || object == NO_OBJECT || *reached >> object & 1)
        return;
    *reached |= 1ULL << object;
    const InputObject *target = &layout->objects.items[object];
    for (uint32_t f = 0; f < target->shape->field_count; f++)
        reach(solver, target->first_slot + f, reached, open);
}

/* An unmarked parameter shares nothing with those before it, and the unmarked ones reach each
 * LH_MEMBER. Any open link is needed, theirs first. */
static bool check_parameters(Attempt *attempt) {
    const PlainSolver *solver = attempt->solver;
    const Layout *layout = solver->layout;
    ObjectSet earlier = 0, unmarked = 0, members = 0;
    uint32_t open_in_unmarked = NO_SLOT, open_in_marked = NO_SLOT;
    for (uint32_t slot = 0; slot < layout->space->shapes.items[0].field_count; slot++) {
        ParameterMark mark = layout_mark(layout, slot);
        ObjectSet reached = 0;
        reach(solver, slot, &reached, mark == MARK_NONE ? &open_in_unmarked : &open_in_marked);
        if (mark == MARK_NONE && reached & earlier)
            return false;
        *(mark == MARK_MEMBER ? &members : &earlier) |= reached;
        unmarked |= mark == MARK_NONE ? reached : 0;
    }
    attempt->needed = open_in_unmarked != NO_SLOT ? open_in_unmarked : open_in_marked;
    return open_in_unmarked != NO_SLOT || !(members & ~unmarked);
}

static uint32_t first_open_slot(const PlainSolver *solver) {
    for (uint32_t slot = 0; slot < solver->layout->slots.count; slot++)
        if (plain_is_open(solver, slot))
            return slot;
    return NO_SLOT;
}

/* Returns false if no completion is valid. Otherwise `needed` is the slot to decide next, if any.
 */
static bool examine(Attempt *attempt, bool *is_accepted) {
    const PlainSolver *solver = attempt->solver;
    attempt->needed = NO_SLOT;
    if (!check_conditions(attempt))
        return false;
    if (attempt->query.ignores_heap)
        return true;
    uint32_t scalar = attempt->needed;
    if (!check_room(solver) || !check_ownership(solver) || !check_parameters(attempt))
        return false;
    uint32_t link = attempt->needed;
    attempt->needed = attempt->query.is_brute_force ? first_open_slot(solver) : NO_SLOT;
    if (attempt->needed == NO_SLOT && !*is_accepted && !check_invariant(attempt))
        return false;
    if (attempt->needed != NO_SLOT)
        return true;
    *is_accepted = true;
    attempt->needed = scalar != NO_SLOT ? scalar : link;
    return attempt->needed != NO_SLOT || !attempt->query.wants_pool_object || pool_objects(solver);
}

static Answer complete(Attempt *attempt, bool is_accepted) {
    if (!attempt->query.budget--)
        return ANSWER_UNKNOWN;
    if (!examine(attempt, &is_accepted))
        return ANSWER_NO;
    uint32_t slot = attempt->needed;
    if (slot == NO_SLOT)
        return ANSWER_YES;
    PlainSolver *solver = attempt->solver;
    size_t count = solver->decisions.count;
    ValueList values = {0};
    plain_values(solver, slot, &values);
    Answer answer = ANSWER_NO;
    for (size_t i = 0; i < values.count && answer == ANSWER_NO; i++) {
        plain_bind(solver, slot, values.items[i]);
        answer = complete(attempt, is_accepted);
        plain_undo(solver, count);
    }
    STACK_FREE(values);
    return answer;
}

Answer plain_solve(PlainSolver *solver, PlainQuery query) {
    return complete(&(Attempt){.solver = solver, .query = query}, false);
}
