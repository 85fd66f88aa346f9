#include "finitizations/building/classes.h"

#include "finitizations/building/matches.h"
#include "finitizations/language/access_paths.h"

static const PoolRule *pool_rule(const Builder *builder, const Type *type) {
    FOR_EACH (pool, builder->finitization->pools)
        if (pool->type == type)
            return pool;
    return NULL;
}

/* The type of the object that a parameter, or the pointer in its cell, has to itself; or NULL. */
static const Type *own_type(const Builder *builder, const Type *pointer, const Rule *rule,
                            ParameterMark mark) {
    if (pointer->kind != TYPE_POINTER || mark == MARK_MEMBER || mark == MARK_OLD)
        return NULL;
    const Type *target = pointer->target;
    if (rule && rule->kind != RULE_ANY) {
        const Type *named = NULL;
        FOR_EACH (option, rule->options)
            if (option->node->kind == NODE_TYPE &&
                (mark == MARK_FRESH || types_match(option->access.head, target)))
                named = types_match(option->access.head, target) ? target : option->access.head;
        /* Naming a type that was given a pool asks for that pool. */
        target = mark != MARK_FRESH && pool_rule(builder, named) ? NULL : named;
    } else if (type_is_plain_char(target) && mark != MARK_FRESH) {
        return NULL;
    }
    if (!type_has_objects(target))
        return NULL;
    bool is_own =
        mark == MARK_FRESH || target->kind == TYPE_POINTER || !type_reaches_itself(target);
    return is_own ? target : NULL;
}

static void add_own_objects(Builder *builder, const ObjectClass *arguments, int parameter) {
    ParameterMark mark = builder->entry->variables[parameter].mark;
    const Member *member = &arguments->type->members[parameter];
    PathStep step = {arguments->type, parameter, EVERY_INDEX};
    Matches matches = matches_after(builder, arguments->matches, &step);
    const char *key = key_after_step("", &step, &builder->arena);
    const Type *pointer = member->type;
    for (int depth = 1;; depth++) {
        bool is_by_value = depth == 1 && builder->entry->variables[parameter].is_by_value;
        const Type *type =
            is_by_value ? pointer->target : own_type(builder, pointer, matches_rule(matches), mark);
        if (!type)
            return;
        step = (PathStep){pointer, ELEMENT, 0};
        key = key_after_step(key, &step, &builder->arena);
        const char *name = depth == 1
                               ? member->name
                               : ARENA_FORMAT(&builder->space->arena, "%s_target", member->name);
        class_add(builder, (ObjectClass){.role = mark == MARK_FRESH ? ROLE_FRESH : ROLE_OWN,
                                         .type = type,
                                         .name = name,
                                         .key = key,
                                         .matches = matches,
                                         .parameter = parameter,
                                         .depth = depth,
                                         .count = 1});
        if (mark == MARK_FRESH)
            return;
        matches = matches_after(builder, matches, &step);
        pointer = type;
    }
}

static bool check_parameter(Builder *builder, const Variable *parameter) {
    const char *problem = NULL;
    if (type_is_record(parameter->type) || parameter->type->size > 8)
        problem = "is passed by value, which this entry cannot take; pass a pointer to it";
    else if (parameter->mark != MARK_NONE &&
             (parameter->type->kind != TYPE_POINTER || parameter->is_by_value))
        problem = "has a mark, but it is not a pointer";
    else if (parameter->mark == MARK_OLD &&
             (parameter == builder->entry->variables || parameter[-1].mark == MARK_OLD ||
              parameter[-1].type != parameter->type))
        problem =
            "is marked LH_OLD, so it must follow the parameter that it shows, and have its type";
    Location at = builder->entry->location;
    return !problem || error_set(builder->error, "%s:%u: parameter `%s` of `%s` %s",
                                 at.file ? at.file->path : "?", at.line, parameter->name,
                                 builder->entry->name, problem);
}

/* Whether the rule lets a link within the type lead only to that type or to null. */
static bool makes_chain(const Rule *rule, const Type *type) {
    if (rule->kind != RULE_LINK || rule->access.function || rule->access.global ||
        (rule->access.head != type && !type_embeds(type, rule->access.head)))
        return false;
    bool names_type = false, has_end = rule->access.head == type;
    FOR_EACH (option, rule->options) {
        if (option->kind == OPTION_NUMBERS || option->kind == OPTION_DANGLING)
            has_end = true;
        else if (option->node->kind == NODE_TYPE && option->access.head == type)
            names_type = true;
        else
            return false;
    }
    return names_type && has_end;
}

