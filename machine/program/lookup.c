#include "machine/program/lookup.h"

#include "support/suggest.h"

const Function *function_named(const Program *program, const char *name, Error *error) {
    const Function *function = program_function(program, name);
    if (function)
        return function;
    STACK(const char *) names = {0};
    FOR_EACH (other, program->functions)
        PUSH(names, other->name);
    const char *nearest = nearest_name(name, names.items, names.count);
    error_set(error, "there is no function `%s`%s%s%s", name, nearest ? "; the nearest is `" : "",
              nearest ? nearest : "", nearest ? "`" : "");
    STACK_FREE(names);
    return NULL;
}

const Function *function_with_body(const Program *program, const char *name, Error *error) {
    const Function *function = function_named(program, name, error);
    if (function && !function->code) {
        error_set(error, "`%s` has no body in these files", name);
        return NULL;
    }
    return function;
}
