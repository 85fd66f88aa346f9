#include "finitizations/evidence/usage.h"

#include "machine/program/calls.h"
#include "machine/program/code_walk.h"

/* What a register is known to hold. */
typedef struct {
    const Type *pointee; /* It points `offset` bytes into one of these. */
    int64_t offset;
    const Member *source; /* It was loaded from this member. */
    const Type *holder;   /* The struct of that member. */
    uint64_t block_size;  /* It is what a call returned when asked for this many bytes. */
    bool is_constant;     /* It is null, a literal or the like. */
} Content;

typedef struct {
    Finitization *finitization;
    const Function *function;
    Content *registers;
    const Variable **variables; /* By home register. */
} Scan;

static Content content_of(const Scan *scan, Operand operand) {
    if (operand >= 0)
        return scan->registers[operand];
    Address address = scan->function->constants[~operand];
    const Global *global = program_global_at(scan->finitization->program, address);
    return global ? (Content){.pointee = global->type,
                              .offset = address_offset(address),
                              .is_constant = !global->type}
                  : (Content){.is_constant = true};
}

static bool is_pointer(const TypePart *part, const void *context) {
    (void)context;
    FOR_EACH (step, *part->path)
        if (step->holder->kind == TYPE_UNION)
            return false;
    return !part->rest && part->type->kind == TYPE_POINTER;
}

static Content load_pointer(Content address, int64_t offset) {
    TypePath path = {0};
    const Type *type = address.pointee && offset < MAX_OBJECT_SIZE && offset > -MAX_OBJECT_SIZE
                           ? type_path_find(&path, address.pointee, 8 * (address.offset + offset),
                                            is_pointer, NULL)
                           : NULL;
    Content loaded = {.pointee = type ? type->target : NULL};
    FOR_EACH (step, path) {
        if (step_member(step)) {
            loaded.source = step_member(step);
            loaded.holder = step->holder;
        }
    }
    STACK_FREE(path);
    return loaded;
}

static bool is_own_access(const TypePart *part, const void *width) {
    if (part->type->kind == TYPE_STRUCT)
        for (size_t i = 0; i < part->type->member_count; i++)
            if (part->type->members[i].bit_width &&
                part->type->members[i].bit_offset == (uint64_t)part->rest)
                return true;
    return !part->rest && !type_is_record(part->type) && part->type->kind != TYPE_ARRAY &&
           8 * part->type->size == *(const unsigned *)width;
}

static void note_load(Scan *scan, Content address, int64_t offset, unsigned width) {
    TypePath path = {0};
    bool is_member = address.pointee && offset < MAX_OBJECT_SIZE && offset > -MAX_OBJECT_SIZE &&
                     type_path_find(&path, address.pointee, 8 * (address.offset + offset),
                                    is_own_access, &width);
    STACK_FREE(path);
    if (!is_member && !address.is_constant)
        set_add(&scan->finitization->punning, scan->function);
}

static bool is_array_of(const TypePart *part, const void *stride) {
    return part->type->kind == TYPE_ARRAY && part->type->target->size == *(const uint64_t *)stride;
}

static void note_index(Scan *scan, Content base, uint64_t stride) {
    TypePath path = {0};
    if (base.pointee && base.pointee->size != stride &&
        !type_path_find(&path, base.pointee, 8 * base.offset, is_array_of, &stride))
        set_add(&scan->finitization->punning, scan->function);
    STACK_FREE(path);
}

static void note_conversion(Scan *scan, const Type *pointee, Content value) {
    if (type_has_objects(pointee) && !value.is_constant && !value.block_size &&
        !type_has_part(value.pointee, value.offset, pointee))
        set_add(&scan->finitization->punning, scan->function);
}

static void note_assignment(Scan *scan, const Type *pointee, Content value) {
    note_conversion(scan, pointee, value);
    if (pointee && value.block_size && value.block_size == pointee->size)
        set_add(&scan->finitization->allocated, pointee);
}

/* The size that a call such as malloc(n), calloc(1, n) or xmalloc(n) asks for, or 0. */
static uint64_t requested_size(const Function *function, const Instruction *call) {
    for (uint32_t i = call->call.count; i-- > 0;) {
        Operand argument = function->arguments[call->call.first + i];
        if (argument < 0 && function->constants[~argument] > 1)
            return function->constants[~argument];
    }
    return 0;
}

static void note_free(Scan *scan, const Instruction *call) {
    const Function *function = scan->function;
    const Function *callee = direct_callee(scan->finitization->program, function, call);
    if (!callee || callee->builtin != BUILTIN_FREE || call->call.count != 1)
        return;
    Content block = content_of(scan, function->arguments[call->call.first]);
    if (block.pointee && !block.offset)
        set_add(&scan->finitization->allocated, block.pointee);
}

static const Type *pointee_of(const Type *type) {
    return type && type->kind == TYPE_POINTER ? type->target : NULL;
}

/* Returns what the result points to, if that is known. */
static const Type *note_call(Scan *scan, const Instruction *call) {
    const Function *callee = direct_callee(scan->finitization->program, scan->function, call);
    const Operand *arguments = scan->function->arguments + call->call.first;
    if (callee && callee->builtin == BUILTIN_MEMMOVE && call->call.count >= 3) {
        Content to = content_of(scan, arguments[0]), from = content_of(scan, arguments[1]);
        if (!from.is_constant && (!type_has_objects(to.pointee) || to.pointee != from.pointee ||
                                  to.offset != from.offset))
            set_add(&scan->finitization->punning, scan->function);
    }
    for (uint32_t i = 0; callee && callee->code && callee->has_plain_parameters &&
                         i < call->call.count && i < callee->parameter_count;
         i++)
        note_conversion(scan, pointee_of(callee->variables[i].type),
                        content_of(scan, arguments[i]));
    return callee && callee->type ? pointee_of(callee->type->target) : NULL;
}

