/* Tries every sequence of a library's operations, shortest first, and gives the verdict. */
#pragma once

#include "analyses/check/check.h"

enum { UNBOUNDED = -1 };

/* The scope of arguments, such as the length of a string, if the states have none. */
enum { DEFAULT_ARGUMENT_SCOPE = 3 };

typedef struct {
    const char *const *items;
    size_t count;
} Names;

typedef struct {
    Settings settings;
    Names starts, steps, teardowns; /* Each, unless it is empty, replaces the marks of its kind. */
    int max_steps, scope;           /* Or UNBOUNDED. */
    bool keep_going, skips_matching, audits;
    Parallelism parallelism;
    /* If set, called a few times a second. */
    void (*on_progress)(void *context, const InputSpace *space, const Counters *counters);
    void *context;
} SequenceOptions;

/* Whether some sequence builds a given structure. */
typedef enum { BUILD_UNSETTLED, BUILD_FOUND, BUILD_NONE } Buildability;

typedef struct {
    /* One entry. A failure's input has the calls that lead to it. */
    CheckResult check;
    uint64_t states; /* Those that were continued. */
    uint32_t depth;  /* Every sequence of up to so many steps was tried. */
    bool is_closed;  /* No new state was left. */
    /* With `audits`, if it holds: whether every structure that the invariants accept is built. */
    Buildability audit;
    InputSpace *audited;  /* The invariants' inputs. */
    bool audit_is_closed; /* Otherwise it speaks only of sequences up to the longest allowed. */
    Example *unbuilt;     /* With BUILD_NONE: the smallest that is not. */
} SequenceResult;

/* Returns false if the input is wrong. Free the result either way. */
bool explore_sequences(const Program *program, const Finitization *finitization,
                       const SequenceOptions *options, SequenceResult *result, Error *error);
void sequence_result_free(SequenceResult *result);
