#include "finitizations/language/access_paths.h"

#include "finitizations/language/values.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

typedef struct {
    Finitization *finitization;
    Error *error;
    TypePath steps;
    AccessPath access;
    const char *key;
} Walk;

const char *key_after_step(const char *key, const PathStep *step, Arena *arena) {
    if (step->member == ELEMENT)
        return ARENA_FORMAT(arena, "%s[]", key);
    const char *start = step->holder->name ? step->holder->name : key;
    const char *name = step->holder->members[step->member].name;
    return name ? ARENA_FORMAT(arena, "%s.%s", start, name) : start;
}

static void take_step(Walk *walk, int member, int64_t index, const Type *next) {
    PathStep step = {walk->access.type, member, index};
    PUSH(walk->steps, step);
    walk->key = key_after_step(walk->key, &step, &walk->finitization->document.arena);
    walk->access.type = next;
    walk->access.inner_steps++;
    if (step.holder->kind == TYPE_POINTER) {
        walk->access.inner_steps = 0;
        walk->access.pointee = walk->key;
    }
}

static bool is_same_step(const PathStep *a, const PathStep *b) {
    return a->member == b->member &&
           (types_match(a->holder, b->holder) ||
            (a->holder->name && b->holder->name && strcmp(a->holder->name, b->holder->name) == 0));
}

static bool is_at_parameter(const Walk *walk) {
    for (size_t i = 1; i < walk->steps.count; i++)
        if (walk->steps.items[i].holder->kind != TYPE_POINTER)
            return false;
    return walk->access.function != NULL;
}

/* How closely the rule fits the pointer that the walk has reached, or 0 if it is about another. */
static size_t fit_of(const Walk *walk, const AccessPath *other) {
    if (!types_match(other->type, walk->access.type))
        return 0;
    if (!other->step_count || !walk->steps.count)
        return other->global == walk->access.global;
    size_t shared = 0;
    while (shared < other->step_count && shared < walk->steps.count &&
           is_same_step(&other->steps[other->step_count - 1 - shared],
                        &walk->steps.items[walk->steps.count - 1 - shared]))
        shared++;
    /* A longer rule covers only some of what the walk does, but may be all that there is. */
    bool covers =
        shared == other->step_count && (!other->global || other->global == walk->access.global);
    return covers ? MAX_NESTING + shared : shared;
}

/* What lies behind the pointer that the walk has reached, or NULL if a path cannot go there. */
static const Type *element_behind(const Walk *walk) {
    const Type *target = walk->access.type->target;
    const Type *element = is_at_parameter(walk) && type_has_objects(target) ? target : NULL;
    size_t best = 0;
    FOR_EACH (rule, walk->finitization->rules) {
        size_t fit = rule->element ? fit_of(walk, &rule->access) : 0;
        element = fit > best ? rule->element : element;
        best = fit > best ? fit : best;
    }
    return element;
}

static bool read_index(Walk *walk, const PathPart *part, int64_t *index) {
    Document *document = &walk->finitization->document;
    Evaluator evaluator = {.document = document, .arena = &document->arena, .error = walk->error};
    Wide value = 0;
    if (!check_number(document, part->index, false, walk->error) ||
        !evaluate(&evaluator, part->index, &value))
        return false;
    const Type *type = walk->access.type;
    uint64_t length = type->kind == TYPE_ARRAY && type->length ? type->length : MAX_INPUT_FIELDS;
    *index = (int64_t)value;
    return (!evaluator.used_scope && value >= 0 && value < length) ||
           document_error(document, part->index->span, walk->error,
                          "an index here is a constant from 0 to %" PRIu64, length - 1);
}

static bool enter_element(Walk *walk, const PathPart *part) {
    const Document *document = &walk->finitization->document;
    const Type *type = walk->access.type;
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_POINTER)
        return document_error(document, part->span, walk->error, "`%s` is %s, not an array",
                              walk->key, type_label(type));
    const Type *element = type->kind == TYPE_ARRAY ? type->target : element_behind(walk);
    if (!element)
        return document_error(document, part->span, walk->error,
                              "no line makes `%s` an array; add `%s in array[LENGTH]`", walk->key,
                              walk->key);
    int64_t index = EVERY_INDEX;
    if (part->index && !read_index(walk, part, &index))
        return false;
    take_step(walk, ELEMENT, index, element);
    return true;
}

static bool enter_member(Walk *walk, const PathPart *part) {
    Document *document = &walk->finitization->document;
    if (walk->access.type->kind == TYPE_POINTER && is_at_parameter(walk) && element_behind(walk))
        take_step(walk, ELEMENT, EVERY_INDEX, element_behind(walk));
    const Type *type = walk->access.type;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        return document_error(document, part->span, walk->error, "`%s` is %s", walk->key,
                              type->kind == TYPE_ARRAY
                                  ? "an array; write [] for its elements"
                                  : "a pointer; start the path at the struct that it points to");
    if (member_index(type, part->name) < 0) {
        NameList names = {0};
        list_member_names(type, &names);
        bool is_signature = walk->access.function && !walk->steps.count;
        return document_error(document, part->span, walk->error, "`%s` has no %s `%s`%s", walk->key,
                              is_signature ? "parameter" : "member", part->name,
                              suggestion(part->name, &names, &document->arena));
    }
    TypePath steps = {0};
    type_path_enter(&steps, type, part->name);
    FOR_EACH (step, steps)
        take_step(walk, step->member, EVERY_INDEX, step_member(step)->type);
    STACK_FREE(steps);
    return true;
}

