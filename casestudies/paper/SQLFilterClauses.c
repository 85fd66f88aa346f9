/* SQLFilterClauses under the published invariant. */
#include "../classes/sql_filter_clauses.h"
#include "opaque_hash.h"

bool repOK(const struct filters *filters) {
    const struct table_map *tables = filters->tables;
    if (!tables)
        return true;
    if (!table_has_chains(tables))
        return false;
    for (int i = 0; i < NAME_BUCKETS; i++)
        for (const struct table_entry *entry = tables->buckets[i]; entry; entry = entry->next)
            if (entry->value && !clause_has_chains(entry->value))
                return false;
    return true;
}

struct filters *driver(void) {
    struct filters *filters = filters_new();
    for (int n = lh_choose(0, lh_scope()); n > 0; n--) {
        int clause = lh_int("clause");
        int table = lh_int("table");
        filters_put(filters, clause, table, lh_int("text"));
    }
    return filters;
}

void check_put(struct filters *filters, int clause, int table, int text) {
    filters_put(filters, clause, table, text);
}

void check_get(const struct filters *filters, int clause, int table) {
    int text;
    filters_get(filters, clause, table, &text);
}
