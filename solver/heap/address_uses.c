/* An invariant such as `n->magic == ((uintptr_t)n ^ COOKIE)` accepts an input and rejects the same
 * one with two nodes exchanged. One that only hashes addresses into a seen set of its own does not,
 * and would be thirty times slower for being suspected. A brief run on unknown addresses tells the
 * two apart. */
#include "solver/heap/address_uses.h"

#include "solver/heap/search.h"
#include "solver/heap/survey.h"
#include "support/diagnostics.h"

enum { TRIAL_WORK = 1 << 16 };

static bool keys_seen_set(const HeapContext *context, RemarkList known, Location line) {
    AnyLayout any = {.kept = known, .is_narrow = true};
    QuietContext quiet;
    quiet_context_init(&quiet, context);
    quiet.context.any_layout = &any;
    quiet.context.bounds = NULL;
    quiet.context.part = NULL;
    Input *input = input_new(context->layout, UINT32_MAX, context->is_driven);
    Search *search = search_new(&quiet.context, input, PURPOSE_INDEX);
    search_start(search, true);
    while (search_next(search, TRIAL_WORK) == SEARCH_FOUND)
        continue;
    search_free(search);
    input_free(input);
    quiet_context_free(&quiet);
    return any.is_hopeless && same_line(any.latest, line);
}

void note_address_use(const HeapContext *context, Location line, bool takes_bits) {
    AddressUses *uses = &context->survey->address_uses;
    RemarkList known = {.items = uses->seen_sets, .count = uses->seen_set_count};
    if (uses->names_matter || (takes_bits && remarks_mention(&known, line)))
        return;
    if (takes_bits && !context->any_layout && known.count < MOST_SEEN_SETS &&
        keys_seen_set(context, known, line)) {
        uses->seen_sets[uses->seen_set_count++].location = line;
        return;
    }
    uses->names_matter = true;
    TRACE("line %u tells objects apart by their addresses, so no witness is kept", line.line);
}

bool names_matter(const HeapContext *context) {
    return context->survey->address_uses.names_matter;
}
