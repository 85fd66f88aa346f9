#include "finitizations/evidence/provenance.h"
#include "machine/program/calls.h"
#include "machine/program/code_walk.h"

#include <string.h>

enum { MAX_WORDS = 16 };    /* Of a struct that is copied, or that is in no variable. */
enum { MAX_ELEMENTS = 64 }; /* Of a global array that is indexed by a variable. */

typedef const Provenances *Held;

typedef struct {
    const Function *function;
    Held **arrivals; /* For each instruction that is jumped to, the registers; [0] has the
                        arguments. */
    Held results[2];
} Body;

/* What the invariants themselves store in a member. */
typedef struct {
    const void *origin;
    Held held;
    UT_hash_handle hh;
} Stored;

typedef struct {
    const Finitization *finitization;
    const FlowVisitor *visitor;
    ProvenanceTable table;
    STACK(Body *) bodies;
    Body **by_function;
    Stored *stored;
    bool has_grown;
    Body *body; /* The one in hand, and its registers. */
    Held *registers;
    Held returned[2]; /* By the latest call. */
    Type temporary;   /* Stands for the type of a struct that is in no variable. */
} Flow;

static void grow(Flow *flow, Held *held, Held more) {
    Held joined = provenances_join(&flow->table, *held, more);
    flow->has_grown |= joined != *held;
    *held = joined;
}

static Held only(Flow *flow, Provenance value) {
    PUSH(flow->table.pending, value);
    return provenances_finish(&flow->table);
}

static Held held_by(Flow *flow, Operand operand) {
    return operand >= 0
               ? flow->registers[operand]
               : only(flow, constant_provenance(flow->table.program,
                                                flow->body->function->constants[~operand]));
}

static Held *arrival(Flow *flow, Body *body, uint32_t at) {
    if (!body->arrivals[at]) {
        body->arrivals[at] =
            arena_new(&flow->table.arena, body->function->register_count + 1, sizeof(Held));
        flow->has_grown = true;
    }
    return body->arrivals[at];
}

static Body *body_of(Flow *flow, const Function *function) {
    Body **body = &flow->by_function[function - flow->table.program->functions.items];
    if (!*body) {
        *body = arena_new(&flow->table.arena, 1, sizeof **body);
        **body =
            (Body){.function = function,
                   .arrivals = arena_new(&flow->table.arena, function->length, sizeof(Held *))};
        PUSH(flow->bodies, *body);
    }
    return *body;
}

static Held *stored_in(Flow *flow, const void *origin) {
    Stored *stored = NULL;
    HASH_FIND_PTR(flow->stored, &origin, stored);
    if (!stored) {
        stored = arena_new(&flow->table.arena, 1, sizeof *stored);
        stored->origin = origin;
        HASH_ADD_PTR(flow->stored, origin, stored);
    }
    return &stored->held;
}

static Provenance as_read(const void *origin, const Type *type) {
    bool has_pointee = type->kind == TYPE_POINTER && type_has_objects(type->target);
    return (Provenance){.origin = origin,
                        .declared = type,
                        .kept = UINT64_MAX,
                        .pointee = has_pointee ? type->target : NULL};
}

typedef STACK(Provenance) PlaceList;

typedef struct {
    PlaceList *places;
    unsigned width;
} Access;

/* Lists every scalar at the offset, as a union has several, and so never stops the walk. */
static bool list_place(const TypePart *part, const void *context) {
    const Access *access = context;
    const Type *type = part->type;
    const Member *member = NULL;
    bool is_in_union = false;
    FOR_EACH (step, *part->path) {
        member = step_member(step) ? step_member(step) : member;
        is_in_union |= step->holder->kind == TYPE_UNION;
    }
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->member_count; i++) {
        const Member *bits = &type->members[i];
        int64_t position = (int64_t)bits->bit_offset - part->rest;
        if (bits->bit_width && bits->type->kind == TYPE_ENUM && position >= 0 &&
            position < access->width) {
            PUSH(*access->places, as_read(bits, bits->type));
            TOP(*access->places).shift = (int16_t)-position;
        }
    }
    if (!part->rest && !part->bit_width && 8 * type->size == access->width &&
        !type_is_record(type) && type->kind != TYPE_ARRAY) {
        PUSH(*access->places,
             as_read(member ? (const void *)member : memberless_origin(type), type));
        TOP(*access->places).is_ambiguous = is_in_union;
    }
    return false;
}

static void list_places_in(const Type *type, int64_t offset, const Access *access) {
    TypePath path = {0};
    type_path_find(&path, type, 8 * offset, list_place, access);
    STACK_FREE(path);
}

