#include "report/verdicts/coverage.h"
#include "machine/program/calls.h"

#include <string.h>

enum { BOTH_WAYS = COVERED_FALSE | COVERED_TRUE };

/* Finds what can be called, by following every address that code and data mention. */
typedef struct {
    const Program *program;
    bool *is_seen; /* By object number. */
    STACK(Address) pending;
} CallWalk;

static void mention(CallWalk *walk, uint64_t bits) {
    uint32_t object = address_object(bits);
    if (object > 0 && object < program_object_count(walk->program) && !walk->is_seen[object]) {
        walk->is_seen[object] = true;
        PUSH(walk->pending, object_address(object));
    }
}

static void mention_targets(CallWalk *walk, const InputSpace *space) {
    FOR_EACH (shape, space->shapes)
        for (size_t i = 0; i < shape->field_count; i++)
            for (size_t j = 0; j < shape->fields[i].target_count; j++)
                if (shape->fields[i].targets[j].kind == TARGET_CONSTANT)
                    mention(walk, shape->fields[i].targets[j].offset);
}

static void visit(CallWalk *walk, Address address) {
    const Function *function = program_function_at(walk->program, address);
    for (uint32_t i = 0; function && i < function->constant_count; i++)
        mention(walk, function->constants[i]);
    const Global *global = function ? NULL : program_global_at(walk->program, address);
    for (uint64_t at = 0; global && global->bytes && at + 8 <= global->size; at += 8) {
        uint64_t bits;
        memcpy(&bits, global->bytes + at, sizeof bits);
        mention(walk, bits);
    }
}

/* A postcondition's invariant never says no if all is well, so the walk stops at invariants. */
static bool *find_counted(const CheckResult *result) {
    CallWalk walk = {result->program, xcalloc(program_object_count(result->program), 1), {0}};
    STACK(uint32_t) invariants = {0};
    FOR_EACH (entry, result->entries)
        mention(&walk, entry->entry->address);
    FOR_EACH (entry, result->entries) {
        if (!entry->space)
            continue;
        FOR_EACH (invariant, entry->space->invariants) {
            uint32_t object = address_object(invariant->function->address);
            if (!walk.is_seen[object])
                PUSH(invariants, object);
            walk.is_seen[object] = true;
        }
        mention_targets(&walk, entry->space);
    }
    while (walk.pending.count)
        visit(&walk, POP(walk.pending));
    FOR_EACH (object, invariants)
        walk.is_seen[*object] = false;
    STACK_FREE(invariants);
    STACK_FREE(walk.pending);
    return walk.is_seen;
}

static Ending ending_at(const Program *program, const Function *function, uint32_t at) {
    return function_ending(direct_callee(program, function, &function->code[at]));
}

static bool fails_run(const Program *program, const Function *function, uint32_t at) {
    const Instruction *instruction = &function->code[at];
    Ending ending = ending_at(program, function, at);
    if (ending != ALWAYS_EXITS)
        return ending == ALWAYS_FAULTS;
    Operand status = function->arguments[instruction->call.first];
    return status < 0 && function->constants[~status] != 0;
}

/* The instructions from which every way leads to a failed assertion. */
static bool *find_doomed(const Program *program, const Function *function) {
    bool *is_doomed = xcalloc(function->length + 1, sizeof(bool));
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t at = function->length; at-- > 0;) {
            uint32_t next[2];
            unsigned count = function_successors(function, at, next);
            bool is = fails_run(program, function, at) ||
                      (count > 0 && is_doomed[next[0]] && is_doomed[next[count - 1]]);
            has_grown = has_grown || is != is_doomed[at];
            is_doomed[at] = is;
        }
    }
    return is_doomed;
}

/* Follows the code from the start, along the marked edges or, with no marks, along all. */
static bool *find_reached(const Program *program, const Function *function, const uint8_t *marks) {
    bool *is_reached = xcalloc(function->length, sizeof(bool));
    STACK(uint32_t) pending = {0};
    if (!marks || marks[0] & COVERED_ENTRY)
        PUSH(pending, 0);
    while (pending.count) {
        uint32_t at = POP(pending);
        if (at >= function->length || is_reached[at])
            continue;
        is_reached[at] = true;
        uint32_t next[2];
        unsigned count = ending_at(program, function, at) != RETURNS
                             ? 0
                             : function_successors(function, at, next);
        for (unsigned way = 0; way < count; way++)
            if (count == 1 || !marks || marks[at] & (way ? COVERED_TRUE : COVERED_FALSE))
                PUSH(pending, next[way]);
    }
    STACK_FREE(pending);
    return is_reached;
}

typedef struct {
    uint32_t line;
    bool is_reached;
} LineMark;

typedef STACK(LineMark) LineMarks;

static int compare_lines(const void *left, const void *right) {
    const LineMark *a = left;
    const LineMark *b = right;
    return a->line != b->line ? (a->line < b->line ? -1 : 1) : b->is_reached - a->is_reached;
}

static void set_lines(json_t *covered, LineMarks lines) {
    json_t *lists[2] = {json_array(), json_array()};
    if (lines.count)
        qsort(lines.items, lines.count, sizeof(LineMark), compare_lines);
    FOR_EACH (mark, lines)
        if (mark == lines.items || mark[-1].line != mark->line)
            json_array_append_new(lists[mark->is_reached], json_integer(mark->line));
    json_object_set_new(covered, "reached", lists[true]);
    json_object_set_new(covered, "missed", lists[false]);
}

/* Several ways out can have a return of their own, which leaves the one at the brace unused. */
static bool is_closing_brace(const Function *function, uint32_t at) {
    if (function->code[at].opcode != DO_RETURN || function->code[at].detail)
        return false;
    for (uint32_t other = 0; other < function->length; other++)
        if (function->locations[other].line > function->locations[at].line)
            return false;
    return true;
}

static json_t *function_json(const Program *program, const Function *function,
                             const uint8_t *marks) {
    bool *is_doomed = find_doomed(program, function);
    bool *is_possible = find_reached(program, function, NULL);
    bool *is_reached = find_reached(program, function, marks);
    json_t *branches = json_array();
    LineMarks lines = {0};
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        Location place = function->locations[at];
        if (is_doomed[at] || !is_possible[at] || place.file != function->location.file ||
            !place.line || instruction->opcode == DO_END_LOCAL ||
            (!is_reached[at] && is_closing_brace(function, at)))
            continue;
        PUSH(lines, (LineMark){place.line, is_reached[at]});
        if (opcode_is_branch(instruction->opcode) && !is_doomed[instruction->targets[0]] &&
            !is_doomed[instruction->targets[1]])
            json_array_append_new(branches, json_pack("[iii]", (int)place.line, (int)place.column,
                                                      marks[at] & BOTH_WAYS));
    }
    json_t *covered = json_pack("{so}", "function", json_text(function->name));
    set_lines(json_set_location(covered, function->location), lines);
    json_object_del(covered, "column");
    json_object_set_new(covered, "branches", branches);
    STACK_FREE(lines);
    free(is_reached);
    free(is_possible);
    free(is_doomed);
    return covered;
}

json_t *coverage_json(const CheckResult *result) {
    const Program *program = result->program;
    json_t *coverage = json_array();
    if (!result->coverage)
        return coverage;
    bool *is_counted = find_counted(result);
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function *function = &program->functions.items[i];
        const SourceFile *file = function->location.file;
        if (is_counted[1 + i] && function->code && file && !file->is_system && !file->is_harness)
            json_array_append_new(coverage, function_json(program, function, result->coverage[i]));
    }
    free(is_counted);
    return coverage;
}
