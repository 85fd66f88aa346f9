#include "cli/sampling.h"

#include "machine/program/lookup.h"

#include <math.h>

/* Finding the worst input gets what is left of the time, and at least the grace. */
static const double grace_seconds = 0.3, ample_seconds = 10;

static bool find_entry(Sampling *sampling, const char *name, Error *error) {
    FunctionList entries = {0};
    bool is_found = finitization_entries(sampling->loaded.finitization, name, &entries, error);
    if (is_found && entries.count > 1)
        is_found = error_set(error, "there are %zu entries: name one, as in --entry %s",
                             entries.count, entries.items[0]->name);
    if (is_found)
        sampling->entry = entries.items[0];
    STACK_FREE(entries);
    return is_found;
}

bool sampling_open(Sampling *sampling, const Options *options, Error *error) {
    *sampling = (Sampling){.directory = options->out ? options->out : default_out_directory,
                           .started = clock_seconds(),
                           .patience = options->patience,
                           .how = options->sampling};
    if (!load(options, &sampling->loaded, error) || !find_entry(sampling, options->entry, error))
        return false;
    const Program *program = sampling->loaded.program;
    sampling->subject = (Subject){program, &sampling->loaded.sources, &options->settings};
    sampling->observer = live_view_observer(&sampling->view);
    sampling->how.settings = options->settings;
    sampling->how.keep_going = options->keep_going;
    sampling->how.observers = &sampling->observer;
    sampling->how.observer_count = 1;
    if (options->inside)
        sampling->how.inside = function_with_body(program, options->inside, error);
    return !options->inside || sampling->how.inside;
}

bool scope_search_run(ScopeSearch *search, const Sampling *sampling, int scope, SearchPlan plan,
                      Error *error) {
    *search = (ScopeSearch){.terms = terms_new()};
    search->space = finitization_space(sampling->loaded.finitization, sampling->entry, scope,
                                       search->terms, error);
    if (!search->space)
        return false;
    if (strategy_of(&sampling->how.settings)->is_driven && !search->space->driver)
        return error_set(error, "the DRIVER strategy needs a driver: name one with --driver FN");
    plan.program = sampling->loaded.program;
    plan.space = search->space;
    plan.terms = search->terms;
    plan.options = sampling->how;
    plan.patience = sampling->patience;
    search->sampler = search_patiently(&plan);
    return true;
}

void scope_search_free(ScopeSearch *search) {
    sampler_free(search->sampler);
    if (search->space)
        input_space_free(search->space);
    if (search->terms)
        terms_free(search->terms);
    *search = (ScopeSearch){0};
}

json_t *scope_search_conclude(const ScopeSearch *search, const Sampling *sampling,
                              const Options *options, Error *error) {
    StopReason reason = watchdog_lift();
    double seconds = options->timeout > 0 ? options->timeout - (clock_seconds() - sampling->started)
                                          : ample_seconds;
    watchdog_set_timeout(reason == STOP_INTERRUPT ? grace_seconds : fmax(seconds, grace_seconds));
    WorstCase worst = sampler_worst_case(search->sampler);
    watchdog_lift();
    json_t *document =
        sample_document(&sampling->subject, search->sampler, &worst, sampling->directory, error);
    worst_case_free(&worst);
    return document;
}
