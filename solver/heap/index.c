#include "solver/heap/index.h"

enum { MAX_INDEX_BYTES = 192 << 20 };

static void end_search(Index *index) {
    index->is_over = true;
    search_free(index->search);
    index->search = NULL;
    if (index->input)
        input_free(index->input);
    index->input = NULL;
}

void index_free(Index *index) {
    end_search(index);
    FOR_EACH (witness, index->witnesses)
        free(*witness);
    STACK_FREE(index->witnesses);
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
    SearchResult result;
    while ((result = search_next(index->search, work)) == SEARCH_FOUND &&
           index->bytes < MAX_INDEX_BYTES) {
        Witness *witness = witness_new(index->search, index->is_exact, 0);
        PUSH(index->witnesses, witness);
        index->bytes += witness->size;
        index->search->events += witness->size / 64;
    }
    index->asked_scope = index->search->machine->asked_scope;
    if (result == SEARCH_EXHAUSTED)
        end_search(index);
    else if (result != SEARCH_PAUSED)
        index_free(index);
    return result == SEARCH_EXHAUSTED;
}
