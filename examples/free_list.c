/* A free list in a global, kept in the order of its blocks' addresses. An invariant with no
 * parameters makes the globals that it reads part of the input, and each comparison of two blocks'
 * addresses is tried both ways. */
#include <assert.h>
#include <lazyheap.h>

struct block {
    size_t size;
    struct block *next;
};

struct block *free_list;

static void release(struct block *block) {
    struct block **link = &free_list;
    while (*link && (uintptr_t)*link < (uintptr_t)block)
        link = &(*link)->next;
    block->next = *link;
    *link = block;
}

/* Takes the lowest block that is large enough. */
static struct block *acquire(size_t size) {
    struct block **link = &free_list;
    while (*link && (*link)->size < size)
        link = &(*link)->next;
    struct block *block = *link;
    if (block)
        *link = block->next;
    return block;
}

bool repOK(void) {
    for (const struct block *block = free_list; block && block->next; block = block->next)
        if ((uintptr_t)block >= (uintptr_t)block->next)
            return false;
    return true;
}

static bool is_free(const struct block *wanted) {
    const struct block *block = free_list;
    while (block && block != wanted)
        block = block->next;
    return block != NULL;
}

void check_release(LH_FRESH struct block *block) {
    release(block);
    assert(repOK() && is_free(block));
}

void check_acquire(size_t size) {
    const struct block *block = acquire(size);
    assert(repOK() && !is_free(block) && (!block || block->size >= size));
}
