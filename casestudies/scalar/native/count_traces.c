/* Runs a C* program natively on every input and prints how many distinct sequences of basic blocks
 * it saw: a count of paths that owes nothing to lazyheap. scripts/count_traces.sh builds it. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uthash.h>

enum { MOST_INPUTS = 64, MEMORY_WORDS = 1 << 16 };

typedef struct {
    uint64_t value, high, step;
} Input;

typedef struct {
    uint64_t hash;
    UT_hash_handle hh;
} Trace;

static Input inputs[MOST_INPUTS];
static size_t input_count, inputs_read;
static uint64_t memory[MEMORY_WORDS];
static size_t words_used;
static uint64_t trace_hash;

uint64_t cstar_main(void);
uint64_t *cstar_malloc(uint64_t size);
void interval(uint64_t *place, uint64_t low, uint64_t high, uint64_t step);
void __sanitizer_cov_trace_pc(void); /* NOLINT: the compiler calls this in each basic block. */

void __sanitizer_cov_trace_pc(void) { /* NOLINT */
    trace_hash = (trace_hash ^ trace_hash >> 29 ^ (uintptr_t)__builtin_return_address(0)) *
                 0x9e3779b97f4a7c15;
}

static void require(bool holds, const char *complaint) {
    if (holds)
        return;
    fprintf(stderr, "count_traces: %s\n", complaint);
    exit(EXIT_FAILURE);
}

uint64_t *cstar_malloc(uint64_t size) {
    size_t words = (size + 7) / 8;
    require(words <= MEMORY_WORDS - words_used, "the program allocates too much");
    words_used += words;
    return memset(memory + words_used - words, 0, words * 8);
}

void interval(uint64_t *place, uint64_t low, uint64_t high, uint64_t step) {
    require(inputs_read < MOST_INPUTS, "the program has too many inputs");
    if (inputs_read == input_count)
        inputs[input_count++] = (Input){low, high, step};
    *place = inputs[inputs_read++].value;
}

static bool advance_inputs(void) {
    for (; input_count; input_count--) {
        Input *last = &inputs[input_count - 1];
        if (last->high - last->value >= last->step) {
            last->value += last->step;
            return true;
        }
    }
    return false;
}

int main(void) {
    static Trace *traces;
    do {
        inputs_read = words_used = trace_hash = 0;
        cstar_main();
        Trace *trace;
        HASH_FIND(hh, traces, &trace_hash, sizeof trace_hash, trace);
        if (!trace) {
            trace = calloc(1, sizeof *trace);
            require(trace, "out of memory");
            trace->hash = trace_hash;
            HASH_ADD(hh, traces, hash, sizeof trace_hash, trace);
        }
    } while (advance_inputs());
    printf("%u\n", HASH_COUNT(traces));
    return EXIT_SUCCESS;
}
