#include "machine/program/abstract_store.h"

#include <string.h>

#define FOR_EACH_CELL(cell, store)                                                                 \
    for (const Cell *cell = (store)->cells; cell < (store)->cells + (store)->count; cell++)

static bool overlaps(const Cell *cell, Place place, int64_t size) {
    return cell->place.base == place.base &&
           (cell->is_whole || (cell->place.offset < place.offset + size &&
                               place.offset < cell->place.offset + cell->size));
}

static Abstract unknown(unsigned width) {
    return (Abstract){bounds_any(width), 0};
}

static bool says_nothing(Abstract value, unsigned size) {
    return !value.target && bounds_equal(value.bounds, bounds_any(8 * size));
}

const Cell *store_whole(const Store *store, Place place) {
    FOR_EACH_CELL(cell, store) {
        if (cell->place.base == place.base)
            return cell->is_whole ? cell : NULL;
    }
    return NULL;
}

/* Some of a cell's bytes, which may reach above it if it is whole. */
static Abstract slice(const Cell *cell, int32_t offset, unsigned size) {
    unsigned shift = 8 * (unsigned)(offset - cell->place.offset);
    if (!shift && size == cell->size)
        return cell->value;
    if (cell->value.target)
        return unknown(8 * size);
    Bounds bounds = cell->value.bounds;
    if (!shift)
        return (Abstract){bounds_resize(bounds, 8U * cell->size, 8 * size, false), 0};
    bounds = bounds_resize(bounds, 8U * cell->size, 64, false);
    bounds = bounds_between(bounds.low >> shift, bounds.high >> shift);
    return (Abstract){bounds_resize(bounds, 64, 8 * size, false), 0};
}

static Abstract read_bytes(const Store *store, Place place, unsigned size) {
    uint64_t bits = 0;
    unsigned covered = 0;
    FOR_EACH_CELL(cell, store) {
        if (!overlaps(cell, place, size))
            continue;
        int32_t start = cell->place.offset - place.offset, end = start + cell->size;
        if (cell->is_whole || (start <= 0 && end >= (int32_t)size))
            return slice(cell, place.offset, size);
        if (cell->value.target || !bounds_are_exact(cell->value.bounds))
            return unknown(8 * size);
        uint64_t own = (uint64_t)cell->value.bounds.low & width_mask(8U * cell->size);
        bits |= start < 0 ? own >> -8 * start : own << 8 * start;
        covered +=
            (unsigned)((end < (int32_t)size ? end : (int32_t)size) - (start < 0 ? 0 : start));
    }
    return covered == size ? (Abstract){bounds_exact(bits, 8 * size), 0} : unknown(8 * size);
}

Abstract store_read(const Store *store, Place place, unsigned width) {
    if (width != 1 && width % 8)
        return unknown(width);
    Abstract value = read_bytes(store, place, (width + 7) / 8);
    return width == 1 && (value.bounds.low < 0 || value.bounds.high > 1) ? unknown(1) : value;
}

void store_add(Store *store, Cell cell) {
    if (store->count < MAX_CELLS && (cell.is_nonzero || !says_nothing(cell.value, cell.size)))
        store->cells[store->count++] = cell;
}

/* Adds what a cell says of the bytes from `start` to `end`, as if they lay at `to`. */
static void add_part(Store *store, const Cell *cell, int64_t start, int64_t end, Place to) {
    if (start < end)
        store_add(store, (Cell){slice(cell, (int32_t)start, (unsigned)(end - start)), to,
                                (uint8_t)(end - start), false, false});
}

void store_forget(Store *store, Place place, int64_t size) {
    for (uint32_t i = store->count; i-- > 0;) {
        if (!overlaps(&store->cells[i], place, size))
            continue;
        Cell cell = store->cells[i];
        store->cells[i] = store->cells[--store->count];
        if (base_kind(place.base) == BASE_REGISTER)
            continue;
        int64_t end = place.offset + size;
        add_part(store, &cell, cell.place.offset, place.offset, cell.place);
        add_part(store, &cell, end, cell.place.offset + cell.size,
                 (Place){place.base, (int32_t)end});
    }
}

void store_forget_base(Store *store, Base base) {
    for (uint32_t i = store->count; i-- > 0;)
        if (store->cells[i].place.base == base)
            store->cells[i] = store->cells[--store->count];
}

void store_forget_memory(Store *store) {
    store->is_wild = true;
    for (uint32_t i = store->count; i-- > 0;)
        if (base_kind(store->cells[i].place.base) != BASE_REGISTER)
            store->cells[i] = store->cells[--store->count];
}

void store_renew(Store *store, Base base) {
    for (uint32_t i = store->count; i-- > 0;)
        if (store->cells[i].place.base == base || store->cells[i].value.target == base)
            store->cells[i] = store->cells[--store->count];
}

static void clear(Store *store, Place place, int64_t size) {
    if (base_kind(place.base) == BASE_REGISTER)
        store_forget_base(store, place.base);
    else
        store_forget(store, place, size);
}

void store_write(Store *store, Place place, unsigned width, Abstract value) {
    uint8_t size = (uint8_t)((width + 7) / 8);
    clear(store, place, size);
    if (width == 1 || width % 8 == 0)
        store_add(store, (Cell){value, place, size, base_kind(place.base) == BASE_REGISTER, false});
}

void store_write_nonzero(Store *store, Place place) {
    store_forget_base(store, place.base);
    store_add(store, (Cell){unknown(64), place, 8, true, true});
}

