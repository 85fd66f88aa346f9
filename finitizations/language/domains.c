#include "finitizations/language/domains.h"

#include "finitizations/language/access_paths.h"
#include "finitizations/language/fractions.h"
#include "finitizations/language/values.h"

#include <strings.h>

typedef struct {
    Finitization *finitization;
    Document *document;
    Rule *rule;
    Error *error;
} Resolver;

static bool check_numbers(Resolver *resolver, const Node *node, bool allows_siblings) {
    if (node->kind == NODE_CHOICE) {
        for (const Node *option = node->left; option; option = option->next)
            if (!check_numbers(resolver, option, allows_siblings))
                return false;
        return true;
    }
    if (node->kind != NODE_RANGE)
        return node->kind == NODE_NULL ||
               check_number(resolver->document, node, allows_siblings, resolver->error);
    const Node *ends[] = {node->left, node->right, node->step};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i] && !check_number(resolver->document, ends[i], allows_siblings, resolver->error))
            return false;
    return true;
}

static bool fail(Resolver *resolver, Span span, const char *message) {
    return document_error(resolver->document, span, resolver->error, "%s", message);
}

static bool is_offset(const Node *node) {
    return node->kind == NODE_BINARY && (node->op == '+' || node->op == '-');
}

/* Whether some alternative is an address, null included. */
static bool is_pointer(const Node *node) {
    switch (node->kind) {
    case NODE_CHOICE:
        for (const Node *option = node->left; option; option = option->next)
            if (is_pointer(option))
                return true;
        return false;
    case NODE_RANGE:
    case NODE_BINARY:
        return (node->kind == NODE_RANGE || is_offset(node)) && is_pointer(node->left);
    default:
        return node->kind == NODE_NULL || node->kind == NODE_DANGLING ||
               node->kind == NODE_ADDRESS || node->kind == NODE_TYPE ||
               node->kind == NODE_FUNCTION || node->kind == NODE_ARRAY || node->kind == NODE_STRING;
    }
}

static bool list_offsets(Resolver *resolver, Option *option) {
    const AccessPath *access = &option->access;
    STACK(uint64_t) offsets = {0};
    PUSH(offsets, 0);
    bool ok = true;
    for (size_t i = access->step_count - access->inner_steps; ok && i < access->step_count; i++) {
        const PathStep *step = &access->steps[i];
        const Member *member = step_member(step);
        uint64_t stride = member ? 0 : step->holder->target->size;
        uint64_t copies = member || step->index != EVERY_INDEX ? 1 : step->holder->length;
        if (member && member->bit_width)
            ok = fail(resolver, access->span, "a bit-field has no address");
        else if (!copies || copies > MAX_INPUT_OBJECTS / offsets.count)
            ok = fail(resolver, access->span, "[] in a target stands for 1 to 60000 elements");
        for (size_t j = 0, count = offsets.count; ok && j < count; j++) {
            if (member || step->index != EVERY_INDEX)
                offsets.items[j] += steps_bit_offset(step, 1) / 8;
            for (uint64_t copy = 1; copy < copies; copy++)
                PUSH(offsets, offsets.items[j] + copy * stride);
        }
    }
    option->offsets = arena_adopt(&resolver->document->arena, offsets.items);
    option->offset_count = offsets.count;
    return ok;
}

static bool resolve_address(Resolver *resolver, const Node *node, Option *option) {
    const AccessPath *field = &resolver->rule->access;
    bool is_self = strcasecmp(node->path.parts[0].name, "self") == 0;
    option->kind = is_self ? OPTION_SELF : OPTION_PLACE;
    if (!resolve_access_path(resolver->finitization, &node->path, is_self ? field : NULL,
                             &option->access, resolver->error))
        return false;
    const AccessPath *access = &option->access;
    if (is_self && (field->function || field->pointee || access->pointee))
        return fail(resolver, node->span,
                    "`self` is the struct that the rule starts at, and both paths must stay in it");
    if (access->function && !access->step_count) {
        Node function = {.kind = NODE_FUNCTION, .span = node->span, .function = access->function};
        option->kind = OPTION_FUNCTION;
        option->node = arena_copy(&resolver->document->arena, &function, 1, sizeof function);
    } else if (access->function && !access->pointee) {
        return fail(resolver, node->span,
                    "a parameter has no address; add [] for the object that it points to");
    }
    return list_offsets(resolver, option);
}

