/* Reads the statements from clang's syntax tree, which it dumps as JSON. */
#include "frontend/statements.h"

#include "frontend/clang.h"

#include <jansson.h>
#include <string.h>

static const struct {
    const char *name;
    StatementKind kind;
} kinds[] = {
    {"CompoundStmt", STATEMENT_BLOCK},    {"SwitchStmt", STATEMENT_SWITCH},
    {"WhileStmt", STATEMENT_LOOP},        {"DoStmt", STATEMENT_LOOP},
    {"ForStmt", STATEMENT_LOOP},          {"BreakStmt", STATEMENT_BREAK},
    {"ContinueStmt", STATEMENT_CONTINUE}, {"ReturnStmt", STATEMENT_LEAVE},
    {"GotoStmt", STATEMENT_LEAVE},        {"IndirectGotoStmt", STATEMENT_LEAVE},
};

static bool has_text(const json_t *node, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(node, key));
    return value && strcmp(value, text) == 0;
}

static uint32_t number_at(const json_t *node, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(node, key));
}

/* The dump leaves out each line number that is the same as the one before it. */
static void restore_lines(json_t *value, json_t **line) {
    if (json_object_get(value, "line"))
        *line = json_object_get(value, "line");
    else if (json_object_get(value, "col"))
        json_object_set(value, "line", *line);
    for (size_t i = 0; i < json_array_size(value); i++)
        restore_lines(json_array_get(value, i), line);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        restore_lines(json_object_iter_value(at), line);
}

static Position position_of(const json_t *node, const char *side) {
    const json_t *token = json_object_get(json_object_get(node, "range"), side);
    if (json_object_get(token, "expansionLoc"))
        token = json_object_get(token, "expansionLoc");
    uint32_t length = strcmp(side, "end") == 0 ? number_at(token, "tokLen") : 0;
    return (Position){number_at(token, "line"), number_at(token, "col") + length};
}

static void add_statement(StatementList *statements, const json_t *node, uint32_t parent);

static void add_children(StatementList *statements, const json_t *node, uint32_t parent) {
    static const char *const with_last[] = {"WhileStmt", "ForStmt",       "SwitchStmt",
                                            "IfStmt",    "CaseStmt",      "DefaultStmt",
                                            "LabelStmt", "AttributedStmt"};
    const json_t *children = json_object_get(node, "inner");
    size_t end = json_array_size(children), first = end;
    for (size_t i = 0; i < COUNT_OF(with_last); i++)
        if (has_text(node, "kind", with_last[i]))
            first = end - 1 - json_is_true(json_object_get(node, "hasElse"));
    if (has_text(node, "kind", "CompoundStmt") || has_text(node, "kind", "DoStmt"))
        first = 0;
    if (has_text(node, "kind", "DoStmt"))
        end = 1;
    for (size_t i = first; i < end; i++)
        add_statement(statements, json_array_get(children, i), parent);
}

static void add_statement(StatementList *statements, const json_t *node, uint32_t parent) {
    Statement statement = {
        .begin = position_of(node, "begin"), .end = position_of(node, "end"), .parent = parent};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (has_text(node, "kind", kinds[i].name))
            statement.kind = kinds[i].kind;
    bool is_label = has_text(node, "kind", "CaseStmt") || has_text(node, "kind", "DefaultStmt") ||
                    has_text(node, "kind", "LabelStmt");
    bool is_expanded = statements->count && TOP(*statements).begin.line == statement.begin.line &&
                       TOP(*statements).begin.column == statement.begin.column;
    if (!is_label && !is_expanded) {
        parent = (uint32_t)statements->count;
        PUSH(*statements, statement);
    }
    add_children(statements, node, parent);
}

static void add_body(StatementList *statements, json_t *declaration, const Function *function) {
    if (!has_text(declaration, "kind", "FunctionDecl") ||
        !has_text(declaration, "name", function->name))
        return;
    json_t *line = NULL;
    restore_lines(declaration, &line);
    uint32_t defined = function->location.line;
    if (position_of(declaration, "begin").line > defined ||
        position_of(declaration, "end").line < defined)
        return;
    const json_t *parts = json_object_get(declaration, "inner");
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (has_text(json_array_get(parts, i), "kind", "CompoundStmt"))
            add_statement(statements, json_array_get(parts, i), 0);
}

/* The dump has an object for each declaration whose name contains the function's. */
static void read_dump(const ProcessResult *dump, const Function *function,
                      StatementList *statements) {
    const char *rest = dump->output, *end = dump->output + dump->output_size;
    while (!statements->count && (rest = strchr(rest, '{'))) {
        json_error_t place;
        json_t *declaration =
            json_loadb(rest, (size_t)(end - rest), JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &place);
        if (!declaration)
            return;
        add_body(statements, declaration, function);
        json_decref(declaration);
        rest += place.position;
    }
}

bool frontend_statements(const Sources *sources, const Function *function,
                         StatementList *statements, Error *error) {
    bool has_run = true;
    for (size_t i = 0; has_run && !statements->count && i < sources->file_count; i++) {
        ProcessResult dump = {0};
        has_run = clang_dump_syntax(sources, sources->files[i], function->name, &dump, error);
        if (has_run)
            read_dump(&dump, function, statements);
        process_result_free(&dump);
    }
    if (has_run && !statements->count)
        return error_set(error,
                         "cannot find the statements of `%s`: it is not in these files, has a "
                         "#line before it, or nests over 1000 deep",
                         function->name);
    return has_run;
}
