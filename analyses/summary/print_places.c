/* From an address back to the C that names it: p->items[i].key. Where the types do not explain an
 * address, it is printed as arithmetic on bytes. */
#include "analyses/summary/heap.h"
#include "analyses/summary/notation.h"
#include "machine/program/type_paths.h"
#include "support/text.h"

#include <ctype.h>
#include <inttypes.h>

/* An object, and what is left of the address within it. */
typedef struct {
    Expression text; /* Of the object, or of a pointer to it. */
    bool is_pointer;
    const Type *type;
    AddressParts rest;
} Place;

static const char *literal_text(Printer *printer, const Global *global) {
    TextBuffer text;
    FILE *out = text_open(&text);
    fputc('"', out);
    for (uint64_t i = 0; i < global->size; i++) {
        int byte = global->bytes ? global->bytes[i] : 0;
        if (byte == '"' || byte == '\\' || byte == '\n')
            fprintf(out, "\\%c", byte == '\n' ? 'n' : byte);
        else if (byte || i + 1 < global->size)
            fprintf(out, isascii(byte) && isprint(byte) ? "%c" : "\\%03o", byte);
    }
    fputc('"', out);
    return arena_adopt(printer->arena, text_close(&text));
}

static Place root_place(Printer *printer, Term address) {
    Place place = {.text = {.level = LEVEL_POSTFIX},
                   .rest = address_parts(symbols_of(printer), address)};
    Term base = place.rest.base;
    const Symbol *symbol = base ? application_of(symbols_of(printer), base).symbol : NULL;
    const Global *global = program_global_at(vocabulary_of(printer)->program, place.rest.object);
    const Function *function =
        program_function_at(vocabulary_of(printer)->program, place.rest.object);
    if (symbol && symbol->kind == SYMBOL_LOCAL) {
        place.text.text = symbol->name;
        place.type = symbol->type;
    } else if (global && global->name) {
        place.text.text = global->name;
        place.type = global->type;
    } else if (global || function) {
        place.text.text = global ? literal_text(printer, global) : function->name;
        place.is_pointer = true;
    } else if (!base || term_node(symbols_of(printer)->terms, base)->kind == TERM_CONSTANT) {
        uint64_t bits =
            base ? term_node(symbols_of(printer)->terms, base)->value : place.rest.object;
        place.text = compose(printer, LEVEL_PREFIX, SORT_POINTER, "(void *)0x%" PRIx64, bits);
        place.is_pointer = true;
    } else {
        place.text = operand_as(printer, base, SORT_POINTER);
        place.type = place.text.pointee;
        const Type *holder = *holder_type(symbols_of(printer), base);
        if ((!place.type || place.type->kind == TYPE_VOID) && holder && holder->spelling) {
            place.text = compose(printer, LEVEL_PREFIX, SORT_POINTER, "(%s)%s", holder->spelling,
                                 at_level(printer, place.text, LEVEL_PREFIX));
            place.type = holder->target;
        }
        place.is_pointer = true;
    }
    return place;
}

/* Takes from the address what selects an element of `size` bytes. NULL if that is element 0. */
static const char *take_subscript(Printer *printer, AddressParts *rest, int64_t size) {
    int64_t constant = rest->offset / size - (rest->offset % size < 0);
    rest->offset -= constant * size;
    for (size_t i = rest->index_count; i-- > 0;) {
        if (rest->indices[i].scale != size)
            continue;
        Expression index = operand_as(printer, rest->indices[i].index, SORT_SIGNED);
        if (index.uncast && width_of(symbols_of(printer), rest->indices[i].index) == ADDRESS_WIDTH)
            index = operand(printer, rest->indices[i].index);
        rest->indices[i] = rest->indices[--rest->index_count];
        if (!constant)
            return index.text;
        return compose(printer, LEVEL_SUM, SORT_SIGNED, "%s %c %" PRIu64,
                       at_level(printer, index, LEVEL_SUM), constant < 0 ? '-' : '+',
                       constant < 0 ? -(uint64_t)constant : (uint64_t)constant)
            .text;
    }
    return constant ? compose(printer, LEVEL_PREFIX, SORT_SIGNED, "%" PRId64, constant).text : NULL;
}

static void add_subscript(Printer *printer, Place *place, const char *subscript) {
    place->text = compose(printer, LEVEL_POSTFIX, SORT_UNSIGNED, "%s[%s]",
                          at_level(printer, place->text, LEVEL_POSTFIX), subscript);
    place->is_pointer = false;
}

static Expression object_of(Printer *printer, const Place *place) {
    if (!place->is_pointer)
        return place->text;
    return compose(printer, LEVEL_PREFIX, SORT_UNSIGNED, "*%s",
                   at_level(printer, place->text, LEVEL_PREFIX));
}

