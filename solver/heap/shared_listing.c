/* A task is a partial input whose completions are to be listed; the first is the empty one. Whoever
 * has worked on one for a while settles it: the outcome is the witnesses found so far, and smaller
 * tasks for the rest. Tasks and outcomes lie in shared memory and never change.
 *
 * Each process follows this tree by itself, and has the whole list when it has seen an outcome for
 * every task, or has listed it alone. Nobody waits or holds a lock: with no free task left, it
 * takes one that another has, and the first outcome counts. So a process may be killed, or turn to
 * other work, at any moment. */
#include "solver/heap/shared_listing.h"

#include "machine/terms/packing.h"
#include "support/tuning.h"

#include <stdatomic.h>
#include <sys/mman.h>

typedef struct {
    _Atomic(const struct Outcome *) outcome;
    atomic_uint takers;
    size_t record_count;
    const Record *records;
    const uint64_t *conditions; /* Those of the records, packed. */
} Task;

typedef struct Outcome {
    size_t witness_count, task_count;
    const Witness *witnesses;
    const uint64_t *conditions; /* Those of their literals, packed. */
    Task *tasks;
    uint64_t work;
} Outcome;

typedef struct {
    atomic_size_t used;
    Task root;
} SharedMemory;

struct SharedListing {
    SharedMemory *memory;
    size_t size;
    Terms *terms;
    size_t common_terms;
    STACK(Task *) open; /* Apart from the present one. */

    Task *task;
    size_t first_witness; /* This and the next are as they were when it was taken. */
    uint64_t first_work;
    bool is_first_taker;
    bool has_failed; /* To write something of this task, so it is listed alone. */
};

SharedListing *shared_listing_new(Terms *terms) {
    /* Some of it goes to tasks, and to outcomes that came second. */
    size_t size = sizeof(SharedMemory) + 2 * tuning.index_bytes;
    SharedMemory *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    memory->used = sizeof(SharedMemory);
    memory->root.takers = 1;
    SharedListing *shared = xcalloc(1, sizeof *shared);
    *shared = (SharedListing){memory, size, terms, terms->nodes.count, .task = &memory->root};
    return shared;
}

void shared_listing_free(SharedListing *shared) {
    if (!shared)
        return;
    munmap(shared->memory, shared->size);
    STACK_FREE(shared->open);
    free(shared);
}

/* Copies items to the shared memory. */
static void *put(SharedListing *shared, const void *items, size_t count, size_t item_size) {
    size_t size = count * item_size, at = atomic_fetch_add(&shared->memory->used, size);
    assert(size % sizeof(uint64_t) == 0);
    shared->has_failed |= at + size > shared->size;
    return shared->has_failed || !size ? NULL : memcpy((char *)shared->memory + at, items, size);
}

/* It frees the list. */
static const uint64_t *put_terms(SharedListing *shared, TermList *terms) {
    ValueList words = {0};
    shared->has_failed |=
        !terms_pack(shared->terms, shared->common_terms, terms->items, terms->count, &words);
    const uint64_t *copy = put(shared, words.items, words.count, sizeof *words.items);
    STACK_FREE(words);
    STACK_FREE(*terms);
    return copy;
}

/* The input's first `size` records, and one more unless `last` is NULL. */
static Task put_task(SharedListing *shared, const Input *input, size_t size, const Record *last) {
    RecordList records = {0};
    for (size_t at = input->root_size; at < size; at++)
        PUSH(records, input->log.items[at]);
    if (last)
        PUSH(records, *last);
    TermList conditions = {0};
    FOR_EACH (record, records)
        if (record->kind == RECORD_CONDITION)
            PUSH(conditions, (Term)record->value);
    Task task = {.record_count = records.count,
                 .records = put(shared, records.items, records.count, sizeof(Record)),
                 .conditions = put_terms(shared, &conditions)};
    STACK_FREE(records);
    return task;
}

/* Guards and owners follow from the bindings. */
static void start_task(const SharedListing *shared, Search *search) {
    const Task *task = shared->task;
    Input *input = search->input;
    TermList conditions = {0};
    terms_unpack(shared->terms, task->conditions, &conditions);
    input_undo(input, input->root_size);
    for (size_t i = 0, next = 0; i < task->record_count; i++) {
        const Record *record = &task->records[i];
        if (record->kind == RECORD_BIND)
            input_bind(input, record->slot, record->value);
        else if (record->kind == RECORD_EXCLUDE)
            input_exclude(input, record->slot, record->value);
        else if (record->kind == RECORD_CONDITION)
            input_assume(input, conditions.items[next++]);
    }
    STACK_FREE(conditions);
    search_take_over(search);
}

