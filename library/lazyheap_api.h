/* lazyheap as a library. Structures and summaries go in and out as JSON text, in the formats of the
 * commands. Call it from one thread at a time. */
#ifndef LAZYHEAP_API_H
#define LAZYHEAP_API_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The same numbers as the program's exit statuses. */
typedef enum {
    LAZYHEAP_OK = 0,
    LAZYHEAP_ERROR = 2,     /* An argument or an input file is wrong. */
    LAZYHEAP_INCOMPLETE = 3 /* A limit was reached, or a construct is unsupported. */
} lazyheap_status;

/* Lists end with NULL. All but `files` may be NULL. */
typedef struct {
    const char *const *files;
    const char *const *flags;      /* For the compiler. */
    const char *const *invariants; /* In place of repOK and repOK_*. */
    const char *fin;               /* The path of a finitization. */
    const char *entry; /* Its parameters are a structure's roots, in place of the invariant's. */
} lazyheap_sources;

typedef struct lazyheap_program lazyheap_program;

const char *lazyheap_version(void);

/* Why the last call did not return LAZYHEAP_OK. It lasts until the next call. */
const char *lazyheap_error(void);

/* Compiles the files, and keeps no pointer into `sources`. The program is NULL unless it is OK. */
lazyheap_status lazyheap_load(const lazyheap_sources *sources, lazyheap_program **program);
void lazyheap_unload(lazyheap_program *program);

/* Gives a valid structure that completes the partial one, to be freed, or NULL if there is none. */
lazyheap_status lazyheap_solve(const lazyheap_program *program, int scope, const char *partial,
                               char **witness);

/* Returns whether to go on. The text lasts only for the call. */
typedef bool lazyheap_visitor(void *context, const char *structure);

/* Visits every valid structure once, up to isomorphism, and counts those visited. With no visitor
 * it only counts. */
lazyheap_status lazyheap_enumerate(const lazyheap_program *program, int scope,
                                   lazyheap_visitor *visit, void *context, uint64_t *count);

/* Gives a function's summary, to be freed. `pure` lists the functions that leave the heap alone.
 * This reads the source files again. */
lazyheap_status lazyheap_summarize(const lazyheap_program *program, const char *function,
                                   const char *const *pure, char **summary);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
