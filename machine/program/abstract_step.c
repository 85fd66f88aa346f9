#include "machine/program/abstract_step.h"

#include "machine/program/calls.h"

#include <string.h>

enum { MAX_FILL = 64 }; /* Bytes of one initializer that are kept. */

static Abstract number(Bounds bounds) {
    return (Abstract){bounds, 0};
}

Abstract abstract_operand(Code code, const Store *store, Operand operand, unsigned width) {
    if (operand >= 0)
        return store_read(store, register_place(operand), width);
    uint64_t bits = code.function->constants[~operand];
    if (!is_address(bits))
        return number(bounds_exact(bits, width));
    if (width < 64 || address_object(bits) >= program_object_count(code.program))
        return number(bounds_any(width));
    return (Abstract){bounds_exact((uint64_t)address_offset(bits), 64),
                      base_of(BASE_GLOBAL, address_object(bits))};
}

static Bounds bounds_of(Code code, const Store *store, Operand operand, unsigned width) {
    Abstract value = abstract_operand(code, store, operand, width);
    return value.target ? bounds_any(width) : value.bounds;
}

void abstract_pass(Code code, Store *target, int32_t home, const Store *source, Operand operand) {
    if (operand >= 0) {
        store_copy(target, register_place(home), source, register_place(operand), 8);
        return;
    }
    unsigned width = code.function->constants[~operand] >> 32 ? 64 : 32;
    store_write(target, register_place(home), width,
                abstract_operand(code, source, operand, width));
}

void abstract_forget_results(Store *store, const Instruction *instruction) {
    for (unsigned i = 0; i < result_count(instruction); i++)
        store_forget_base(store, register_place(instruction->result + (int32_t)i).base);
}

static void give(Store *store, const Instruction *instruction, unsigned width, Abstract value) {
    if (result_count(instruction))
        store_write(store, register_place(instruction->result), width, value);
}

static Abstract moved(Abstract pointer, Bounds distance) {
    return pointer.target
               ? (Abstract){bounds_apply(OP_ADD, 64, pointer.bounds, distance), pointer.target}
               : number(bounds_any(64));
}

static Abstract address_in(Code code, const Store *store, const Instruction *access) {
    return moved(abstract_operand(code, store, access->a, 64),
                 bounds_exact((uint64_t)access->offset, 64));
}

static bool is_near(Abstract pointer) {
    return pointer.target && pointer.bounds.low >= 0 && pointer.bounds.high < MAX_CELL_OFFSET;
}

static bool find_place(Abstract pointer, Place *place) {
    *place = (Place){pointer.target, (int32_t)pointer.bounds.low};
    return is_near(pointer) && bounds_are_exact(pointer.bounds);
}

/* Forgets what a write of up to `size` bytes may hit. */
static void overwrite(Store *store, Abstract pointer, Bounds size) {
    if (!pointer.target)
        store_forget_memory(store);
    else if (!is_near(pointer) || size.low < 0 || size.high >= MAX_CELL_OFFSET)
        store_forget_base(store, pointer.target);
    else if (size.high)
        store_forget(store, (Place){pointer.target, (int32_t)pointer.bounds.low},
                     pointer.bounds.high - pointer.bounds.low + size.high);
}

static void step_load(Code code, Store *store, const Instruction *load) {
    Place from;
    if (find_place(address_in(code, store, load), &from))
        store_copy(store, register_place(load->result), store, from, load->width / 8);
    else
        abstract_forget_results(store, load);
}

static void step_store(Code code, Store *store, const Instruction *instruction) {
    Abstract pointer = address_in(code, store, instruction);
    unsigned width = instruction->width;
    Place to;
    if (!find_place(pointer, &to))
        overwrite(store, pointer, bounds_exact(width / 8, 64));
    else if (instruction->b >= 0)
        store_copy(store, to, store, register_place(instruction->b), (int32_t)width / 8);
    else
        store_write(store, to, width, abstract_operand(code, store, instruction->b, width));
}

static void write_bytes(Store *store, Place to, const uint8_t *bytes, int64_t size) {
    for (int32_t done = 0; done < size && done < MAX_FILL; done += 8) {
        unsigned part = size - done < 8 ? (unsigned)(size - done) : 8;
        uint64_t bits = 0;
        if (bytes)
            memcpy(&bits, bytes + done, part);
        if (!is_address(bits))
            store_write(store, (Place){to.base, to.offset + done}, 8 * part,
                        number(bounds_exact(bits, 8 * part)));
    }
}