static bool resolve_option(Resolver *resolver, const Node *node, Option *option) {
    switch (node->kind) {
    case NODE_ADDRESS:
        return resolve_address(resolver, node, option);
    case NODE_TYPE:
        option->kind = OPTION_PLACE;
        option->access.head = option->access.type =
            resolve_type(resolver->finitization, node->name, node->span, resolver->error);
        return option->access.head && list_offsets(resolver, option);
    case NODE_DANGLING:
        option->kind = OPTION_DANGLING;
        return true;
    case NODE_FUNCTION:
        option->kind = OPTION_FUNCTION;
        return true;
    case NODE_ARRAY:
    case NODE_STRING:
        option->kind = OPTION_ARRAY;
        return !node->left || check_numbers(resolver, node->left, true);
    case NODE_OPAQUE:
    case NODE_ANY:
    case NODE_UNSET:
        return fail(resolver, node->span, "this word is a whole domain, with no alternatives");
    default:
        option->kind = OPTION_NUMBERS;
        return check_numbers(resolver, node, false);
    }
}

static bool add_options(Resolver *resolver, const Node *node, const Shift *shifts);

/* `target + 0 .. 1` was parsed as `(target + 0) .. 1`. */
static bool add_shifted(Resolver *resolver, const Node *node, const Shift *shifts) {
    Arena *arena = &resolver->document->arena;
    const Node *sum = node->kind == NODE_RANGE ? node->left : node;
    if (!is_offset(sum))
        return fail(resolver, node->span,
                    "a range is of numbers; for a tag, write `target + 0 .. 1`");
    Shift shift = {sum->right, sum->op == '-', shifts};
    if (sum != node) {
        Node *range = arena_copy(arena, node, 1, sizeof *node);
        range->left = sum->right;
        shift.amounts = range;
    }
    return check_numbers(resolver, shift.amounts, false) &&
           add_options(resolver, sum->left, arena_copy(arena, &shift, 1, sizeof shift));
}

static bool add_options(Resolver *resolver, const Node *node, const Shift *shifts) {
    if (node->kind == NODE_CHOICE) {
        for (const Node *option = node->left; option; option = option->next)
            if (!add_options(resolver, option, shifts))
                return false;
        return true;
    }
    if ((node->kind == NODE_RANGE || node->kind == NODE_BINARY) && is_pointer(node))
        return add_shifted(resolver, node, shifts);
    Option option = {.node = node, .shifts = shifts};
    if (!resolve_option(resolver, node, &option))
        return false;
    PUSH(resolver->rule->options, option);
    return true;
}

static const PathStep *last_step(const AccessPath *access) {
    return access->step_count ? &access->steps[access->step_count - 1] : NULL;
}

static bool fits_address(const AccessPath *access) {
    const PathStep *step = last_step(access);
    bool is_bit_field =
        step && step->member != ELEMENT && step->holder->members[step->member].bit_width;
    return access->type->size == 8 && access->type->kind != TYPE_FLOAT && !is_bit_field;
}

static bool resolve_aggregate(Resolver *resolver, const Node *value) {
    const AccessPath *access = &resolver->rule->access;
    const Type *type = access->type;
    const char *path = document_text(resolver->document, access->span, &resolver->document->arena);
    if (type_is_record(type))
        return document_error(resolver->document, access->span, resolver->error,
                              "`%s` has members; give each a domain of its own", path);
    const PathStep *step = last_step(access);
    bool is_flexible = type->length <= 1 && step && step->member != ELEMENT &&
                       (size_t)step->member + 1 == step->holder->member_count;
    bool is_text = type->target->kind == TYPE_INTEGER && type->target->size == 1 &&
                   (is_flexible || type->length);
    if (value->kind == NODE_STRING ? !is_text
                                   : value->kind != NODE_ARRAY || (!is_flexible && !type->length))
        return document_error(resolver->document, access->span, resolver->error,
                              "`%s` is an array; write `%s[]` for its elements", path, path);
    if (value->kind == NODE_STRING && !is_flexible && resolver->rule->statement->sibling_count)
        return fail(resolver, value->span, "a string in a fixed array cannot depend on a sibling");
    if (value->kind == NODE_ARRAY && value->name)
        return fail(resolver, value->name_span, "the member's elements have a type already");
    resolver->rule->kind = RULE_IN_PLACE;
    return !value->left || check_numbers(resolver, value->left, true);
}

