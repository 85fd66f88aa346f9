#include "solver/heap/index.h"

#include "solver/heap/address_uses.h"
#include "support/tuning.h"

#include <sys/param.h>

/* A query filters the whole index at first. So where witnesses are easy to find and scalars play no
 * part, searching is quicker than a large index. */
static bool has_room(const Index *index) {
    bool are_scarce = search_work(index->search) + index->listing.others_work >
                      tuning.easy_witness_work * index->listing.witnesses.count;
    if (index->is_exact || are_scarce)
        return index->listing.bytes < tuning.index_bytes;
    /* Sharing rows makes it no quicker to filter. */
    size_t rows = index->listing.witnesses.count ? TOP(index->listing.witnesses)->row_count : 0;
    return index->listing.bytes +
               index->listing.witnesses.count * rows * WITNESS_ROW * sizeof(Value) <
           tuning.index_bytes_if_easy;
}

void index_init(Index *index, const HeapContext *context, uint32_t max_pool_objects,
                bool is_exact) {
    /* Without symmetry breaking, it would hold every renaming of every structure. */
    *index =
        (Index){.context = context,
                .max_pool_objects = max_pool_objects,
                .is_exact = is_exact,
                .is_over = !uses(context, TECHNIQUE_INDEX) || !uses(context, TECHNIQUE_SYMMETRY)};
    /* Conditions on scalars, and disjointness, tie what is wanted to what is not. */
    if (!is_exact && !layout_limits_sharing(context->layout) && uses(context, TECHNIQUE_PROJECTION))
        index->is_wanted = xcalloc(context->layout->space->shapes.count, sizeof(bool));
}

static void end_search(Index *index) {
    index->is_over = true;
    search_free(index->search);
    index->search = NULL;
    if (index->input)
        input_free(index->input);
    index->input = NULL;
}

static void give_up(Index *index) {
    end_search(index);
    FOR_EACH (witness, index->listing.witnesses)
        free(*witness);
    STACK_FREE(index->listing.witnesses);
    index->listing.bytes = 0;
    index->has_skipped = false;
}

void index_free(Index *index) {
    give_up(index);
    free(index->is_wanted);
    shared_listing_free(index->shared);
}

bool index_want(Index *index, uint32_t slot) {
    const Layout *layout = index->context->layout;
    const Slot *link = &layout->slots.items[slot];
    if (!index->is_wanted)
        return false;
    bool *holder = &index->is_wanted[layout->objects.items[link->holder].shape_index],
         is_new = !*holder;
    *holder = true;
    for (const Target *target = link->field->targets;
         target < link->field->targets + link->field->target_count; target++) {
        if (target->kind == TARGET_SHAPE) {
            is_new |= !index->is_wanted[target->shape];
            index->is_wanted[target->shape] = true;
        }
    }
    if (!is_new || !index->has_skipped)
        return false;
    give_up(index);
    index->is_over = false;
    return true;
}

/* Whether a query can be about the link without index_want finding anything new. */
static bool is_wanted_link(const Index *index, uint32_t slot) {
    const Layout *layout = index->context->layout;
    const Slot *link = &layout->slots.items[slot];
    bool is_wanted = index->is_wanted[layout->objects.items[link->holder].shape_index];
    for (size_t t = 0; t < link->field->target_count; t++)
        is_wanted &= link->field->targets[t].kind != TARGET_SHAPE ||
                     index->is_wanted[link->field->targets[t].shape];
    return is_wanted;
}

/* Once every wanted link is bound, no later decision can be seen by a query. */
static void skip_unwanted_variants(Index *index) {
    const Input *input = index->input;
    FOR_EACH (met, input->met) {
        const InputObject *object = &input->layout->objects.items[*met];
        for (uint32_t slot = object->first_slot;
             slot < object->first_slot + object->shape->field_count; slot++)
            if (input_is_open(input, slot) && is_wanted_link(index, slot))
                return;
    }
    size_t size = input->log.count;
    while (size && !(input->log.items[size - 1].kind == RECORD_BIND &&
                     is_wanted_link(index, input->log.items[size - 1].slot)))
        size--;
    bool skips = search_skip_variants(index->search, size);
    index->has_skipped |= skips;
    count_of(index->context, TECHNIQUE_PROJECTION)->gain += skips;
}

