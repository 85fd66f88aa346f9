#include "finitizations/building/widening.h"

#include "finitizations/evidence/flow.h"
#include "finitizations/evidence/tests.h"
#include "finitizations/language/functions.h"

/* A tag of more bits is sampled. Such a number has no tag, and lies in the null page. */
enum { MAX_TAG_BITS = 4, SOME_NUMBER = 32 };

typedef STACK(ValueTest) TestList;

TargetPattern global_target(const Builder *builder, const Global *global) {
    FOR_EACH (object_class, builder->classes)
        if ((*object_class)->global == global)
            return (TargetPattern){.kind = PATTERN_CLASS, .object_class = *object_class};
    return (TargetPattern){.kind = PATTERN_CONSTANT, .offset = global->address};
}

static void add_tests_of(const Builder *builder, const void *origin, TestList *tests) {
    FOR_EACH (test, builder->finitization->tests)
        if (test->origin == origin)
            PUSH(*tests, *test);
}

static bool is_null_test(const ValueTest *test) {
    return test->kind == TEST_CONSTANT && !test->number;
}

/* The field is the entry's parameter, or lies `depth` cells behind it. Returns whether null is out
 * of the question: if so, leaving it out saves every run from deciding that. */
static bool add_parameter_tests(const Builder *builder, size_t parameter, int depth,
                                TestList *tests) {
    const Variable *variable = &builder->entry->variables[parameter];
    bool needs_object = variable->mark == MARK_FRESH || variable->mark == MARK_MEMBER;
    FOR_EACH (invariant, builder->finitization->invariants) {
        for (size_t i = 0; i < (*invariant)->parameter_count; i++) {
            size_t first = (*invariant)->parameter_count == 1 ? parameter : 0;
            if (!invariant_applies(*invariant, builder->entry, first) ||
                assumed_parameter(builder->entry, first, i) != parameter)
                continue;
            int cells = cells_before(variable, (*invariant)->variables[i].type);
            if (cells == depth)
                add_tests_of(builder, &(*invariant)->variables[i], tests);
            bool asks = false;
            FOR_EACH (test, *tests)
                asks |= is_null_test(test);
            needs_object |=
                cells > depth || (cells == depth && asks && variable->type->kind == TYPE_POINTER &&
                                  rejects_null(builder->finitization, *invariant, i));
        }
    }
    return needs_object;
}

static TestList tests_of(const Builder *builder, const ShapeBuilder *shape,
                         const FieldBuilder *field) {
    TestList tests = {0};
    const ObjectClass *holder = shape->object_class;
    add_tests_of(builder,
                 field->member ? (const void *)field->member : memberless_origin(field->base.type),
                 &tests);
    int parameter = field_parameter(shape, field);
    if (parameter == NO_PARAMETER ||
        !add_parameter_tests(builder, (size_t)parameter, holder->depth, &tests))
        return tests;
    size_t kept = 0;
    FOR_EACH (test, tests)
        if (!is_null_test(test))
            tests.items[kept++] = *test;
    tests.count = kept;
    return tests;
}

void widen_enum(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field) {
    TestList tests = tests_of(builder, shape, field);
    Values named = field->values;
    Interval *all = arena_new(&builder->arena, named.count + tests.count + 1, sizeof *all),
             *next = all;
    for (size_t i = 0; i < named.count; i++)
        *next++ = named.items[i];
    Interval limits = type_limits(field->base.type, field->base.bit_width);
    FOR_EACH (test, tests) {
        Wide value = limits.low < 0 ? (Wide)(int64_t)test->number : (Wide)test->number;
        Interval *added = next++;
        *added = (Interval){value, value};
        if (test->kind == TEST_RANGE && named.count) {
            Wide lowest = named.items[0].low < 0 ? named.items[0].low : 0,
                 highest = named.items[named.count - 1].high;
            *added = (Interval){value < lowest ? value : lowest, value > highest ? value : highest};
        } else if (test->kind != TEST_CONSTANT) {
            next--;
        }
    }
    STACK_FREE(tests);
    field->values = values_intersect(values_of(all, (size_t)(next - all)), (Values){&limits, 1},
                                     &builder->arena);
    if (values_count(field->values) > values_count(named))
        field->reason = "its enumerators, and what the invariant tests it for";
}

static void add_constant(Builder *builder, FieldBuilder *field, uint64_t bits, bool is_sample) {
    const Global *global = program_global_at(builder->finitization->program, bits);
    TargetPattern pattern =
        global ? global_target(builder, global) : (TargetPattern){.kind = PATTERN_CONSTANT};
    pattern.offset += bits - (global ? global->address : 0);
    pattern.is_sample = is_sample;
    /* An input's members of the link's own type are among its targets anyway. */
    bool is_new = pattern.kind == PATTERN_CONSTANT ||
                  !type_has_part(global->type, address_offset(bits), field->base.type->target);
    FOR_EACH (other, field->targets)
        is_new &= other->kind != PATTERN_CONSTANT || pattern.kind != PATTERN_CONSTANT ||
                  other->offset != pattern.offset;
    if (is_new)
        PUSH(field->targets, pattern);
    field->is_widened |= is_new;
}

/* A tagged value that is never used as an address may be any number with that tag. */
static void add_tags(FieldBuilder *field, uint64_t bits, bool is_number, bool is_decoded) {
    bool is_wide = __builtin_popcountll(bits) > MAX_TAG_BITS;
    if (is_wide)
        bits = (bits & 15) | ((bits & ~15ULL) & -(bits & ~15ULL)) | (bits & 1ULL << 63);
    field->tag_bits = bits;
    field->is_widened = true;
    field->has_wide_tag = is_wide;
    if (is_number && !is_decoded)
        PUSH(field->targets, (TargetPattern){.kind = PATTERN_CONSTANT,
                                             .offset = SOME_NUMBER,
                                             .is_sample = true,
                                             .needs_tag = true});
    FOR_EACH (target, field->targets)
        target->is_sample |= is_decoded;
}

void widen_link(Builder *builder, const ShapeBuilder *shape, FieldBuilder *field) {
    TestList tests = tests_of(builder, shape, field);
    uint64_t tag_bits = 0;
    bool is_stripped = false, is_decoded = false;
    FOR_EACH (test, tests) {
        if (test->kind == TEST_CONSTANT || test->kind == TEST_SAMPLE)
            add_constant(builder, field, test->number, test->kind == TEST_SAMPLE);
        if (test->kind == TEST_PLACE)
            PUSH(field->targets,
                 (TargetPattern){.kind = PATTERN_TYPE, .type = test->type, .offset = test->number});
        field->is_widened |= test->kind == TEST_PLACE;
        tag_bits |= test->kind == TEST_TAG ? test->number : 0;
        is_stripped |= test->kind == TEST_STRIPPED;
        is_decoded |= test->kind == TEST_DECODED;
    }
    STACK_FREE(tests);
    if (tag_bits)
        add_tags(field, tag_bits, !is_stripped, is_decoded);
}
