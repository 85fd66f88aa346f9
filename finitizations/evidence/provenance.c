#include "finitizations/evidence/provenance.h"

#include <string.h>

enum { MAX_OPERATIONS = 5, CROWDED = 256 };

static int compare_bytes(const void *a, const void *b) {
    return memcmp(a, b, sizeof(Provenance));
}

const Provenances *provenances_finish(ProvenanceTable *table) {
    Provenance *items = table->pending.items;
    size_t given = table->pending.count, count = 0;
    table->pending.count = 0;
    if (!given)
        return NULL;
    qsort(items, given, sizeof *items, compare_bytes);
    for (size_t i = 0; i < given; i++)
        if (!count || compare_bytes(&items[count - 1], &items[i]) != 0)
            items[count++] = items[i];
    unsigned size = (unsigned)(count * sizeof *items);
    Provenances *set = NULL;
    HASH_FIND(hh, table->known, items, size, set);
    if (!set) {
        set = arena_new(&table->arena, 1, sizeof *set + size);
        set->count = count;
        memcpy(set->items, items, size);
        HASH_ADD_KEYPTR(hh, table->known, set->items, size, set);
    }
    return set;
}

/* A set that is crowded, as by a loop that computes, takes only values as they were read. */
const Provenances *provenances_join(ProvenanceTable *table, const Provenances *a,
                                    const Provenances *b) {
    if (!a || !b || a == b)
        return a ? a : b;
    EACH_PROVENANCE (item, a)
        PUSH(table->pending, *item);
    EACH_PROVENANCE (item, b)
        if (a->count < CROWDED || !item->operations)
            PUSH(table->pending, *item);
    return provenances_finish(table);
}

void provenance_table_free(ProvenanceTable *table) {
    HASH_CLEAR(hh, table->known);
    STACK_FREE(table->pending);
    arena_free(&table->arena);
}

Provenance constant_provenance(const Program *program, uint64_t bits) {
    const Global *global = program_global_at(program, bits);
    return (Provenance){.is_constant = true,
                        .number = bits,
                        .pointee = global ? global->type : NULL,
                        .offset = global ? address_offset(bits) : 0};
}

/* A mask on the value as it now is, as one on the bits that were read. */
static uint64_t unshifted(const Provenance *value, uint64_t mask) {
    return value->shift < 0 ? mask >> -value->shift : mask << value->shift;
}

static bool operate(Provenance *value, Operator op, unsigned width, uint64_t constant) {
    bool is_power = constant && !(constant & (constant - 1));
    switch (op) {
    case OP_SUB:
        return operate(value, OP_ADD, width, -constant);
    case OP_OR:
        return constant < 16 && operate(value, OP_ADD, width, constant);
    case OP_ADD:
        value->number += value->origin ? constant : 0;
        value->offset = (int64_t)((uint64_t)value->offset + constant);
        if (value->offset > MAX_OBJECT_SIZE || value->offset < -MAX_OBJECT_SIZE)
            value->pointee = NULL;
        return !value->shift;
    case OP_XOR: /* It takes a tag off, or tests for one. */
        return operate(value, constant < 16 ? OP_AND : OP_SUB, width,
                       constant < 16 ? ~constant : constant);
    case OP_UREM:
    case OP_SREM:
        return is_power && operate(value, OP_AND, width, constant - 1);
    case OP_UDIV:
    case OP_SDIV:
        return is_power && operate(value, OP_LSHR, width, (uint64_t)__builtin_ctzll(constant));
    case OP_AND:
        value->kept &= unshifted(value, constant);
        return true;
    case OP_SHL:
    case OP_LSHR:
    case OP_ASHR: {
        int shift = value->shift + (op == OP_SHL ? -1 : 1) * (int)(constant & 63);
        value->kept &= unshifted(value, op == OP_SHL ? width_mask(width) >> (constant & 63)
                                                     : UINT64_MAX << (constant & 63));
        value->shift = (int16_t)shift;
        return shift > -64 && shift < 64;
    }
    default:
        return false;
    }
}

void add_operated(ProvenanceTable *table, Provenance value, Operator op, unsigned width,
                  uint64_t constant) {
    uint16_t operations = value.operations + 1;
    if (value.is_constant) {
        /* A number can get a tag. Counting from it, or taking its member, gives no marker. */
        bool is_tag = op == OP_AND || constant + 7 < 15;
        if (!is_address(value.number) && (width < 64 || operations > 1 || !is_tag))
            return;
        value =
            constant_provenance(table->program, operator_apply(op, width, value.number, constant));
    } else if (!operate(&value, op, width, constant)) {
        return;
    }
    value.operations = operations;
    value.offset = value.pointee ? value.offset : 0;
    if (operations <= MAX_OPERATIONS && (value.is_constant || value.origin || value.pointee))
        PUSH(table->pending, value);
}

const Provenances *provenances_as(ProvenanceTable *table, const Provenances *values,
                                  const Type *type) {
    if (!type || type->kind != TYPE_POINTER)
        return values;
    const Type *target = type_has_objects(type->target) ? type->target : NULL;
    if (!values && target)
        PUSH(table->pending, (Provenance){.pointee = target, .is_private = true});
    EACH_PROVENANCE (item, values) {
        Provenance value = *item;
        value.is_ambiguous = false;
        /* A pointer to bytes, as in container_of, still tells which object it is in. */
        bool is_retyped = target && !type_has_part(value.pointee, value.offset, target);
        if (!is_retyped || (value.pointee && (target->size == 1 || value.is_root)))
            PUSH(table->pending, value);
        value.pointee = target;
        value.offset = 0;
        value.is_root = false;
        if (is_retyped)
            PUSH(table->pending, value);
    }
    return provenances_finish(table);
}
