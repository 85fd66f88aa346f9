/* The bounds and assumptions of a search of sequences, in words. */
#include "analyses/sequences/library.h"

#include "support/text.h"

#include <string.h>

static void add_bound(Library *library, char *text) {
    PUSH(library->space->bounds, arena_adopt(&library->space->arena, text));
}

static void describe_role(Library *library, CallRole role, const char *label, const char *if_none) {
    TextBuffer text;
    FILE *stream = text_open(&text);
    size_t count = 0;
    FOR_EACH (operation, library->operations)
        if (operation->role == role)
            fprintf(stream, "%s%s", count++ ? ", " : label, operation->function->name);
    fputs(count ? "" : if_none, stream);
    add_bound(library, text_close(&text));
}

static void describe_parameters(Library *library, const Operation *operation) {
    const Function *function = operation->function;
    for (size_t i = 0; i < function->parameter_count; i++) {
        const Variable *parameter = &function->variables[i];
        const Field *field = &operation->space->shapes.items[0].fields[i];
        if (operation->members >> i & 1)
            add_bound(library, xformat("%s: %s is any %s that the structure leads to",
                                       function->name, parameter->name,
                                       parameter->type->target->name ? parameter->type->target->name
                                                                     : "such struct"));
        else if (field->is_link && parameter->mark != MARK_FRESH)
            add_bound(library,
                      xformat("%s: what %s points to stays the caller's, and is never a leak",
                              function->name, parameter->name));
    }
}

static bool has_bound(const InputSpace *space, const char *text) {
    FOR_EACH (bound, space->bounds)
        if (strcmp(*bound, text) == 0)
            return true;
    return false;
}

/* One that several operations have stands once, for all. */
static void add_input_bound(Library *library, const Operation *operation, const char *text) {
    const char *name = operation->function->name;
    bool needs_name = strncmp(text, name, strlen(name)) != 0;
    FOR_EACH (other, library->operations)
        needs_name &= other == operation || !other->space || !has_bound(other->space, text);
    if (needs_name)
        add_bound(library, xformat("%s: %s", name, text));
    else if (!has_bound(library->space, text))
        add_bound(library, xstrdup(text));
}

static bool is_checked(const Library *library, const Function *invariant) {
    FOR_EACH (operation, library->operations)
        if (operation->role == CALL_INVARIANT && operation->function == invariant)
            return true;
    return false;
}

void library_describe(Library *library, const Finitization *finitization,
                      const SequenceOptions *options) {
    describe_role(library, CALL_START,
                  "start: ", "no start: the globals have their initial values");
    describe_role(library, CALL_STEP, "steps: ", "");
    describe_role(library, CALL_INVARIANT, "checked in each state: ", "no invariant");
    describe_role(library, CALL_TEARDOWN, "teardown from each state: ", "no teardown");
    bool are_named;
    FOR_EACH (invariant, *finitization_invariants(finitization, &are_named))
        if (!is_checked(library, *invariant))
            add_bound(library, xformat("%s is not checked: it does not take just the structure",
                                       (*invariant)->name));
    if (program_function(library->program, "lh_scope"))
        add_bound(library, xformat("lh_scope() is %d", library->space->scope));
    if (library->program->finish)
        add_bound(library, xstrdup("destructor functions are not run"));
    if (options->scope != UNBOUNDED)
        add_bound(library, xformat("a state with more than %d live blocks beyond the start's is "
                                   "checked, but not continued",
                                   options->scope));
    FOR_EACH (operation, library->operations) {
        if (!operation->space || input_space_is_empty(operation->space))
            continue;
        if (operation->role == CALL_START && !operation->returns_structure &&
            options->settings.allocations_may_fail)
            add_bound(library, xformat("%s starts nothing if one of its allocations fails",
                                       operation->function->name));
        if (operation->role == CALL_STEP && operation->passing == PASS_VALUE &&
            operation->function->type->target == library->home->type)
            add_bound(library, xformat("%s: its result does not replace the structure",
                                       operation->function->name));
        describe_parameters(library, operation);
        FOR_EACH (bound, operation->space->bounds)
            add_input_bound(library, operation, *bound);
    }
}
