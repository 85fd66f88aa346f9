/* A stop rule says when a search has gone on long enough. */
#pragma once

#include <stdbool.h>

struct Sampler;

typedef struct {
    const char *name;
    const char *description; /* Follows "stopped because". */
    bool (*is_met)(const struct Sampler *sampler);
    bool is_unwanted; /* The user did not ask for it, so the run counts as incomplete. */
} StopRule;

/* The first rule that is met, or NULL. */
const StopRule *stop_rule_met(const struct Sampler *sampler);
