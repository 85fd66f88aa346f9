#include "analyses/sequences/overlay.h"

/* An object of the input, and where the state has it. */
typedef struct {
    const ExampleObject *object;
    Address place;
} Pair;

typedef struct {
    Machine *machine;
    const Pattern *pattern;
    STACK(Pair) pairs;
    TermList *equations;
} Overlay;

bool pattern_for(Pattern *pattern, const Library *library, const InputSpace *space) {
    *pattern = (Pattern){0};
    size_t count = 0;
    for (size_t i = 0; library->home && i < space->entry->parameter_count; i++) {
        Passing passing = passing_to(library->home->type, space->entry, i);
        if (passing && !count++)
            *pattern = (Pattern){.parameter = i, .passing = passing};
    }
    FOR_EACH (shape, space->shapes)
        count += !library->home && !count && shape->global;
    return count == 1;
}

static const ExampleObject *object_of(const Example *input, Address address) {
    FOR_EACH (object, input->objects)
        if (address_object(object->address) == address_object(address))
            return object;
    return NULL;
}

static void reach_from(const Example *input, Address address, bool *is_reached) {
    const ExampleObject *object = object_of(input, address);
    if (!object || is_reached[object - input->objects.items])
        return;
    is_reached[object - input->objects.items] = true;
    for (size_t f = 0; f < object->shape->field_count; f++)
        if (object->shape->fields[f].is_link)
            reach_from(input, object->values[f], is_reached);
}

uint32_t pattern_blocks(const Pattern *pattern) {
    const Example *input = pattern->input;
    bool *is_reached = xcalloc(input->objects.count, sizeof *is_reached);
    if (pattern->passing)
        reach_from(input, input->objects.items[0].values[pattern->parameter], is_reached);
    FOR_EACH (object, input->objects)
        if (object->shape->global)
            reach_from(input, object->address, is_reached);
    uint32_t count = pattern->passing == PASS_VALUE;
    for (size_t i = 0; i < input->objects.count; i++)
        count += is_reached[i] && !input->objects.items[i].shape->global;
    free(is_reached);
    return count;
}

/* A library may keep its nodes inside a larger block, but an array's end matters. */
static bool has_place(const Overlay *overlay, const Shape *shape, Address place) {
    const Memory *memory = &overlay->machine->memory;
    uint32_t at;
    if (!memory_locate(memory, place, shape->size, false, &at))
        return false;
    const Object *object = &memory->objects.items[address_object(place)];
    if (shape->is_exclusive && object->kind == OBJECT_HEAP && !address_offset(place) &&
        object->size != shape->size)
        return false;
    FOR_EACH (pair, overlay->pairs)
        if (place < pair->place + pair->object->shape->size && pair->place < place + shape->size)
            return false;
    return true;
}

static bool equate(Overlay *overlay, Term a, Term b) {
    Terms *terms = overlay->machine->terms;
    Term equation = term_binary(terms, OP_EQ, a, b);
    if (term_node(terms, equation)->kind == TERM_CONSTANT)
        return term_node(terms, equation)->value;
    PUSH(*overlay->equations, equation);
    return true;
}

static bool fits_link(Overlay *overlay, Address link, Value value) {
    const ExampleObject *target = object_of(overlay->pattern->input, link);
    if (value.kind == VALUE_UNSET)
        return true;
    if (value.kind != VALUE_CONCRETE)
        return !target &&
               equate(overlay, term_constant(overlay->machine->terms, 64, link), (Term)value.bits);
    if (!target || target->shape->global)
        return link == value.bits;
    Address place = value.bits - (link - target->address);
    FOR_EACH (pair, overlay->pairs)
        if (pair->object == target)
            return pair->place == place;
    if (!has_place(overlay, target->shape, place))
        return false;
    PUSH(overlay->pairs, (Pair){target, place});
    return true;
}

/* Compares the bits of the field that lie in one read of up to eight bytes. */
static bool fits_scalar(Overlay *overlay, const Field *field, uint64_t wanted, Value value,
                        unsigned size) {
    Terms *terms = overlay->machine->terms;
    unsigned low = field->bit_offset % 8;
    if (value.kind == VALUE_UNSET) {
        const TermNode *partly = term_node(terms, (Term)value.bits);
        if (!value.bits || partly->value >> low & width_mask(field->bit_width))
            return true;
        value.bits = partly->a;
    }
    Term word = value.kind == VALUE_CONCRETE ? term_constant(terms, 8 * size, value.bits)
                                             : term_settled(overlay->machine, (Term)value.bits);
    return equate(overlay,
                  overlay->pattern->is_symbolic ? (Term)wanted
                                                : term_constant(terms, field->bit_width, wanted),
                  term_extract(terms, word, low, field->bit_width));
}

static bool fits_object(Overlay *overlay, Pair pair) {
    const Shape *shape = pair.object->shape;
    for (size_t f = 0; f < shape->field_count; f++) {
        const Field *field = &shape->fields[f];
        unsigned size = ((unsigned)field->bit_offset % 8 + field->bit_width + 7) / 8;
        uint32_t at;
        Value value;
        if (field->unsettled)
            continue;
        if (size > 8 ||
            !memory_locate(&overlay->machine->memory, pair.place + field->bit_offset / 8, size,
                           false, &at) ||
            !machine_read(overlay->machine, at, size, &value) ||
            !(field->is_link ? fits_link(overlay, pair.object->values[f], value)
                             : fits_scalar(overlay, field, pair.object->values[f], value, size)))
            return false;
    }
    return true;
}

bool overlay(Caller *caller, const Pattern *pattern, TermList *equations) {
    Overlay laid = {caller->machine, pattern, .equations = equations};
    const Example *input = pattern->input;
    FOR_EACH (object, input->objects)
        if (object->shape->global)
            PUSH(laid.pairs, (Pair){object, object->address});
    bool fits =
        !pattern->passing ||
        fits_link(&laid, input->objects.items[0].values[pattern->parameter],
                  pattern->passing == PASS_VALUE ? home_value(caller) : concrete(caller->home));
    for (size_t i = 0; fits && i < laid.pairs.count; i++)
        fits = fits_object(&laid, laid.pairs.items[i]);
    STACK_FREE(laid.pairs);
    return fits;
}

Answer try_conditions(PathSolver *path, const TermList *conditions) {
    Answer answer = ANSWER_YES;
    for (size_t i = 0; i < conditions->count && answer == ANSWER_YES; i++)
        answer = path_try(path, conditions->items[i]);
    return answer;
}
