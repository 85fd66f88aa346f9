/* Calls a libFuzzer target as libFuzzer does, on any bytes up to the scope. Its first draw is the
 * size and the next are the bytes, which is where the report finds the input. */
#ifndef LH_NATIVE
#include "harness/conventions/model.h"
#endif

int lh_fuzz_target(const unsigned char *data, lh_size size) __asm__("LLVMFuzzerTestOneInput");
int lh_fuzz_set_up(int *count, char ***arguments) __asm__("LLVMFuzzerInitialize")
    __attribute__((weak));

void MODEL(lh_fuzz)(void) {
    static char program[] = "fuzzer", *words[] = {program, 0};
    char **arguments = words;
    int count = 1;
    lh_size size = (lh_size)lh_any_choice(0, lh_model_scope()), at;
    unsigned char *data = (unsigned char *)lh_scratch(size),
                  *copy = (unsigned char *)lh_scratch(size);
    unsigned char changes = 0;
    for (at = 0; at < size; at++)
        data[at] = copy[at] = (unsigned char)lh_any_bits("data", 8);
    if (lh_fuzz_set_up)
        lh_fuzz_set_up(&count, &arguments);
    lh_fuzz_target(data, size);
    for (at = 0; at < size; at++)
        changes |= data[at] ^ copy[at];
    if (changes)
        lh_fail("the fuzz target leaves its input as it is");
    lh_end_scratch(data);
    lh_end_scratch(copy);
}
