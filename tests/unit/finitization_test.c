#include "finitizations/finitization.h"
#include "finitizations/language/values.h"
#include "support/text.h"
#include "tests/support/suite.h"

#include <inttypes.h>
#include <string.h>

static const char *const files[] = {SOURCE_DIR "/tests/data/finitization_types.c"};
static const Sources sources = {.files = files, .file_count = 1};
static Program *program;

static void compile(void) {
    Error error = {0};
    program = frontend_compile(&sources, &error);
    ck_assert_msg(program, "%s", error.message);
}

static void discard(void) {
    program_free(program);
}

static void print_domain(FILE *out, const Terms *terms, const Field *field) {
    const TermVariable *variable =
        &terms->variables.items[term_node(terms, field->variable)->value];
    for (const Range *r = variable->ranges; r < variable->ranges + variable->range_count; r++) {
        if (r->low == 0 && r->high == width_mask(field->bit_width) && r->step == 1)
            fputs(" any", out);
        else
            fprintf(out,
                    r->low == r->high ? " %" PRIx64
                    : r->step == 1    ? " %" PRIx64 "-%" PRIx64
                                      : " %" PRIx64 "-%" PRIx64 "/%" PRIx64,
                    r->low, r->high, r->step);
    }
    fputs(field->is_enumerated ? "!" : "", out);
}

static uint64_t same_value(void *value, Term variable) {
    (void)variable;
    return *(uint64_t *)value;
}

static void print_target(FILE *out, Terms *terms, const InputSpace *space, const Target *target) {
    const Function *function = program_function_at(program, target->offset);
    if (target->kind == TARGET_SHAPE)
        fprintf(out, " %s#%u+%" PRId64, space->shapes.items[target->shape].name, target->shape,
                (int64_t)target->offset);
    else if (function)
        fprintf(out, " %s", function->name);
    else
        fprintf(out, " %s%" PRIu64, target->kind == TARGET_SELF ? "self+" : "", target->offset);
    for (uint64_t value = 0; target->guard && value < 8; value++)
        if (term_evaluate(terms, target->guard, same_value, &value))
            fprintf(out, "?%" PRIu64, value);
}

/* Scalars are in hexadecimal, with "!" if enumerated. A guard is the values that satisfy it. */
static void print_space(FILE *out, Terms *terms, const InputSpace *space) {
    FOR_EACH (shape, space->shapes) {
        fprintf(out, "%s x%u %" PRIu64 "B%s%s%s {", shape->name, shape->count, shape->size,
                shape->pool == NO_POOL ? "" : " pooled", shape->is_exclusive ? " exclusive" : "",
                shape->global ? " global" : "");
        for (const Field *field = shape->fields; field != shape->fields + shape->field_count;
             field++) {
            fprintf(out, "%s%s:", field == shape->fields ? "" : "; ", field->name);
            fputs(field->unsettled ? " unsettled" : "", out);
            for (size_t i = 0; i < field->target_count; i++)
                print_target(out, terms, space, &field->targets[i]);
            if (!field->is_link)
                print_domain(out, terms, field);
        }
        fputs("}\n", out);
    }
    FOR_EACH (invariant, space->invariants) {
        fprintf(out, "assume %s", invariant->function->name);
        for (size_t i = 0; i < invariant->function->parameter_count; i++)
            fprintf(out, " %u.%u", invariant->arguments[i].shape, invariant->arguments[i].field);
        fputc('\n', out);
    }
    fprintf(out, "%zu pools, %s\n", space->pools.count,
            space->depends_on_scope ? "scoped" : "fixed");
}

typedef struct {
    char *space, *bounds, *printed, *error;
} Outcome;

