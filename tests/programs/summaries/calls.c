// clang-format off
// RUN: summarize %s --entry twice
// OUTPUT: result = next(x, heap) - next(x, heap1)
// OUTPUT: heap1 = next_heap(x, heap)
// RUN: summarize %s --entry twice --pure next --json
// JSON: result = 0
// JSON: heap[0].value = heap
// RUN: summarize %s --entry around_call
// OUTPUT: result = square(x) + select(heap
// RUN: summarize %s --entry around_call --pure square --json
// JSON: result = square(x) + 3
// JSON: heap[0].value = store(heap, &p->first, 3)
// RUN: summarize %s --entry maybe_aliased
// OUTPUT: result = p->second + select(heap1, &q->first)
// RUN: summarize %s --entry name_clash --json
// JSON: heap[0].value = store(heap_2, &heap->first, value)
// RUN: summarize %s --entry from_void --json
// JSON: result = ((struct pair *)context)->second
// RUN: summarize %s --entry twice --pure nxt
// STATUS: 2
// OUTPUT: the nearest is `next`
// clang-format on
struct pair {
    int first, second;
};

int next(int step);

static int square(int x) {
    return x * x;
}

int twice(int x) {
    return next(x) - next(x);
}

int around_call(struct pair *p, int x) {
    p->first = 3;
    return square(x) + p->first;
}

int maybe_aliased(struct pair *p, struct pair *q) {
    p->first = 1;
    return p->second + q->first;
}

int from_void(void *context) {
    struct pair *p = context;
    return p->second;
}

void name_clash(struct pair *heap, int value) {
    heap->first = value;
}
