#include "lazyinit/explain/explain.h"

enum { MAX_SLICE = 4000 };

typedef struct {
    StepId first;
    bool *is_met; /* By step, from `first`. */
    StepList queue;
} Slice;

static void meet(Slice *slice, StepId id) {
    if (id >= slice->first && !slice->is_met[id - slice->first]) {
        slice->is_met[id - slice->first] = true;
        PUSH(slice->queue, id);
    }
}

static void follow(Slice *slice, const HistoryStep *step, SliceKind kind) {
    bool is_load = step_is(step, DO_LOAD), is_store = step_is(step, DO_STORE);
    if (is_load && (step->is_local || kind == SLICE_ADDRESSES))
        meet(slice, step->source);
    /* In `node->next->key`, the link is read by the same expression. */
    bool has_named_base =
        is_load && variable_in_register(step->function, step_instruction(step)->a);
    if (!is_store && (!has_named_base || kind != SLICE_VALUES))
        meet(slice, step->a);
    meet(slice, step->b);
    /* A constant that a function returns stands for the test that chose it. */
    bool is_chosen = step_is(step, DO_RETURN) && !step->a;
    if (kind == SLICE_CONTROL ||
        (is_chosen && kind == SLICE_VALUES && function_is_accessor(step->function)))
        meet(slice, step->control);
}

void history_slice(const History *history, StepId id, StepId first, SliceKind kind,
                   StepList *loads) {
    first = first ? first : 1;
    Slice slice = {first, xcalloc(id + 1 - first, sizeof(bool)), {0}};
    const HistoryStep *start = history_step(history, id);
    meet(&slice, start->a);
    if (!step_is(start, DO_STORE))
        meet(&slice, start->b);
    if (kind == SLICE_CONTROL)
        meet(&slice, start->control);
    for (size_t head = 0; head < slice.queue.count && head < MAX_SLICE; head++) {
        StepId next = slice.queue.items[head];
        const HistoryStep *step = history_step(history, next);

        if (step_is(step, DO_LOAD) && !step->is_local)
            PUSH(*loads, next);
        follow(&slice, step, kind);
    }
    STACK_FREE(slice.queue);
    free(slice.is_met);
}
