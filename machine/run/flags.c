/* A postcondition that writes `ok &= a < b` or `errors += a != b` would build one long term on each
 * path, and terms are never freed. But nearly all of its tests have only one outcome. */
#include "machine/run/flags.h"

/* The test whose 0 or 1 the value is, or 0. One that has gathered others has been asked about. */
static Term test_behind(const Terms *terms, Value value) {
    if (value.kind != VALUE_TERM)
        return 0;
    const TermNode *node = term_node(terms, (Term)value.bits);
    Term test = node->kind == TERM_ZEXT ? node->a : (Term)value.bits;
    node = term_node(terms, test);
    bool gathers = node->kind == TERM_BINARY && (node->op == OP_AND || node->op == OP_OR);
    return node->width == 1 && !gathers ? test : 0;
}

void settle_flags(Machine *machine, Value *a, Value *b) {
    Term tests[] = {test_behind(machine->terms, *a), test_behind(machine->terms, *b)};
    Value *values[] = {a, b};
    bool outcome;
    for (size_t i = 0; tests[0] && tests[1] && i < COUNT_OF(tests); i++)
        if (machine->options.has_one_outcome(machine->options.context, tests[i], &outcome))
            *values[i] = concrete(outcome);
}
