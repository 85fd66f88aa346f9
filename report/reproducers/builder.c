/* An input object `node1` is the variable `in_node1`: a pointer to it or, if it is an array, to its
 * first element. A global goes by its own name. */
#include "report/reproducers/builder.h"

#include "machine/run/layouts.h"
#include "machine/run/old_state.h"
#include "report/formats/c_text.h"
#include "report/heaps/roots.h"
#include "report/reproducers/calls.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    FILE *c;
    const Subject *subject;
    const Example *example;
    NativeNeeds *needs;
    Objects objects;
    Arena texts;
    ObjectList ordered; /* The heap objects whose order of addresses matters, lowest first. */
    bool is_old;        /* The copies for an LH_OLD parameter are meant, as in `old_node1`. */
    uint64_t room;      /* The size of the largest of them. */
} Builder;

#define TEXT(builder, ...) ((const char *)arena_adopt(&(builder)->texts, xformat(__VA_ARGS__)))

static const char *own(Builder *builder, char *text) {
    return text ? arena_adopt(&builder->texts, text) : NULL;
}

/* What the object's variable points to, if C can name it. */
static const char *element_spelling(const Builder *builder, const NamedObject *object) {
    const Type *type = builder->needs->own_source ? NULL : object->type; /* Maybe out of sight. */
    if (type && type->kind == TYPE_ARRAY)
        type = type->target;
    return type && type->size && type->kind != TYPE_VOID ? type->spelling : NULL;
}

/* An expression for the object's address. */
static const char *variable(Builder *builder, const NamedObject *object) {
    if (object->global)
        return TEXT(
            builder, "&%s",
            own(builder, native_global_name(builder->subject, builder->needs, object->global)));
    return TEXT(builder, "%s_%s", builder->is_old ? "old" : "in",
                own(builder, c_word(object->name)));
}

/* The part of the object at that path, or NULL if C cannot name it. */
static const char *lvalue(Builder *builder, const NamedObject *object, const char *path) {
    const char *name = variable(builder, object);
    if (!path || builder->needs->own_source ||
        (!object->global && !element_spelling(builder, object)))
        return NULL;
    if (object->global)
        return TEXT(builder, "%s%s", name + 1, path);
    if (*path == '.')
        return TEXT(builder, "%s->%s", name, path + 1);
    return TEXT(builder, "%s%s%s", *path ? "" : "*", name, path);
}

static const char *plus(Builder *builder, const char *pointer, int64_t bytes) {
    return bytes ? TEXT(builder, "(char *)%s + %" PRId64, pointer, bytes) : pointer;
}

static const char *pointer_into(Builder *builder, const NamedObject *object, Address address,
                                const Type *type) {
    Inside inside = inside_object(object->type, address_offset(address), type);
    const char *part = *inside.path ? lvalue(builder, object, inside.path) : NULL;
    free(inside.path);
    return part ? plus(builder, TEXT(builder, "&%s", part), inside.extra)
                : plus(builder, variable(builder, object), address_offset(address));
}

/* C cannot name a function's static variable, but a function that only hands it out will do. */
static const Function *accessor_of(const Program *program, const Global *global, uint64_t bits) {
    FOR_EACH (function, program->functions) {
        const Instruction *first = function->code;
        if (first && !function->parameter_count && first->opcode == DO_RETURN &&
            first->detail == 1 && first->a < 0 && function->constants[~first->a] == bits &&
            function->location.file == global->location.file &&
            function->location.line <= global->location.line)
            return function;
    }
    return NULL;
}

/* NULL if the bits are no address. */
static const char *pointer_value(Builder *builder, const Type *type, uint64_t bits) {
    const Program *program = builder->subject->program;
    const Function *function = program_function_at(program, bits);
    const Global *global = program_global_at(program, bits);
    const NamedObject *object = objects_find(&builder->objects, bits);
    if (address_object(bits) == address_object(dangling_address()))
        return plus(builder, "lh_dangling()", address_offset(bits));
    if (function)
        return own(builder, native_function_name(builder->subject, builder->needs, function));
    const Function *accessor = global && global->name ? accessor_of(program, global, bits) : NULL;
    if (accessor)
        return TEXT(builder, "%s()",
                    own(builder, native_function_name(builder->subject, builder->needs, accessor)));
    if (global && global->name)
        return pointer_into(builder, &(NamedObject){.global = global, .type = global->type}, bits,
                            type);
    if (global) {
        const char *bytes = (const char *)global->bytes;
        const char *literal = own(builder, c_string(bytes, bytes ? global->size - 1 : 0));
        return plus(builder, literal, address_offset(bits));
    }
    return object && object->input ? pointer_into(builder, object, bits, type) : NULL;
}

