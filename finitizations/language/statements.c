#include "finitizations/language/statements.h"

#include "finitizations/language/access_paths.h"
#include "finitizations/language/domains.h"
#include "finitizations/language/values.h"

enum { MAX_RULES = 5000 };

static bool add_root(Finitization *finitization, const Global *global, Span span, Error *error) {
    if (global->is_constant)
        return document_error(&finitization->document, span, error,
                              "`%s` is constant, so it cannot be an input", global->name);
    if (!has_global(&finitization->roots, global))
        PUSH(finitization->roots, global);
    return true;
}

static bool add_pool(Finitization *finitization, const Path *name, const Node *size, Error *error) {
    const Document *document = &finitization->document;
    const Type *type = resolve_type(finitization, name->parts[0].name, name->span, error);
    if (!type || !check_number(document, size, false, error))
        return false;
    FOR_EACH (pool, finitization->pools)
        if (pool->type == type)
            return document_error(document, name->span, error, "line %u sizes this pool already",
                                  document_line(document, pool->span));
    PUSH(finitization->pools, (PoolRule){type, size, name->span});
    return true;
}

static bool add_borrowed(Finitization *finitization, const Path *name, Error *error) {
    const Type *type = resolve_type(finitization, name->parts[0].name, name->span, error);
    if (type)
        PUSH(finitization->borrowed, (PoolRule){type, NULL, name->span});
    return type != NULL;
}

/* Unlike elsewhere, a typedef of a pointer means that pointer. What it points to can be unknown. */
static const Type *resolve_element(Finitization *finitization, const Node *array, Error *error) {
    const Type *type = type_named_exactly(finitization->program, array->name);
    if (!type || (type->kind != TYPE_POINTER && (!array->stars || type_has_objects(type))))
        type = resolve_type(finitization, array->name, array->name_span, error);
    for (unsigned i = 0; type && i < array->stars; i++)
        type = type_pointer_to(type, &finitization->document.arena);
    return type;
}

static bool set_element(Finitization *finitization, Rule *rule, const Node *array, Error *error) {
    const Document *document = &finitization->document;
    const Type *element = rule->access.type->target;
    if (array->kind == NODE_STRING &&
        (!element || element->kind != TYPE_INTEGER || element->size != 1))
        element = type_named(finitization->program, "char");
    if (array->kind == NODE_ARRAY && array->name &&
        !(element = resolve_element(finitization, array, error)))
        return false;
    if (!type_has_objects(element) || !element->size)
        return document_error(document, array->span, error,
                              "say what the array holds, as in `array[4] of int`");
    if (rule->element && !types_match(rule->element, element))
        return document_error(document, array->span, error,
                              "the arrays of one field must hold the same type");
    rule->element = element;
    return true;
}

static bool find_element(Finitization *finitization, Rule *rule, const Node *node, Error *error) {
    if (node->kind == NODE_ARRAY || node->kind == NODE_STRING)
        return set_element(finitization, rule, node, error);
    for (const Node *part = node->left; part; part = part->next)
        if (!find_element(finitization, rule, part, error))
            return false;
    return true;
}

static bool is_same_path(const AccessPath *a, const AccessPath *b) {
    if (a->step_count != b->step_count || a->global != b->global || a->function != b->function ||
        (!a->function && a->head != b->head))
        return false;
    for (size_t i = 0; i < a->step_count; i++)
        if (a->steps[i].member != b->steps[i].member || a->steps[i].index != b->steps[i].index)
            return false;
    return true;
}

static bool add_rule(Finitization *finitization, const Statement *statement, const Path *path,
                     Error *error) {
    const Document *document = &finitization->document;
    Rule rule = {.statement = statement};
    if (finitization->rules.count == MAX_RULES)
        return document_error(document, path->span, error, "a file can have at most %d rules",
                              MAX_RULES);
    if (!resolve_access_path(finitization, path, NULL, &rule.access, error))
        return false;
    if (!rule.access.step_count && !rule.access.global)
        return document_error(document, path->span, error, "expected a field, as in `%s.member`",
                              path->parts[0].name);
    FOR_EACH (other, finitization->rules)
        if (other->statement->kind == statement->kind && is_same_path(&other->access, &rule.access))
            return document_error(document, path->span, error,
                                  "line %u has a rule for this already; join the two with `|`",
                                  document_line(document, other->access.span));
    if (statement->kind == STATEMENT_DOMAIN &&
        !find_element(finitization, &rule, statement->value, error))
        return false;
    PUSH(finitization->rules, rule);
    return !rule.access.global || add_root(finitization, rule.access.global, path->span, error);
}

static size_t bracket_count(const Path *path) {
    size_t count = 0;
    for (size_t i = 0; i < path->count; i++)
        count += !path->parts[i].name;
    return count;
}

static bool add_subject(Finitization *finitization, const Statement *statement, const Path *path,
                        Error *error) {
    switch (statement->kind) {
    case STATEMENT_POOL:
        return add_pool(finitization, path, statement->value, error);
    case STATEMENT_GLOBAL: {
        const Global *global = resolve_global(finitization, path, error);
        return global && add_root(finitization, global, path->span, error);
    }
    case STATEMENT_BORROWED:
        return path->count > 1 ? add_rule(finitization, statement, path, error)
                               : add_borrowed(finitization, path, error);
    case STATEMENT_DOMAIN:
    case STATEMENT_VARIANT:
        return add_rule(finitization, statement, path, error);
    default:
        return true;
    }
}

bool resolve_rules(Finitization *finitization, Error *error) {
    /* The rule that makes a pointer an array must be known before those about its elements. */
    for (size_t brackets = 0, most = 0; brackets <= most; brackets++) {
        FOR_EACH (statement, finitization->syntax.statements) {
            for (size_t i = 0; i < statement->subject_count; i++) {
                const Path *path = &statement->subjects[i];
                size_t count = bracket_count(path);
                most = count > most ? count : most;
                if (count == brackets && !add_subject(finitization, statement, path, error))
                    return false;
            }
        }
    }
    FOR_EACH (rule, finitization->rules)
        if (!resolve_domain(finitization, rule, error))
            return false;
    return true;
}
