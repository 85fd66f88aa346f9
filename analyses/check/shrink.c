/* Explores again with fewer objects allowed, until no smaller input can be left. A shard explores
 * the smaller runs whole, and so ends with the input that the whole run would give. */
#include "analyses/check/shrink.h"

#include "analyses/check/walk.h"
#include "support/stop.h"

static void explore_within(const CheckOptions *options, const InputSpace *space,
                           CheckResult *result, uint32_t allowed, Findings *findings) {
    Settings settings = options->settings;
    settings.on_output = NULL;
    for (bool has_given_up = true; has_given_up; settings.skipping = SKIP_NOTHING) {
        findings_free(findings);
        Explorer *explorer =
            explorer_new(result->program, space, result->terms, &settings, allowed, NULL, findings);
        walk_paths(&(Walk){.explorer = explorer,
                           .results = &(Results){.findings = findings},
                           .keep_going = options->keep_going,
                           .parallelism = options->parallelism});
        has_given_up =
            explorer_has_given_up(explorer) && (options->keep_going || !findings->failures.count);
        explorer_free(explorer);
    }
}

/* Trees grow so fast in number that all the smaller runs together cost about as much as the last.
 * Routes do not, so past the small sizes it is cheaper to come down from above. */
static uint32_t next_bound(const CheckOptions *options, uint32_t least, uint32_t known) {
    if (options->settings.skipping == SKIP_NOTHING)
        return least;
    return 4 * least < known ? 2 * least : known - 1;
}

static void take_input(Failure *old, Failure *found) {
    Failure larger = *old;
    *old = *found;
    old->position = larger.position;
    old->is_smallest = larger.is_smallest;
    larger.position = found->position;
    *found = larger;
}

static void take_first_of_its_size(const CheckOptions *options, const InputSpace *space,
                                   CheckResult *result, Failure *failure) {
    Findings findings = {0};
    if (!stop_reason)
        explore_within(options, space, result, failure->input->pool_objects, &findings);
    if (findings.failures.count)
        take_input(failure, findings.failures.items);
    findings_free(&findings);
}

void shrink_failures(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                     bool is_from_part, FailureList *failures) {
    uint32_t *least =
        xcalloc(failures->count, sizeof *least); /* No input of it has fewer objects. */
    FOR_EACH (failure, *failures)
        failure->is_smallest = true;
    uint32_t first_size = failures->count ? failures->items->input->pool_objects : 0;
    for (size_t i = 0; i < failures->count; i++) {
        while (least[i] < failures->items[i].input->pool_objects && !stop_reason) {
            uint32_t allowed =
                next_bound(options, least[i], failures->items[i].input->pool_objects);
            Findings findings = {0};
            explore_within(options, space, result, allowed, &findings);
            for (size_t j = i; j < failures->count; j++) {
                Failure *old = &failures->items[j];
                Failure *found = options->keep_going ? failures_find(&findings.failures, old->kind,
                                                                     failure_place(old))
                                                     : findings.failures.items;
                if (found && found->input->pool_objects < old->input->pool_objects) {
                    take_input(old, found);
                } else if (!found && least[j] <= allowed && least[j] < old->input->pool_objects) {
                    least[j] = allowed + 1;
                    old->is_smallest &= !findings.gaps.count && !findings.counters.postponed_runs &&
                                        !findings.counters.bounded_runs;
                }
            }
            findings_free(&findings);
        }
        failures->items[i].is_smallest &= least[i] >= failures->items[i].input->pool_objects;
    }
    free(least);
    if (is_from_part && failures->count && failures->items->input->pool_objects == first_size)
        take_first_of_its_size(options, space, result, failures->items);
}
