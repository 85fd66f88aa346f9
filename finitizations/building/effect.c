#include "finitizations/building/effect.h"

#include "finitizations/building/space.h"
#include "finitizations/language/functions.h"

/* The second is for arrays that are empty at small scopes. */
static const int trial_scopes[] = {3, 16};

/* Returns whether there is such a line, and sets the error if one is given. */
static bool find_idle_line(const Finitization *finitization, AddressSet *used, Error *error) {
    static const char absent[] =
        "this has no effect: no input holds a %s. If one lies behind a `void *` or in an array of "
        "bytes, give that field a rule that names it";
    const Document *document = &finitization->document;
    FOR_EACH (rule, finitization->rules) {
        const AccessPath *path = &rule->access;
        if (!path->function && !path->global && !set_has(used, path->head))
            return !error ||
                   !document_error(document, path->span, error, absent, type_label(path->head));
        if (rule->kind == RULE_BORROWED && !path->function && !set_has(used, rule))
            return !error || !document_error(document, path->span, error,
                                             "this has no effect: the field leads to no array or "
                                             "string. For other objects, name their struct");
    }
    FOR_EACH (pool, finitization->pools)
        if (!set_has(used, pool->type) && (pool->size->kind != NODE_NUMBER || pool->size->value))
            return !error ||
                   !document_error(document, pool->span, error, absent, type_label(pool->type));
    FOR_EACH (line, finitization->borrowed)
        if (!set_has(used, line))
            return !error || !document_error(document, line->span, error,
                                             "this has no effect: no object of an input is a %s. "
                                             "If one lies inside another struct, name that one",
                                             type_label(line->type));
    return false;
}

/* Whether another run could well have it as its entry. */
static bool is_likely_entry(const Finitization *finitization, const Function *function,
                            const CodeWalk *used, bool is_by_name) {
    bool is_named = function->roles || is_entry(finitization, function);
    FOR_EACH (invariant, finitization->invariants)
        is_named |= *invariant == function;
    FOR_EACH (rule, finitization->rules)
        is_named |= rule->access.function == function;
    return is_named || (is_by_name && function->code && function->parameter_count &&
                        !code_walk_has_met(used, function->address));
}

bool check_rules_have_effect(const Finitization *finitization, const FunctionList *entries,
                             Error *error) {
    if (!find_idle_line(finitization, NULL, NULL))
        return true;
    FunctionList candidates = {0};
    FOR_EACH (entry, *entries)
        PUSH(candidates, *entry);
    CodeWalk called = walk_used_functions(finitization->program);
    FOR_EACH (function, finitization->program->functions)
        if (is_likely_entry(finitization, function, &called,
                            !is_entry(finitization, entries->items[0])))
            PUSH(candidates, function);
    code_walk_free(&called);
    AddressSet *used = NULL;
    bool is_settled = false;
    for (size_t round = 0; round < COUNT_OF(trial_scopes); round++) {
        for (size_t i = 0; i < candidates.count && !is_settled; i++) {
            /* An entry of this run that cannot be built has its own error to show. */
            bool is_built =
                list_used(finitization, candidates.items[i], trial_scopes[round], &used);
            is_settled = (!is_built && !round && i < entries->count) ||
                         !find_idle_line(finitization, used, NULL);
        }
    }
    bool ok = is_settled || !find_idle_line(finitization, used, error);
    set_free(&used);
    STACK_FREE(candidates);
    return ok;
}