static Expression pointer_to(Printer *printer, const Place *place) {
    if (place->is_pointer)
        return place->text;
    return compose(printer, LEVEL_PREFIX, SORT_POINTER, "&%s", place->text.text);
}

typedef struct {
    const AddressParts *address;
    unsigned width; /* Of the access, or 0 for the outermost part that starts there. */
} Access;

/* Whether each symbolic index of the address has an array on the path to be the subscript of. */
static bool takes_every_index(const TypePath *path, AddressParts address) {
    FOR_EACH (step, *path) {
        for (size_t i = address.index_count; step->member == ELEMENT && i-- > 0;) {
            if (address.indices[i].scale == (int64_t)step->holder->target->size) {
                address.indices[i] = address.indices[--address.index_count];
                break;
            }
        }
    }
    return !address.index_count;
}

static bool is_accessed(const TypePart *part, const void *context) {
    const Access *access = context;
    return !part->rest && !part->bit_width && takes_every_index(part->path, *access->address) &&
           (!access->width ||
            (register_width(part->type) && 8 * part->type->size == access->width));
}

static void take_step(Printer *printer, Place *place, const PathStep *step) {
    const Member *member = step_member(step);
    if (!member) {
        const char *subscript =
            take_subscript(printer, &place->rest, (int64_t)step->holder->target->size);
        place->text = object_of(printer, place);
        add_subscript(printer, place, subscript ? subscript : "0");
        return;
    }
    place->rest.offset -= (int64_t)(member->bit_offset / 8);
    if (member->name) {
        place->text = compose(printer, LEVEL_POSTFIX, SORT_UNSIGNED, "%s%s%s",
                              at_level(printer, place->text, LEVEL_POSTFIX),
                              place->is_pointer ? "->" : ".", member->name);
        place->is_pointer = false;
    }
}

static bool descend(Printer *printer, Place *place, unsigned width) {
    if (place->rest.offset > INT64_MAX / 16 || place->rest.offset < INT64_MIN / 16)
        return false;
    TypePath path = {0};
    place->type = type_path_find(&path, place->type, 8 * place->rest.offset, is_accessed,
                                 &(Access){&place->rest, width});
    FOR_EACH (step, path)
        take_step(printer, place, step);
    STACK_FREE(path);
    return place->type != NULL;
}

static Place place_by_bytes(Printer *printer, Place root, unsigned width) {
    Expression sum = pointer_to(printer, &root);
    if (root.rest.offset || root.rest.index_count)
        sum = compose(printer, LEVEL_PREFIX, SORT_POINTER, "(char *)%s",
                      at_level(printer, sum, LEVEL_PREFIX));
    for (size_t i = 0; i < root.rest.index_count; i++) {
        Expression index = operand_as(printer, root.rest.indices[i].index, SORT_SIGNED);
        sum = compose(printer, LEVEL_SUM, SORT_POINTER, "%s + %s * %" PRId64 "L", sum.text,
                      at_level(printer, index, LEVEL_PRODUCT), root.rest.indices[i].scale);
    }
    if (root.rest.offset)
        sum =
            compose(printer, LEVEL_SUM, SORT_POINTER, "%s + %" PRId64, sum.text, root.rest.offset);
    if (width == 8 || width == 16 || width == 32 || width == 64)
        sum = compose(printer, LEVEL_PREFIX, SORT_POINTER, "(%s *)%s",
                      sort_spelling(SORT_UNSIGNED, width), at_level(printer, sum, LEVEL_PREFIX));
    else if (width)
        sum = compose(printer, LEVEL_PREFIX, SORT_POINTER, "(unsigned _BitInt(%u) *)%s", width,
                      at_level(printer, sum, LEVEL_PREFIX));
    return (Place){.text = sum, .is_pointer = true};
}

static Place find_place(Printer *printer, Term address, unsigned width) {
    Place root = root_place(printer, address), place = root;
    if (place.type && place.is_pointer && place.type->size) {
        const Type *type = place.type;
        const char *subscript = type_is_flexible(type)
                                    ? NULL
                                    : take_subscript(printer, &place.rest, (int64_t)type->size);
        if (subscript)
            add_subscript(printer, &place, subscript);
    }
    return place.type && descend(printer, &place, width) ? place
                                                         : place_by_bytes(printer, root, width);
}

Expression print_place(Printer *printer, Term address, unsigned width) {
    Place place = find_place(printer, address, width);
    Expression object = object_of(printer, &place);
    return (Expression){.text = object.text, .level = object.level, .type = place.type};
}

Expression print_address(Printer *printer, Term address, unsigned width) {
    Place place = find_place(printer, address, width);
    Expression pointer = pointer_to(printer, &place);
    return (Expression){
        .text = pointer.text, .level = pointer.level, .sort = SORT_POINTER, .pointee = place.type};
}