static PlaceList places_at(const Flow *flow, const Provenance *pointer, int64_t offset,
                           unsigned width) {
    PlaceList places = {0};
    const Access access = {&places, width};
    const Type *type = pointer->pointee;
    if (!type || !type->size || offset > MAX_OBJECT_SIZE || offset < -MAX_OBJECT_SIZE)
        return places;
    int64_t size = (int64_t)type->size, at = pointer->offset + offset;
    /* Beyond the type lies the struct around it, or else another element. */
    bool is_outside = (at < 0 || at >= size) && !type_is_flexible(type);
    FOR_EACH (host, flow->table.program->types)
        for (size_t i = 0; is_outside && type_is_record(*host) && i < (*host)->member_count; i++)
            if ((*host)->members[i].type == type)
                list_places_in(*host, at + (int64_t)(*host)->members[i].bit_offset / 8, &access);
    if (!places.count)
        list_places_in(type, is_outside ? (at % size + size) % size : at, &access);
    /* A tag that is subtracted ends up in the offset. */
    if (!places.count && width == 64 && at % 8)
        list_places_in(type, (at + 7) & ~(int64_t)7, &access);
    return places;
}

/* A rule tells what lies behind a `void *`, and which functions a pointer calls. */
static void add_ruled(Flow *flow, Provenance read) {
    FOR_EACH (rule, flow->finitization->rules) {
        const AccessPath *path = &rule->access;
        const Member *member = NULL;
        for (size_t i = 0; i < path->step_count; i++)
            member = step_member(&path->steps[i]) ? step_member(&path->steps[i]) : member;
        if (member != read.origin)
            continue;
        FOR_EACH (option, rule->options) {
            read.pointee = option->kind == OPTION_ARRAY ? rule->element : option->access.type;
            if (option->kind == OPTION_FUNCTION)
                PUSH(flow->table.pending,
                     constant_provenance(flow->table.program, option->node->function->address));
            else if (read.pointee)
                PUSH(flow->table.pending, read);
        }
    }
}

/* Returns whether the pointer leads to a global that is no input. */
static bool add_initial_value(Flow *flow, const Provenance *pointer, int64_t offset,
                              unsigned width) {
    const Program *program = flow->table.program;
    Address address = pointer->number + (uint64_t)offset;
    const Global *global = pointer->is_constant ? program_global_at(program, address) : NULL;
    if (!global || has_global(&flow->finitization->roots, global))
        return false;
    uint64_t at = (uint64_t)address_offset(address), bits = 0;
    if (at < global->size && at + width / 8 <= global->size) {
        if (global->bytes)
            memcpy(&bits, global->bytes + at, width / 8);
        PUSH(flow->table.pending, constant_provenance(program, bits));
    }
    return true;
}

static Held load(Flow *flow, Held pointers, int64_t offset, unsigned width) {
    EACH_PROVENANCE (pointer, pointers) {
        flow->visitor->follows(flow->visitor->context, pointer, offset);
        bool is_input = !add_initial_value(flow, pointer, offset, width) && !pointer->is_private;
        PlaceList places = places_at(flow, pointer, offset, width);
        FOR_EACH (place, places) {
            Held stored = *stored_in(flow, place->origin);
            EACH_PROVENANCE (value, stored)
                PUSH(flow->table.pending, *value);
            if (is_input &&
                (place->declared->kind == TYPE_POINTER || place->declared->kind == TYPE_ENUM))
                PUSH(flow->table.pending, *place);
            if (is_input && width == 64 && !place->pointee)
                add_ruled(flow, *place);
        }
        STACK_FREE(places);
    }
    return provenances_finish(&flow->table);
}

static void store(Flow *flow, Held pointers, int64_t offset, unsigned width, Held values) {
    EACH_PROVENANCE (pointer, pointers) {
        PlaceList places = places_at(flow, pointer, offset, width);
        FOR_EACH (place, places)
            if (values)
                grow(flow, stored_in(flow, place->origin),
                     provenances_as(&flow->table, values, place->declared));
        STACK_FREE(places);
    }
}

static bool is_followed(const Function *function) {
    return function->code && !(function->location.file && function->location.file->is_harness);
}

