/* A chained hash table that counts its entries. No key occurs twice. */
#include "styles.h"

enum { BUCKETS = 4 };

struct entry {
    unsigned key;
    struct entry *next;
};

struct table {
    struct entry *buckets[BUCKETS];
    int count;
};

static unsigned bucket_of(unsigned key) {
    return key % BUCKETS;
}

/* The first entry of the chain with that key. */
static const struct entry *find(const struct entry *entry, unsigned key) {
    while (entry && entry->key != key)
        entry = entry->next;
    return entry;
}

static void insert(struct table *table, unsigned key) {
    struct entry **bucket = &table->buckets[bucket_of(key)];
    if (find(*bucket, key))
        return;
    struct entry *entry = new_zeroed(sizeof *entry);
    *entry = (struct entry){key, *bucket};
    *bucket = entry;
    table->count++;
}

#if STYLE == EARLY_RETURNS
bool repOK(const struct table *table) {
    lh_set seen = {0};
    for (unsigned i = 0; i < BUCKETS; i++) {
        for (const struct entry *entry = table->buckets[i]; entry; entry = entry->next) {
            if (!lh_set_add(&seen, entry) || bucket_of(entry->key) != i)
                return false;
            if (find(table->buckets[i], entry->key) != entry)
                return false;
        }
    }
    return table->count == (int)lh_set_size(&seen);
}
#elif STYLE == ASSERTIONS
#define FOR_EACH_ENTRY(table, i, entry)                                                            \
    for (unsigned i = 0; i < BUCKETS; i++)                                                         \
        for (const struct entry *entry = (table)->buckets[i]; entry; entry = entry->next)

bool repOK(const struct table *table) {
    lh_set seen = {0};
    FOR_EACH_ENTRY(table, i, entry) {
        assert(lh_set_add(&seen, entry));
    }
    assert(table->count == (int)lh_set_size(&seen));
    FOR_EACH_ENTRY(table, i, entry) {
        assert(bucket_of(entry->key) == i);
    }
    FOR_EACH_ENTRY(table, i, entry) {
        assert(!find(entry->next, entry->key));
    }
    return true;
}
#elif STYLE == COUNTED_ERRORS
bool repOK(const struct table *table) {
    lh_set seen = {0};
    int errors = 0, count = 0;
    for (unsigned i = 0; i < BUCKETS; i++) {
        const struct entry *entry = table->buckets[i];
        for (; entry && lh_set_add(&seen, entry); entry = entry->next, count++) {
            errors += bucket_of(entry->key) != i;
            for (const struct entry *other = table->buckets[i]; other != entry; other = other->next)
                errors += other->key == entry->key;
        }
        errors += entry != NULL;
    }
    errors += count != table->count;
    return errors == 0;
}
#elif STYLE == FLAGS
struct report {
    bool ends, is_placed, is_unique;
    int length;
};

static struct report inspect(const struct entry *entry, unsigned bucket, lh_set *seen) {
    if (!entry || !lh_set_add(seen, entry))
        return (struct report){!entry, true, true, 0};
    struct report rest = inspect(entry->next, bucket, seen);
    rest.is_placed &= bucket_of(entry->key) == bucket;
    rest.is_unique &= rest.ends && !find(entry->next, entry->key);
    rest.length++;
    return rest;
}

bool repOK(const struct table *table) {
    bool ok = true;
    int count = 0;
    for (unsigned i = 0; i < BUCKETS; i++) {
        struct report report = inspect(table->buckets[i], i, &(lh_set){0});
        ok &= report.ends & report.is_placed & report.is_unique;
        count += report.length;
    }
    return ok && count == table->count;
}
#elif STYLE == STATUS_CODES
enum finding { VALID, CYCLE, MISPLACED, DUPLICATE, BAD_COUNT };

static enum finding validate_chain(const struct entry *first, unsigned bucket, int *count) {
    lh_set seen = {0};
    for (const struct entry *entry = first; entry; entry = entry->next, ++*count) {
        if (!lh_set_add(&seen, entry))
            return CYCLE;
        if (bucket_of(entry->key) != bucket)
            return MISPLACED;
        if (find(first, entry->key) != entry)
            return DUPLICATE;
    }
    return VALID;
}

static enum finding validate(const struct table *table) {
    int count = 0;
    for (unsigned i = 0; i < BUCKETS; i++) {
        enum finding status = validate_chain(table->buckets[i], i, &count);
        if (status != VALID)
            return status;
    }
    return count == table->count ? VALID : BAD_COUNT;
}

bool repOK(const struct table *table) {
    return validate(table) == VALID;
}
#else
/* A cycle, or a shared entry, shows as a key that is on the stack already. */
bool repOK(const struct table *table) {
    unsigned stack[STACK_SIZE];
    int count = 0;
    for (unsigned i = 0; i < BUCKETS; i++) {
        for (const struct entry *entry = table->buckets[i]; entry; entry = entry->next) {
            if (bucket_of(entry->key) != i)
                return false;
            for (int below = count; below--;)
                if (stack[below] == entry->key)
                    return false;
            stack[count++] = entry->key;
        }
    }
    return count == table->count;
}
#endif

void check_insert(struct table *table, unsigned key) {
    insert(table, key);
    assert(repOK(table));
}