/* Processes that want different links would not list the same inputs. */
void index_share(Index *index) {
    bool wants_all = true;
    for (size_t s = 0; index->is_wanted && s < index->context->layout->space->shapes.count; s++)
        wants_all &= index->is_wanted[s];
    if (wants_all && !index->is_over && !index->shared)
        index->shared = shared_listing_new(index->context->layout->terms);
}

/* Returns SEARCH_FOUND if there is no room, or no use for a listing. */
static SearchResult list(Index *index, uint64_t work) {
    SearchResult result;
    while ((result = search_next(index->search, work)) == SEARCH_FOUND && has_room(index)) {
        Witness *witness =
            witness_new(index->search, index->is_exact, 0,
                        index->listing.witnesses.count ? TOP(index->listing.witnesses) : NULL);
        PUSH(index->listing.witnesses, witness);
        index->listing.bytes += witness->size;
        index->search->events += 4 * (size_t)witness->row_count + witness->size / 64;
        if (index->is_wanted)
            skip_unwanted_variants(index);
    }
    return names_matter(index->context) ? SEARCH_FOUND : result;
}

static SearchResult list_together(Index *index, uint64_t work) {
    do {
        SearchResult result =
            list(index, MIN(work, search_work(index->search) + tuning.index_slice));
        if (result != SEARCH_PAUSED && result != SEARCH_EXHAUSTED)
            return result;
        if (!shared_listing_goes_on(index->shared, &index->listing, index->search,
                                    result == SEARCH_EXHAUSTED))
            return SEARCH_EXHAUSTED;
    } while (search_work(index->search) <= work);
    return SEARCH_PAUSED;
}

bool index_can_get_help(Index *index) {
    index_share(index);
    return index->shared && !index->context->any_layout;
}

/* All that runs of the invariants add to a verdict, unless there is an AnyLayout. It only grows. */
static size_t count_side_findings(const Index *index) {
    const HeapContext *context = index->context;
    return context->notes->count + context->bounds->count + search_asked_scope(index->search);
}

/* A task in which it meets anything that would have to be reported is left to the others. */
void index_help(Index *index) {
    size_t known = count_side_findings(index);
    SearchResult result;
    do
        result = list(index, search_work(index->search) + tuning.index_slice);
    while ((result == SEARCH_PAUSED || result == SEARCH_EXHAUSTED) &&
           count_side_findings(index) == known &&
           shared_listing_goes_on(index->shared, &index->listing, index->search,
                                  result == SEARCH_EXHAUSTED));
}

bool index_advance(Index *index, uint64_t work) {
    if (index->is_over)
        return false;
    if (!index->search) {
        const HeapContext *context = index->context;
        index->input = input_new(context->layout, index->max_pool_objects, context->is_driven);
        index->search = search_new(context, index->input, PURPOSE_INDEX);
        search_start(index->search, true);
    }
    uint64_t start = search_work(index->search);
    SearchResult result = index->shared ? list_together(index, work) : list(index, work);

    uint64_t spent = search_work(index->search) - start;
    count_of(index->context, TECHNIQUE_INDEX)->work += spent;
    index->asked_scope = search_asked_scope(index->search);
    if (result == SEARCH_EXHAUSTED)
        end_search(index);
    else if (result != SEARCH_PAUSED)
        give_up(index);
    IndexWatcher watcher = index->context->index_watcher;
    if (watcher.after_turn)
        watcher.after_turn(watcher.context, index, spent);
    return result == SEARCH_EXHAUSTED;
}
