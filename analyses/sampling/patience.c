#include "analyses/sampling/patience.h"

#include "support/watchdog.h"

#include <math.h>

typedef struct {
    const SearchPlan *plan;
    bool is_renewed; /* Each sample gives the search more time. */
    double started, last_sample;
} Clock;

static bool can_stall(const SearchPlan *plan) {
    return plan->space->pools.count && plan->space->invariants.count &&
           !plan->options.max_objects && plan->options.search != SEARCH_EXHAUSTIVE &&
           !strategy_of(&plan->options.settings)->is_driven;
}

static void wind(Clock *clock, double now) {
    double seconds = fmin(clock->plan->deadline - now,
                          can_stall(clock->plan) ? clock->plan->patience : INFINITY);
    clock->started = now;
    watchdog_set_timeout(isinf(seconds) ? 0 : fmax(seconds, 1e-6));
}

static void on_sample(void *context, const Sampler *sampler, double reward) {
    (void)reward;
    Clock *clock = context;
    clock->last_sample = sampler->started + sampler->seconds;
    if (clock->is_renewed && !stop_reason &&
        clock->last_sample - clock->started > clock->plan->patience / 8)
        wind(clock, clock->last_sample);
}

static Sampler *search_within(const SearchPlan *plan, uint32_t max_objects, bool is_renewed,
                              bool *has_stalled) {
    Clock clock = {plan, is_renewed && can_stall(plan), .last_sample = clock_seconds()};
    size_t count = plan->options.observer_count;
    Observer *observers = xcalloc(count + 1, sizeof *observers);
    for (size_t i = 0; i < count; i++)
        observers[i] = plan->options.observers[i];
    observers[count] = (Observer){.on_sample = on_sample, .context = &clock};
    SampleOptions options = plan->options;
    options.max_objects = max_objects;
    options.observers = observers;
    options.observer_count = count + 1;
    wind(&clock, clock.last_sample);
    Sampler *sampler = sampler_new(plan->program, plan->space, plan->terms, &options);
    plan->run(plan->context, sampler);
    sampler->options.observer_count = 0;
    free(observers);
    *has_stalled =
        stop_reason == STOP_TIMEOUT && clock_seconds() - clock.last_sample > plan->patience / 2;
    return sampler;
}

static bool is_final(const Sampler *sampler) {
    double target = sampler->options.target;
    return sampler->findings.failures.count || sampler->stop->is_unwanted ||
           (target > 0 && sampler->statistics.best >= target);
}

static bool is_better(const Sampler *sampler, const Sampler *other) {
    if (sampler->findings.failures.count)
        return true;
    if (!sampler->statistics.samples || !other->statistics.samples)
        return sampler->statistics.samples;
    return sampler->statistics.best > other->statistics.best;
}

Sampler *search_patiently(const SearchPlan *plan) {
    bool has_stalled;
    Sampler *best = search_within(plan, plan->options.max_objects, true, &has_stalled);
    if (!has_stalled || !can_stall(plan) || is_final(best))
        return best;
    uint64_t room = input_space_room(plan->space);
    bool is_over = false;
    for (uint32_t most = 1; !is_over && most < room && clock_seconds() < plan->deadline;
         most += 1 + most / 16) {
        Sampler *sampler = search_within(plan, most, false, &has_stalled);
        is_over = has_stalled || is_final(sampler);
        const StopRule *stop = sampler->stop;
        bool wins = is_better(sampler, best);
        sampler_free(wins ? best : sampler);
        best = wins ? sampler : best;
        best->stop = stop->is_unwanted ? stop : best->stop;
    }
    if (best->options.max_objects)
        remarks_add(
            &best->findings.notes, (Location){0},
            xformat("the heap solver stalled on large inputs, so these have at most %u objects; "
                    "--patience gives it longer",
                    best->options.max_objects));
    else
        remarks_add(&best->findings.notes, (Location){0},
                    xstrdup("the heap solver stalled; --patience gives it longer"));
    return best;
}