static Outcome build(const char *entry, const char *fin, int scope) {
    Outcome outcome = {0};
    Error error = {0};
    Terms *terms = terms_new();
    FunctionList entries = {0};
    PUSH(entries, program_function(program, entry));
    Finitization *finitization = finitization_read(
        program, &sources, &(FinitizationOptions){.fin_path = "t.fin"}, fin, &error);
    InputSpace *space =
        finitization ? finitization_space(finitization, entries.items[0], scope, terms, &error)
                     : NULL;
    if (space) {
        TextBuffer text;
        print_space(text_open(&text), terms, space);
        outcome.space = text_close(&text);
        FILE *out = text_open(&text);
        FOR_EACH (bound, space->bounds)
            fprintf(out, "%s\n", *bound);
        outcome.bounds = text_close(&text);
        outcome.printed = finitization_text(finitization, &entries, 1, &error);
    }
    outcome.error = error.message;
    input_space_free(space);
    finitization_free(finitization);
    STACK_FREE(entries);
    terms_free(terms);
    return outcome;
}

static void outcome_free(Outcome outcome) {
    free(outcome.space);
    free(outcome.bounds);
    free(outcome.printed);
    free(outcome.error);
}

// clang-format off
static const struct {
    const char *entry, *fin;
    int scope;
    const char *expected[5]; /* Each is in the space or in its bounds. */
} spaces[] = {
    {"own", "", 3, {"own x1 16B {tree: tree#1+0; key: any}\ntree x1 16B {root: 0 node#2+0; size: any}\n"
                    "node x3 24B pooled {key: any; color: 0 4!; left: 0 node#2+0; right: 0 node#2+0}\nassume repOK 0.0\n1 pools, scoped",
                    "node.color in RED | BLACK (inferred", "repOK_node is not assumed"}},
    {"own", "", 0, {"{root: 0; size: any}\nassume repOK 0.0\n0 pools, scoped"}},
    {"own", "pool node_t = 2 * LIMIT\ninvariant pair_ok", 3, {"node x14", "\nassume pair_ok 0.0 0.1\n1 pools, fixed"}},
    {"own", "own.key in -1 .. scope\ntree.root in node\nnode.key in 0 .. scope - 1", 2, {"key: 0-2 ffffffff!", "root: node#2+0;", "node.key in 0 .. 1\n"}},
    {"own", "tree.root in node\nnode.key in 1 .. scope - 1", 1, {"own x0 0B {}\n0 pools, scoped", "no input fits"}},
    {"own", "own.tree in tree | null\nown.tree.size in 3\ntree.size in 4", 1, {"tree: 0 tree#1+0", "size: 3!"}},
    {"own", "own.tree in tree\npool tree = 2", 1, {"tree x2 16B pooled"}},
    {"own", "Pool struct node = Scope ;;\n\tnode.left,\n node->right IN Null\n | node # both\r\n", 2, {"node x2", "left: 0 node#2+0"}},
    {"pooled", "", 2, {"{node: 0 node#1+0}", "assume repOK_node 0.0"}},
    {"cell", "", 2, {"{root: root#1+0}\nroot x1 8B {: 0 node#2+0}", "assume repOK_node 1.0", "invariant repOK_node(*root)"}},
    {"marked", "node.key in 5", 2, {"member: node#3+0; fresh: fresh#2+0}", "fresh x1 24B {key: 5!; color: 0 4!}", "}\nassume repOK 0.0\n1 pools"}},
    {"marked", "", 0, {"marked x0"}},
    {"aliased", "", 1, {"{a: a#1+0; b: a#1+0 b#2+0; c: c#3+0}", "repOK 0.0\nassume repOK 0.1\nassume repOK 0.2", "a, c reach disjoint objects"}},
    {"plain", "", 1, {"{out: out#1+0; text: text#2+0 text#3+0; flag: 0-1!; cookie: unsettled}", "exclusive {[0]: 0}", "exclusive {[0]: 1-ff; [1]: 0}", "no invariant"}},
    {"plain", "plain.text in string[2]\nplain.text[] in 'a' .. 'c'\nplain.out[] in 9", 1, {"{[0]: 61-63!; [1]: 61-63!; [2]: 0!}", "out x1 4B {: 9!}", "fixed"}},
    {"slice", "slice.items in array[.count]", 2, {"{items: 0?0 items#1+0?1 items#2+0?2; count: 0-2!}", "slice.count in 0 .. 2 (inferred"}},
    {"intrusive", "", 2, {"head.next: 0 queue#1+8 job#2+8}\njob x2 16B pooled", "1 pools", "link.next in &queue.head | &job.link | null (inferred"}},
    {"intrusive", "link.next in &queue.head | &job.link\njob.link.next in &self.link | job + 4", 2, {"head.next: queue#1+8 job#2+8}", "link.next: self+8 job#2+4}"}},
    {"bare_head", "", 2, {"{head: 0 link#1+0}\nlink x1 8B pooled {next: 0 link#1+0 job#2+8"}},
    {"extended", "", 2, {"{base: 0 base#1+0 derived#2+0}\nbase x2", "2 pools", "struct cursor gets no pool"}},
    {"slice", "slice.items in array[2] of job\nlink.next in &job.link", 1, {"items x1 32B {"}},
    {"sentinel", "", 2, {"sentinel.next: 0 ring#1+0 ring_node#2+0; sentinel.back: 0 ring#1+8 ring_node#2+8}"}},
    {"numbers", "", 2, {"{small: any; low: any; high: any; wide: any; ratio: any; flags: any!; size: any; name[0]: any"}},
    {"numbers", "numbers.small in 250 .. 300\nnumbers.low in -2 .. 1\nnumbers.high in 0 .. scope\nnumbers.wide in -1 | scope - 10 .. 1", 9,
     {"small: fa-ff!; low: 0-1 6-7!; high: any!; wide: 0-1 ffffffff!"}},
    {"numbers", "numbers.wide in 2 .. 9 step 3\nnumbers.ratio in 0 .. 1\nnumbers.flags in BIT(3) | sizeof(struct tree) + offsetof(tree, size)\nnumbers.size in 5 .. SIZE_MAX", 1,
     {"wide: 2-8/3!; ratio: 0 3f800000!; flags: 8 18!; size: 5-ffffffffffffffff!"}},
    {"numbers", "numbers.name in string[1 .. 9]\nnumbers.size in unset\nnumbers.name[1] in 7", 1, {"flags: any!; name[0]: 1-ff; name[1]: 7!; name[2]: 0}"}},
    {"numbers", "numbers.ratio in -0.5 | 1e-1 | 2 | 0.25 .. 0.5f", 1, {"ratio: 3dcccccd 3e800000-3f000000 40000000 bf000000;"}},
    {"numbers", "numbers.name in array[.small - 1]", 1, {"small: 1!", "size: any}", "numbers.small in 1 .. 4 (inferred"}},
    {"own", "node.left in own node | null\nborrowed node", 1, {"node.left in own node | null", "borrowed node"}},
    {"vector", "", 2, {"items: unsettled"}},
    {"vector", "vector.items[] in -1 .. scope\nvector.items in array[(.capacity + 1) / 2]", 3, {"{capacity: 0-3!; items: 0?0 items#2+0?1?2 items#3+0?3}", "items x1 4B exclusive {[0]: 0-3 ffffffff!}"}},
    {"table", "", 1, {"slots: unsettled"}},
    {"table", "vector.items in array[1]\ntable.slots in array[.length] | null\nslot.count in 2", 1, {"slots: 0 slots#2+0?1", "{[0].count: 2!}", "items x2 4B exclusive"}},
    {"nest", "nest.children in array[.count]", 2, {"children x2 16B pooled exclusive", "children x2 32B pooled exclusive", "2 pools"}},
    {"packet", "packet.data in array[.length]", 2, {"packet x1 4B {length: 0!}\npacket x1 6B {length: 1!; data[0]: any}\npacket x1 8B {length: 2!;"}},
    {"value", "", 1, {"unsettled"}},
    {"value", "value.as.number in 3", 1, {"{as.number: 3!; kind: 0-2!}"}},
    {"value", "value.as.number when .kind in NUMBER\nvalue.as.first when .kind == LIST", 2,
     {"pooled {as.number: any; kind: 1!}", "as.rest: 0 value#1+0 value#2+0 value#3+0; kind: 2!}", "pooled {kind: 0!}", "1 pools"}},
    {"box", "", 1, {"{data: unsettled; inside: unsettled; tagged: any; compare: unsettled}"}},
    {"box", "box.data in opaque\nbox.inside in &self.tagged\nbox.tagged in (&job.link | null) + 0 .. 1\nbox.compare in compare", 1,
     {"data: 0-1fffffffffff 800000000000-ffffffffffffffff; inside: self+16; tagged: 0 1 job#2+8 job#2+9; compare: compare}"}},
    {"box", "box.data in array[2] of unsigned short\nbox.inside in &box.data[]", 1, {"inside: data#2+0 data#2+2;", "data x1 4B {"}},
    {"rooted", "global stack\ndepth in 1", 1, {"stack x1 8B global {: 0 ring_node#", "depth x1 4B global {: 1!}"}},
    {"rooted", "invariant rooted", 1, {"stack x1 8B global", "depth x1 4B global", "assume rooted\n"}},
};