/* Without a pool, a chain through `void *` links would never go beyond its first object. */
static void pool_chain(Builder *builder, const ObjectClass *own) {
    FOR_EACH (rule, builder->finitization->rules) {
        if (!makes_chain(rule, own->type))
            continue;
        set_add(&builder->pointed, own->type);
        add_bound(builder, "%s%s is an object of its own: %s reaches itself only by domains",
                  own->depth > 1 ? "*" : "", builder->entry->variables[own->parameter].name,
                  type_label(own->type));
        return;
    }
}

bool add_roots(Builder *builder) {
    const Function *entry = builder->entry;
    if (entry->parameter_count > MAX_PARAMETERS)
        return error_set(builder->error,
                         "`%s` has more than the %d parameters that an entry can take", entry->name,
                         MAX_PARAMETERS);
    const ObjectClass *arguments =
        class_add(builder, (ObjectClass){.role = ROLE_ARGUMENTS,
                                         .type = signature_type(entry, &builder->space->arena),
                                         .name = entry->name,
                                         .key = entry->name,
                                         .matches = matches_at_root(builder, entry, NULL),
                                         .parameter = NO_PARAMETER,
                                         .count = 1});
    for (size_t i = 0; i < entry->parameter_count; i++) {
        const Variable *parameter = &entry->variables[i];
        if (!check_parameter(builder, parameter))
            return false;
        add_own_objects(builder, arguments, (int)i);
        const ObjectClass *own = NULL;
        for (int depth = 1; own_class(builder, (int)i, depth); depth++)
            own = own_class(builder, (int)i, depth);
        if (parameter->mark == MARK_NONE || parameter->mark == MARK_ALIAS)
            add_pointed_types(own ? own->type : parameter->type, &builder->pointed);
        if (own && own->role == ROLE_OWN)
            pool_chain(builder, own);
    }
    if (!entry->has_plain_parameters)
        return error_set(builder->error,
                         "`%s` is variadic or returns a struct, which an entry cannot; call it "
                         "from a check_ function",
                         entry->name);
    FOR_EACH (global, builder->finitization->roots) {
        class_add(builder, (ObjectClass){.role = ROLE_GLOBAL,
                                         .type = (*global)->type,
                                         .name = (*global)->name,
                                         .key = (*global)->name,
                                         .matches = matches_at_root(builder, NULL, *global),
                                         .global = *global,
                                         .parameter = NO_PARAMETER,
                                         .count = 1});
        add_pointed_types((*global)->type, &builder->pointed);
    }
    return true;
}

static bool is_root_type(const Builder *builder, const Type *type) {
    FOR_EACH (object_class, builder->classes)
        if ((*object_class)->type == type && type_is_record(type) &&
            ((*object_class)->role == ROLE_OWN || (*object_class)->role == ROLE_GLOBAL))
            return true;
    return false;
}

static bool embeds(const Type *host, const Type *type) {
    return host->name && host->kind == TYPE_STRUCT && type_embeds(host, type);
}

/* Whether the code steps back from such a member to its host, without naming either. */
static bool steps_back_to(const Builder *builder, const Type *host, const Type *type) {
    bool does = false;
    for (size_t i = 0; i < host->member_count; i++)
        FOR_EACH (step, builder->footprint.steps_back)
            does |=
                host->members[i].type == type && *step && 8 * *step == host->members[i].bit_offset;
    FOR_EACH (other, builder->finitization->program->types)
        does = does && !(embeds(*other, type) && set_has(builder->footprint.types, *other) &&
                         !set_has(builder->finitization->heads, *other));
    return does;
}

/* To code that cannot meet a struct, a member of it is no different from an object of its own. */
static bool is_host(const Builder *builder, const Type *host, const Type *type) {
    return embeds(host, type) &&
           (set_has(builder->footprint.types, host) || steps_back_to(builder, host, type));
}

/* Whether a host would bring objects of its own into the input, unlike the head of a list. */
static bool can_multiply(const Builder *builder, const Type *type) {
    if (pool_rule(builder, type) || set_has(builder->pointed, type))
        return true;
    for (size_t i = 0; i < builder->entry->parameter_count; i++)
        if (builder->entry->variables[i].type->target == type &&
            builder->entry->variables[i].mark != MARK_OLD && !is_root_type(builder, type))
            return true;
    return !is_root_type(builder, type) && !set_has(builder->finitization->heads, type);
}

