#include "solver/subtrees/ghosts.h"

#include <string.h>

const Ghost *ghost_of(const Forest *forest, Term term) {
    int64_t offset = 0;
    const Ghost *ghost = forest_ghost_at(forest, term, &offset);
    return offset ? NULL : ghost;
}

uint32_t ghost_informant(const Forest *forest, const Ghost *ghost) {
    if (ghost->owner != ANY_OWNER)
        return ghost->owner;
    for (uint32_t number = (uint32_t)forest->calls.count; number; number--) {
        const SkippedCall *call = forest_call(forest, number);
        const Value *inputs = &forest->values.items[call->first];
        bool is_pending = call->is_assumed && number > forest->nodes[call->node].last_unfolded;
        for (unsigned port = 0; is_pending && port < call->entry->key.count; port++)
            if (inputs[port].kind == VALUE_TERM &&
                ghost_of(forest, (Term)inputs[port].bits) == ghost)
                return call->node;
    }
    return NO_OBJECT;
}

void ghost_pursue(Runner *runner, const Ghost *ghost) {
    if (runner_visit(runner, ghost_informant(runner->forest, ghost)))
        runner_gives_up(runner, FOLLOWS_OTHER_LINK);
}

bool is_element(const Layout *layout, uint32_t shape_index, int64_t offset, int64_t size) {
    const Shape *shape = &layout->space->shapes.items[shape_index];
    bool starts_element = false;
    for (const Field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        int64_t start = (int64_t)field->bit_offset / 8 - offset;
        if (field->is_link && start > -8 && start < size)
            return false;
        starts_element |= !start && field_is_element(field);
    }
    return starts_element && offset + size <= (int64_t)shape->size;
}

static bool is_inside(const Forest *forest, const Ghost *ghost, int64_t offset, unsigned size) {
    if (ghost->shape == SOME_ELEMENT)
        return offset >= 0 && offset + size <= ghost->offset;
    return !ghost->shape || (ghost->offset + offset >= 0 &&
                             (uint64_t)(ghost->offset + offset) + size <=
                                 forest->input->layout->space->shapes.items[ghost->shape].size);
}

static const Field *link_at(const Forest *forest, const Ghost *ghost, int64_t offset,
                            unsigned size) {
    if (!ghost->shape || ghost->shape == SOME_ELEMENT || size != 8)
        return NULL;
    const Shape *shape = &forest->input->layout->space->shapes.items[ghost->shape];
    for (const Field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->is_link && (int64_t)field->bit_offset == 8 * (ghost->offset + offset))
            return field;
    return NULL;
}

Term ghost_load(Forest *forest, Term variable, int64_t offset, unsigned size) {
    const Layout *layout = forest->input->layout;
    Ghost ghost = *ghost_of(forest, variable);
    const Field *link = link_at(forest, &ghost, offset, size);
    if (link && link->target_count == 1 && link->targets[0].kind == TARGET_SELF)
        return term_binary(
            layout->terms, OP_ADD, variable,
            term_constant(layout->terms, 64, link->targets[0].offset - (uint64_t)ghost.offset));
    Term field = forest_ghost_field(forest, variable, offset, size);
    if (field)
        return field;
    const Target *leaf = link ? owned_leaf(layout, link) : NULL;
    field = leaf ? forest_variable(forest, 64, link->target_count == 1 ? object_address(1) : 0,
                                   object_address(MAX_OBJECTS - 1))
                 : forest_variable(forest, 8 * size, 0, width_mask(8 * size));
    if (leaf)
        PUSH(forest->ghosts, (Ghost){field, ghost.owner, leaf->shape, (int64_t)leaf->offset});
    PUSH(forest->ghost_facts, (GhostFact){variable, field, offset, size});
    return field;
}

static bool is_known_load(const Forest *forest, const Ghost *ghost, int64_t offset, unsigned size) {
    const Field *link = link_at(forest, ghost, offset, size);
    return forest_ghost_field(forest, ghost->variable, offset, size) ||
           (link && link->target_count == 1 && link->targets[0].kind == TARGET_SELF);
}

typedef struct {
    const Forest *forest;
    const Ghost *ghost;
} Holder;

static void note_holder(void *context, Term variable) {
    Holder *holder = context;
    FOR_EACH (fact, holder->forest->ghost_facts)
        if (fact->size == 8 && fact->value == variable &&
            !facts_find(holder->forest->facts, variable))
            holder->ghost = ghost_of(holder->forest, fact->ghost);
}

/* The ghost through which an unknown word in the pointer was loaded, or NULL. */
static const Ghost *holder_of(const Forest *forest, Term pointer) {
    Holder holder = {forest, NULL};
    if (forest->ghost_facts.count)
        term_visit_variables(forest->input->layout->terms, pointer, note_holder, &holder);
    return holder.ghost;
}

/* The entry learns what a ghost is unless it repeats a load, since any new value would be unrelated
 * to the rest. */
