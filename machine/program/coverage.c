#include "machine/program/coverage.h"
#include "machine/program/calls.h"

Coverage coverage_new(const Program *program) {
    Coverage coverage = xcalloc(program->functions.count, sizeof *coverage);
    for (size_t i = 0; i < program->functions.count; i++)
        coverage[i] = xcalloc(program->functions.items[i].length, 1);
    return coverage;
}

void coverage_free(Coverage coverage, const Program *program) {
    for (size_t i = 0; coverage && i < program->functions.count; i++)
        free(coverage[i]);
    free(coverage);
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

/* Several ways out can have a return of their own, which leaves the one at the brace unused. */
static bool is_closing_brace(const Function *function, uint32_t at) {
    if (function->code[at].opcode != DO_RETURN || function->code[at].detail)
        return false;
    for (uint32_t other = 0; other < function->length; other++)
        if (function->locations[other].line > function->locations[at].line)
            return false;
    return true;
}

static int compare_lines(const void *left, const void *right) {
    const CoveredLine *a = left, *b = right;
    return a->line != b->line ? (a->line < b->line ? -1 : 1) : b->is_reached - a->is_reached;
}

/* Leaves one for each line, which is reached if any of its code is. */
static void merge_lines(FunctionCoverage *covered) {
    if (!covered->lines.count)
        return;
    qsort(covered->lines.items, covered->lines.count, sizeof(CoveredLine), compare_lines);
    size_t kept = 1;
    FOR_EACH (line, covered->lines)
        if (line->line != covered->lines.items[kept - 1].line)
            covered->lines.items[kept++] = *line;
    covered->lines.count = kept;
}

FunctionCoverage function_coverage(const Program *program, const Function *function,
                                   Coverage coverage, const Location *places,
                                   const SourceFile *file) {
    const uint8_t *marks = coverage[function - program->functions.items];
    bool *is_doomed = find_doomed(program, function);
    bool *is_possible = find_reached(program, function, NULL);
    bool *is_reached = find_reached(program, function, marks);
    FunctionCoverage covered = {0};
    for (uint32_t at = 0; at < function->length; at++) {
        const Instruction *instruction = &function->code[at];
        Location place = places[at];
        if (is_doomed[at] || !is_possible[at] || place.file != file || !place.line ||
            instruction->opcode == DO_END_LOCAL ||
            (!is_reached[at] && is_closing_brace(function, at)))
            continue;
        PUSH(covered.lines, (CoveredLine){place.line, is_reached[at]});
        if (opcode_is_branch(instruction->opcode) && !is_doomed[instruction->targets[0]] &&
            !is_doomed[instruction->targets[1]])
            PUSH(covered.branches,
                 (CoveredBranch){place, marks[at] & (COVERED_FALSE | COVERED_TRUE)});
    }
    merge_lines(&covered);
    free(is_reached);
    free(is_possible);
    free(is_doomed);
    return covered;
}

void function_coverage_free(FunctionCoverage *covered) {
    STACK_FREE(covered->lines);
    STACK_FREE(covered->branches);
}

void coverage_add(Coverage sum, Coverage more, const Program *program) {
    for (size_t i = 0; i < program->functions.count; i++)
        for (uint32_t at = 0; at < program->functions.items[i].length; at++)
            sum[i][at] |= more[i][at];
}