static const char *scalar_value(Builder *builder, const Field *field, uint64_t bits) {
    const Type *type = field->type;
    const char *text = own(builder, scalar_text(type, bits, field->bit_width));
    if (type->kind == TYPE_FLOAT && strchr(text, 'n')) /* inf or nan */
        return TEXT(builder, "lh_%s(%#" PRIx64 "U)", type->size == 4 ? "float" : "double", bits);
    if (type->kind == TYPE_FLOAT || (type->kind != TYPE_BOOL && bits <= INT64_MAX))
        return text;
    if (type->kind == TYPE_BOOL)
        return bits ? "1" : "0";
    if (!type->is_signed)
        return TEXT(builder, "%" PRIu64 "U", bits);
    return bits == (uint64_t)INT64_MIN ? "-9223372036854775807 - 1" : text;
}

static const char *value(Builder *builder, const Field *field, uint64_t bits) {
    const char *pointer = field->is_link ? pointer_value(builder, field->type, bits) : NULL;
    if (pointer)
        return pointer;
    if (field->type->kind != TYPE_POINTER)
        return scalar_value(builder, field, bits);
    return bits ? TEXT(builder, "(void *)%#" PRIx64 "UL", bits) : "NULL";
}

static void put_field(Builder *builder, const NamedObject *object, const Field *field,
                      uint64_t bits) {
    PartQuery part = {field->bit_offset, field->type, field->bit_width};
    const char *bit_field = lvalue(builder, object, own(builder, layout_find(object->type, part)));
    part.bit_width = 0;
    bool is_whole = field->bit_width == 8 * field->type->size || field->type->kind == TYPE_BOOL;
    const char *place =
        is_whole ? lvalue(builder, object, own(builder, layout_find(object->type, part))) : NULL;
    const char *text = value(builder, field, bits);
    if (field->is_padding)
        place = bit_field = NULL;
    if (place) {
        fprintf(builder->c, "    LH_SET(%s, %s);\n", place, text);
    } else if (bit_field) {
        fprintf(builder->c, "    %s = %s;\n", bit_field, text);
    } else {
        text = field->is_link ? TEXT(builder, "(lh_bits)(%s)", text)
                              : TEXT(builder, "%" PRIu64 "U", bits);
        fprintf(builder->c, "    lh_set_bits(%s, %" PRIu64 ", %u, %s); /* %s */\n",
                variable(builder, object), field->bit_offset, field->bit_width, text,
                own(builder, c_comment_text(field->name)));
    }
}

/* 0 if the object need not, or cannot, be given an address. */
static uint64_t placed_address(Builder *builder, const NamedObject *object) {
    FOR_EACH (placement, builder->example->placements) {
        if (objects_find(&builder->objects, placement->object) != object || object->global ||
            placement->address >= END_OF_PLACED_ADDRESSES)
            continue;
        builder->needs->places_blocks = builder->needs->plans_allocations = true;
        return placement->address;
    }
    return 0;
}

static void put_order(Builder *builder) {
    bool has_others = false;
    FOR_EACH (address, builder->example->address_order) {
        const NamedObject *object = objects_find(&builder->objects, *address);
        if (!object || object->global) {
            has_others = true;
            continue;
        }
        if (placed_address(builder, object))
            continue;
        PUSH(builder->ordered, object);
        if (object->size > builder->room)
            builder->room = object->size;
    }
    if (has_others)
        fputs("    /* The run also compares the address of a variable, which we cannot move. */\n",
              builder->c);
    if (builder->ordered.count)
        fprintf(builder->c,
                "    /* The run depends on the order of these blocks' addresses. */\n"
                "    void *lh_order[%1$zu];\n"
                "    lh_new_in_order(lh_order, %1$zu, %2$" PRIu64 ");\n",
                builder->ordered.count, builder->room);
}

/* NULL if the object can be anywhere. */
static const char *ordered_block(Builder *builder, const NamedObject *object) {
    for (size_t i = 0; i < builder->ordered.count; i++) {
        if (builder->ordered.items[i] != object)
            continue;
        if (object->size == builder->room)
            return TEXT(builder, "lh_order[%zu]", i);
        return TEXT(builder, "lh_trim(lh_order[%zu], %" PRIu64 ", %" PRIu64 ")", i, object->size,
                    builder->room);
    }
    return NULL;
}