static const Global *constant_at(const Program *program, Place place, int64_t size) {
    const Global *global = base_kind(place.base) == BASE_GLOBAL
                               ? program_global_at(program, object_address(base_number(place.base)))
                               : NULL;
    return global && global->is_constant && !global->is_undefined &&
                   (uint64_t)(place.offset + size) <= global->size
               ? global
               : NULL;
}

static void step_fill(Code code, Store *store, const Operand *arguments, bool is_copy) {
    Abstract target = abstract_operand(code, store, arguments[0], 64),
             source = abstract_operand(code, store, arguments[1], is_copy ? 64 : 8);
    Bounds size = bounds_of(code, store, arguments[2], 64);
    Place to, from;
    bool is_placed = find_place(target, &to) && bounds_are_exact(size) && size.low > 0 &&
                     size.low < MAX_CELL_OFFSET;
    bool has_source = is_placed && is_copy && find_place(source, &from);
    const Global *constant = has_source ? constant_at(code.program, from, size.low) : NULL;
    if (has_source && !constant) {
        store_copy(store, to, store, from, (int32_t)size.low);
        return;
    }
    overwrite(store, target, size);
    if (constant)
        write_bytes(store, to, constant->bytes ? constant->bytes + from.offset : NULL, size.low);
    else if (is_placed && !is_copy && bounds_equal(source.bounds, bounds_between(0, 0)))
        write_bytes(store, to, NULL, size.low);
}

static void step_allocate(Store *store, const Instruction *instruction, uint32_t at) {
    Base base = base_of(BASE_LOCAL, at);
    store_renew(store, base);
    give(store, instruction, 64, (Abstract){bounds_between(0, 0), base});
}

static void step_builtin(Code code, Store *store, uint32_t at, Builtin builtin) {
    const Instruction *call = &code.function->code[at];
    const Operand *arguments = code.function->arguments + call->call.first;
    switch (builtin) {
    case BUILTIN_MEMMOVE:
    case BUILTIN_MEMSET:
        if (call->call.count >= 3)
            step_fill(code, store, arguments, builtin == BUILTIN_MEMMOVE);
        else
            store_forget_memory(store);
        break;
    case BUILTIN_SET_ADD:
        overwrite(store, abstract_operand(code, store, arguments[0], 64), bounds_between(16, 16));
        give(store, call, 1, number(bounds_any(1)));
        return;
    case BUILTIN_MALLOC: /* No allocation of an invariant's is made to fail. */
        step_allocate(store, call, at);
        return;
    case BUILTIN_FREE:
    case BUILTIN_BLOCK_SIZE:
    case BUILTIN_OUTPUT:
    case BUILTIN_ASSUME:
    case BUILTIN_INT:
    case BUILTIN_CHOOSE:
    case BUILTIN_SCOPE:
    case BUILTIN_COST:
    case BUILTIN_IS_CONCRETE:
    case BUILTIN_IS_RESULT_USED:
        break;
    default:
        store_forget_memory(store);
    }
    abstract_forget_results(store, call);
}

static bool is_null_test(Abstract a, Abstract b) {
    return a.target && is_near(a) && !b.target && bounds_equal(b.bounds, bounds_between(0, 0));
}

/* The register that an equality of 64 bits compares with 0, or a negative number. */
static Operand compared_with_zero(Code code, const Instruction *test, Operator op) {
    return op == OP_EQ && test->width == 64 && test->b < 0 && !code.function->constants[~test->b]
               ? test->a
               : -1;
}

static bool tests_nonzero(Code code, const Store *store, const Instruction *test, Operator op) {
    Operand tested = compared_with_zero(code, test, op);
    return tested >= 0 && store_has_nonzero(store, register_place(tested));
}

static void step_operator(Code code, Store *store, const Instruction *instruction, Operator op) {
    unsigned width = instruction->width;
    Abstract a = abstract_operand(code, store, instruction->a, width),
             b = abstract_operand(code, store, instruction->b, width);
    unsigned result_width = operator_is_test(op) ? 1 : width;
    if (op == OP_ADD && a.target && instruction->b < 0 && !b.target &&
        fits_signed(b.bounds.low, 24))
        give(store, instruction, 64, moved(a, b.bounds));
    else if ((op == OP_EQ && is_null_test(a, b)) || tests_nonzero(code, store, instruction, op))
        give(store, instruction, 1, number(bounds_between(0, 0)));
    else if (a.target || b.target)
        give(store, instruction, result_width, number(bounds_any(result_width)));
    else
        give(store, instruction, result_width, number(bounds_apply(op, width, a.bounds, b.bounds)));
}

