#include "cli/cli.h"
#include "report/verdicts/sequence.h"

/* For all the failures together. They are the result, and must not be kept waiting. */
static const double most_seconds = 5;

void add_reachability(json_t *document, const Options *options, const Loaded *loaded,
                      const CheckResult *result, double seconds_left) {
    if (!has_marked_steps(loaded->program))
        return;
    json_t *failures = json_object_get(document, "failures");
    double deadline = clock_seconds() + (seconds_left < most_seconds ? seconds_left : most_seconds);
    size_t index = 0;
    FOR_EACH (entry, result->entries) {
        FOR_EACH (failure, entry->failures) {
            Reachability reachability = {0};
            double share =
                (deadline - clock_seconds()) / (double)(json_array_size(failures) - index);
            if (share > 0) {
                watchdog_set_timeout(share);
                find_reachability(loaded->program, loaded->finitization, &options->settings,
                                  failure->input, &reachability);
                watchdog_lift();
            }
            json_set_reachability(json_array_get(failures, index++), &reachability);
            reachability_free(&reachability);
        }
    }
}
