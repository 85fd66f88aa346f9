/* Real addresses for the objects of an example, where its run depends on them. */
#include "lazyinit/completion.h"

/* Each object is first offered a stretch of its own. */
#define STRETCH ((Address)2 * MAX_OBJECT_SIZE)

/* Between two objects, so that a reproducer can show an access just outside one. */
enum { GAP = 16 };

typedef struct {
    uint32_t number;
    uint64_t start, end;
} Placed;

typedef struct {
    PathSolver *path;
    Terms *terms;
    bool is_narrow;
    STACK(Placed) placed;
} Placer;

static Term both(Terms *terms, Term a, Term b) {
    return term_binary(terms, OP_AND, a, b);
}

static Term lies_in(Terms *terms, Term rank, uint64_t first, uint64_t end) {
    return both(terms, term_binary(terms, OP_ULT, term_constant(terms, 64, first - 1), rank),
                term_binary(terms, OP_ULT, rank, term_constant(terms, 64, end)));
}

static bool place(Placer *placer, const Machine *machine, const Ranked *ranked) {
    Terms *terms = placer->terms;
    Term rank = ranked->rank;
    uint32_t number = address_object(ranked->object);
    const Object *object = &machine->memory.objects.items[number];
    Term low_bits = term_constant(terms, 64, (1ULL << object->alignment_bits) - 1);
    Term fits = term_has_value(terms, term_binary(terms, OP_AND, rank, low_bits), 0);
    FOR_EACH (other, placer->placed)
        if (!machine_may_share_address(machine, other->number, number))
            fits = both(terms, fits,
                        term_not(terms, lies_in(terms, rank, other->start - object->size - GAP,
                                                other->end + GAP)));
    if (placer->is_narrow)
        fits =
            both(terms, fits,
                 lies_in(terms, rank, NARROW_LAYOUT_START, NARROW_LAYOUT_START + NARROW_STRETCH));
    uint64_t own = FIRST_PLACED_ADDRESS + (placer->placed.count + 1) * STRETCH;
    const uint64_t ranges[][2] = {{own, own + 1},
                                  {own, own + STRETCH / 2},
                                  {FIRST_PLACED_ADDRESS, END_OF_PLACED_ADDRESSES},
                                  {LOWEST_ADDRESS, HIGHEST_ADDRESS - object->size}};
    for (size_t i = placer->is_narrow ? COUNT_OF(ranges) - 1 : 0; i < COUNT_OF(ranges); i++) {
        uint64_t start;
        if (path_try(placer->path,
                     both(terms, fits, lies_in(terms, rank, ranges[i][0], ranges[i][1]))) !=
            ANSWER_YES)
            continue;
        if (path_fix_smallest(placer->path, rank, false, &start) != ANSWER_YES)
            return false;
        PUSH(placer->placed, (Placed){number, start, start + object->size});
        return true;
    }
    return false;
}

static bool is_placed(const Placer *placer, const Ranked *ranked) {
    FOR_EACH (placed, placer->placed)
        if (placed->number == address_object(ranked->object))
            return true;
    return false;
}

bool place_ranks(Search *search, const Machine *run) {
    Placer placer = {.path = search->path,
                     .terms = search->machine->terms,
                     .is_narrow = search->context->any_layout->is_narrow};
    bool is_possible = true;
    FOR_EACH (ranked, search->machine->ranked)
        if (is_possible && address_object(ranked->object) < search->machine->state.first_object)
            is_possible = place(&placer, search->machine, ranked);
    for (size_t i = 0; run && i < run->ranked.count && is_possible; i++)
        is_possible =
            is_placed(&placer, &run->ranked.items[i]) || place(&placer, run, &run->ranked.items[i]);
    STACK_FREE(placer.placed);
    return is_possible;
}

static void add_placement(Example *example, Address object, uint64_t address) {
    FOR_EACH (placement, example->placements)
        if (placement->object == object)
            return;
    PUSH(example->placements, (PlacedObject){object, address});
}

/* A block and its successors all go where the last of them comes in the order. */
static void place_in_order(Example *example, const Machine *run) {
    FOR_EACH (object, example->address_order) {
        Address last = memory_follow(&run->memory, *object);
        size_t position = 0;
        while (example->address_order.items[position] != last)
            position++;
        add_placement(example, *object,
                      run->options.scatter ? machine_native_address(run, address_object(*object))
                                           : FIRST_PLACED_ADDRESS + position * STRETCH);
    }
    example->address_order.count = 0;
}

void example_add_revealed(Example *example, const Machine *run, size_t object_count) {
    for (uint32_t number = 0; number < object_count; number++)
        if (run->memory.objects.items[number].is_revealed)
            add_placement(example, object_address(number), machine_native_address(run, number));
}

void example_add_placements(Example *example, const Machine *run) {
    example_add_revealed(example, run, run->memory.objects.count);
    bool has_reuse = false;
    FOR_EACH (object, run->memory.objects)
        has_reuse |= object->has_successor;
    if (has_reuse || run->options.scatter)
        place_in_order(example, run);
}