/* What a witness shares with the one before, its copy shares with that one's. */
static Witness put_witness(SharedListing *shared, const Witness *witness, const Witness *previous,
                           const Witness *previous_copy, size_t shape_count) {
    Witness copy = *witness;
    copy.source = (Fingerprint){0}; /* Serials mean nothing elsewhere. */
    const Value **rows = xcalloc(witness->row_count + 1, sizeof *rows);
    for (size_t row = 0; row < witness->row_count; row++)
        rows[row] =
            previous && row < previous->row_count && witness->rows[row] == previous->rows[row]
                ? previous_copy->rows[row]
                : put(shared, witness->rows[row], WITNESS_ROW, sizeof(Value));
    copy.rows = put(shared, rows, witness->row_count, sizeof *rows);
    free(rows);
    copy.shapes = put(shared, witness->shapes, shape_count, sizeof(WitnessShape));
    copy.literals = previous && witness->literal_count && witness->literals == previous->literals
                        ? previous_copy->literals
                        : put(shared, witness->literals, witness->literal_count, sizeof(Literal));
    return copy;
}

static bool has_own_literals(const Witness *copies, size_t i) {
    return copies[i].literal_count && (!i || copies[i].literals != copies[i - 1].literals);
}

static void put_witnesses(SharedListing *shared, const Listing *listing, size_t shape_count,
                          Outcome *outcome) {
    size_t count = outcome->witness_count = listing->witnesses.count - shared->first_witness;
    Witness *copies = xcalloc(count + 1, sizeof *copies);
    TermList conditions = {0};
    for (size_t i = 0; i < count && !shared->has_failed; i++) {
        Witness *const *witness = &listing->witnesses.items[shared->first_witness + i];
        copies[i] = put_witness(shared, *witness, i ? witness[-1] : NULL, &copies[i ? i - 1 : 0],
                                shape_count);
        for (size_t k = 0; has_own_literals(copies, i) && k < copies[i].literal_count; k++)
            PUSH(conditions, (*witness)->literals[k].condition);
    }
    outcome->conditions = put_terms(shared, &conditions);
    outcome->witnesses = put(shared, copies, count, sizeof *copies);
    free(copies);
}

/* With room for so many literals after its shapes. */
static Witness *copy_head(const Witness *source, size_t shape_count, size_t literal_count) {
    size_t rows_size = source->row_count * sizeof(Value *),
           shapes_size = shape_count * sizeof(WitnessShape);
    Witness *witness = xrealloc(
        NULL, 1, sizeof *witness + rows_size + shapes_size + literal_count * sizeof(Literal));
    *witness = *source;
    witness->rows = (const Value **)(witness + 1);
    for (size_t row = 0; row < source->row_count; row++)
        witness->rows[row] = source->rows[row];
    witness->shapes = memcpy(witness->rows + source->row_count, source->shapes, shapes_size);
    return witness;
}

/* The rows stay in the shared memory. The rest is one block, since a query reads it at once. */
static void take_witnesses(const SharedListing *shared, const Outcome *outcome, size_t shape_count,
                           Listing *listing) {
    TermList conditions = {0};
    terms_unpack(shared->terms, outcome->conditions, &conditions);
    for (size_t i = 0, next = 0; i < outcome->witness_count; i++) {
        const Witness *copy = &outcome->witnesses[i];
        size_t count = has_own_literals(outcome->witnesses, i) ? copy->literal_count : 0;
        Witness *witness = copy_head(copy, shape_count, count);
        Literal *literals = (Literal *)(witness->shapes + shape_count);
        for (size_t k = 0; k < count; k++)
            literals[k] = (Literal){conditions.items[next++], copy->literals[k].variables};
        if (copy->literal_count)
            witness->literals = count ? literals : TOP(listing->witnesses)->literals;
        PUSH(listing->witnesses, witness);
        listing->bytes += witness->size;
    }
    listing->others_work += outcome->work;
    STACK_FREE(conditions);
}

