#include "tests/support/plain_solver.h"

#include <setjmp.h>
#include <stddef.h>

/* Far more than any run that ends makes. */
enum { MOST_ACCESSES = 3000 };

typedef struct {
    int fields[MOST_FIELDS], count;
    bool has[MOST_FIELDS];
} ReadOrder;

static struct {
    struct root root;
    struct node nodes[MOST_NODES];
    ReadOrder order;
    int accesses;
    jmp_buf rejection;
} run;

static void note_read(int field) {
    if (!run.order.has[field])
        run.order.fields[run.order.count++] = field;
    run.order.has[field] = true;
}

/* A null dereference rejects, and so does a run that never ends. In both structs, the three fields
 * are a pointer's size apart. */
static void *watch_field(void *object, unsigned long offset) {
    if (!object || ++run.accesses > MOST_ACCESSES)
        longjmp(run.rejection, 1);
    int first = object == &run.root
                    ? AT_FIRST
                    : AT_NODES + NODE_FIELDS * (int)((struct node *)object - run.nodes);
    note_read(first + (int)(offset / sizeof(void *)));
    return (char *)object + offset;
}

static struct node *node_at(int value) {
    return value ? &run.nodes[value - 1] : NULL;
}

static bool accepts(const NativeInvariant *native, const Vector *vector) {
    if (!native->invariant)
        return true;
    const short *at = vector->fields;
    run.root = (struct root){node_at(at[AT_FIRST]), node_at(at[AT_SECOND]), at[AT_SIZE]};
    for (int i = 0; i < native->scope; i++) {
        const short *node = at + AT_NODES + (ptrdiff_t)i * NODE_FIELDS;
        run.nodes[i] = (struct node){node_at(node[AT_LEFT]), node_at(node[AT_RIGHT]), node[AT_KEY]};
    }
    run.accesses = 0;
    note_read(AT_LIMIT);
    native->start_run(watch_field);
    if (setjmp(run.rejection))
        return false;
    return native->invariant(&run.root, vector->fields[AT_LIMIT]);
}

static bool meets_conditions(const PartialHeap *partial, const Vector *vector) {
    for (int i = 0; i < partial->condition_count; i++) {
        const ScalarCondition *condition = &partial->conditions[i];
        int other = condition->other;
        note_read(condition->field);
        if (!condition->is_other_constant) {
            note_read(other);
            other = vector->fields[other];
        }
        int value = vector->fields[condition->field];
        if ((condition->is_equality ? value == other : value < other) != condition->holds)
            return false;
    }
    return true;
}

/* 0 for a link. */
static int scalar_values(int field) {
    if (field >= AT_NODES)
        return (field - AT_NODES) % NODE_FIELDS == AT_KEY ? KEY_VALUES : 0;
    if (field == AT_LIMIT)
        return LIMIT_VALUES;
    return field == AT_SIZE ? SIZE_VALUES : 0;
}

static int highest_value(int field, int nodes) {
    return scalar_values(field) ? scalar_values(field) - 1 : nodes;
}

/* Symmetry breaking: the nodes that the fixed links and the earlier reads use, and one more. */
static int nodes_allowed(const NativeInvariant *native, const PartialHeap *partial,
                         const Vector *vector) {
    int used = 0;
    for (int field = 0; field < MOST_FIELDS; field++)
        if (!scalar_values(field) &&
            (partial->fixed.fields[field] != OPEN || run.order.has[field]) &&
            vector->fields[field] > used)
            used = vector->fields[field];
    return used < native->scope ? used + 1 : used;
}

static bool step_last_read(const NativeInvariant *native, const PartialHeap *partial,
                           Vector *vector) {
    while (run.order.count > 0) {
        int field = run.order.fields[--run.order.count];
        run.order.has[field] = false;
        if (partial->fixed.fields[field] != OPEN)
            continue;
        if (vector->fields[field] < highest_value(field, nodes_allowed(native, partial, vector))) {
            vector->fields[field]++;
            return true;
        }
        vector->fields[field] = 0;
    }
    return false;
}

bool plain_solve(const NativeInvariant *native, const PartialHeap *partial) {
    Vector vector = partial->fixed;
    for (int field = 0; field < MOST_FIELDS; field++)
        if (vector.fields[field] == OPEN)
            vector.fields[field] = 0;
    do {
        run.order = (ReadOrder){0};
        if (meets_conditions(partial, &vector) && accepts(native, &vector))
            return true;
    } while (step_last_read(native, partial, &vector));
    return false;
}

void brute_force_list(const NativeInvariant *native, VectorList *valid) {
    int count = AT_NODES + NODE_FIELDS * native->scope;
    Vector vector = {0};
    for (int field = 0; field < count;) {
        if (accepts(native, &vector))
            PUSH(*valid, vector);
        for (field = 0;
             field < count && ++vector.fields[field] > highest_value(field, native->scope); field++)
            vector.fields[field] = 0;
    }
}

static bool extends(const Vector *vector, const Vector *fixed) {
    for (int field = 0; field < MOST_FIELDS; field++)
        if (fixed->fields[field] != OPEN && fixed->fields[field] != vector->fields[field])
            return false;
    return true;
}

bool brute_force_solve(const VectorList *valid, const PartialHeap *partial) {
    FOR_EACH (vector, *valid)
        if (extends(vector, &partial->fixed) && meets_conditions(partial, vector))
            return true;
    return false;
}
