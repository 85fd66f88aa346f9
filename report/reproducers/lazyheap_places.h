/* Part of lazyheap_replay.h, for a run that depends on the bits of addresses, or on a new block
 * getting the address of a freed one. A placed block is memory that is mapped at the address. A
 * real block stands in for it wherever the allocator is asked, so that its errors still show. */

#pragma GCC system_header

void *lh_map(void *address, lh_size size, int access, int flags, int file,
             long offset) __asm__("mmap");
void __lsan_register_root_region(const void *start, lh_size size) __attribute__((weak));

typedef struct lh_placed {
    struct lh_placed *next;
    lh_bits inverted_address, inverted_stand_in; /* So that LeakSanitizer does not follow them. */
    lh_size size;
} lh_placed;

static lh_placed *lh_placed_blocks;

/* AddressSanitizer keeps a byte for every eight: 0 if they may be used, how many may, or why not.
 */
__attribute__((no_sanitize("address", "undefined"))) static void
lh_set_shadow(lh_bits address, lh_size size, unsigned char state) {
    volatile unsigned char *shadow = (unsigned char *)((address >> 3) + 0x7fff8000);
    if (!__asan_poison_memory_region)
        return;
    for (; size >= 8; size -= 8)
        *shadow++ = state;
    if (size)
        *shadow = state ? state : (unsigned char)size;
}

static __inline__ void lh_map_around(lh_bits address, lh_size size) {
    enum { lh_page = 4096, lh_read_write = 3, lh_private_anonymous_if_free = 0x100022 };
    lh_bits page;
    for (page = (address & -(lh_bits)lh_page) - lh_page; page < address + size + lh_page;
         page += lh_page)
        if (lh_map((void *)page, lh_page, lh_read_write, lh_private_anonymous_if_free, -1, 0) ==
            (void *)page)
            lh_set_shadow(page, lh_page, 0xfa /* outside any block */);
}

/* Moves a real block to the address. One that the failure loses counts as a leak unless it is
 * freed. */
static __inline__ void *lh_place(void *block, lh_size size, lh_bits address, int is_lost) {
    lh_placed *placed = (lh_placed *)lh_new(sizeof *placed);
    placed->next = lh_placed_blocks;
    placed->inverted_address = ~address;
    placed->inverted_stand_in = ~(lh_bits)block;
    placed->size = size;
    lh_placed_blocks = placed;
    lh_map_around(address, size);
    lh_set_shadow(address, size, 0);
    if (!is_lost)
        lh_keep(block);
    if (!is_lost && __lsan_register_root_region)
        __lsan_register_root_region((void *)address, size);
    return __builtin_memcpy((void *)address, block, size);
}

/* Ends a placed block and gives its stand-in, with the same bytes. Any other pointer comes back. */
static __inline__ void *lh_unplace(void *pointer) {
    lh_placed *placed = lh_placed_blocks;
    void *block;
    while (placed && placed->inverted_address != ~(lh_bits)pointer)
        placed = placed->next;
    if (!placed)
        return pointer;
    block = (void *)~placed->inverted_stand_in;
    __builtin_memcpy(block, pointer, placed->size);
    lh_set_shadow((lh_bits)pointer, placed->size, 0xfd /* freed */);
    placed->size = 0;
    return block;
}

void lh_free(void *pointer) {
    __builtin_free(lh_unplace(pointer));
}