bool store_has_nonzero(const Store *store, Place place) {
    const Cell *cell = store_whole(store, place);
    return cell && cell->is_nonzero;
}

void store_copy(Store *target, Place to, const Store *source, Place from, int32_t size) {
    Store parts;
    parts.count = 0;
    bool is_to_register = base_kind(to.base) == BASE_REGISTER;
    FOR_EACH_CELL(cell, source) {
        if (!overlaps(cell, from, size))
            continue;
        int32_t start = cell->place.offset > from.offset ? cell->place.offset : from.offset;
        int32_t end = cell->place.offset + cell->size;
        if (cell->is_whole ? !is_to_register : end > from.offset + size)
            end = from.offset + size;
        uint32_t before = parts.count;
        add_part(&parts, cell, start, end, (Place){to.base, to.offset + start - from.offset});
        if (parts.count > before && is_to_register && (cell->is_whole || end - start == size))
            parts.cells[before].is_whole = true;
    }
    clear(target, to, size);
    FOR_EACH_CELL(part, &parts) {
        store_add(target, *part);
    }
}

Cell cell_coarsen(Cell cell, uint64_t source) {
    Bounds *bounds = &cell.value.bounds;
    bool is_exact = bounds_are_exact(*bounds);
    if (cell.value.target) {
        if (!is_exact || bounds->low < 0 || bounds->low > 64)
            *bounds = bounds_any(64);
        return cell;
    }
    /* Such a constant may be several fields of an initializer. No count gets this far unwidened. */
    if (!is_exact || cell.is_whole || (bounds->low >= -UINT8_MAX && bounds->low <= UINT8_MAX))
        *bounds = bounds_coarsen(*bounds, 8U * cell.size, source);
    return cell;
}

typedef struct {
    const Store *old, *other;
    bool widens;
    uint64_t source;
    Store joined;
} Join;

static bool is_positive(Abstract value) {
    return value.target ? value.bounds.low >= 0 && value.bounds.high < MAX_CELL_OFFSET
                        : value.bounds.low > 0;
}

static void join_at(Join *join, Place place, unsigned size, bool is_whole) {
    FOR_EACH_CELL(cell, &join->joined) {
        if (overlaps(cell, place, size))
            return;
    }
    Abstract old = read_bytes(join->old, place, size), other = read_bytes(join->other, place, size);
    if (old.target != other.target) {
        if (!is_positive(old) || !is_positive(other))
            return;
        /* As one of several messages of error. */
        old = other = (Abstract){bounds_between(1, INT64_MAX), 0};
    }
    Cell cell = {{bounds_join(old.bounds, other.bounds), old.target},
                 place,
                 (uint8_t)size,
                 is_whole,
                 is_whole && store_has_nonzero(join->old, place) &&
                     store_has_nonzero(join->other, place)};
    if (join->widens && !bounds_equal(cell.value.bounds, old.bounds)) {
        Bounds joined = cell.value.bounds;
        cell = cell_coarsen(cell, join->source);
        /* A least value that has not fallen stays. */
        if (!old.target && joined.low == old.bounds.low && joined.low > cell.value.bounds.low &&
            joined.low >= INT16_MIN && joined.low <= INT16_MAX)
            cell.value.bounds.low = joined.low;
    }
    store_add(&join->joined, cell);
}

static void join_cells_of_size(Join *join, const Store *store, unsigned size) {
    FOR_EACH_CELL(cell, store) {
        if (cell->size == size)
            join_at(join, cell->place, size, false);
    }
}

bool store_join(Store *into, const Store *from, bool widens, uint64_t source) {
    if (!from->is_reached)
        return false;
    if (!into->is_reached) {
        memcpy(into, from, store_size(from));
        return true;
    }
    Join join;
    join.old = into;
    join.other = from;
    join.widens = widens;
    join.source = source;
    join.joined.is_reached = true;
    join.joined.is_wild = into->is_wild || from->is_wild;
    join.joined.count = 0;
    FOR_EACH_CELL(cell, into) {
        const Cell *other = cell->is_whole ? store_whole(from, cell->place) : NULL;
        if (other)
            join_at(&join, cell->place, cell->size > other->size ? cell->size : other->size, true);
    }
    /* Small cells go first, so that fields win over a fill that covers them. */
    for (unsigned size = 1; size <= 8; size++) {
        join_cells_of_size(&join, into, size);
        join_cells_of_size(&join, from, size);
    }
    if (stores_equal(into, &join.joined))
        return false;
    memcpy(into, &join.joined, store_size(&join.joined));
    return true;
}

static bool has_cell(const Store *store, const Cell *wanted) {
    FOR_EACH_CELL(cell, store) {
        if (cell->place.base == wanted->place.base && cell->place.offset == wanted->place.offset)
            return cell->size == wanted->size && cell->is_whole == wanted->is_whole &&
                   cell->is_nonzero == wanted->is_nonzero &&
                   cell->value.target == wanted->value.target &&
                   bounds_equal(cell->value.bounds, wanted->value.bounds);
    }
    return false;
}

bool stores_equal(const Store *a, const Store *b) {
    if (a->is_reached != b->is_reached || a->is_wild != b->is_wild || a->count != b->count)
        return false;
    FOR_EACH_CELL(cell, a) {
        if (!has_cell(b, cell))
            return false;
    }
    return true;
}
