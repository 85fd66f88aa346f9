#include "parallel/message.h"

#include <string.h>

typedef struct {
    Counters counters;
    uint64_t structures;
    size_t failures, gaps, notes, bounds, words;
    bool asked_scope, has_failed;
} Summary;

/* The same functions pack and unpack, so the two cannot disagree. A struct goes first as it is,
 * and then each block that it owns. */
typedef struct {
    Message *packed; /* NULL while unpacking. */
    const char *next;
} Carrier;

void message_append(Message *message, const void *bytes, size_t size) {
    STACK_RESERVE(*message, message->count + size + 1);
    memcpy(message->items + message->count, bytes, size);
    message->count += size;
}

static void carry(Carrier *carrier, void *bytes, size_t size) {
    if (carrier->packed) {
        message_append(carrier->packed, bytes, size);
    } else {
        memcpy(bytes, carrier->next, size);
        carrier->next += size;
    }
}

/* Returns where the block is in this process. With no arena, that is a malloc block. */
static void *carry_block(Carrier *carrier, const void *block, size_t size, Arena *arena) {
    void *own = (void *)block;
    if (own && !carrier->packed)
        own = arena ? arena_new(arena, size + 1, 1) : xcalloc(size + 1, 1);
    if (own)
        carry(carrier, own, size);
    return own;
}

static char *carry_text(Carrier *carrier, const char *text, Arena *arena) {
    const char *readable = carrier->packed ? text : carrier->next;
    return text ? carry_block(carrier, text, strlen(readable) + 1, arena) : NULL;
}

#define CARRY_STACK(carrier, stack)                                                                \
    ((stack).capacity = (stack).count,                                                             \
     (stack).items =                                                                               \
         carry_block(carrier, (stack).items, (stack).count * sizeof *(stack).items, NULL))

static Example *carry_example(Carrier *carrier, Example *example) {
    example = carry_block(carrier, example, sizeof *example, NULL);
    Arena *arena = &example->arena;
    if (!carrier->packed)
        *arena = (Arena){0};
    CARRY_STACK(carrier, example->objects);
    CARRY_STACK(carrier, example->draws);
    CARRY_STACK(carrier, example->address_order);
    CARRY_STACK(carrier, example->placements);
    CARRY_STACK(carrier, example->final_heap);
    FOR_EACH (object, example->objects)
        object->values = carry_block(carrier, object->values,
                                     object->shape->field_count * sizeof(uint64_t), arena);
    FOR_EACH (draw, example->draws)
        draw->name = carry_text(carrier, draw->name, arena);
    FOR_EACH (final, example->final_heap) {
        final->bytes = carry_block(carrier, final->bytes, final->size, arena);
        final->is_set = carry_block(carrier, final->is_set, final->size * sizeof(bool), arena);
    }
    size_t arguments = example->space->shapes.items[0].field_count;
    example->final_arguments =
        carry_block(carrier, example->final_arguments, arguments * sizeof(uint64_t), arena);
    return example;
}

static void carry_failure(Carrier *carrier, Failure *failure) {
    carry(carrier, failure, sizeof *failure);
    failure->message = carry_text(carrier, failure->message, NULL);
    CARRY_STACK(carrier, failure->calls);
    CARRY_STACK(carrier, failure->position);
    failure->input = carry_example(carrier, failure->input);
}

static void carry_remark(Carrier *carrier, Remark *remark) {
    carry(carrier, remark, sizeof *remark);
    remark->message = carry_text(carrier, remark->message, NULL);
}

Message message_pack(const Results *results, size_t first_failure) {
    Message message = {0};
    Carrier carrier = {&message, NULL};
    const Findings *findings = results->findings;
    Summary summary = {.counters = findings->counters,
                       .structures = results->structures,
                       .failures = findings->failures.count - first_failure,
                       .gaps = findings->gaps.count,
                       .notes = findings->notes.count,
                       .bounds = findings->bounds.count,
                       .words = results->words ? results->words->count : 0,
                       .asked_scope = results->asked_scope,
                       .has_failed = results->has_failed};
    carry(&carrier, &summary, sizeof summary);
    for (size_t i = 0; i < summary.words; i++)
        carry(&carrier, &results->words->items[i], sizeof(uint64_t));
    for (size_t i = first_failure; i < findings->failures.count; i++)
        carry_failure(&carrier, &findings->failures.items[i]);
    FOR_EACH (gap, findings->gaps)
        carry_remark(&carrier, gap);
    FOR_EACH (note, findings->notes)
        carry_remark(&carrier, note);
    FOR_EACH (bound, findings->bounds)
        carry_remark(&carrier, bound);
    for (size_t i = 0; results->coverage && i < results->program->functions.count; i++)
        carry(&carrier, results->coverage[i], results->program->functions.items[i].length);
    return message;
}

bool message_has_failure(const Message *message) {
    Summary summary;
    carry(&(Carrier){NULL, message->items}, &summary, sizeof summary);
    return summary.failures > 0 || summary.has_failed;
}

static void add_failures(Carrier *carrier, size_t count, FailureList *failures) {
    for (size_t i = 0; i < count; i++) {
        Failure failure = {0};
        carry_failure(carrier, &failure);
        if (failures_find(failures, failure.kind, failure_place(&failure)))
            failure_free(&failure);
        else
            PUSH(*failures, failure);
    }
}

static void add_remarks(Carrier *carrier, size_t count, RemarkList *remarks) {
    for (size_t i = 0; i < count; i++) {
        Remark remark = {0};
        carry_remark(carrier, &remark);
        remarks_add(remarks, remark.location, remark.message);
    }
}

void message_add_to(const Message *message, Results *results) {
    Carrier carrier = {NULL, message->items};
    Findings *findings = results->findings;
    Summary summary;
    carry(&carrier, &summary, sizeof summary);
    counters_add(&findings->counters, &summary.counters);
    results->structures += summary.structures;
    results->asked_scope |= summary.asked_scope;
    for (size_t i = 0; i < summary.words; i++) {
        PUSH(*results->words, 0);
        carry(&carrier, &TOP(*results->words), sizeof(uint64_t));
    }
    add_failures(&carrier, summary.failures, &findings->failures);
    add_remarks(&carrier, summary.gaps, &findings->gaps);
    add_remarks(&carrier, summary.notes, &findings->notes);
    add_remarks(&carrier, summary.bounds, &findings->bounds);
    for (size_t i = 0; results->coverage && i < results->program->functions.count; i++)
        for (uint32_t at = 0; at < results->program->functions.items[i].length; at++)
            results->coverage[i][at] |= (uint8_t)*carrier.next++;
}