static void call_function(Flow *flow, const Function *callee, const Operand *arguments,
                          uint32_t count) {
    if (callee->builtin == BUILTIN_MEMMOVE && count >= 3) {
        uint64_t size = arguments[2] < 0 ? flow->body->function->constants[~arguments[2]] : 8;
        for (int64_t at = 0; (uint64_t)at + 8 <= size && at < 8 * (int64_t)MAX_WORDS; at += 8)
            store(flow, held_by(flow, arguments[0]), at, 64,
                  load(flow, held_by(flow, arguments[1]), at, 64));
    }
    if (!is_followed(callee))
        return;
    Body *body = body_of(flow, callee);
    Held *parameters = arrival(flow, body, 0);
    for (uint32_t i = 0; i < count && i < callee->register_count; i++) {
        bool is_declared = callee->has_plain_parameters && i < callee->parameter_count;
        grow(flow, &parameters[i],
             provenances_as(&flow->table, held_by(flow, arguments[i]),
                            is_declared ? callee->variables[i].type : NULL));
    }
    for (size_t i = 0; i < COUNT_OF(body->results); i++)
        flow->returned[i] = provenances_join(&flow->table, flow->returned[i], body->results[i]);
}

static Held call(Flow *flow, const Instruction *instruction) {
    Held callees = held_by(flow, instruction->a);
    flow->returned[0] = flow->returned[1] = NULL;
    EACH_PROVENANCE (address, callees) {
        const Function *callee =
            address->is_constant ? program_function_at(flow->table.program, address->number) : NULL;
        if (callee)
            call_function(flow, callee, flow->body->function->arguments + instruction->call.first,
                          instruction->call.count);
    }
    return flow->returned[0];
}

static void compare(Flow *flow, Operator op, const Instruction *instruction) {
    const Provenance unknown = {0};
    Held a = held_by(flow, instruction->a), b = held_by(flow, instruction->b);
    for (size_t i = 0; i < (a ? a->count : 1); i++)
        for (size_t j = 0; j < (b ? b->count : 1); j++)
            flow->visitor->compares(flow->visitor->context, op, instruction->width,
                                    a ? &a->items[i] : &unknown, b ? &b->items[j] : &unknown);
}

static Held operate(Flow *flow, Operator op, const Instruction *instruction) {
    Held a = held_by(flow, instruction->a), b = held_by(flow, instruction->b);
    bool commutes = op == OP_ADD || op == OP_AND || op == OP_OR || op == OP_XOR;
    /* The difference of two values is how some code compares them. */
    if ((op == OP_SUB || op == OP_XOR) && instruction->b >= 0)
        compare(flow, OP_EQ, instruction);
    EACH_PROVENANCE (left, a) {
        EACH_PROVENANCE (right, b) {
            if (right->is_constant && (!left->is_constant || instruction->b < 0))
                add_operated(&flow->table, *left, op, instruction->width, right->number);
            else if (left->is_constant && commutes && !right->is_constant)
                add_operated(&flow->table, *right, op, instruction->width, left->number);
        }
    }
    return provenances_finish(&flow->table);
}

static Held element(Flow *flow, const Instruction *instruction) {
    Held bases = held_by(flow, instruction->a);
    const Program *program = flow->table.program;
    EACH_PROVENANCE (base, bases) {
        const Global *global = base->is_constant ? program_global_at(program, base->number) : NULL;
        if (!global && base->pointee)
            PUSH(flow->table.pending, (Provenance){.pointee = base->pointee,
                                                   .offset = base->offset,
                                                   .is_private = base->is_private,
                                                   .is_root = base->is_root,
                                                   .operations = base->operations});
        for (uint64_t i = 0; global && i < MAX_ELEMENTS; i++) {
            uint64_t distance = i * (uint64_t)instruction->offset;
            if ((uint64_t)address_offset(base->number) + distance < global->size)
                add_operated(&flow->table, *base, OP_ADD, 64, distance);
        }
    }
    return provenances_finish(&flow->table);
}

static Held result_of(Flow *flow, const Instruction *instruction) {
    const Function *function = flow->body->function;
    switch (instruction->opcode) {
    case DO_MOVE:
    case DO_ZEXT:
    case DO_SEXT:
        return held_by(flow, instruction->a);
    case DO_TRUNCATE: {
        Held values = held_by(flow, instruction->a);
        EACH_PROVENANCE (value, values)
            add_operated(&flow->table, *value, OP_AND, 64, width_mask(instruction->width));
        return provenances_finish(&flow->table);
    }
    case DO_CHECKED_ADD:
    case DO_CHECKED_SUB:
        return operate(flow, instruction->opcode == DO_CHECKED_ADD ? OP_ADD : OP_SUB, instruction);
    case DO_ALLOCATE:
        return only(flow, (Provenance){.pointee = &flow->temporary, .is_private = true});
    case DO_INDEX:
        return element(flow, instruction);
    case DO_LOAD:
        return load(flow, held_by(flow, instruction->a), instruction->offset, instruction->width);
    case DO_STORE:
        store(flow, held_by(flow, instruction->a), instruction->offset, instruction->width,
              held_by(flow, instruction->b));
        return NULL;
    case DO_CALL:
        return call(flow, instruction);
    case DO_RETURN:
        for (unsigned i = 0; i < instruction->detail; i++)
            grow(flow, &flow->body->results[i],
                 provenances_as(&flow->table, held_by(flow, i ? instruction->b : instruction->a),
                                function->type ? function->type->target : NULL));
        return NULL;
    case OP_EQ:
    case OP_ULT:
    case OP_SLT:
        compare(flow, instruction->opcode, instruction);
        return NULL;
    default:
        if (opcode_is_branch(instruction->opcode))
            compare(flow, branch_operator(instruction->opcode), instruction);
        return instruction->opcode < OP_EQ ? operate(flow, instruction->opcode, instruction) : NULL;
    }
}

