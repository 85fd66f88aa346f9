/* An invariant has no need to read a pointer that a rule gives an array. */
// RUN: check %s --scope 1 --fin %S/unread_buffer.fin
// STATUS: 1
// ABSENT: never read
#include <assert.h>
#include <stdbool.h>

struct buffer {
    char *bytes;
    int used;
};

bool repOK(const struct buffer *buffer) {
    return buffer->used >= 0 && buffer->used < 2;
}

void check_write(struct buffer *buffer) {
    buffer->bytes[buffer->used + 1] = 0;
}
