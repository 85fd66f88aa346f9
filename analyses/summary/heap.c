#include "analyses/summary/heap.h"
#include "support/tuning.h"

AddressParts address_parts(const Symbols *symbols, Term address) {
    AddressParts parts = {0};
    uint64_t offset = 0;
    for (;;) {
        const TermNode *node = term_node(symbols->terms, address);
        Application application = application_of(symbols, address);
        if (node->kind == TERM_BINARY && node->op == OP_ADD &&
            term_node(symbols->terms, node->b)->kind == TERM_CONSTANT) {
            offset += term_node(symbols->terms, node->b)->value;
            address = node->a;
        } else if (application.symbol && application.symbol->kind == SYMBOL_INDEX &&
                   parts.index_count < MAX_ADDRESS_INDICES) {
            parts.indices[parts.index_count].index = application.arguments[1];
            parts.indices[parts.index_count++].scale = application.symbol->detail;
            address = application.arguments[0];
        } else if (node->kind == TERM_CONSTANT && is_address(node->value)) {
            parts.object = object_address(address_object(node->value));
            parts.offset = (int64_t)(offset + node->value - parts.object);
            return parts;
        } else {
            parts.base = address;
            parts.offset = (int64_t)offset;
            return parts;
        }
    }
}

Term address_index(Values *values, Term address, Term index, int64_t scale) {
    Symbols *symbols = &values->symbols;
    TermNode node = *term_node(symbols->terms, index);
    if (node.kind == TERM_CONSTANT) {
        uint64_t bytes = (uint64_t)as_signed(node.value, node.width) * (uint64_t)scale;
        return term_binary(symbols->terms, OP_ADD, address,
                           term_constant(symbols->terms, ADDRESS_WIDTH, bytes));
    }
    Symbol symbol = {.kind = SYMBOL_INDEX, .width = ADDRESS_WIDTH, .detail = scale};
    Term arguments[] = {address, node.kind == TERM_SEXT ? node.a : index};
    return symbol_apply(symbols, symbol_shared(symbols, symbol), arguments, COUNT_OF(arguments));
}

static bool has_base(const Symbols *symbols, const AddressParts *parts, SymbolKind kind) {
    const Symbol *symbol = parts->base ? application_of(symbols, parts->base).symbol : NULL;
    return symbol && symbol->kind == kind;
}

static bool in_other_objects(const Symbols *symbols, const AddressParts *a, const AddressParts *b) {
    if (has_base(symbols, a, SYMBOL_LOCAL))
        return !b->base || has_base(symbols, b, SYMBOL_LOCAL) ||
               has_base(symbols, b, SYMBOL_PARAMETER);
    return !a->base && !b->base;
}

static bool are_disjoint(const Symbols *symbols, const AddressParts *a, unsigned a_width,
                         const AddressParts *b, unsigned b_width) {
    if (a->base != b->base || a->object != b->object)
        return in_other_objects(symbols, a, b) || in_other_objects(symbols, b, a);
    if (a->index_count != b->index_count)
        return false;
    for (size_t i = 0; i < a->index_count; i++)
        if (a->indices[i].index != b->indices[i].index ||
            a->indices[i].scale != b->indices[i].scale)
            return false;
    uint64_t distance = (uint64_t)b->offset - (uint64_t)a->offset;
    return distance >= a_width / 8 && -distance >= b_width / 8;
}

static bool is_store(Application application) {
    return application.symbol && application.symbol->kind == SYMBOL_STORE;
}

Term heap_store(Values *values, Term heap, Term address, Term value) {
    Symbols *symbols = &values->symbols;
    Application last = application_of(symbols, heap);
    if (is_store(last) && last.arguments[1] == address &&
        width_of(symbols, last.arguments[2]) <= width_of(symbols, value))
        heap = last.arguments[0];
    Symbol symbol = {.kind = SYMBOL_STORE, .name = "store", .width = HEAP_WIDTH, .is_heap = true};
    Term arguments[] = {heap, address, value};
    return symbol_apply(symbols, symbol_shared(symbols, symbol), arguments, COUNT_OF(arguments));
}

typedef struct {
    Term heap, value;
} Reading;

typedef struct {
    Values *values;
    Term address;
    AddressParts parts;
    unsigned width;
    int steps_left;
    STACK(Reading) readings; /* The two sides of a merge share most of their history. */
} Selection;

static Term select_in(Selection *selection, Term heap);

static Term look_through(Selection *selection, Term heap) {
    Symbols *symbols = &selection->values->symbols;
    TermNode node = *term_node(symbols->terms, heap);
    if (node.kind == TERM_ITE) {
        Term then = select_in(selection, node.b);
        return value_choose(selection->values, node.a, then, select_in(selection, node.c));
    }
    Application store = application_of(symbols, heap);
    if (!is_store(store))
        return 0;
    unsigned width = width_of(symbols, store.arguments[2]);
    if (store.arguments[1] == selection->address && width == selection->width)
        return store.arguments[2];
    AddressParts parts = address_parts(symbols, store.arguments[1]);
    if (are_disjoint(symbols, &parts, width, &selection->parts, selection->width))
        return select_in(selection, store.arguments[0]);
    return 0;
}

static Term select_in(Selection *selection, Term heap) {
    FOR_EACH (reading, selection->readings)
        if (reading->heap == heap)
            return reading->value;
    Term value = --selection->steps_left > 0 ? look_through(selection, heap) : 0;
    if (!value) {
        Symbols *symbols = &selection->values->symbols;
        Symbol symbol = {.kind = SYMBOL_SELECT, .width = selection->width};
        Term arguments[] = {heap, selection->address};
        value = symbol_apply(symbols, symbol_shared(symbols, symbol), arguments, 2);
    }
    PUSH(selection->readings, (Reading){heap, value});
    return value;
}

Term heap_select(Values *values, Term heap, Term address, unsigned width) {
    Selection selection = {.values = values,
                           .address = address,
                           .parts = address_parts(&values->symbols, address),
                           .width = width,
                           .steps_left = (int)tuning.summary_look_back};
    Term value = select_in(&selection, heap);
    STACK_FREE(selection.readings);
    return value;
}
