#include "finitizations/building/usage.h"
#include "finitizations/language/constants.h"
#include "finitizations/language/functions.h"
#include "finitizations/language/statements.h"
#include "support/files.h"

static void note_parameters(Finitization *finitization, const Function *function) {
    for (size_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = &function->variables[i];
        const Type *target = parameter->type->kind == TYPE_POINTER ? parameter->type->target : NULL;
        if (target && parameter->mark == MARK_NONE && !type_reaches_itself(target))
            set_add(&finitization->heads, target);
        if (target && parameter->mark == MARK_FRESH)
            set_add(&finitization->allocated, target);
    }
}

Finitization *finitization_read(const Program *program, const Sources *sources,
                                const FinitizationOptions *options, const char *text,
                                Error *error) {
    Finitization *finitization = xcalloc(1, sizeof *finitization);
    Document *document = &finitization->document;
    finitization->program = program;
    document_open(document, options->fin_path ? options->fin_path : "", text);
    if (!parse(document, &finitization->syntax, error) ||
        !bind_names(document, &finitization->syntax, program, sources, error) ||
        !choose_functions(finitization, options, error) || !resolve_rules(finitization, error)) {
        finitization_free(finitization);
        return NULL;
    }
    study_usage(finitization);
    FOR_EACH (function, program->functions)
        if (is_entry_name(function->name))
            note_parameters(finitization, function);
    return finitization;
}

Finitization *finitization_load(const Program *program, const Sources *sources,
                                const FinitizationOptions *options, Error *error) {
    char *text = options->fin_path ? file_read_text(options->fin_path, error) : xstrdup("");
    Finitization *finitization =
        text ? finitization_read(program, sources, options, text, error) : NULL;
    free(text);
    return finitization;
}

void finitization_free(Finitization *finitization) {
    if (!finitization)
        return;
    FOR_EACH (rule, finitization->rules)
        STACK_FREE(rule->options);
    STACK_FREE(finitization->rules);
    STACK_FREE(finitization->pools);
    STACK_FREE(finitization->invariants);
    STACK_FREE(finitization->roots);
    STACK_FREE(finitization->mentioned);
    set_free(&finitization->allocated);
    set_free(&finitization->indexed);
    set_free(&finitization->heads);
    syntax_free(&finitization->syntax);
    arena_free(&finitization->document.arena);
    free(finitization);
}
