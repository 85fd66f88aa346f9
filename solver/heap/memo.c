#include "solver/heap/memo.h"
#include "support/tuning.h"

enum { FIRST_CAPACITY = 1 << 8, ANSWER_BITS = 3 };

static Fingerprint *place_of(const Memo *memo, Fingerprint key) {
    for (size_t at = key.low;; at++) {
        Fingerprint *entry = &memo->entries[at & (memo->capacity - 1)];
        if (!(entry->high & ANSWER_BITS) ||
            (entry->low == key.low && (entry->high ^ key.high) <= ANSWER_BITS))
            return entry;
    }
}

Answer memo_find(const Memo *memo, Fingerprint key) {
    uint64_t stored = memo->count ? place_of(memo, key)->high & ANSWER_BITS : 0;
    return stored ? (Answer)(stored - 1) : ANSWER_UNKNOWN;
}

static void make_room(Memo *memo) {
    Memo old = *memo;
    bool is_full = old.count >= tuning.memo_entries;
    memo->capacity = is_full ? old.capacity : old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    memo->entries = xcalloc(memo->capacity, sizeof *memo->entries);
    memo->count = is_full ? 0 : old.count;
    for (size_t i = 0; !is_full && i < old.capacity; i++)
        if (old.entries[i].high & ANSWER_BITS)
            *place_of(memo, old.entries[i]) = old.entries[i];
    free(old.entries);
}

void memo_put(Memo *memo, Fingerprint key, Answer answer) {
    if (answer == ANSWER_UNKNOWN)
        return;
    if (2 * memo->count >= memo->capacity || memo->count >= tuning.memo_entries)
        make_room(memo);
    Fingerprint *entry = place_of(memo, key);
    memo->count += !(entry->high & ANSWER_BITS);
    *entry = (Fingerprint){key.low, (key.high & ~(uint64_t)ANSWER_BITS) | (answer + 1)};
}

void memo_free(Memo *memo) {
    free(memo->entries);
    *memo = (Memo){0};
}
