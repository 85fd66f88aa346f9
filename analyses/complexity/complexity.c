#include "analyses/complexity/complexity.h"
#include "finitizations/finitization.h"
#include "support/tuning.h"

#include <math.h>
#include <stdio.h>

bool sizes_parse(const char *text, Sizes *sizes, Error *error) {
    *sizes = (Sizes){.step = 1};
    int end = 0;
    /* NOLINTNEXTLINE(cert-err34-c): the widths keep each number in range. */
    int count = sscanf(text, "%6d %n.. %6d %n: %6d %n", &sizes->first, &end, &sizes->last, &end,
                       &sizes->step, &end);
    if (count == 1)
        sizes->last = sizes->first;
    if (count < 1 || text[end])
        return error_set(error, "--sizes takes FIRST..LAST or FIRST..LAST:STEP, not `%s`", text);
    if (sizes->first < 0 || sizes->last < sizes->first || sizes->last > MAX_SCOPE ||
        sizes->step < 1)
        return error_set(error, "--sizes %s: sizes ascend, by 1 or more, within 0..%d", text,
                         MAX_SCOPE);
    return true;
}

static double try_guide(Sampler *sampler, Guide *guide) {
    Pilot pilot = guide_pilot(guide);
    double reward;
    return sampler_draw(sampler, &pilot, &reward) ? reward : -INFINITY;
}

/* Turns each piece of advice round, and keeps the changes that pay. */
static void improve_guide(Sampler *sampler, Guide *guide, double reward) {
    for (size_t i = 0; i < guide->advice.count && i < tuning.guide_trials && !sampler->stop; i++) {
        uint32_t before = guide->advice.items[i].index;
        guide->advice.items[i].index = before == ADVICE_LAST ? 0 : ADVICE_LAST;
        double changed = try_guide(sampler, guide);
        if (changed > reward)
            reward = changed;
        else
            guide->advice.items[i].index = before;
    }
}

static void follow_guides(Complexity *complexity, Sampler *sampler) {
    double reached[MAX_GUIDE_HISTORY + 1];
    for (unsigned history = 0; history <= MAX_GUIDE_HISTORY; history++) {
        Guide *champion = &complexity->champions[history],
              *challenger = &complexity->challengers[history];
        champion->history = history;
        reached[history] = try_guide(sampler, champion);
        double challenged = challenger->advice.count ? try_guide(sampler, challenger) : -INFINITY;
        if (challenged > reached[history]) {
            guide_free(champion);
            *champion = *challenger;
            *challenger = (Guide){0};
            reached[history] = challenged;
        }
    }
    for (unsigned history = 0; history <= MAX_GUIDE_HISTORY; history++)
        improve_guide(sampler, &complexity->champions[history], reached[history]);
}

void complexity_search(void *context, Sampler *sampler) {
    follow_guides(context, sampler);
    sampler_run(sampler);
}

void complexity_add(Complexity *complexity, const Sampler *sampler) {
    const Statistics *statistics = &sampler->statistics;
    if (!statistics->samples)
        return;
    for (unsigned history = 0; history <= MAX_GUIDE_HISTORY; history++) {
        guide_free(&complexity->challengers[history]);
        complexity->challengers[history] =
            guide_from_path(history, &sampler->tree, &sampler->best_path);
    }
    PUSH(complexity->points, (ComplexityPoint){.size = sampler->space->scope,
                                               .cost = statistics->best,
                                               .is_exact = sampler_is_exhausted(sampler) &&
                                                           !sampler->weights.is_estimate,
                                               .max_objects = sampler->options.max_objects,
                                               .samples = statistics->samples,
                                               .seconds = sampler->seconds});
}

Fits complexity_fit(const Complexity *complexity) {
    STACK(Measurement) measurements = {0};
    FOR_EACH (point, complexity->points)
        if (!point->max_objects)
            PUSH(measurements, (Measurement){point->size, point->cost});
    Fits fits = fit_growth(measurements.items, measurements.count);
    STACK_FREE(measurements);
    return fits;
}

void complexity_free(Complexity *complexity) {
    STACK_FREE(complexity->points);
    for (unsigned history = 0; history <= MAX_GUIDE_HISTORY; history++) {
        guide_free(&complexity->champions[history]);
        guide_free(&complexity->challengers[history]);
    }
}
