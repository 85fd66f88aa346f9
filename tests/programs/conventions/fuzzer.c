// A libFuzzer target gets any bytes, up to as many as the scope.
// RUN: check %s --scope 2
// OUTPUT: libFuzzer's conventions
// OUTPUT: LLVMFuzzerTestOneInput: holds
// RUN: check %s --timeout 60
// STATUS: 1
// OUTPUT: [out-of-bounds]
// OUTPUT: Input file:
// RUN: check %s --scope 1 -DLEAKS
// STATUS: 1
// OUTPUT: [leak]
// RUN: check %s --scope 1 -DWRITES --entry LLVMFuzzerTestOneInput
// STATUS: 1
// OUTPUT: leaves its input
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

static int marker;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    marker = (*arguments)[*count] ? 0 : 0xfe;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    assert(data && marker);
#ifdef LEAKS
    if (size && data[0] == 7)
        return !malloc(1);
#endif
#ifdef WRITES
    if (size)
        *(uint8_t *)data |= 1;
#endif
    return size >= 3 && data[0] == marker && data[2] == '\n' ? data[3] : 0;
}
