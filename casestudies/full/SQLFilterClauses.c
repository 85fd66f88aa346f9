/* Each method of SQLFilterClauses preserves the full invariant. */
#include "../classes/sql_filter_clauses.h"

#include <assert.h>

static int name_hash(int name) {
    return name;
}

static bool is_own_map(const struct clause_map *clauses, lh_set *owned) {
    return clauses && lh_set_add(owned, clauses) && clause_is_valid(clauses, owned);
}

bool repOK(const struct filters *filters) {
    const struct table_map *tables = filters->tables;
    lh_set owned = {0};
    if (!tables)
        return true;
    if (!table_is_valid(tables, &owned))
        return false;
    for (int i = 0; i < NAME_BUCKETS; i++)
        for (const struct table_entry *entry = tables->buckets[i]; entry; entry = entry->next)
            if (!is_own_map(entry->value, &owned))
                return false;
    return true;
}

void check_put(struct filters *filters, int clause, int table, int text) {
    filters_put(filters, clause, table, text);
    assert(repOK(filters));
}

void check_get(struct filters *filters, int clause, int table) {
    int text;
    filters_get(filters, clause, table, &text);
    assert(repOK(filters));
}
