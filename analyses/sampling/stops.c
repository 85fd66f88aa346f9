#include "analyses/sampling/sampler.h"

#include "support/stop.h"

static bool is_exhausted(const Sampler *sampler) {
    return sampler->tree.root.is_closed;
}

static bool has_failed(const Sampler *sampler) {
    return sampler->findings.failures.count && !sampler->options.keep_going;
}

static bool has_reached_target(const Sampler *sampler) {
    return sampler->options.target > 0 && sampler->statistics.best >= sampler->options.target;
}

static bool has_enough_samples(const Sampler *sampler) {
    return sampler->options.max_samples &&
           sampler->statistics.samples >= sampler->options.max_samples;
}

static bool has_too_many_inputs(const Sampler *sampler) {
    return sampler->weights.is_too_large;
}

static bool is_out_of_time(const Sampler *sampler) {
    (void)sampler;
    return stop_reason == STOP_TIMEOUT;
}

static bool is_out_of_memory(const Sampler *sampler) {
    (void)sampler;
    return stop_reason == STOP_MEMORY;
}

static bool is_interrupted(const Sampler *sampler) {
    (void)sampler;
    return stop_reason != STOP_NONE;
}

static const StopRule rules[] = {
    {"exhausted", "no path is left", is_exhausted, false},
    {"failure", "a failure was found", has_failed, false},
    {"target", "the target was reached", has_reached_target, false},
    {"samples", "it has drawn the samples asked for", has_enough_samples, false},
    {"inputs", "a path has over 1e280 inputs, too many to weigh: bound them", has_too_many_inputs,
     true},
    {"time", "the time was up", is_out_of_time, false},
    {"memory", "the memory limit was reached", is_out_of_memory, true},
    {"interrupt", "it was interrupted", is_interrupted, true},
};

const StopRule *stop_rule_met(const Sampler *sampler) {
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].is_met(sampler))
            return &rules[i];
    return NULL;
}