static const struct {
    const char *entry, *fin, *expected;
} errors[] = {
    {"own", "\n\tnode.lfet in null", "t.fin:2:7: `node` has no member `lfet`; did you mean `left`?\n    \tnode.lfet in null\n    \t     ^"},
    {"own", "nod.left in null", "did you mean `node`?"},
    {"own", "node.color in BLAK", "did you mean `BLACK`?"},
    {"own", "own.kye in 1", "no parameter `kye`; did you mean `key`?"},
    {"own", "invariant pairok", "did you mean `pair_ok`?"},
    {"own", "invariant own", "must return a bool"},
    {"own", "driver own", "must take nothing"},
    {"own", "pol node = 3", "did you mean `pool`?"},
    {"own", "pool node = 1\npool node_t = 2", "line 1 sizes this pool already"},
    {"own", "node.key in 1\nnode_t.key in 2", "line 1 has a rule for this already"},
    {"own", "node.key in own LIMIT", "`own` is for a link to objects"},
    {"own", "node.left in own null", "`own` is for a link to objects"},
    {"own", "node.left in own &self | node", "cannot lead to `self`"},
    {"own", "node.key = 1", "expected `in`"},
    {"own", "node.key in 1, 2", "separated by `|`"},
    {"own", "node.key in (1\nnode.left in null", "1:13: this bracket is never closed"},
    {"own", "node.key in 1.5", "whole number"},
    {"own", "node.key in 5 .. 1", "range is empty"},
    {"own", "node.key in 1 << 40", "can only hold -2147483648 .. 2147483647"},
    {"own", "node.key in 1 / (scope - 2)", "divisor is zero"},
    {"own", "node.key in (1 << 63) * 4", "more than 64 bits"},
    {"own", "node.key in null", "cannot hold an address"},
    {"own", "node.key in 0 .. .color", "only an array's length"},
    {"own", "tree.root.key in 1", "is a pointer"},
    {"own", "pool node = 1 << 40", "more than 60000 objects"},
    {"own", "own.tree when .key in 1", "member of a struct or union"},
    {"numbers", "numbers.ratio in 0.5 .. 2 step 1", "has no step"},
    {"numbers", "numbers.ratio in 2.5 .. 0.5", "range is empty"},
    {"numbers", "numbers.ratio in 0.5 * 2", "whole number"},
    {"own", "node.left in plain LIMIT", "before a struct"},
    {"by_value", "", "`number` of `by_value` is passed by value"},
    {"numbers", "numbers.name in 1", "write `numbers.name[]`"},
    {"vector", "vector.items[] in 1", "no line makes `vector.items` an array"},
    {"vector", "vector.items in array[.capcity]", "did you mean `capacity`?"},
    {"vector", "vector.items in array[1 << 40]", "would be larger than"},
    {"slice", "slice.items in array[.count]\nslice.count in any", "more than 65536 lengths"},
    {"packet", "", "`packet.data in array["},
    {"value", "value.as.number in 1\nvalue.as.rest in null", "when .TAG"},
    {"box", "box.data in array[2]", "say what the array holds"},
    {"box", "box.data in opaque | job", "whole domain"},
};
// clang-format on

