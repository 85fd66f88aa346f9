#include "solver/subtrees/table.h"

#include "support/tuning.h"

#include <string.h>

void call_table_init(CallTable *table, const Program *program, uint32_t horizon) {
    *table = (CallTable){.program = program, .horizon = horizon};
    table->ports = arena_new(&table->arena, program->functions.count, sizeof(Ports *));
}

static void clear_outcomes(OutcomeList *outcomes) {
    FOR_EACH (outcome, *outcomes) {
        free(outcome->results);
        STACK_FREE(outcome->rows);
    }
    STACK_FREE(*outcomes);
}

static void entry_free(TableEntry *entry) {
    FOR_EACH (row, entry->rows)
        free(*row);
    STACK_FREE(entry->rows);
    clear_outcomes(&entry->exact);
    clear_outcomes(&entry->merged);
    free(entry);
}

void call_table_drop_open(CallTable *table) {
    while (table->open.count) {
        TableEntry *entry = POP(table->open);
        HASH_DEL(table->by_key, entry);
        entry_free(entry);
    }
}

void call_table_free(CallTable *table) {
    call_table_drop_open(table);
    HASH_CLEAR(hh, table->by_key);
    FOR_EACH (entry, table->entries)
        entry_free(*entry);
    STACK_FREE(table->entries);
    STACK_FREE(table->open);
    arena_free(&table->arena);
}

Ports *call_table_ports(CallTable *table, const Function *function) {
    Ports **ports = &table->ports[function - table->program->functions.items];
    if (!*ports) {
        *ports = arena_new(&table->arena, 1, sizeof(Ports));
        ports_init(*ports, table->program, function);
    }
    return *ports;
}

TableEntry *call_table_entry(CallTable *table, const Key *key) {
    Fingerprint print = {key->ports->function->address, key->link_offset << 32 | key->version};
    for (const KeyPart *part = key->parts; part < key->parts + key->count; part++)
        print = fingerprint_append(fingerprint_append(print, part->bits),
                                   (uint64_t)part->shape << 16 | (uint64_t)part->object << 8 |
                                       part->kind);
    TableEntry *entry;
    HASH_FIND_BYHASHVALUE(hh, table->by_key, &print, sizeof print, (unsigned)print.low, entry);
    if (!entry) {
        entry = xcalloc(1, sizeof *entry);
        entry->key = *key;
        entry->print = print;
        HASH_ADD_BYHASHVALUE(hh, table->by_key, print, sizeof print, (unsigned)print.low, entry);
        PUSH(table->open, entry);
    }
    return entry;
}

uint64_t result_bit(const Key *key, const Result *results) {
    const Result *first = &results[key->ports->function->argument_count];
    bool is_number = first < results + key->count && first->kind == RESULT_RANGE &&
                     first->base == NO_PORT && first->low == first->high;
    return is_number && !is_address(first->low) ? 1ULL << first->low % 64 : UINT64_MAX;
}

Row *table_entry_find(const TableEntry *entry, Row *row) {
    row->print = (Fingerprint){row->pinned, 0};
    for (const Result *result = row->results; result < row->results + entry->key.count; result++)
        row->print = fingerprint_append(
            fingerprint_append(fingerprint_append(row->print, result->base << 8 | result->kind),
                               result->low),
            result->high);
    for (uint32_t rest = row->pinned; rest; rest &= rest - 1)
        row->print = fingerprint_append(row->print, row->columns[__builtin_ctz(rest)]);
    FOR_EACH (known, entry->rows)
        if ((*known)->print.low == row->print.low && (*known)->print.high == row->print.high)
            return *known;
    return NULL;
}

/* Returns whether any is lost. */
static bool keep_common_orders(Orders *orders, const Orders *other) {
    uint64_t lost = 0;
    for (Order order = 0; order < ORDER_COUNT; order++) {
        lost |= orders->pairs[order] & ~other->pairs[order];
        orders->pairs[order] &= other->pairs[order];
    }
    return lost;
}

bool table_entry_add(TableEntry *entry, Row *row) {
    Row *old = table_entry_find(entry, row);
    if (!old) {
        PUSH(entry->rows, xmemdup(row, 1, sizeof *row));
        return true;
    }
    bool is_new = keep_common_orders(&old->orders, &row->orders) || row->size < old->size ||
                  (row->overflows && !old->overflows);
    old->size = row->size < old->size ? row->size : old->size;
    old->overflows |= row->overflows;
    old->callee_results |= row->callee_results;
    return is_new;
}

static int compare_rows(const void *a, const void *b) {
    const Row *x = *(const Row *const *)a, *y = *(const Row *const *)b;
    if (x->size != y->size)
        return x->size < y->size ? -1 : 1;
    return (x->print.low > y->print.low) - (x->print.low < y->print.low);
}

