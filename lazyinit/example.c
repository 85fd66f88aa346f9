#include "lazyinit/completion.h"

#include "machine/input/canonical.h"

typedef struct {
    PathSolver *path;
    bool is_signed, is_lost;
} Fixer;

static void fix_variable(void *context, Term variable) {
    Fixer *fixer = context;
    uint64_t value;
    if (!facts_find(path_facts(fixer->path), variable))
        fixer->is_lost |=
            path_fix_smallest(fixer->path, variable, fixer->is_signed, &value) != ANSWER_YES;
}

static void fix_ranks(Fixer *fixer, const Machine *machine) {
    fixer->is_signed = false;
    FOR_EACH (ranked, machine->ranked)
        fix_variable(fixer, ranked->rank);
}

static void fix_draws(Fixer *fixer, const Machine *machine) {
    FOR_EACH (draw, machine->draws) {
        fixer->is_signed = draw_is_signed(draw->kind);
        if (draw->value.kind == VALUE_TERM)
            term_visit_variables(machine->terms, (Term)draw->value.bits, fix_variable, fixer);
    }
}

static void close_links(Input *input) {
    FOR_EACH (met, input->met) {
        const InputObject *object = &input->layout->objects.items[*met];
        for (uint32_t f = 0; f < object->shape->field_count; f++) {
            const Field *field = &object->shape->fields[f];
            if (!input_is_open(input, object->first_slot + f))
                continue;
            Address value = field->target_count ? field->targets[0].offset : 0;
            if (field->target_count && field->targets[0].kind == TARGET_SELF)
                value += object->address;
            input_bind(input, object->first_slot + f, value);
        }
    }
}

static void add_object(Example *example, const Input *input, uint32_t index, Fixer *fixer) {
    const InputObject *object = &input->layout->objects.items[index];
    const Shape *shape = object->shape;
    ExampleObject added = {shape, object->address, 1,
                           arena_new(&example->arena, shape->field_count, sizeof(uint64_t))};
    for (size_t i = example->objects.count; i-- > 0 && added.number == 1;)
        if (strcmp(example->objects.items[i].shape->name, shape->name) == 0)
            added.number = example->objects.items[i].number + 1;
    for (uint32_t f = 0; f < shape->field_count; f++) {
        Value value = input->values[object->first_slot + f];
        added.values[f] = value.bits;
        if (value.kind != VALUE_TERM)
            continue;
        fixer->is_signed =
            shape->fields[f].type->is_signed && shape->fields[f].type->kind != TYPE_FLOAT;
        fix_variable(fixer, (Term)value.bits);
        const Fact *fact = facts_find(path_facts(fixer->path), (Term)value.bits);
        added.values[f] =
            fact ? fact->value : term_node(input->layout->terms, (Term)value.bits)->least;
    }
    PUSH(example->objects, added);
}

Example *example_complete(Search *search, const Machine *run) {
    Input *input = search->input;
    Example *example = xcalloc(1, sizeof *example);
    example->space = input->layout->space;
    example->pool_objects = input->pool_objects;
    example->uses_driver = search->context->is_driven;
    close_links(input);
    ObjectList order = {0};
    canonical_order(input, &order);
    Fixer fixer = {.path = search->path};
    if (search->context->any_layout && !place_ranks(search, run)) {
        remarks_add(search->context->gaps, (Location){0},
                    xstrdup("no layout could be found for a path"));
        STACK_FREE(order);
        example_free(example);
        return NULL;
    }
    FOR_EACH (object, order)
        add_object(example, input, *object, &fixer);
    STACK_FREE(order);
    fix_ranks(&fixer, search->machine);
    if (run) {
        fix_ranks(&fixer, run);
        fix_draws(&fixer, run);
    }
    if (!fixer.is_lost)
        return example;
    remarks_add(search->context->gaps, (Location){0}, unknown_answer_message(false));
    example_free(example);
    return NULL;
}

static int compare_ranks(const void *a, const void *b, void *facts) {
    const Ranked *x = a, *y = b;
    const Fact *first = facts_find(facts, x->rank), *second = facts_find(facts, y->rank);
    uint64_t p = first ? first->value : 0, q = second ? second->value : 0;
    if (p != q)
        return p < q ? -1 : 1;
    return (x->object > y->object) - (x->object < y->object);
}

void example_add_order(Example *example, const Search *search, const Machine *run) {
    STACK(Ranked) all = {0};
    if (search)
        FOR_EACH (ranked, search->machine->ranked)
            if (layout_object_at(search->context->layout, ranked->object) != NO_OBJECT)
                PUSH(all, *ranked);
    FOR_EACH (ranked, run->ranked)
        PUSH(all, *ranked);
    if (all.count)
        qsort_r(all.items, all.count, sizeof *all.items, compare_ranks, (void *)run->options.facts);
    FOR_EACH (ranked, all)
        if (!example->address_order.count || TOP(example->address_order) != ranked->object)
            PUSH(example->address_order, ranked->object);
    STACK_FREE(all);
    example_add_placements(example, run);
}

bool example_has_block(const Example *example, Address address) {
    FOR_EACH (object, example->final_heap)
        if (object->address == address && object->allocation)
            return true;
    FOR_EACH (object, example->objects)
        if (object->address == address && !object->shape->global)
            return true;
    return false;
}

void example_free(Example *example) {
    if (!example)
        return;
    STACK_FREE(example->objects);
    STACK_FREE(example->draws);
    STACK_FREE(example->address_order);
    STACK_FREE(example->placements);
    STACK_FREE(example->final_heap);
    STACK_FREE(example->calls);
    arena_free(&example->arena);
    free(example);
}