static Content result_of(Scan *scan, const Instruction *instruction) {
    const Function *function = scan->function;
    switch (instruction->opcode) {
    case DO_MOVE:
        return content_of(scan, instruction->a);
    case OP_ADD: {
        Content base = content_of(scan, instruction->a);
        if (instruction->b >= 0)
            return (Content){0};
        uint64_t offset = (uint64_t)base.offset + function->constants[~instruction->b];
        return (Content){.pointee = offset < MAX_OBJECT_SIZE ? base.pointee : NULL,
                         .offset = (int64_t)(offset % MAX_OBJECT_SIZE)};
    }
    case DO_INDEX: {
        Content base = content_of(scan, instruction->a);
        note_index(scan, base, (uint64_t)instruction->offset);
        if (base.source && base.pointee && base.pointee != base.holder &&
            base.pointee->size == (uint64_t)instruction->offset)
            set_add(&scan->finitization->indexed, base.source);
        return (Content){.pointee = base.pointee, .offset = base.offset};
    }
    case DO_LOAD:
        note_load(scan, content_of(scan, instruction->a), instruction->offset, instruction->width);
        return load_pointer(content_of(scan, instruction->a), instruction->offset);
    case DO_STORE:
        note_assignment(scan,
                        load_pointer(content_of(scan, instruction->a), instruction->offset).pointee,
                        content_of(scan, instruction->b));
        return (Content){0};
    case DO_RETURN:
        if (instruction->detail && function->type && function->type->target)
            note_assignment(scan, function->type->target->target, content_of(scan, instruction->a));
        return (Content){0};
    case DO_CALL:
        note_free(scan, instruction);
        return (Content){.pointee = note_call(scan, instruction),
                         .block_size = requested_size(function, instruction)};
    default:
        return (Content){0};
    }
}

static const Type *declared_pointee(const Variable *variable) {
    if (variable->is_in_memory)
        return variable->type;
    return pointee_of(variable->type);
}

static void scan_function(Finitization *finitization, const Function *function) {
    Scan scan = {finitization, function, xcalloc(function->register_count, sizeof(Content)),
                 xcalloc(function->register_count, sizeof(Variable *))};
    for (const Variable *variable = function->variables;
         variable && variable < function->variables + function->variable_count; variable++) {
        if (variable->home < 0 || (uint32_t)variable->home >= function->register_count)
            continue;
        scan.variables[variable->home] = variable;
        scan.registers[variable->home].pointee = declared_pointee(variable);
    }
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        Content content = result_of(&scan, instruction);
        if (instruction->result == NO_RESULT)
            continue;
        const Variable *variable = scan.variables[instruction->result];
        if (variable) {
            if (!variable->is_in_memory)
                note_assignment(&scan, declared_pointee(variable), content);
            content.pointee = declared_pointee(variable);
            content.offset = 0;
            content.is_constant = false;
        }
        scan.registers[instruction->result] = content;
    }
    free(scan.registers);
    free(scan.variables);
}

bool is_users_global(const Global *global) {
    return global && global->name && global->type && !global->is_undefined &&
           !(global->location.file && global->location.file->is_harness);
}

static void add_globals_used(const Program *program, const Function *function,
                             GlobalList *globals) {
    for (uint32_t i = 0; i < function->constant_count; i++) {
        const Global *global = program_global_at(program, function->constants[i]);
        if (is_users_global(global) && !has_global(globals, global))
            PUSH(*globals, global);
    }
}

/* Lists the globals of the function and of all that it may call. */
static void add_closure(CodeWalk *walk, const Function *start, GlobalList *globals) {
    code_walk_add(walk, start->address);
    for (const Function *function; (function = code_walk_next(walk));)
        add_globals_used(walk->program, function, globals);
}

/* An invariant with no parameters can only be about globals. Those that nothing else uses are its
 * scratch space, unless there is nothing else. */
static void study_globals(Finitization *finitization) {
    const Program *program = finitization->program;
    CodeWalk walk = code_walk_new(program, FOLLOW_ADDRESSES);
    FOR_EACH (invariant, finitization->invariants)
        if (!(*invariant)->parameter_count)
            add_closure(&walk, *invariant, &finitization->mentioned);
    size_t candidates = finitization->mentioned.count;
    FOR_EACH (invariant, finitization->invariants)
        add_closure(&walk, *invariant, &finitization->mentioned);
    GlobalList elsewhere = {0};
    FOR_EACH (function, program->functions)
        if (candidates && !code_walk_has_met(&walk, function->address))
            add_globals_used(program, function, &elsewhere);
    for (size_t i = 0; i < candidates; i++) {
        const Global *global = finitization->mentioned.items[i];
        if (finitization->are_roots_inferred && !global->is_constant &&
            (has_global(&elsewhere, global) || !elsewhere.count) &&
            !has_global(&finitization->roots, global))
            PUSH(finitization->roots, global);
    }
    STACK_FREE(elsewhere);
    code_walk_free(&walk);
}

void study_usage(Finitization *finitization) {
    finitization->are_roots_inferred = true;
    FOR_EACH (statement, finitization->syntax.statements)
        finitization->are_roots_inferred &= statement->kind != STATEMENT_GLOBAL;
    study_globals(finitization);
    FOR_EACH (function, finitization->program->functions)
        if (function->code)
            scan_function(finitization, function);
}