START_TEST(rules_give_the_space) {
    Outcome outcome = build(spaces[_i].entry, spaces[_i].fin, spaces[_i].scope);
    ck_assert_msg(!outcome.error, "%s", outcome.error);
    for (const char *const *text = spaces[_i].expected; *text; text++)
        ck_assert_msg(strstr(outcome.space, *text) || strstr(outcome.bounds, *text),
                      "no '%s' in\n%s%s", *text, outcome.space, outcome.bounds);
    Outcome again = build(spaces[_i].entry, outcome.printed, spaces[_i].scope);
    ck_assert_msg(!again.error, "%s", again.error);
    ck_assert_msg(strcmp(again.space, outcome.space) == 0, "%s\ngives\n%s\nnot\n%s",
                  outcome.printed, again.space, outcome.space);
    outcome_free(again);
    outcome_free(outcome);
}
END_TEST

START_TEST(errors_name_the_cause) {
    Outcome outcome = build(errors[_i].entry, errors[_i].fin, 2);
    ck_assert_msg(outcome.error && strstr(outcome.error, errors[_i].expected), "no '%s' in %s",
                  errors[_i].expected, outcome.error);
    outcome_free(outcome);
}
END_TEST

START_TEST(deep_nesting_is_refused) {
    static const char *const forms[][2] = {{"(", ")"}, {"-", ""}, {"1 + ", ""}, {"array[", "]"}};
    TextBuffer text;
    FILE *out = text_open(&text);
    fputs("node.key in ", out);
    for (int i = 0; i <= 200000; i++)
        fputs(i == 100000 ? "1" : forms[_i][i > 100000], out);
    char *fin = text_close(&text);
    Outcome outcome = build("own", fin, 1);
    ck_assert_ptr_nonnull(strstr(outcome.error, "nests more than 200 deep"));
    ck_assert_uint_lt(strlen(outcome.error), 600);
    outcome_free(outcome);
    free(fin);
}
END_TEST

