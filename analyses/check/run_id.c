#include "analyses/check/run_id.h"

#include "support/fingerprint.h"

#include <inttypes.h>
#include <string.h>

static void add_words(Fingerprint *print, const uint64_t *words, size_t count) {
    *print = fingerprint_append(*print, count);
    for (size_t i = 0; i < count; i++)
        *print = fingerprint_append(*print, words[i]);
}

#define ADD(print, ...)                                                                            \
    add_words(print, (uint64_t[]){__VA_ARGS__}, COUNT_OF(((uint64_t[]){__VA_ARGS__})))

static void add_bytes(Fingerprint *print, const void *bytes, size_t size) {
    for (size_t i = 0; bytes && i < size; i++)
        *print = fingerprint_append(*print, ((const uint8_t *)bytes)[i]);
    ADD(print, size);
}

static void add_text(Fingerprint *print, const char *text) {
    add_bytes(print, text, text ? strlen(text) : 0);
}

static void add_function(Fingerprint *print, const Function *function) {
    add_text(print, function->name);
    add_words(print, function->constants, function->constant_count);
    for (uint32_t at = 0; function->code && at < function->length; at++) {
        const Instruction *code = &function->code[at];
        ADD(print, code->opcode, code->width, code->detail, (uint32_t)code->result,
            (uint32_t)code->a, (uint32_t)code->b, function->locations[at].line,
            code->opcode == DO_UNSUPPORTED || code->opcode == DO_CHECK ? 0
                                                                       : (uint64_t)code->offset);
        if (code->opcode == DO_CALL && code->call.count)
            add_bytes(print, function->arguments + code->call.first,
                      code->call.count * sizeof(Operand));
    }
}

static void add_program(Fingerprint *print, const Program *program) {
    ADD(print, program->is_cstar, program->unjudged);
    FOR_EACH (function, program->functions)
        add_function(print, function);
    FOR_EACH (global, program->globals)
        add_bytes(print, global->bytes, global->size);
}

static void add_field(Fingerprint *print, const Field *field) {
    ADD(print, field->bit_offset, field->bit_width, field->variable, field->unsettled != NULL);
    ADD(print, field->is_own);
    for (size_t i = 0; i < field->target_count; i++) {
        const Target *target = &field->targets[i];
        ADD(print, target->kind, target->shape, target->offset, target->guard);
    }
}

static void add_space(Fingerprint *print, const InputSpace *space) {
    ADD(print, space->entry->address, space->driver ? space->driver->address : 0);
    FOR_EACH (invariant, space->invariants)
        ADD(print, invariant->function->address);
    FOR_EACH (pool, space->pools)
        ADD(print, pool->size);
    FOR_EACH (shape, space->shapes) {
        ADD(print, shape->size, shape->count, (uint32_t)shape->pool, shape->is_exclusive,
            shape->is_borrowed);
        for (size_t i = 0; i < shape->field_count; i++)
            add_field(print, &shape->fields[i]);
    }
}

/* The spaces' guards and domains. */
static void add_terms(Fingerprint *print, const Terms *terms) {
    for (Term term = 1; term < terms->nodes.count; term++) {
        const TermNode *node = term_node(terms, term);
        ADD(print, node->kind, node->op, node->width, node->a, node->b, node->c, node->value);
    }
    FOR_EACH (variable, terms->variables)
        add_bytes(print, variable->ranges, variable->range_count * sizeof(Range));
}

char *run_id(const Program *program, const Finitization *finitization, const CheckOptions *options,
             Error *error) {
    const Settings *settings = &options->settings;
    Fingerprint print = {0};
    add_text(&print, LAZYHEAP_VERSION);
    ADD(&print, (uint32_t)options->scope, options->keep_going, settings->strategy,
        settings->path_mode, settings->ignored, settings->disabled, settings->allocations_may_fail,
        settings->max_steps, settings->rounds);
    add_program(&print, program);
    Terms *terms = terms_new();
    FunctionList entries = {0};
    bool is_fine = finitization_entries(finitization, options->entry, &entries, error);
    for (size_t i = 0; is_fine && i < entries.count; i++) {
        InputSpace *space =
            finitization_space(finitization, entries.items[i], options->scope, terms, error);
        is_fine = space != NULL;
        if (space)
            add_space(&print, space);
        input_space_free(space);
    }
    add_terms(&print, terms);
    STACK_FREE(entries);
    terms_free(terms);
    return is_fine ? xformat("%016" PRIx64, print.low ^ print.high) : NULL;
}