Watch ghost_on_access(void *context, Term pointer, int64_t offset, unsigned size, Value *loaded) {
    Runner *runner = context;
    Forest *forest = runner->forest;
    const Ghost *ghost = forest_ghost_at(forest, pointer, &offset);
    if (!ghost) {
        ghost = holder_of(forest, pointer);
        loaded = NULL;
    }
    if (!ghost || facts_find(forest->facts, ghost->variable))
        return WATCH_PASS;
    if (runner->role == RUNS_ENTRY &&
        !(loaded && ghost->owner != ANY_OWNER && is_known_load(forest, ghost, offset, size))) {
        ghost_pursue(runner, ghost);
        return WATCH_WAIT;
    }
    if (!loaded)
        return watch_if(
            runner_gives_up(runner, "it follows a link of a node that another call has found; have "
                                    "that call give what is needed, such as the key"));
    if (!is_inside(forest, ghost, offset, size))
        return watch_if(runner_gives_up(
            runner, "it reads outside the node or element that a skipped call found"));
    Term field = ghost_load(forest, ghost->variable, offset, size);
    const Ghost *leaf = ghost_of(forest, field);
    Term is_null = term_has_value(runner->machine->terms, field, 0);
    if (leaf && !facts_find(forest->facts, field) && ghost_may_be_null(forest, leaf) &&
        !runner_settle(runner, is_null))
        return WATCH_WAIT;
    if (leaf && facts_find(forest->facts, is_null) && facts_find(forest->facts, is_null)->value)
        path_note(runner->path, field, 0);
    *loaded = machine_settle(runner->machine, (Value){field, VALUE_TERM});
    return WATCH_DONE;
}

static bool may_be_at(const Forest *forest, const Ghost *ghost, Address address) {
    const Layout *layout = forest->input->layout;
    uint32_t object = layout_object_at(layout, address);
    return ghost->owner == ANY_OWNER
               ? object != NO_OBJECT && layout->is_owned[layout->objects.items[object].shape_index]
               : forest_is_within(forest, forest_node_at(forest, address), ghost->owner);
}

static bool may_meet(const Forest *forest, const Ghost *a, const Ghost *b) {
    return a->owner >= ANY_OWNER || b->owner >= ANY_OWNER ||
           forest_is_within(forest, a->owner, b->owner) ||
           forest_is_within(forest, b->owner, a->owner);
}

bool ghosts_decide(const Forest *forest, Term condition, Term *implied) {
    Terms *terms = forest->input->layout->terms;
    TermNode node = *term_node(terms, condition);
    if (!forest->ghosts.count || node.kind != TERM_BINARY || node.op != OP_EQ)
        return false;
    const Ghost *a = ghost_of(forest, node.a), *b = ghost_of(forest, node.b);
    const TermNode *other = term_node(terms, node.b);
    if (!a || a->owner == NO_OBJECT || ghost_may_be_null(forest, a) ||
        (b && ghost_may_be_null(forest, b)))
        return false;
    bool differ = b ? !may_meet(forest, a, b)
                    : other->kind == TERM_CONSTANT && !may_be_at(forest, a, other->value);
    *implied = differ ? term_not(terms, condition) : condition;
    return differ || a == b;
}

bool runner_equate(Runner *runner, Value a, Value b, unsigned size) {
    Machine *machine = runner->machine;
    a = machine_settle(machine, a);
    b = machine_settle(machine, b);
    if (a.kind == VALUE_LINK || b.kind == VALUE_LINK)
        return runner_gives_up(runner, "it reads a link of a node that a skipped call found");
    if (a.kind == VALUE_UNSET || b.kind == VALUE_UNSET ||
        (a.kind == VALUE_CONCRETE && b.kind == VALUE_CONCRETE))
        return (a.kind == b.kind && a.bits == b.bits) ||
               runner_needs(runner, (Need){.kind = NEED_BACKTRACK});
    return runner_assume(runner,
                         term_binary(machine->terms, OP_EQ, machine_term(machine, a, 8 * size),
                                     machine_term(machine, b, 8 * size)));
}

bool ghost_identify_with_node(Runner *runner, Term ghost, Address address) {
    const Forest *forest = runner->forest;
    FOR_EACH (fact, forest->ghost_facts) {
        Value value = {0, VALUE_LINK};
        if (fact->ghost != ghost || !fact->size)
            continue;
        if (!machine_peek(runner->machine, address + (uint64_t)fact->offset, fact->size, &value) ||
            value.kind == VALUE_UNSET)
            return runner_gives_up(
                runner, "it reads outside the fields of a node that a skipped call found");
        if (value.kind == VALUE_LINK && input_is_open(forest->input, (uint32_t)value.bits))
            return runner_read_link(runner, (uint32_t)value.bits);
        const Ghost *leaf = ghost_of(forest, fact->value);
        value = machine_settle(runner->machine, value);
        if (leaf && value.bits
                ? !ghost_identify_with_node(runner, leaf->variable, value.bits)
                : !runner_equate(runner, (Value){fact->value, VALUE_TERM}, value, fact->size))
            return false;
    }
    FOR_EACH (other, forest->ghosts)
        if (forest_ghost_at(forest, other->variable, &(int64_t){0})->variable == ghost &&
            !runner_equate(runner, (Value){other->variable, VALUE_TERM}, concrete(address), 8))
            return false;
    return true;
}

/* The deeper ghost takes over the variables of what was loaded, so conditions on them stay known.
 */
bool ghost_identify_with_ghost(Runner *runner, Term ghost, Term deeper) {
    Forest *forest = runner->forest;
    for (size_t i = 0, count = forest->ghost_facts.count; i < count; i++) {
        GhostFact fact = forest->ghost_facts.items[i];
        if (fact.ghost != ghost || !fact.size)
            continue;
        fact.ghost = deeper;
        bool is_leaf = ghost_of(forest, fact.value);
        Term own = is_leaf ? ghost_load(forest, deeper, fact.offset, fact.size)
                           : forest_ghost_field(forest, deeper, fact.offset, fact.size);
        if (!own)
            PUSH(forest->ghost_facts, fact);
        else if (!runner_equate(runner, (Value){own, VALUE_TERM}, (Value){fact.value, VALUE_TERM},
                                fact.size) ||
                 (is_leaf && own != ghost_of(forest, fact.value)->variable &&
                  !ghost_identify_with_ghost(runner, fact.value, own)))
            return false;
    }
    PUSH(forest->ghost_facts, (GhostFact){ghost, deeper, 0, 0});
    return true;
}
