#include "analyses/check/time_shares.h"

#include "support/alloc.h"
#include "support/tuning.h"
#include "support/watchdog.h"

#include <math.h>
#include <stdlib.h>

/* A timeout of 0 is none. */
static const double instant = 1e-6;

void time_shares_begin(TimeShares *shares, size_t entry) {
    double left = watchdog_seconds_left();
    shares->started = clock_seconds();
    shares->withheld = 0;
    if (isinf(left) || stop_reason)
        return;
    if (!shares->owed) {
        shares->owed = xcalloc(shares->count, sizeof *shares->owed);
        for (size_t i = 0; i < shares->count; i++)
            shares->owed[i] = left / (double)shares->count * (double)tuning.reserved_share / 100;
    }
    double to_others = 0;
    for (size_t i = 0; i < shares->count; i++)
        to_others += i == entry ? 0 : shares->owed[i];
    /* Runs overshoot, so more may be owed than is left. */
    double own = fmax(left - to_others, left / (double)shares->count);
    shares->withheld = fmax(left - own, 0);
    if (shares->withheld > 0)
        watchdog_set_timeout(fmax(own, instant));
}

void time_shares_end(TimeShares *shares, size_t entry, bool is_over) {
    if (shares->owed)
        shares->owed[entry] =
            is_over ? 0 : fmax(shares->owed[entry] - (clock_seconds() - shares->started), 0);
    if (shares->withheld > 0 && (!stop_reason || stop_reason == STOP_TIMEOUT))
        watchdog_set_timeout(fmax(watchdog_seconds_left() + shares->withheld, instant));
}

void time_shares_free(TimeShares *shares) {
    free(shares->owed);
}
