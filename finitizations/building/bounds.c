/* Puts a space into words: its bounds for reports, and notes on its defaults for `finitize`. */
#include "finitizations/building/builder.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <uthash.h>

typedef struct Line {
    UT_hash_handle hh;
} Line;

/* Takes over the text. Returns it if it is new, and else NULL. */
static const char *first_mention(Builder *builder, char *text) {
    Line *line = NULL;
    HASH_FIND(hh, builder->lines, text, (unsigned)strlen(text), line);
    if (line) {
        free(text);
        return NULL;
    }
    line = arena_new(&builder->arena, 1, sizeof *line);
    HASH_ADD_KEYPTR(hh, builder->lines, text, (unsigned)strlen(text), line);
    return arena_adopt(&builder->space->arena, text);
}

void forget_lines(Builder *builder) {
    HASH_CLEAR(hh, builder->lines);
}

void add_bound(Builder *builder, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        out_of_memory();
    va_end(arguments);
    const char *bound = first_mention(builder, text);
    if (bound)
        PUSH(builder->space->bounds, bound);
}

void add_note(Builder *builder, Note note) {
    if (!first_mention(builder, xformat("\n%s %s", note.subject, note.rest ? note.rest : "")))
        return;
    Arena *arena = &builder->space->arena;
    note.subject = ARENA_FORMAT(arena, "%s", note.subject);
    note.rest = note.rest ? ARENA_FORMAT(arena, "%s", note.rest) : NULL;
    PUSH(builder->notes, note);
}

static const char *enumerator_names(const Slot *slot, Arena *arena) {
    const Type *type = slot->field.type;
    Values left = slot->values;
    TextBuffer text;
    FILE *stream = text_open(&text);
    const char *separator = "";
    for (size_t i = 0; i < type->enumerator_count; i++) {
        Interval point = {type->enumerators[i].value, type->enumerators[i].value};
        if (!values_intersect(left, (Values){&point, 1}, arena).count)
            continue;
        left = values_without(left, (Values){&point, 1}, arena);
        fprintf(stream, "%s%s", separator, type->enumerators[i].name);
        separator = " | ";
    }
    if (left.count)
        fprintf(stream, "%s%s", separator, values_text(left, arena));
    return arena_adopt(arena, text_close(&text));
}

static const char *scalar_text(const Slot *slot, Arena *arena) {
    return slot->field.type->kind == TYPE_ENUM && slot->values.count
               ? enumerator_names(slot, arena)
               : values_text(slot->values, arena);
}

static void describe_rule(Builder *builder, const Rule *rule, const char *domain) {
    const Document *document = &builder->finitization->document;
    Arena *arena = &builder->arena;
    const char *path = document_text(document, rule->route.span, arena);
    if (!domain)
        domain = document_text(document, rule->statement->value->span, arena);
    if (rule->kind == RULE_VARIANT)
        add_bound(builder, "%s when .%s in %s", path,
                  document_text(document, rule->statement->siblings[0].span, arena), domain);
    else
        add_bound(builder, "%s in %s", path, domain);
}

static void describe_slot(Builder *builder, const Slot *slot) {
    Arena *arena = &builder->arena;
    if (slot->field.unsettled)
        return;
    if (slot->rule) {
        if (slot->rule->kind == RULE_NUMBERS)
            describe_rule(builder, slot->rule, scalar_text(slot, arena));
        return;
    }
    const char *now = slot->field.is_link ? slot->wording : "any";
    if (!slot->field.is_link && slot->reason)
        now = scalar_text(slot, arena);
    if (slot->reason)
        add_bound(builder, "%s in %s (inferred: %s)", slot->key, now, slot->reason);
    const char *always = slot->wording ? slot->wording : now;
    if (always && *always)
        add_note(builder,
                 (Note){slot->key, ARENA_FORMAT(arena, "in %s", always), slot->reason, false});
}

static void describe_pool(Builder *builder, const Family *family) {
    if (family->role == ROLE_POOL)
        add_bound(builder, "pool %s = %" PRIu64, family->name, family->count);
    else if (family->role == ROLE_ARRAY && family->is_pooled)
        add_bound(builder, "at most %" PRIu64 " arrays %s, since they can nest", family->count,
                  family->key);
}

static void describe_parameters(Builder *builder) {
    const Type *signature = builder->families.items[0]->type;
    TextBuffer text;
    FILE *stream = text_open(&text);
    size_t disjoint = 0;
    for (size_t i = 0; i < signature->member_count; i++) {
        const char *name = signature->members[i].name;
        ParameterMark mark = builder->entry->variables[i].mark;
        const Family *own = own_family(builder, (int)i, 1);
        if (mark == MARK_MEMBER)
            add_bound(builder, "%s is reachable from the other inputs", name);
        else if (mark == MARK_FRESH)
            add_bound(builder, "%s is a new object, with unset pointers", name);
        else if (mark == MARK_ALIAS)
            add_bound(builder, "%s may share objects with earlier parameters%s", name,
                      own && own->type->kind == TYPE_POINTER ? ", but not its cell" : "");
        else if (signature->members[i].type->kind == TYPE_POINTER)
            fprintf(stream, "%s%s", disjoint++ ? ", " : "", name);
    }
    const char *names = arena_adopt(&builder->arena, text_close(&text));
    if (disjoint > 1)
        add_bound(builder, "%s reach disjoint objects", names);
}

static void describe_globals(Builder *builder) {
    const Finitization *finitization = builder->finitization;
    FOR_EACH (global, finitization->roots)
        add_bound(builder, "global %s is part of the input", (*global)->name);
    FOR_EACH (global, finitization->mentioned)
        if (!(*global)->is_constant && !has_global(&finitization->roots, *global))
            add_bound(builder, "global %s starts with its initial value", (*global)->name);
}

void describe_space(Builder *builder) {
    FOR_EACH (family, builder->families)
        describe_pool(builder, *family);
    describe_parameters(builder);
    describe_globals(builder);
    FOR_EACH (family, builder->families)
        FOR_EACH (draft, (*family)->drafts)
            FOR_EACH (slot, (*draft)->slots)
                describe_slot(builder, slot);
    FOR_EACH (rule, builder->finitization->rules)
        if (rule->kind != RULE_NUMBERS && rule->kind != RULE_ANY && set_has(builder->applied, rule))
            describe_rule(builder, rule, NULL);
}
