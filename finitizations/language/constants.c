#include "finitizations/language/constants.h"

#include "machine/program/type_paths.h"

#include <string.h>
#include <strings.h>

enum { MAX_COMPILED_CONSTANTS = 1000 };

static const struct {
    const char *word;
    NodeKind kind;
    int value;
} keywords[] = {
    {"scope", NODE_SCOPE, 0},       {"null", NODE_NULL, 0},    {"opaque", NODE_OPAQUE, 0},
    {"string", NODE_STRING, 0},     {"any", NODE_ANY, 0},      {"unset", NODE_UNSET, 0},
    {"dangling", NODE_DANGLING, 0}, {"false", NODE_NUMBER, 0}, {"true", NODE_NUMBER, 1}};

static bool bind_keyword(Node *node, int (*compare)(const char *, const char *)) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (compare(node->name, keywords[i].word) == 0) {
            node->kind = keywords[i].kind;
            node->value = keywords[i].value;
            return true;
        }
    }
    return false;
}

static bool bind_number(Node *node, Wide value) {
    node->kind = NODE_NUMBER;
    node->value = value;
    return true;
}

static bool bind_enumerator(Node *node, const Program *program) {
    FOR_EACH (type, program->types)
        for (size_t i = 0; i < (*type)->enumerator_count; i++)
            if (strcmp((*type)->enumerators[i].name, node->name) == 0)
                return bind_number(node, (*type)->enumerators[i].value);
    return false;
}

/* The program's names come before keywords, but for the two that no rule can do without. */
static bool bind_name(Node *node, const Program *program) {
    if (strcmp(node->name, "scope") == 0 || strcmp(node->name, "null") == 0 ||
        strcmp(node->name, "NULL") == 0)
        return bind_keyword(node, strcasecmp);
    if (bind_enumerator(node, program))
        return true;
    if ((node->type = type_named(program, node->name)))
        node->kind = NODE_TYPE;
    else if ((node->function = program_function(program, node->name)))
        node->kind = NODE_FUNCTION;
    return node->kind != NODE_NAME || bind_keyword(node, strcmp);
}

/* Takes the type at the start of a call's arguments, if it is only a name. */
static const Type *take_type(const char **text, const Program *program) {
    const char *start = *text + strspn(*text, " (");
    if (strncmp(start, "struct ", 7) == 0 || strncmp(start, "union ", 6) == 0)
        start = strchr(start, ' ') + 1;
    size_t length = strcspn(start, ",)");
    *text = start + length;
    while (length && start[length - 1] == ' ')
        length--;
    char *name = xformat("%.*s", (int)length, start);
    const Type *type = type_named(program, name);
    bool is_doubtful = type_name_is_ambiguous(program, name);
    FOR_EACH (alias, program->typedefs)
        is_doubtful |= strcmp(alias->name, name) == 0 && alias->type != type;
    free(name);
    return type_has_objects(type) && !is_doubtful ? type : NULL;
}

/* The plain forms sizeof(name) and offsetof(name, member) need no compiler. */
static bool bind_call(Node *node, const Program *program) {
    const char *rest = strchr(node->name, '(');
    size_t length = strcspn(node->name, " (");
    const Type *type = take_type(&rest, program);
    if (type && length == 6 && strncasecmp(node->name, "sizeof", 6) == 0 && strcmp(rest, ")") == 0)
        return bind_number(node, type->size);
    if (!type || length != 8 || strncasecmp(node->name, "offsetof", 8) != 0)
        return false;
    rest += strspn(rest, ", ");
    char *text = xformat(".%.*s", (int)strcspn(rest, ")"), rest);
    TypePath path = {0};
    bool is_plain = !strchr(text, '[') && type_path_parse(&path, type, text) &&
                    bind_number(node, steps_bit_offset(path.items, path.count) / 8);
    STACK_FREE(path);
    free(text);
    return is_plain;
}

static bool is_unbound(const Node *node) {
    return node->kind == NODE_NAME || node->kind == NODE_CALL;
}