static void assign(Flow *flow, int32_t target, Held values) {
    const Function *function = flow->body->function;
    for (size_t i = 0; i < function->variable_count; i++) {
        const Variable *variable = &function->variables[i];
        if (variable->home == target)
            values = variable->is_in_memory
                         ? only(flow, (Provenance){.pointee = variable->type, .is_private = true})
                         : provenances_as(&flow->table, values, variable->type);
    }
    flow->registers[target] = values;
}

static void sweep(Flow *flow, Body *body) {
    const Function *function = body->function;
    flow->body = body;
    flow->registers = xcalloc(function->register_count + 1, sizeof(Held));
    bool falls_in = false;
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        if (!falls_in && !body->arrivals[at])
            continue;
        for (uint32_t r = 0; body->arrivals[at] && r < function->register_count; r++)
            flow->registers[r] = provenances_join(&flow->table, body->arrivals[at][r],
                                                  falls_in ? flow->registers[r] : NULL);
        Held result = result_of(flow, instruction);
        for (unsigned i = 0; i < result_count(instruction); i++)
            assign(flow, instruction->result + (int32_t)i, i ? flow->returned[1] : result);
        uint32_t next[2];
        falls_in = false;
        for (unsigned i = function_successors(function, at, next); i-- > 0;) {
            falls_in |= next[i] == at + 1;
            for (uint32_t r = 0; next[i] != at + 1 && r <= function->register_count; r++)
                grow(flow, &arrival(flow, body, next[i])[r], flow->registers[r]);
        }
    }
    free(flow->registers);
}

void follow_invariants(const Finitization *finitization, const FlowVisitor *visitor) {
    Flow flow = {
        .finitization = finitization, .visitor = visitor, .table.program = finitization->program};
    flow.by_function =
        arena_new(&flow.table.arena, finitization->program->functions.count, sizeof(Body *));
    Member *words = arena_new(&flow.table.arena, MAX_WORDS, sizeof *words);
    const Type *word =
        type_pointer_to(type_named(finitization->program, "void"), &flow.table.arena);
    for (size_t i = 0; i < MAX_WORDS; i++)
        words[i] = (Member){.name = "word", .type = word, .bit_offset = 64 * i};
    flow.temporary = (Type){.kind = TYPE_STRUCT,
                            .size = 8 * (uint64_t)MAX_WORDS,
                            .members = words,
                            .member_count = MAX_WORDS};
    FOR_EACH (invariant, finitization->invariants) {
        Held *parameters = arrival(&flow, body_of(&flow, *invariant), 0);
        for (size_t i = 0; i < (*invariant)->parameter_count; i++) {
            Provenance root = as_read(&(*invariant)->variables[i], (*invariant)->variables[i].type);
            root.is_root = true;
            if (root.declared->kind == TYPE_POINTER || root.declared->kind == TYPE_ENUM)
                parameters[i] = only(&flow, root);
        }
    }
    /* A constructor may be what points a global at the sentinel. */
    CodeWalk walk = code_walk_new(finitization->program, FOLLOW_DATA);
    if (finitization->program->start)
        code_walk_add(&walk, finitization->program->start->address);
    for (const Function *function; (function = code_walk_next(&walk));)
        if (is_followed(function) && !function->parameter_count)
            arrival(&flow, body_of(&flow, function), 0);
    code_walk_free(&walk);
    while (flow.has_grown) {
        flow.has_grown = false;
        for (size_t i = 0; i < flow.bodies.count; i++)
            sweep(&flow, flow.bodies.items[i]);
    }
    HASH_CLEAR(hh, flow.stored);
    STACK_FREE(flow.bodies);
    provenance_table_free(&flow.table);
}
