#include "report/analyses/sampling.h"

#include "report/heaps/heap.h"
#include "support/files.h"

#include <math.h>
#include <string.h>

enum { HISTOGRAM_BINS = 60 };

static const double largest_exact_integer = 0x1p53;

json_t *reward_json(double reward) {
    bool is_integer = fabs(reward) <= largest_exact_integer && reward == floor(reward);
    return is_integer ? json_integer((json_int_t)reward) : json_real(reward);
}

double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

char *reward_text(double reward) {
    bool is_integer = fabs(reward) <= largest_exact_integer && reward == floor(reward);
    return xformat(is_integer ? "%.0f" : "%.5g", reward);
}

bool save_named(json_t *holder, const char *key, const char *directory, const char *name,
                const char *text, Error *error) {
    char *path = xformat("%s/%s", directory, name);
    bool is_saved = directory_make(directory, error) && file_write(path, text, strlen(text), error);
    if (is_saved)
        json_object_set_new(holder, key, json_text(path));
    free(path);
    return is_saved;
}

static json_t *statistics_json(const Sampler *sampler) {
    const Statistics *statistics = &sampler->statistics;
    if (!statistics->samples)
        return json_pack("{sn}", "best_cost");
    json_t *histogram = json_array();
    Histogram bins = statistics_histogram(statistics, HISTOGRAM_BINS);
    FOR_EACH (bin, bins)
        json_array_append_new(histogram,
                              json_pack("{so so sI}", "low", reward_json(bin->low), "high",
                                        reward_json(bin->high), "count", (json_int_t)bin->count));
    STACK_FREE(bins);
    return json_pack(
        "{so so sf sf sI sf sI sf so}", "best_cost", reward_json(statistics->best), "least_cost",
        reward_json(statistics->least), "mean_cost", (double)statistics->mean, "deviation",
        statistics_deviation(statistics), "best_sample",
        (json_int_t)TOP(statistics->improvements).sample, "best_seconds", statistics->best_seconds,
        "best_count", (json_int_t)statistics->best_count, "samples_per_second",
        (double)statistics->samples / fmax(sampler->seconds, 1e-9), "histogram", histogram);
}

static json_t *weights_json(const Weights *weights) {
    return json_pack("{so sf so so sb}", "inputs", reward_json(weights->inputs), "mean_cost",
                     weights->inputs > 0 ? weights->total_cost / weights->inputs : 0, "best_inputs",
                     reward_json(weights->best_inputs), "best_cost",
                     reward_json(weights->best_cost), "exact", !weights->is_estimate);
}

static json_t *worst_json(const Subject *subject, const WorstCase *worst, const char *directory,
                          Error *error) {
    json_t *conditions = json_array();
    FOR_EACH (condition, worst->conditions)
        json_array_append_new(conditions, json_text(*condition));
    json_t *described = json_pack("{so}", "conditions", conditions);
    if (!worst->input)
        return described;
    json_t *input = heap_input_json(subject->program, worst->input);
    json_object_set_new(described, "input", input);
    char *stem = xformat("%s-worst", worst->input->space->entry->name);
    char *path = reproducer_write(subject, worst->input, NULL, directory, stem, error);
    json_object_set_new(described, "reproducer", json_take_text(path));
    char *svg = count_at(input, "objects") ? heap_svg(input, error) : NULL;
    char *name = xformat("%s.svg", stem);
    if (svg)
        save_named(described, "picture", directory, name, svg, error);
    free(name);
    free(svg);
    free(stem);
    return described;
}

json_t *sample_document(const Subject *subject, const Sampler *sampler, const WorstCase *worst,
                        const char *directory, Error *error) {
    const SampleOptions *options = &sampler->options;
    const Findings *findings = &sampler->findings;
    bool is_exhausted = sampler_is_exhausted(sampler);
    const char *verdict = findings->failures.count ? "fails"
                          : is_exhausted           ? "exhausted"
                                                   : "incomplete";
    json_t *document = json_pack(
        "{ss so si ss ss ss so sI sb sI sI sf ss ss}", "verdict", verdict, "entry",
        json_text(sampler->space->entry->name), "scope", sampler->space->scope, "search",
        search_names[options->search], "reward", reward_names[options->reward], "unit",
        rewards[options->reward].unit, "inside",
        json_text(options->inside ? options->inside->name : NULL), "seed",
        (json_int_t)options->seed, "exhausted", is_exhausted, "samples",
        (json_int_t)sampler->statistics.samples, "paths", (json_int_t)sampler->paths, "seconds",
        sampler->seconds, "stop", sampler->stop->name, "stop_reason", sampler->stop->description);
    json_object_update_new(document, statistics_json(sampler));
    if (options->max_objects)
        json_object_set_new(document, "max_objects", json_integer(options->max_objects));
    if (options->is_weighted)
        json_object_set_new(document, "weights", weights_json(&sampler->weights));
    if (sampler->statistics.samples)
        json_object_set_new(document, "worst", worst_json(subject, worst, directory, error));
    json_t *bounds = json_array();
    FOR_EACH (bound, sampler->space->bounds)
        json_array_append_new(bounds, json_text(*bound));
    append_met_bounds(bounds, &findings->bounds);
    json_object_update_new(document, json_pack("{s[] so so so}", "failures", "gaps",
                                               remarks_json(&findings->gaps), "notes",
                                               remarks_json(&findings->notes), "bounds", bounds));
    return document;
}