static bool is_lost(const NamedObject *object) {
    return object->final && object->final->is_leaked;
}

static void put_declaration(Builder *builder, const NamedObject *object) {
    const char *name = variable(builder, object);
    const char *spelling = element_spelling(builder, object);
    const char *block = builder->is_old ? NULL : ordered_block(builder, object);
    bool is_one =
        spelling && object->type->kind != TYPE_ARRAY && object->type->size == object->size;
    if (object->input->shape->is_borrowed || builder->is_old)
        block = TEXT(builder, "lh_borrowed(%" PRIu64 ")", object->size);
    if (!block)
        block = is_one ? TEXT(builder, "lh_new(sizeof *%s)", name)
                       : TEXT(builder, "lh_new(%" PRIu64 ")", object->size);
    if (placed_address(builder, object))
        block = TEXT(builder, "lh_place(%s, %" PRIu64 ", %#" PRIx64 ", %d)", block, object->size,
                     placed_address(builder, object), is_lost(object));
    if (spelling && strpbrk(spelling, "(["))
        spelling = TEXT(builder, "__typeof__(%s)", spelling);
    fprintf(builder->c, "    %s *%s = %s;\n", spelling ? spelling : "void", name, block);
}

static void put_objects(Builder *builder) {
    FOR_EACH (object, builder->objects.list)
        if ((*object)->input && !(*object)->global)
            put_declaration(builder, *object);
    FOR_EACH (object, builder->objects.list) {
        const ExampleObject *input = builder->is_old && (*object)->global ? NULL : (*object)->input;
        for (size_t i = 0; input && i < input->shape->field_count; i++) {
            fputs(i == 0 ? "\n" : "", builder->c);
            put_field(builder, *object, &input->shape->fields[i], input->values[i]);
        }
    }
    if (builder->example->objects.count > 1)
        fputc('\n', builder->c);
}

static void put_plan(Builder *builder, uint32_t allocation, const char *member, const char *text) {
    if (!allocation) /* A constructor's, made before any plan. */
        return;
    builder->needs->plans_allocations = true;
    fprintf(builder->c, "    lh_allocation(%" PRIu32 ")->%s = %s;\n", allocation, member, text);
}

static void put_new_block(Builder *builder, const NamedObject *object) {
    uint64_t address = placed_address(builder, object);
    if (address)
        put_plan(builder, object->final->allocation, "address",
                 TEXT(builder, "%#" PRIx64, address));
    if (address && is_lost(object))
        put_plan(builder, object->final->allocation, "is_lost", "1");
}

static void put_plans(Builder *builder) {
    FOR_EACH (object, builder->objects.list)
        if (!(*object)->input && (*object)->final && (*object)->final->allocation)
            put_new_block(builder, *object);
    uint32_t allocation = 0;
    FOR_EACH (draw, builder->example->draws) {
        allocation += draw->kind == DRAW_ALLOCATION;
        if (draw->kind == DRAW_ALLOCATION && draw->value)
            put_plan(builder, allocation, "fails", "1");
    }
    FOR_EACH (object, builder->ordered)
        if (!(*object)->input)
            put_plan(builder, (*object)->final->allocation, "place",
                     ordered_block(builder, *object));
}

static void put_roots(Builder *builder) {
    ObjectList roots = find_roots(&builder->objects);
    if (roots.count)
        fputs("    /* What the entry's variables and result lead to when it returns. */\n",
              builder->c);
    FOR_EACH (root, roots) {
        if ((*root)->input)
            fprintf(builder->c, "    lh_keep(%s);\n", variable(builder, *root));
        else
            put_plan(builder, (*root)->final->allocation, "is_root", "1");
    }
    STACK_FREE(roots);
}

static void put_draws(Builder *builder) {
    FILE *c = builder->c;
    size_t count = 0;
    FOR_EACH (draw, builder->example->draws) {
        if (draw->kind == DRAW_ALLOCATION || draw->kind == DRAW_UNSET)
            continue;
        if (count++ == 0)
            fputs("    static const lh_bits lh_draws[] = {\n", c);
        bool is_int = draw->kind == DRAW_INT || draw->kind == DRAW_CHOICE;
        if (is_int && bits_as_signed(draw->value, 32) < 0)
            fprintf(c, "        (lh_bits)%" PRId64 ",", bits_as_signed(draw->value, 32));
        else
            fprintf(c, "        %" PRIu64 "%s,", draw->value, draw->value > INT64_MAX ? "U" : "");
        if (draw->name)
            fprintf(c, " /* %s */", own(builder, c_comment_text(draw->name)));
        fputc('\n', c);
    }
    if (count || !builder->example->calls.count ||
        program_function(builder->subject->program, "lh_scope"))
        fprintf(c, "%s    lh_replay(%d, %s, %zu);\n", count ? "    };\n" : "",
                builder->example->space->scope, count ? "lh_draws" : "NULL", count);
}