static void step_index(Code code, Store *store, const Instruction *instruction) {
    Bounds index = bounds_resize(bounds_of(code, store, instruction->b, instruction->width),
                                 instruction->width, 64, true);
    Bounds step = bounds_exact((uint64_t)instruction->offset, 64);
    give(store, instruction, 64,
         moved(abstract_operand(code, store, instruction->a, 64),
               bounds_apply(OP_MUL, 64, index, step)));
}

void abstract_step(Code code, Store *store, uint32_t at, const Function *callee) {
    const Instruction *instruction = &code.function->code[at];
    unsigned opcode = instruction->opcode, width = instruction->width, from = instruction->detail;
    if (opcode < OPERATOR_COUNT)
        step_operator(code, store, instruction, opcode);
    else if (opcode <= DO_CHECKED_MUL)
        step_operator(code, store, instruction, OP_ADD + (opcode - DO_CHECKED_ADD));
    else if (opcode == DO_MOVE)
        abstract_pass(code, store, instruction->result, store, instruction->a);
    else if (opcode == DO_ZEXT || opcode == DO_SEXT || opcode == DO_TRUNCATE)
        give(store, instruction, width,
             number(bounds_resize(bounds_of(code, store, instruction->a, from), from, width,
                                  opcode == DO_SEXT)));
    else if (opcode == DO_INDEX)
        step_index(code, store, instruction);
    else if (opcode == DO_LOAD)
        step_load(code, store, instruction);
    else if (opcode == DO_STORE)
        step_store(code, store, instruction);
    else if (opcode == DO_ALLOCATE)
        step_allocate(store, instruction, at);
    else if (opcode == DO_CALL)
        step_builtin(code, store, at, callee->builtin);
    else
        abstract_forget_results(store, instruction);
}

/* A register that is compared at less than its size may hold more than the comparison sees. */
static void refine(Store *store, Operand operand, unsigned width, Bounds old, Bounds narrowed) {
    if (operand < 0 || bounds_equal(old, narrowed))
        return;
    const Cell *cell = store_whole(store, register_place(operand));
    if (!cell || cell->size <= (width + 7) / 8 ||
        (!cell->value.target && cell->value.bounds.low >= 0 &&
         cell->value.bounds.high <= bounds_any(width).high))
        store_write(store, register_place(operand), width, number(narrowed));
}

bool abstract_narrow(Code code, Store *store, uint32_t at, bool outcome) {
    const Instruction *test = &code.function->code[at];
    Operator op = opcode_is_branch(test->opcode) ? branch_operator(test->opcode) : test->opcode;
    Abstract a = abstract_operand(code, store, test->a, test->width),
             b = abstract_operand(code, store, test->b, test->width);
    if (a.target || b.target)
        return !(op == OP_EQ && outcome && is_null_test(a, b));
    if (tests_nonzero(code, store, test, op))
        return !outcome;
    Operand tested = compared_with_zero(code, test, op);
    if (tested >= 0 && !outcome && bounds_equal(a.bounds, bounds_any(64))) {
        store_write_nonzero(store, register_place(tested));
        return true;
    }
    Bounds x = a.bounds, y = b.bounds;
    if (!bounds_narrow(op, test->width, outcome, &x, &y))
        return false;
    refine(store, test->a, test->width, a.bounds, x);
    refine(store, test->b, test->width, b.bounds, y);
    return true;
}

void abstract_narrow_source(Code code, Store *store, const Instruction *load) {
    Place place;
    Abstract loaded = store_read(store, register_place(load->result), load->width);
    if (loaded.target || !find_place(address_in(code, store, load), &place))
        return;
    Abstract stored = store_read(store, place, load->width);
    if (!stored.target && !bounds_equal(stored.bounds, loaded.bounds) &&
        loaded.bounds.low >= stored.bounds.low && loaded.bounds.high <= stored.bounds.high)
        store_write(store, place, load->width, loaded);
}