/* One task for each answer that the oldest fork has left, and last the one that the search keeps.
 */
static void put_tasks(SharedListing *shared, const Search *search, Outcome *outcome) {
    RecordList answers = {0};
    search_oldest_answers(search, &answers);
    Task *tasks = xcalloc(answers.count + 1, sizeof *tasks);
    for (size_t i = 0; i < answers.count; i++)
        tasks[i] = put_task(shared, search->input, search->forks.items[0].log, &answers.items[i]);
    tasks[answers.count] = put_task(shared, search->input, search->forks.items[1].log, NULL);
    tasks[answers.count].takers = 1;
    outcome->task_count = answers.count + 1;
    outcome->tasks = put(shared, tasks, outcome->task_count, sizeof *tasks);
    free(tasks);
    STACK_FREE(answers);
}

/* Returns NULL if it cannot be written, or another was first. */
static const Outcome *settle(SharedListing *shared, const Listing *listing, const Search *search,
                             bool has_run_out) {
    Outcome draft = {.work = search_work(search) - shared->first_work};
    if (!has_run_out)
        put_tasks(shared, search, &draft);
    put_witnesses(shared, listing, search->input->layout->space->shapes.count, &draft);
    const Outcome *outcome = put(shared, &draft, 1, sizeof draft), *none = NULL;
    return outcome && atomic_compare_exchange_strong(&shared->task->outcome, &none, outcome)
               ? outcome
               : NULL;
}

static void hold(SharedListing *shared, Task *task, bool is_first_taker, const Listing *listing,
                 const Search *search) {
    shared->task = task;
    shared->is_first_taker = is_first_taker;
    shared->first_witness = listing->witnesses.count;
    shared->first_work = search_work(search);
    shared->has_failed = false;
}

static void open_tasks(SharedListing *shared, Task *tasks, size_t count) {
    for (size_t i = 0; i < count; i++)
        PUSH(shared->open, &tasks[i]);
}

/* Returns false if there is none. */
static bool take_task(SharedListing *shared, Listing *listing, Search *search) {
    size_t best = 0, shape_count = search->input->layout->space->shapes.count;
    for (size_t i = 0; i < shared->open.count;) {
        const Outcome *outcome = shared->open.items[i]->outcome;
        if (outcome) {
            shared->open.items[i] = TOP(shared->open);
            shared->open.count--;
            take_witnesses(shared, outcome, shape_count, listing);
            open_tasks(shared, outcome->tasks, outcome->task_count);
        } else {
            best = shared->open.items[i]->takers <= shared->open.items[best]->takers ? i : best;
            i++;
        }
    }
    if (!shared->open.count)
        return false;
    Task *task = shared->open.items[best];
    shared->open.items[best] = TOP(shared->open);
    shared->open.count--;
    hold(shared, task, task->takers++ == 0, listing, search);
    start_task(shared, search);
    return true;
}

static void give_back(SharedListing *shared, Listing *listing) {
    while (listing->witnesses.count > shared->first_witness) {
        listing->bytes -= TOP(listing->witnesses)->size;
        free(POP(listing->witnesses));
    }
    PUSH(shared->open, shared->task);
}

/* The first taker has done the most, so it gets the chance to settle before a later one. */
static bool should_divide(const SharedListing *shared, const Search *search) {
    return search_can_give_away(search) &&
           ((shared->is_first_taker && shared->task->takers > 1) ||
            search_work(search) - shared->first_work >= tuning.listing_task_work);
}

bool shared_listing_goes_on(SharedListing *shared, Listing *listing, Search *search,
                            bool has_run_out) {
    bool settles = !shared->task->outcome && !shared->has_failed &&
                   (has_run_out || should_divide(shared, search));
    const Outcome *outcome = settles ? settle(shared, listing, search, has_run_out) : NULL;
    if (outcome && !has_run_out) {
        search_drop_oldest_fork(search);
        open_tasks(shared, outcome->tasks, outcome->task_count - 1);
        hold(shared, &outcome->tasks[outcome->task_count - 1], true, listing, search);
        return true;
    }
    if (!has_run_out && !shared->task->outcome)
        return true;
    if (!has_run_out)
        give_back(shared, listing);
    return take_task(shared, listing, search);
}