/* A cast wherever the variable's type may differ from the parameter's, if only in qualifiers. */
static const char *argument(Builder *builder, const Field *field, uint64_t bits) {
    const char *text = value(builder, field, bits);
    const Type *type = field->type;
    if (!field->is_link || !bits)
        return text;
    if (type->kind != TYPE_POINTER)
        return TEXT(builder, "(lh_bits)(%s)", text);
    const NamedObject *object = objects_find(&builder->objects, bits);
    bool is_exact = object && object->type == type->target && address_offset(bits) == 0 &&
                    type->target->kind != TYPE_POINTER;
    if (is_exact)
        return text;
    return TEXT(builder, strchr(text, ' ') ? "(void *)(%s)" : "(void *)%s", text);
}

static const char *by_value_pointer(Builder *builder, const Field *field, uint64_t bits) {
    const char *text = value(builder, field, bits), *spelling = field->type->spelling;
    return spelling ? TEXT(builder, "(%s)%s", spelling, text) : text;
}

static void put_call(Builder *builder) {
    const Example *example = builder->example;
    const InputSpace *space = example->space;
    const ExampleObject *arguments = example->objects.items;
    bool is_judged = function_returns_verdict(space->entry);
    fprintf(builder->c, is_judged ? "    lh_expect_true(%s(" : "    %s(",
            own(builder, native_function_name(builder->subject, builder->needs, space->entry)));
    for (size_t i = 0; i < arguments->shape->field_count; i++) {
        builder->is_old = space->entry->variables[i].mark == MARK_OLD;
        if (i == 0 && example->uses_driver)
            fprintf(builder->c, "%s()",
                    own(builder,
                        native_function_name(builder->subject, builder->needs, space->driver)));
        else if (space->entry->variables[i].is_by_value)
            fprintf(builder->c, "%s*%s", i ? ", " : "",
                    by_value_pointer(builder, &arguments->shape->fields[i], arguments->values[i]));
        else
            fprintf(builder->c, "%s%s", i ? ", " : "",
                    argument(builder, &arguments->shape->fields[i],
                             arguments->values[i - builder->is_old]));
        builder->is_old = false;
    }
    fputs(is_judged ? "));\n" : ");\n", builder->c);
    for (size_t i = 0; i < arguments->shape->field_count && builder->needs->finds_leaks; i++)
        if (space->entry->variables[i].is_by_value)
            fprintf(builder->c, "    __builtin_free(lh_unplace(%s));\n",
                    value(builder, &arguments->shape->fields[i], arguments->values[i]));
}

static const char *function_name(void *context, const Function *function) {
    Builder *builder = context;
    return own(builder, native_function_name(builder->subject, builder->needs, function));
}

static const char *global_name(void *context, const Global *global) {
    Builder *builder = context;
    return own(builder, native_global_name(builder->subject, builder->needs, global));
}

static const char *call_argument(void *builder, const Field *parameter, uint64_t bits) {
    return argument(builder, parameter, bits);
}

void builder_put(FILE *c, const Subject *subject, const Example *example, NativeNeeds *needs) {
    Builder builder = {.c = c, .subject = subject, .needs = needs};
    Example built =
        example->calls.count ? without_inline_objects(example, &builder.texts) : *example;
    builder.example = &built;
    objects_init(&builder.objects, subject->program, &built);
    put_order(&builder);
    put_objects(&builder);
    if (!example->calls.count && has_old_parameter(example->space->entry)) {
        fputs("    /* The same again, to stay as it is. */\n", c);
        builder.is_old = true;
        put_objects(&builder);
        builder.is_old = false;
    }
    put_plans(&builder);
    if (needs->finds_leaks)
        put_roots(&builder);
    put_draws(&builder);
    if (example->calls.count)
        calls_put(
            c, subject->program, example,
            &(CallNames){function_name, global_name, call_argument, &builder, !needs->own_source});
    else
        put_call(&builder);
    STACK_FREE(builder.ordered);
    arena_free(&builder.texts);
    objects_free(&builder.objects);
}
