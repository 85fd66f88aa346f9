// Options: --tune layout_milliseconds=60000
/* An address has its declared alignment and 47 bits, and may be that of a freed block. */
#include "list.h"

static uintptr_t bits(const void *pointer) {
    return (uintptr_t)pointer;
}

void check_block_is_aligned_to_16_only(void) {
    void *block = malloc(64);
    assert(bits(block) % 16 == 0);
    assert(bits(block) % 32 == 0); // fails: assertion 0
    free(block);
}

void check_input_in_any_bucket(struct list *list) {
    assert(!list->head || (bits(list->head) >> 4) % 7 != 5); // fails: assertion 1
}

void check_two_blocks_in_different_buckets(void) {
    static struct node *buckets[4];
    struct node *first = calloc(1, sizeof *first), *second = calloc(1, sizeof *second);
    buckets[bits(first) >> 4 & 3] = first;
    buckets[bits(second) >> 4 & 3] = second;
} // fails: leak 0

void check_bytes_of_a_pointer(void) {
    char *block = malloc(1);
    unsigned char second_byte = ((unsigned char *)&block)[1];
    free(block);
    if (second_byte == 0x5d)
        *block = 0; // fails: use-after-free 0
}

void check_placed_block_has_bounds(void) {
    char *block = malloc(20);
    block[bits(block) & 16 ? 20 : 0] = 0; // fails: out-of-bounds 0
    free(block);
}

void check_freed_address_comes_back(struct list *list) {
    lh_assume(length(list) == 1);
    uintptr_t stale = bits(list->head);
    free(list->head);
    list->head = calloc(1, sizeof *list->head);
    assert(bits(list->head) != stale); // fails: assertion 1
}

void check_realloc_may_stay(void) {
    char *old = malloc(8), *grown = realloc(old, 12);
    assert(grown != old); // fails: assertion 0
    free(grown);
}
