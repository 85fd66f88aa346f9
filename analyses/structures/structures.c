#include "analyses/structures/structures.h"

#include "lazyinit/completion.h"
#include "machine/input/canonical.h"
#include "parallel/worker_pool.h"
#include "solver/heap/race.h"
#include "support/diagnostics.h"
#include "support/hash_table.h"
#include "support/tuning.h"

#include <inttypes.h>

typedef struct {
    Fingerprint form;
    UT_hash_handle hh;
} SeenForm;

/* An invariant can accept one structure several times, once for each way that it branches on
 * scalars that tell no structures apart. Only structures under such a branch need be remembered. */
typedef struct {
    SeenForm *table;
    Arena arena;
    ObjectList order;
} Seen;

static void seen_clear(Seen *seen) {
    HASH_CLEAR(hh, seen->table);
    arena_free(&seen->arena);
}

static bool is_new(Seen *seen, const Search *search) {
    if (!search->branch.may_repeat) {
        if (seen->table)
            seen_clear(seen);
        return true;
    }
    Fingerprint form = canonical_fingerprint(search->input, path_facts(search->path), &seen->order);
    SeenForm *entry;
    HASH_FIND_BYHASHVALUE(hh, seen->table, &form, sizeof form, (unsigned)form.low, entry);
    if (entry)
        return false;
    entry = arena_new(&seen->arena, 1, sizeof *entry);
    entry->form = form;
    HASH_ADD_BYHASHVALUE(hh, seen->table, form, sizeof form, (unsigned)form.low, entry);
    return true;
}

static bool hand_over(Search *search, const StructureOptions *options) {
    Example *structure = example_complete(search, NULL);
    bool goes_on = structure && options->on_structure(options->context, structure);
    example_free(structure);
    return goes_on;
}

static bool can_split(void *search) {
    return search_can_split(search);
}

static void keep_share(void *search, bool is_later) {
    search_split(search, is_later);
}

static uint64_t enumerate(Search *search, const StructureOptions *options, Findings *findings) {

    Results results = {.findings = findings};
    WorkerPool workers = {.parallelism =
                              options->on_structure ? (Parallelism){0} : options->parallelism,
                          .results = &results,
                          .can_split = can_split,
                          .keep_share = keep_share,
                          .context = search};
    worker_pool_start(&workers);
    Seen seen = {0};
    for (bool goes_on = true; goes_on;) {
        SearchResult result = search_next(search, search_work(search) + tuning.enumeration_slice);
        goes_on = result == SEARCH_FOUND || result == SEARCH_PAUSED;
        if (result == SEARCH_FOUND && is_new(&seen, search)) {
            results.structures++;
            goes_on = !options->on_structure || hand_over(search, options);
        }
        goes_on = goes_on && worker_pool_share(&workers);
    }
    worker_pool_finish(&workers);
    seen_clear(&seen);
    STACK_FREE(seen.order);
    return results.structures;
}

static uint64_t list_once(const Program *program, const InputSpace *space, Terms *terms,
                          const StructureOptions *options, Findings *findings) {
    if (input_space_is_empty(space))
        return 0;
    Arena arena = {0};
    Layout *layout = layout_new(program, space, terms);
    HeapContext context = findings_context(findings, layout, &options->settings, &arena);
    Input *input = input_new(layout, UINT32_MAX, false);
    Race *race = race_new(&context, UINT32_MAX, 1);
    if (race)
        race_advance(race, UINT64_MAX);
    Search *search = search_new(&context, input, PURPOSE_STRUCTURES);
    search_start(search, true);
    race_free(race);

    uint64_t count = enumerate(search, options, findings);
    search_free(search);
    input_free(input);
    layout_free(layout);
    arena_free(&arena);
    return count;
}

/* Lists them again with no pruning, in this process. */
static void self_check_count(const Program *program, const InputSpace *space, Terms *terms,
                             Settings settings, uint64_t count) {
    Findings findings = {0};
    settings.disabled = ALL_PRUNING;
    uint64_t plain =
        list_once(program, space, terms, &(StructureOptions){.settings = settings}, &findings);
    if (plain != count && !findings.gaps.count)
        internal_error("%" PRIu64 " structures were listed, but the plain search finds %" PRIu64,
                       count, plain);
    findings_free(&findings);
}

uint64_t list_structures(const Program *program, const InputSpace *space, Terms *terms,
                         const StructureOptions *options, Findings *findings) {
    uint64_t count = list_once(program, space, terms, options, findings);
    /* A listener may have ended the listing early. */
    if (diagnostics.self_check && !options->on_structure && !findings->gaps.count)
        self_check_count(program, space, terms, options->settings, count);
    return count;
}