static bool is_opaque(const Node *value) {
    if (value->kind != NODE_CHOICE)
        return value->kind == NODE_OPAQUE;
    const Node *first = value->left, *second = first->next;
    return !second->next && ((first->kind == NODE_OPAQUE && second->kind == NODE_NULL) ||
                             (first->kind == NODE_NULL && second->kind == NODE_OPAQUE));
}

static bool resolve_values(Resolver *resolver, const Node *value) {
    Rule *rule = resolver->rule;
    const Type *type = rule->access.type;
    if (value->kind == NODE_UNSET) {
        rule->kind = RULE_UNSET;
        return !rule->access.function || rule->access.pointee ||
               fail(resolver, value->span, "a parameter always has a value");
    }
    if (type_is_record(type) || type->kind == TYPE_ARRAY)
        return resolve_aggregate(resolver, value);
    if (value->kind == NODE_ANY) {
        rule->kind = RULE_ANY;
        return true;
    }
    if (type->size > 8 || type->size == 0)
        return fail(resolver, rule->access.span, "only fields of up to 64 bits can have a domain");
    if (type->kind == TYPE_FLOAT && has_fraction(value)) {
        rule->kind = RULE_FRACTIONS;
        return check_fractions(resolver->document, value, resolver->error);
    }
    if (!is_pointer(value) && !is_opaque(value)) {
        rule->kind = RULE_NUMBERS;
        return check_numbers(resolver, value, false);
    }
    if (!fits_address(&rule->access))
        return document_error(resolver->document, value->span, resolver->error,
                              "the field is of type %s, which cannot hold an address",
                              type_label(type));
    rule->kind = is_opaque(value) ? RULE_OPAQUE : RULE_LINK;
    return rule->kind == RULE_OPAQUE || add_options(resolver, value, NULL);
}

/* In a union, a member of an anonymous struct stands for that struct. */
static bool resolve_variant(Resolver *resolver) {
    AccessPath outer = resolver->rule->access;
    if (!outer.inner_steps || (outer.function && !outer.pointee))
        return fail(resolver, outer.span, "`when` is for a member of a struct or union");
    while (outer.inner_steps > 1 && last_step(&outer)->holder->kind == TYPE_STRUCT &&
           step_member(last_step(&outer) - 1) && !step_member(last_step(&outer) - 1)->name) {
        outer.type = last_step(&outer)->holder;
        outer.step_count--;
        outer.inner_steps--;
    }
    if (last_step(&outer)->holder->kind == TYPE_UNION)
        resolver->rule->access = outer;
    resolver->rule->kind = RULE_VARIANT;
    return true;
}

static bool check_own(Resolver *resolver) {
    bool has_object = false;
    FOR_EACH (option, resolver->rule->options) {
        if (option->kind == OPTION_SELF)
            return fail(resolver, option->node->span, "an `own` link cannot lead to `self`");
        has_object |= option->kind == OPTION_PLACE || option->kind == OPTION_ARRAY;
    }
    return has_object || fail(resolver, resolver->rule->statement->value->span,
                              "`own` is for a link to objects, as in `own node | null`");
}

bool resolve_domain(Finitization *finitization, Rule *rule, Error *error) {
    Resolver resolver = {finitization, &finitization->document, rule, error};
    const Statement *statement = rule->statement;
    if (statement->kind == STATEMENT_BORROWED) {
        rule->kind = RULE_BORROWED;
        return true;
    }
    if (statement->kind == STATEMENT_VARIANT && !resolve_variant(&resolver))
        return false;
    if (rule->kind == RULE_VARIANT ? !check_numbers(&resolver, statement->value, false)
                                   : !resolve_values(&resolver, statement->value))
        return false;
    if (statement->is_own && !check_own(&resolver))
        return false;
    Sibling *siblings =
        arena_new(&finitization->document.arena, statement->sibling_count, sizeof *siblings);
    rule->siblings = siblings;
    for (size_t i = 0; i < statement->sibling_count; i++)
        if (!resolve_sibling(finitization, &statement->siblings[i], rule, &siblings[i], error))
            return false;
    return true;
}
