/* The text of SQL clauses, by table and then by clause. An int stands for an interned string. */
#pragma once

enum { NAME_BUCKETS = 8 };

/* The including file says how names hash. */
static int name_hash(int name);

#define HASH(name) clause_##name
#define HASH_BUCKETS NAME_BUCKETS
#define HASH_VALUE int
#define HASH_OF name_hash
#include "../containers/hash_map.h"

#define HASH(name) table_##name
#define HASH_BUCKETS NAME_BUCKETS
#define HASH_VALUE struct clause_map *
#define HASH_OF name_hash
#include "../containers/hash_map.h"

struct filters {
    struct table_map *tables;
};

static inline struct filters *filters_new(void) {
    struct filters *filters = new_zeroed(sizeof *filters);
    filters->tables = table_new();
    return filters;
}

static inline enum status filters_get(const struct filters *filters, int clause, int table,
                                      int *text) {
    struct clause_map *clauses = NULL;
    if (table_get(filters->tables, table, &clauses) == ERROR)
        return ERROR;
    return clauses ? clause_get(clauses, clause, text) : MISSING;
}

static inline enum status filters_put(struct filters *filters, int clause, int table, int text) {
    struct clause_map *clauses = NULL;
    if (table_get(filters->tables, table, &clauses) == ERROR)
        return ERROR;
    if (!clauses)
        clauses = clause_new();
    int replaced_text;
    clause_put(clauses, clause, text, &replaced_text);
    struct clause_map *replaced_clauses;
    return table_put(filters->tables, table, clauses, &replaced_clauses);
}
