/* What the native side of a random check can ask of run_checks.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    /* Builds an input with `size` nodes and, if the invariant accepts it, runs the entry. */
    void (*run_input)(int size);
    int number, pool;
} NativeCheck;

extern const NativeCheck native_checks[];

/* One digit of the input's number. Every input of a size picks with the same counts. */
int pick(int count);

/* A zeroed block of the input. */
void *input_block(size_t size);

/* Whether to go on to the entry. Call it once the input is built. */
bool admit(bool is_valid);

/* Makes a root for LeakSanitizer. */
void keep(void *pointer);

/* Likewise, if the pointer's block is or leads to one of the input. */
void keep_if_input(void *pointer);

/* These stand in for the two kinds of failure that the sanitizers do not look for. */
void count_step(void);
void expect_set(int value);