static bool occurs_only_embedded(const Builder *builder, const Type *type) {
    bool has_host = false;
    FOR_EACH (host, builder->finitization->program->types)
        has_host |= is_host(builder, *host, type) && can_multiply(builder, *host);
    FOR_EACH (object_class, builder->classes)
        has_host &= (*object_class)->role != ROLE_FRESH || (*object_class)->type != type;
    return has_host && !set_has(builder->finitization->allocated, type);
}

/* How many parameters point straight at the type, and so may be a head that lies in no other. */
static uint64_t count_heads(const Builder *builder, const Type *type) {
    uint64_t count = 0;
    for (size_t i = 0; i < builder->entry->parameter_count; i++) {
        const Variable *parameter = &builder->entry->variables[i];
        count += parameter->type->target == type && !own_class(builder, (int)i, 1) &&
                 parameter->mark != MARK_MEMBER && parameter->mark != MARK_OLD;
    }
    return count;
}

static bool add_pool(Builder *builder, const Type *type, Wide count) {
    const char *name = type->name ? type->name : "object";
    if (count > MAX_INPUT_OBJECTS)
        return refuse(builder, "the pool of %s would have more than %d objects", name,
                      MAX_INPUT_OBJECTS);
    class_add(builder, (ObjectClass){.role = ROLE_POOL,
                                     .type = type,
                                     .name = name,
                                     .key = name,
                                     .parameter = NO_PARAMETER,
                                     .count = count > 0 ? (uint64_t)count : 0,
                                     .is_pooled = true});
    return true;
}

static bool decide_pool(Builder *builder, const Type *type, bool is_embedded) {
    const PoolRule *rule = pool_rule(builder, type);
    Wide count = 0;
    if (rule) {
        Evaluator evaluator = builder->evaluator;
        bool is_evaluated = evaluate(&evaluator, rule->size, &count);
        builder->space->depends_on_scope |= evaluator.used_scope;
        return is_evaluated && add_pool(builder, type, count);
    }
    bool is_default =
        !is_embedded && (!is_root_type(builder, type) || set_has(builder->pointed, type));
    count = is_default ? builder->space->scope : (Wide)count_heads(builder, type);
    builder->space->depends_on_scope |= is_default;
    if (!is_default && !is_embedded)
        add_bound(builder, "%s has no pool: links reach only the roots of that type",
                  type_label(type));
    if (type->name) {
        Arena *arena = &builder->space->arena;
        add_note(builder, (Note){.subject = ARENA_FORMAT(arena, "pool %s", type->name),
                                 .rest = is_default ? "= scope"
                                         : count    ? ARENA_FORMAT(arena, "= %d", (int)count)
                                                    : NULL});
    }
    return (!is_default && !count) || add_pool(builder, type, count);
}

/* A struct that is also allocated by itself still needs its hosts if it holds nothing but links,
 * or if they extend it, as their first member. */
static bool needs_host(const Builder *builder, const Type *type, const Type *host) {
    return pool_rule(builder, host) || host->members[0].type == type || type_is_bare_link(type);
}

static bool is_named_plain(const Builder *builder, const Type *type) {
    FOR_EACH (rule, builder->finitization->rules)
        FOR_EACH (option, rule->options)
            if (option->node->is_plain && option->access.head == type)
                return true;
    return false;
}

bool require_plain_type(Builder *builder, const Type *type) {
    return !set_add(&builder->plain, type) || decide_pool(builder, type, false);
}

bool require_type(Builder *builder, const Type *type) {
    if (!set_add(&builder->required, type))
        return true;
    bool is_embedded = type_is_record(type) && occurs_only_embedded(builder, type);
    if (is_named_plain(builder, type) ? !require_plain_type(builder, type)
                                      : !decide_pool(builder, type, is_embedded))
        return false;
    FOR_EACH (host, builder->finitization->program->types) {
        if (!type_is_record(type) || !is_host(builder, *host, type) ||
            !can_multiply(builder, *host))
            continue;
        if (is_embedded || needs_host(builder, type, *host)) {
            if (!require_type(builder, *host))
                return false;
        } else if (!set_has(builder->pointed, *host)) {
            add_bound(builder, "%s gets no pool for holding a %s, since those are allocated alone",
                      type_label(*host), type_label(type));
        }
    }
    return true;
}
