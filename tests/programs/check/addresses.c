/* What holds of addresses in every layout, and what is a listed bound. */
// RUN: check %s --scope 2 --tune layout_milliseconds=60000
// ABSENT: one layout
// RUN: check %s --scope 3 --entry keyed_input --tune layout_milliseconds=60000 --json
// STATUS: 1
// JSON: failures[0].objects = 2
// OUTPUT: address of node2
// RUN: check %s --scope 3 --entry keyed_input -DSEEN --tune layout_milliseconds=60000
// STATUS: 1
// RUN: check %s --scope 3 --entry keyed_lookup -DSEEN --jobs 2
// OUTPUT: addresses.c:107: the bits of addresses that are used here were tried in one layout
// RUN: check %s --scope 2 --entry packed_pointer
// OUTPUT: were tried in one layout
// RUN: check %s --scope 2 --entry tagged_character
// STATUS: 1
// RUN: generate %s --scope 2 --entry keyed_input --count
// OUTPUT: were tried in one layout
// RUN: check %s --scope 2 --entry cut_address_of_a_variable
// OUTPUT: were tried in one layout
// RUN: check %s --scope 1 --entry half_of_an_address --tune layout_milliseconds=60000
// STATUS: 1
// RUN: check %s --scope 1 --entry block_inside_a_freed_one
// OUTPUT: was tried in one layout
#include <assert.h>
#include <lazyheap.h>
#include <stdint.h>
#include <stdlib.h>

struct line {
    _Alignas(64) char bytes[64];
};

struct holder {
    struct line inner[1];
};

void check_declared_alignment(struct holder *input) {
    static struct line global;
    struct line local;
    void *page = aligned_alloc(8192, 8192);
    assert((uintptr_t)input % 64 + (uintptr_t)&global % 64 + (uintptr_t)&local % 64 == 0);
    assert((uintptr_t)page % 8192 == 0);
    free(page);
}

void check_tag_in_high_bits(void) {
    static uintptr_t kept;
    char *block = malloc(1);
    kept = (uintptr_t)block | 0xfffeULL << 48;
    assert((uintptr_t)block >> 47 == 0 && (char *)(kept & ~0ULL >> 16) == block);
}

void check_rounding_up(void) {
    char *block = malloc(64 + 48), *aligned = (char *)((uintptr_t)block + 63 & -64ULL);
    assert((uintptr_t)aligned % 64 == 0 && (char *)((uintptr_t)block >> 4 << 4) == block);
    aligned[0] = aligned[63] = 1;
    free(block);
}

void check_live_blocks_differ(void) {
    void *freed = malloc(1), *older = malloc(1);
    free(freed);
    void *first = malloc(1), *second = malloc(1);
    assert(older != freed && (first != freed || second != freed));
    free(older), free(first), free(second);
}

void check_pointer_survives_realloc_in_place(void) {
    char *old = calloc(2, 1), *cursor = old + 1, *grown = realloc(old, 4);
    if (grown != old)
        cursor = grown + 1;
    assert(*cursor == 0);
    free(grown);
}

static void touch(void) {
    char local[1];
    local[0] = 0;
}

void check_large_block_after_many_objects(void) {
    for (int i = 0; i < 13000; i++)
        touch();
    char *small = calloc(1, 8), *large = calloc(3, 1 << 20);
    for (int i = 0; i < 3 << 20; i += 1 << 16)
        large[i] = small[7];
    assert(((uintptr_t)small >> 47) + ((uintptr_t)large >> 47) == 0);
    free(small), free(large);
}

struct node {
    struct node *next;
};

struct table {
    struct node *buckets[2];
};

static unsigned bucket_of(const struct node *node) {
    return (uintptr_t)node >> 5 & 1;
}

static bool is_new(const struct node **seen, lh_set *set, const struct node *node) {
#ifndef SEEN
    return lh_set_add(set, node);
#endif
    unsigned at = ((uintptr_t)node >> 4) % 16;
    while (seen[at] && seen[at] != node)
        at = (at + 1) % 16;
    bool was_absent = !seen[at];
    seen[at] = node;
    return was_absent;
}

bool repOK(const struct table *table) {
    const struct node *seen[16] = {0};
    lh_set set = {0};
    for (unsigned i = 0; i < 2; i++)
        for (const struct node *node = table->buckets[i]; node; node = node->next)
            if (!is_new(seen, &set, node) || bucket_of(node) != i)
                return false;
    return true;
}

void keyed_input(struct table *table) {
    assert(!table->buckets[0] || !table->buckets[1]);
}

void keyed_lookup(struct table *table, LH_MEMBER struct node *member) {
    struct node *node = table->buckets[bucket_of(member)];
    while (node != member)
        node = node->next;
}

void packed_pointer(void) {
    uintptr_t packed = (uintptr_t)malloc(1) << 16 | 7;
    free((void *)(packed >> 16));
}

void tagged_character(void) {
    static char character;
    assert(((uintptr_t)&character & 1) == 0);
}

void cut_address_of_a_variable(void) {
    static char character;
    assert((uint32_t)(uintptr_t)&character != 1U << 31);
}

void half_of_an_address(void) {
    struct {
        long before;
        union {
            void *pointer;
            unsigned halves[2];
        };
    } cell = {.pointer = malloc(1)};
    assert((cell.halves[0] & 32) == 0);
    free(cell.pointer);
}

void block_inside_a_freed_one(void) {
    char *freed = malloc(64), *inside = freed + 32;
    free(freed);
    char *later = malloc(1);
    assert(later != inside);
    free(later);
}