static bool enter_parts(Walk *walk, const Path *path, size_t first) {
    bool ok = true;
    for (const PathPart *part = path->parts + first; ok && part < path->parts + path->count; part++)
        ok = part->name ? enter_member(walk, part) : enter_element(walk, part);
    walk->access.steps = arena_adopt(&walk->finitization->document.arena, walk->steps.items);
    walk->access.step_count = walk->steps.count;
    return ok;
}

const Global *global_named(const Program *program, const char *name) {
    FOR_EACH (global, program->globals)
        if (global->name && global->type && !global->is_undefined &&
            strcmp(global->name, name) == 0)
            return global;
    return NULL;
}

static void list_global_names(const Program *program, NameList *names) {
    FOR_EACH (global, program->globals)
        if (global->name && global->location.file && !global->location.file->is_harness)
            PUSH(*names, global->name);
}

const Global *resolve_global(Finitization *finitization, const Path *path, Error *error) {
    Document *document = &finitization->document;
    const char *name = path->parts[0].name;
    const Global *global = global_named(finitization->program, name);
    if (!global) {
        NameList names = {0};
        list_global_names(finitization->program, &names);
        document_error(document, path->span, error, "no global is called `%s`%s", name,
                       suggestion(name, &names, &document->arena));
    }
    return global;
}

const Type *resolve_type(Finitization *finitization, const char *name, Span span, Error *error) {
    Document *document = &finitization->document;
    const Type *type = type_named(finitization->program, name);
    if (!type) {
        NameList names = {0};
        list_record_names(finitization->program, &names);
        document_error(document, span, error, "no struct is called `%s`%s", name,
                       suggestion(name, &names, &document->arena));
    } else if (!type_has_objects(type)) {
        document_error(document, span, error, "no checked file defines what a `%s` holds", name);
    } else if (type_name_is_ambiguous(finitization->program, name)) {
        document_error(document, span, error,
                       "the checked files define several structs called `%s`; give the one that "
                       "you mean a typedef name of its own",
                       name);
    } else {
        return type;
    }
    return NULL;
}

static bool report_unknown_head(Walk *walk, const PathPart *head) {
    const Program *program = walk->finitization->program;
    Document *document = &walk->finitization->document;
    NameList names = {0};
    list_record_names(program, &names);
    list_global_names(program, &names);
    FOR_EACH (function, program->functions)
        if (function->parameter_count && function->location.file &&
            !function->location.file->is_harness)
            PUSH(names, function->name);
    return document_error(document, head->span, walk->error,
                          "no struct, function or global is called `%s`%s", head->name,
                          suggestion(head->name, &names, &document->arena));
}

/* A struct comes first, unless only a global or function of the same name fits what follows. */
static bool start_walk(Walk *walk, const Path *path) {
    const Program *program = walk->finitization->program;
    const PathPart *head = path->parts;
    const Type *type = type_named(program, head->name);
    const Global *global = global_named(program, head->name);
    const Function *function = program_function(program, head->name);
    if (function && !function->code)
        function = NULL;
    bool fits = type && path->count > 1 && head[1].name && member_index(type, head[1].name) >= 0;
    if (type && (fits || (!global && !function)))
        walk->access.head = resolve_type(walk->finitization, head->name, head->span, walk->error);
    else if ((walk->access.global = global))
        walk->access.head = global->type;
    else if ((walk->access.function = function))
        walk->access.head = signature_type(function, &walk->finitization->document.arena);
    else
        return report_unknown_head(walk, head);
    return walk->access.head != NULL;
}

bool resolve_access_path(Finitization *finitization, const Path *path, const AccessPath *self,
                         AccessPath *access, Error *error) {
    Walk walk = {.finitization = finitization, .error = error, .access.span = path->span};
    walk.key = path->parts[0].name;
    if (self)
        walk.access.head = self->head;
    else if (!start_walk(&walk, path))
        return false;
    walk.access.type = walk.access.head;
    bool ok = enter_parts(&walk, path, 1);
    *access = walk.access;
    return ok;
}

static bool report_unknown_sibling(Document *document, const Path *path, const AccessPath *field,
                                   Error *error) {
    NameList names = {0};
    for (size_t level = 1; level <= field->inner_steps; level++)
        list_member_names(field->steps[field->step_count - level].holder, &names);
    const char *name = path->parts[0].name;
    return document_error(document, path->span, error, "`%s` has no sibling `%s`%s",
                          document_text(document, field->span, &document->arena), name,
                          suggestion(name, &names, &document->arena));
}

bool resolve_sibling(Finitization *finitization, const Path *path, const Rule *rule,
                     Sibling *sibling, Error *error) {
    Document *document = &finitization->document;
    const AccessPath *field = &rule->access;
    Walk walk = {.finitization = finitization, .error = error, .key = ""};
    *sibling = (Sibling){0};
    while (!walk.access.type && ++sibling->levels <= field->inner_steps) {
        const Type *holder = field->steps[field->step_count - sibling->levels].holder;
        if (holder->kind == TYPE_STRUCT && member_index(holder, path->parts[0].name) >= 0)
            walk.access.type = holder;
    }
    if (!walk.access.type)
        return report_unknown_sibling(document, path, field, error);
    if (!enter_parts(&walk, path, 0))
        return false;
    bool is_single = !walk.access.pointee;
    FOR_EACH (step, walk.steps)
        is_single &= step->member != ELEMENT || step->index != EVERY_INDEX;
    sibling->steps = walk.access.steps;
    sibling->step_count = walk.access.step_count;
    sibling->bit_offset = is_single ? steps_bit_offset(walk.steps.items, walk.steps.count) : 0;
    return (is_single && type_is_number(walk.access.type) &&
            walk.access.type->kind != TYPE_FLOAT) ||
           document_error(document, path->span, error,
                          "a sibling is one integer in the same object");
}