static size_t position_of(const NameList *expressions, const char *text) {
    size_t at = 0;
    while (at < expressions->count && strcmp(expressions->items[at], text) != 0)
        at += 2;
    return at;
}

/* Each constant is asked for twice. For an integer, 64 bits alone do not tell SIZE_MAX from -1;
 * with `as_reals`, the second gives the bits of a double. */
static bool ask_compiler(Document *document, Syntax *syntax, const Sources *sources, bool as_reals,
                         Error *error) {
    NameList expressions = {0};
    FOR_EACH (node, syntax->nodes) {
        if (!is_unbound(*node) || position_of(&expressions, (*node)->name) < expressions.count)
            continue;
        if (expressions.count / 2 == MAX_COMPILED_CONSTANTS) {
            STACK_FREE(expressions);
            return document_error(document, (*node)->span, error,
                                  "a file can use at most %d different macros",
                                  MAX_COMPILED_CONSTANTS);
        }
        PUSH(expressions, (*node)->name);
        PUSH(expressions,
             ARENA_FORMAT(&document->arena,
                          as_reals ? "__builtin_bit_cast(long, (double)(%s))" : "(%s) > 0",
                          (*node)->name));
    }
    int64_t *values = arena_new(&document->arena, expressions.count, sizeof *values);
    bool *is_valid = arena_new(&document->arena, expressions.count, sizeof *is_valid);
    bool ok = !expressions.count || frontend_evaluate(sources, expressions.items, expressions.count,
                                                      values, is_valid, error);
    FOR_EACH (node, syntax->nodes) {
        size_t at = ok && is_unbound(*node) ? position_of(&expressions, (*node)->name) : SIZE_MAX;
        if (at < expressions.count && is_valid[at]) {
            bind_number(*node, values[at + 1] ? (Wide)(uint64_t)values[at] : values[at]);
        } else if (at < expressions.count && as_reals && is_valid[at + 1]) {
            (*node)->kind = NODE_FRACTION;
            memcpy(&(*node)->fraction, &values[at + 1], sizeof(double));
        }
    }
    STACK_FREE(expressions);
    return ok;
}

static bool report_unbound(Document *document, const Node *node, const Program *program,
                           Error *error) {
    if (node->kind == NODE_CALL)
        return document_error(document, node->span, error,
                              "`%s` is not an integer constant in the checked files", node->name);
    NameList names = {0};
    list_record_names(program, &names);
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        PUSH(names, keywords[i].word);
    FOR_EACH (type, program->types)
        for (size_t i = 0; i < (*type)->enumerator_count; i++)
            PUSH(names, (*type)->enumerators[i].name);
    FOR_EACH (function, program->functions)
        if (function->location.file && !function->location.file->is_harness)
            PUSH(names, function->name);
    return document_error(document, node->span, error,
                          "no struct, function or integer constant is called `%s`%s", node->name,
                          suggestion(node->name, &names, &document->arena));
}

bool bind_names(Document *document, Syntax *syntax, const Program *program, const Sources *sources,
                Error *error) {
    FOR_EACH (node, syntax->nodes) {
        if ((*node)->kind == NODE_NAME)
            bind_name(*node, program);
        else if ((*node)->kind == NODE_CALL)
            bind_call(*node, program);
    }
    if (sources && !ask_compiler(document, syntax, sources, false, error))
        return false;
    FOR_EACH (node, syntax->nodes)
        if (is_unbound(*node))
            bind_keyword(*node, strcasecmp);
    if (sources && !ask_compiler(document, syntax, sources, true, error))
        return false;
    FOR_EACH (node, syntax->nodes)
        if (is_unbound(*node))
            return report_unbound(document, *node, program, error);
    FOR_EACH (node, syntax->nodes)
        if ((*node)->is_plain && (*node)->kind != NODE_TYPE)
            return document_error(document, (*node)->span, error, "`plain` goes before a struct");
    return true;
}
