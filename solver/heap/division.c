/* Any outline gives a true division. But only one that a search decides early spares a part the
 * listing of the others, and only one with many values makes the parts even. Both show in a listing
 * of the small inputs. */
#include "solver/heap/division.h"

#include "solver/heap/memo.h"
#include "solver/heap/race.h"
#include "solver/heap/search.h"
#include "support/diagnostics.h"
#include "support/tuning.h"

#include <sys/param.h>

enum { ORDERS = 4 };

typedef struct {
    const HeapContext *context;
    const bool *is_unread;
    Outline *outline;
    Memo outlines;
    uint32_t outline_count, most_objects;
    bool branches;            /* An object leads to two new ones. */
    uint64_t in_step[ORDERS]; /* Objects that an order has where the search met them. */
} Sample;

/* Returns whether it came to the end. */
static bool list_small_inputs(Sample *sample, uint32_t objects,
                              void (*visit)(Sample *sample, const Input *input)) {
    const HeapContext *context = sample->context;
    Input *input = input_new(context->layout, objects, context->is_driven);
    Search *search = search_new(context, input, PURPOSE_INDEX);
    search_start(search, true);
    SearchResult result;
    while ((result = search_next(search, tuning.division_work)) == SEARCH_FOUND)
        visit(sample, input);
    search_free(search);
    input_free(input);
    return result == SEARCH_EXHAUSTED;
}

static void note_leading_links(Sample *sample, const Input *input) {
    const Layout *layout = input->layout;
    for (size_t at = input->root_size; at < input->log.count; at++) {
        const Record *record = &input->log.items[at];
        if (record->meets && layout_mark(layout, record->slot) != MARK_MEMBER) {
            uint32_t first = layout_first_slot(layout, record->slot);
            sample->outline->has_field[first] = !sample->is_unread[first];
        }
    }
}

static void count_outline(Sample *sample, const Input *input) {
    const Layout *layout = input->layout;
    Outline *outline = sample->outline;
    uint32_t objects = 0, holder = NO_OBJECT;
    outline->is_by_levels = true;
    outline_begin(outline, input);
    for (; outline_next(outline, input) == OUTLINE_OBJECT; objects++) {
        sample->branches |= layout->slots.items[outline->slot].holder == holder &&
                            layout->objects.items[holder].shape->pool != NO_POOL;
        holder = layout->slots.items[outline->slot].holder;
    }
    Fingerprint key = fingerprint_append((Fingerprint){0}, outline->hash);
    sample->outline_count += memo_find(&sample->outlines, key) == ANSWER_UNKNOWN;
    memo_put(&sample->outlines, key, ANSWER_YES);
    sample->most_objects = MAX(sample->most_objects, objects);
}

static void set_order(Outline *outline, unsigned order) {
    outline->is_by_levels = order & 1;
    outline->is_backwards = order & 2;
}

static void weigh_orders(Sample *sample, const Input *input) {
    Outline *outline = sample->outline;
    for (unsigned order = 0; order < ORDERS; order++) {
        set_order(outline, order);
        outline_begin(outline, input);
        for (uint32_t last = 0; outline_next(outline, input) == OUTLINE_OBJECT;
             last = input->position[outline->object])
            sample->in_step[order] += input->position[outline->object] > last;
    }
}

/* The objects of the pools that an outline can lead to. */
static uint32_t outline_room(const Layout *layout, const Outline *outline) {
    bool *is_target = xcalloc(layout->space->shapes.count, sizeof(bool));
    for (uint32_t slot = 0; slot < layout->slots.count; slot++) {
        const Field *link = layout->slots.items[slot].field;
        for (size_t t = 0; outline->has_field[slot] && t < link->target_count; t++)
            if (link->targets[t].kind == TARGET_SHAPE)
                is_target[link->targets[t].shape] = true;
    }
    uint32_t room = input_space_room_for(layout->space, is_target);
    free(is_target);
    return room;
}

/* Where objects branch, and a size has more than one outline, their number grows exponentially. */
static bool has_many_outlines(Sample *sample) {
    uint32_t objects = (uint32_t)tuning.shard_trial_objects;
    bool is_listed = list_small_inputs(sample, objects, note_leading_links), has_many = false;
    /* Where the rules are strict, the smallest sizes have one outline each. */
    for (uint32_t size = objects; is_listed && !has_many && size <= objects + 2; size += 2) {
        is_listed = list_small_inputs(sample, size, count_outline) && sample->branches;
        has_many = is_listed && sample->outline_count > sample->most_objects + 1;
    }
    memo_free(&sample->outlines);
    return has_many;
}

/* It must be that in which the winner of the race decides links. */
static void choose_order(Sample *sample, uint32_t parts) {
    Race *race = race_new(sample->context, UINT32_MAX, parts);
    if (race)
        race_advance(race, UINT64_MAX);
    race_free(race);
    list_small_inputs(sample, (uint32_t)tuning.shard_trial_objects + 1, weigh_orders);
    unsigned best = 0;
    for (unsigned order = 1; order < ORDERS; order++)
        best = sample->in_step[order] > sample->in_step[best] ? order : best;
    set_order(sample->outline, best);
}

/* Later halvings are more even. But all parts of a group search what comes before its halving, so
 * the more parts there are, the earlier they must begin. */
static void place_halvings(InputPart *part, uint32_t room, uint32_t halvings) {
    uint32_t spare = room + 3 - MIN(room, 2 * halvings);
    for (uint32_t halving = 0; halving < halvings; halving++)
        part->turns[halving] = MAX(1, (spare + halving) / (uint32_t)tuning.objects_per_turn);
}

InputPart *division_part(const HeapContext *context, const bool *is_unread, uint32_t index,
                         uint32_t count) {
    assert(count > 1);
    InputPart *part = xcalloc(1, sizeof *part);
    *part = (InputPart){.outline.has_field = xcalloc(context->layout->slots.count, sizeof(bool)),
                        .index = index,
                        .count = count};
    Sample sample = {.context = context, .is_unread = is_unread, .outline = &part->outline};
    uint32_t room = has_many_outlines(&sample) ? outline_room(context->layout, &part->outline) : 0,
             halvings = MAX_HALVINGS - (uint32_t)__builtin_clz(count - 1);
    if (room < halvings + tuning.division_spare_objects) {
        part_free(part);
        return NULL;
    }
    choose_order(&sample, count);
    place_halvings(part, room, halvings);
    TRACE("the shards divide the inputs, read %s%s",
          part->outline.is_by_levels ? "by levels" : "depth first",
          part->outline.is_backwards ? " and backwards" : "");
    return part;
}
