/* The attempt counts only if it is the pass that growing patience would have ended with. All else
 * is left to those passes, so the failure that is reported is theirs and does not hang on timing.
 */
#include "analyses/check/long_streaks.h"

#include "support/diagnostics.h"
#include "support/stop.h"
#include "support/tuning.h"
#include "support/watchdog.h"

#include <math.h>

static bool is_clean(const Findings *findings) {
    return !findings->failures.count && !findings->gaps.count && !findings->counters.bounded_runs &&
           !stop_reason;
}

void try_long_streaks(const CheckOptions *options, const InputSpace *space, CheckResult *result,
                      double seconds, ScopeRun *run) {
    const Counters *counters = &run->findings.counters;
    if (!is_clean(&run->findings) || !counters->postponed_runs ||
        counters->paths < tuning.streak_length || counters->paths > tuning.long_streak_paths)
        return;
    CheckOptions patient = *options;
    patient.settings.streak_patience = tuning.long_streak_factor - 1;
    patient.on_progress = NULL;
    TRACE("pass: the same, with longer streaks");
    double deadline = watchdog_borrow(fmin(2 * seconds * (double)tuning.long_streak_factor,
                                           (double)tuning.long_streak_milliseconds / 1000));
    ScopeRun longer;
    scope_run(&patient, space, result, &longer);
    bool is_whole = is_clean(&longer.findings) && !longer.findings.counters.postponed_runs;
    watchdog_resume(deadline);
    ScopeRun *dropped = is_whole ? run : &longer;
    free(dropped->stall.message);
    findings_free(&dropped->findings);
    if (is_whole)
        *run = longer;
}
