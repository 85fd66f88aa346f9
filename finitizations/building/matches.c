#include "finitizations/building/matches.h"

typedef STACK(Match) MatchList;

static Matches keep(Builder *builder, MatchList *list) {
    if (list->count)
        arena_adopt(&builder->arena, list->items);
    return (Matches){list->items, list->count};
}

/* An entry may be an altered copy of one of the program's functions. */
static bool is_same_function(const Function *a, const Function *b) {
    return a && b ? a->address == b->address : a == b;
}

Matches matches_at_root(Builder *builder, const Function *function, const Global *global) {
    MatchList list = {0};
    FOR_EACH (rule, builder->finitization->rules)
        if (is_same_function(rule->access.function, function) && rule->access.global == global)
            PUSH(list, (Match){rule, 0});
    return keep(builder, &list);
}

Matches matches_enter(Builder *builder, Matches matches, const Type *type) {
    MatchList list = {0};
    FOR_EACH (rule, builder->finitization->rules)
        if (rule->access.head == type && !rule->access.global)
            PUSH(list, (Match){rule, 0});
    if (!list.count)
        return matches;
    for (size_t i = 0; i < matches.count; i++)
        PUSH(list, matches.items[i]);
    return keep(builder, &list);
}

Matches matches_after(Builder *builder, Matches matches, const PathStep *step) {
    MatchList list = {0};
    for (size_t i = 0; i < matches.count; i++) {
        Match match = matches.items[i];
        if (match.done == match.rule->access.step_count)
            continue;
        const PathStep *wanted = &match.rule->access.steps[match.done];
        /* An array may hold another type than the one that a longer rule was checked against. */
        bool is_same_holder =
            wanted->holder == step->holder || match.done == 0 || step->holder->kind == TYPE_POINTER;
        if (is_same_holder && wanted->member == step->member &&
            (wanted->index == EVERY_INDEX || wanted->index == step->index))
            PUSH(list, (Match){match.rule, match.done + 1});
    }
    return keep(builder, &list);
}

/* A longer access path is more specific, then one from a global, then one with more indices. */
static size_t specificity(const AccessPath *access) {
    size_t score = (2 * access->step_count + (access->global != NULL)) * (MAX_NESTING + 1);
    for (size_t i = 0; i < access->step_count; i++)
        score += access->steps[i].index != EVERY_INDEX;
    return score;
}

const Rule *matches_rule(Matches matches) {
    const Rule *best = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        const Rule *rule = matches.items[i].rule;
        if (matches.items[i].done == rule->access.step_count && rule->kind != RULE_VARIANT &&
            rule->kind != RULE_BORROWED &&
            (!best || specificity(&rule->access) > specificity(&best->access)))
            best = rule;
    }
    return best;
}

bool matches_equal(Matches a, Matches b) {
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (a.items[i].rule != b.items[i].rule || a.items[i].done != b.items[i].done)
            return false;
    return a.count == b.count;
}