/* Zero and negative numbers are mostly flags and error codes, so only positive ones are merged. */
static bool is_positive(const Key *key, const Result *results, unsigned port) {
    const Result *result = &results[port];
    return result->kind == RESULT_RANGE && result->low && !is_address(result->low) &&
           result->high <= width_mask(8U * key->ports->items[port].size) >> 1;
}

/* Whether the results are equal, but for positive numbers at the ports in `loose`. */
static bool are_alike(const Key *key, const Result *a, const Result *b, uint32_t loose) {
    for (unsigned port = 0; port < key->count; port++) {
        bool may_differ =
            loose >> port & 1 && is_positive(key, a, port) && is_positive(key, b, port);
        if (a[port].kind != b[port].kind || a[port].base != b[port].base ||
            (!may_differ && (a[port].low != b[port].low || a[port].high != b[port].high)))
            return false;
    }
    return true;
}

static void add_to_outcomes(OutcomeList *outcomes, const Key *key, const Row *row, uint32_t loose) {
    size_t at = 0;
    while (at < outcomes->count &&
           !are_alike(key, outcomes->items[at].results, row->results, loose))
        at++;
    if (at == outcomes->count)
        PUSH(*outcomes, (Outcome){.results = xmemdup(row->results, key->count, sizeof(Result)),
                                  .orders = row->orders});
    Outcome *outcome = &outcomes->items[at];
    for (unsigned port = 0; port < key->count; port++) {
        Result *range = &outcome->results[port];
        range->low = row->results[port].low < range->low ? row->results[port].low : range->low;
        range->high = row->results[port].high > range->high ? row->results[port].high : range->high;
    }
    PUSH(outcome->rows, row);
    keep_common_orders(&outcome->orders, &row->orders);
    outcome->callee_results |= row->callee_results;
    outcome->overflows |= row->overflows;
}

void table_entry_regroup(TableEntry *entry) {
    if (entry->rows.count)
        qsort(entry->rows.items, entry->rows.count, sizeof(Row *), compare_rows);
    clear_outcomes(&entry->exact);
    FOR_EACH (row, entry->rows)
        add_to_outcomes(&entry->exact, &entry->key, *row, 0);
}

/* Returns whether there are then more values than a height could take. */
static bool add_distinct(const CallTable *table, ValueList *values, uint64_t value) {
    size_t at = 0;
    while (at < values->count && values->items[at] != value)
        at++;
    if (at == values->count)
        PUSH(*values, value);
    return values->count > tuning.wide_result_values && 4 * values->count > table->horizon;
}

/* Among the outcomes whose results have the same signs as these, or among all. */
static bool is_wide_beside(const CallTable *table, const TableEntry *entry, const Result *results,
                           unsigned port) {
    ValueList values = {0};
    bool is_wide = false;
    FOR_EACH (other, entry->exact)
        if (!is_wide && is_positive(&entry->key, other->results, port) &&
            (!results || are_alike(&entry->key, results, other->results, UINT32_MAX)))
            is_wide = add_distinct(table, &values, other->results[port].low);
    STACK_FREE(values);
    return is_wide;
}

bool table_entry_is_wide(const CallTable *table, const TableEntry *entry, unsigned port) {
    return is_wide_beside(table, entry, NULL, port);
}

static bool is_wide_column(const CallTable *table, const TableEntry *entry, unsigned column) {
    ValueList values = {0};
    bool is_wide = false;
    FOR_EACH (row, entry->rows)
        if (!is_wide && (*row)->pinned >> column & 1)
            is_wide = add_distinct(table, &values, (*row)->columns[column]);
    STACK_FREE(values);
    return is_wide;
}

/* A fork on each size of each subtree would list nearly all trees, so such numbers stay symbolic.
 */
static void merge_outcomes(const CallTable *table, TableEntry *entry) {
    FOR_EACH (row, entry->rows) {
        uint32_t loose = 0;
        for (unsigned port = 0; port < entry->key.count; port++)
            if (is_positive(&entry->key, (*row)->results, port))
                loose |= (uint32_t)is_wide_beside(table, entry, (*row)->results, port) << port;
        add_to_outcomes(&entry->merged, &entry->key, *row, loose);
    }
    for (unsigned column = 0; column < MAX_COLUMNS; column++)
        entry->wide_columns |= (uint32_t)is_wide_column(table, entry, column) << column;
}

void call_table_close(CallTable *table) {
    while (table->open.count) {
        TableEntry *entry = POP(table->open);
        merge_outcomes(table, entry);
        entry->is_closed = true;
        PUSH(table->entries, entry);
    }
}