static uint32_t as_bits(Values values) {
    uint32_t bits = 0;
    for (Wide i = 0; i < values_count(values); i++)
        bits |= 1U << (values_at(values, i) + 16);
    ck_assert_int_eq(__builtin_popcount(bits), (int)values_count(values));
    return bits;
}

static Values random_values(uint32_t *bits, Arena *arena) {
    size_t count = (size_t)rand() % 6;
    Interval *intervals = arena_new(arena, count, sizeof *intervals);
    for (size_t i = 0; i < count; i++) {
        int low = rand() % 26 - 15, high = low + rand() % 7 - 1;
        intervals[i] = (Interval){low, high};
        for (int value = low; value <= high; value++)
            *bits |= 1U << (value + 16);
    }
    return values_of(intervals, count);
}

START_TEST(value_sets_agree_with_bit_sets) {
    srand(1);
    for (int round = 0; round < 2000; round++) {
        Arena arena = {0};
        uint32_t x = 0, y = 0;
        Values a = random_values(&x, &arena), b = random_values(&y, &arena);
        ck_assert_uint_eq(as_bits(a), x);
        ck_assert_uint_eq(as_bits(values_intersect(a, b, &arena)), x & y);
        ck_assert_uint_eq(as_bits(values_without(a, b, &arena)), x & ~y);
        arena_free(&arena);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_unchecked_fixture(tests, compile, discard);
    tcase_add_loop_test(tests, rules_give_the_space, 0, COUNT_OF(spaces));
    tcase_add_loop_test(tests, errors_name_the_cause, 0, COUNT_OF(errors));
    tcase_add_loop_test(tests, deep_nesting_is_refused, 0, 4);
    tcase_add_test(tests, value_sets_agree_with_bit_sets);
}
