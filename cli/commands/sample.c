#include "cli/sampling.h"

#include <math.h>

enum { DEFAULT_SECONDS = 10 };

static Status status_of(const Sampler *sampler) {
    if (sampler->findings.failures.count)
        return STATUS_FAILS;
    bool is_cut_short = sampler->stop->is_unwanted || sampler->findings.gaps.count;
    return is_cut_short || !sampler->statistics.samples ? STATUS_INCOMPLETE : STATUS_OK;
}

static Status report(const Options *options, const Sampling *sampling, const ScopeSearch *search,
                     Error *error) {
    Sampler *sampler = search->sampler;
    if (sampler_is_exhausted(sampler) && !sampler->statistics.samples) {
        error_set(error,
                  "%s has no path at scope %d: the invariant accepts no input, or every run is "
                  "assumed away",
                  sampling->entry->name, options->scope);
        return STATUS_ERROR;
    }
    sampler_check_pools(sampler);
    json_t *document = scope_search_conclude(search, sampling, options, error);
    FOR_EACH (failure, sampler->findings.failures)
        document_add_failure(json_object_get(document, "failures"), &sampling->subject, failure,
                             sampling->directory, error);
    if (options->out)
        sample_page_write(document, sampler, options->out, error);
    if (options->json)
        print_json(json_incref(document));
    else
        print_sample(stdout, document);
    json_decref(document);
    return status_of(sampler);
}

static void draw_all(void *context, Sampler *sampler) {
    (void)context;
    sampler_run(sampler);
}

static double time_allowed(const Options *options) {
    const SampleOptions *how = &options->sampling;
    if (options->timeout > 0)
        return options->timeout;
    return how->max_samples || how->target > 0 || how->search == SEARCH_EXHAUSTIVE
               ? INFINITY
               : DEFAULT_SECONDS;
}

Status command_sample(const Options *options, Error *error) {
    SearchPlan plan = {.deadline = clock_seconds() + time_allowed(options), .run = draw_all};
    Sampling sampling;
    ScopeSearch search = {0};
    Status status = STATUS_ERROR;
    if (sampling_open(&sampling, options, error) &&
        scope_search_run(&search, &sampling, options->scope, plan, error))
        status = report(options, &sampling, &search, error);
    scope_search_free(&search);
    unload(&sampling.loaded);
    return status;
}
