#include "finitizations/building/wording.h"

#include "finitizations/language/access_paths.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

static void add_name(Wording *wording, const char *name) {
    FOR_EACH (other, wording->names)
        if (strcmp(*other, name) == 0)
            return;
    PUSH(wording->names, name);
}

static const char *offset_text(Wording *wording, int64_t offset) {
    return offset ? ARENA_FORMAT(&wording->builder->arena, " %c %" PRIu64, offset < 0 ? '-' : '+',
                                 offset < 0 ? -(uint64_t)offset : (uint64_t)offset)
                  : "";
}

void name_place(Wording *wording, const ObjectClass *object_class, const Place *place,
                uint64_t offset) {
    const Type *type = object_class->type;
    bool is_by_key = object_class->role == ROLE_ARRAY || object_class->role == ROLE_GLOBAL ||
                     !type_is_record(type) || !type->name;
    bool is_whole = !is_by_key && !*place->path;
    const char *path = place->path + (object_class->role == ROLE_ARRAY ? strlen("[]") : 0);
    wording->has_members |= !is_whole;
    add_name(wording, ARENA_FORMAT(&wording->builder->arena, "%s%s%s%s", is_whole ? "" : "&",
                                   is_by_key ? object_class->key : type->name, path,
                                   offset_text(wording, (int64_t)offset)));
}

static void name_constant(Wording *wording, uint64_t bits) {
    const Program *program = wording->builder->finitization->program;
    const Global *global = program_global_at(program, bits);
    const Function *function = program_function_at(program, bits);
    const char *name = global ? global->name : function ? function->name : NULL;
    Arena *arena = &wording->builder->arena;
    /* A rule can name neither a literal nor, for sure, a function's static variable. */
    wording->is_rough |= global && (!name || global_named(program, name) != global);
    if (name)
        add_name(wording,
                 ARENA_FORMAT(arena, "&%s%s", name, offset_text(wording, address_offset(bits))));
    else
        add_name(wording, global
                              ? "a literal"
                              : ARENA_FORMAT(arena, "null%s", offset_text(wording, (int64_t)bits)));
}

/* Returns whether some target is a global, other than as one of a type. */
static bool name_patterns(Wording *wording, const FieldBuilder *field) {
    bool has_global = false, has_null = false;
    FOR_EACH (pattern, field->targets) {
        const ObjectClass *objects = pattern->object_class;
        if (pattern->needs_tag)
            continue;
        if (pattern->kind == PATTERN_CONSTANT && pattern->offset)
            name_constant(wording, pattern->offset);
        else if (objects && objects->global)
            name_constant(wording, objects->global->address + pattern->offset);
        else if (objects)
            add_name(wording,
                     objects->type->name ? objects->type->name : type_label(objects->type));
        else if (pattern->kind == PATTERN_SHAPE)
            add_name(wording, "string");
        wording->is_rough |=
            (objects && !objects->global && !objects->type->name) || pattern->is_text;
        has_global |= pattern->kind == PATTERN_CONSTANT && is_address(pattern->offset);
        has_null |= pattern->kind == PATTERN_CONSTANT && !pattern->offset;
    }
    if (has_null)
        add_name(wording, "null");
    return has_global;
}

static const char *join_names(const Wording *wording, uint64_t tag_bits) {
    TextBuffer text;
    FILE *stream = text_open(&text);
    FOR_EACH (name, wording->names)
        fprintf(stream, "%s%s", name != wording->names.items ? " | " : tag_bits ? "(" : "", *name);
    fputs(tag_bits ? ") + (0" : "", stream);
    for (uint64_t tag = next_tag(0, tag_bits); tag; tag = next_tag(tag, tag_bits))
        fprintf(stream, " | %" PRIu64 "%s", tag, tag == tag_bits ? ")" : "");
    return arena_adopt(&wording->builder->arena, text_close(&text));
}

bool word_default(Wording *wording, const ShapeBuilder *shape, FieldBuilder *field) {
    Builder *builder = wording->builder;
    bool has_sample = field->has_wide_tag;
    FOR_EACH (pattern, field->targets) {
        if (!field->is_widened &&
            (pattern->kind == PATTERN_CLASS || pattern->kind == PATTERN_SHAPE)) {
            field->is_rough = field->wording && field_mark(builder, shape, field) == MARK_ALIAS;
            return true;
        }
        has_sample |= pattern->is_sample;
    }
    if (!wording->names.count && field->base.type->target->kind == TYPE_POINTER &&
        !field->is_widened)
        return false;
    bool has_sentinel = name_patterns(wording, field);
    field->wording = join_names(wording, field->tag_bits);
    field->is_rough = wording->is_rough || has_sample;
    if (field->is_widened)
        field->reason = "the invariant tests for these";
    else if (wording->has_members)
        field->reason = "these are the members of that type";
    else if (has_sentinel)
        field->reason = "the invariant mentions that global";
    if (has_sample)
        field->base.advice =
            ARENA_FORMAT(&builder->space->arena,
                         "the invariant may accept more numbers or tags in `%s` than can be tried; "
                         "say which count in a .fin file, as with `%s in %s`",
                         field->key, field->key, field->wording);
    return true;
}
