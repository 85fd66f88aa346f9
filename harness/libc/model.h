/* The C library as checked programs see it. It includes no header of the host's, and its functions
 * call no other public one that a program might define differently, allocation apart. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The machine's own. */
void *malloc(size_t size);
void free(void *block);
size_t lh_block_size(void *block);
void lh_output(const char *bytes, size_t size);
bool lh_is_concrete(unsigned long bits);

int *__errno_location(void);
#define errno (*__errno_location())
enum { ENOMEM = 12, EINVAL = 22, ERANGE = 34 };

/* The tests below have no branch, so that a symbolic character adds no path. */
static inline bool is_between(int c, int low, int high) {
    return (unsigned)c - (unsigned)low <= (unsigned)(high - low);
}

static inline bool is_space(int c) {
    return (c == ' ') | is_between(c, '\t', '\r');
}

static inline int lowered(int c) {
    return c + is_between(c, 'A', 'Z') * ('a' - 'A');
}

static inline size_t length_within(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

static inline size_t length_of(const char *text) {
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}
