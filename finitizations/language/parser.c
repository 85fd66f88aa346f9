/* Recursive descent. From loosest to tightest: "|", "..", then C's operators in C's order. */
#include "finitizations/language/lexer.h"
#include "finitizations/language/syntax.h"

#include <string.h>
#include <strings.h>

enum { MAX_SIBLINGS = 16 };

typedef struct {
    Document *document;
    Syntax *syntax;
    Error *error;
    const Token *token;
    unsigned depth;
    Path siblings[MAX_SIBLINGS];
    size_t sibling_count;
} Parser;

static Node *parse_choice(Parser *parser);

static const char *text_of(Parser *parser, Span span) {
    return document_text(parser->document, span, &parser->document->arena);
}

static Span span_since(const Parser *parser, Span first) {
    return (Span){first.start, parser->token[-1].span.end};
}

static bool fail(Parser *parser, const char *message) {
    return document_error(parser->document, parser->token->span, parser->error, "%s", message);
}

static bool accept(Parser *parser, int kind) {
    if (parser->token->kind != kind)
        return false;
    parser->token++;
    return true;
}

static bool expect(Parser *parser, int kind, const char *message) {
    return accept(parser, kind) || fail(parser, message);
}

static bool is_word(const Parser *parser, const Token *token, const char *word) {
    size_t length = token->span.end - token->span.start;
    return token->kind == TOKEN_NAME && length == strlen(word) &&
           strncasecmp(parser->document->text + token->span.start, word, length) == 0;
}

static bool accept_word(Parser *parser, const char *word) {
    return is_word(parser, parser->token, word) && accept(parser, TOKEN_NAME);
}

static bool too_deep(Parser *parser) {
    return document_error(parser->document, parser->token->span, parser->error,
                          "this nests more than %d deep", MAX_NESTING);
}

static Node *node_new(Parser *parser, Node node) {
    const Node *children[] = {node.left, node.right, node.step};
    for (size_t i = 0; i < COUNT_OF(children); i++)
        if (children[i] && children[i]->height >= node.height)
            node.height = children[i]->height + 1;
    if (node.height > MAX_NESTING) {
        too_deep(parser);
        return NULL;
    }
    node.span = span_since(parser, node.span);
    Node *made = arena_copy(&parser->document->arena, &node, 1, sizeof node);
    PUSH(parser->syntax->nodes, made);
    return made;
}

/* "struct node" means the same as "node". */
static void skip_tag_keyword(Parser *parser) {
    if (parser->token->kind == TOKEN_NAME && parser->token[1].kind == TOKEN_NAME)
        (void)(accept_word(parser, "struct") || accept_word(parser, "union"));
}

static bool parse_path_part(Parser *parser, PathPart *part, bool is_first) {
    *part = (PathPart){.span = parser->token->span};
    if (!is_first && accept(parser, '[')) {
        if (parser->token->kind != ']' && !(part->index = parse_choice(parser)))
            return false;
        if (!expect(parser, ']', "expected `]`"))
            return false;
        part->span = span_since(parser, part->span);
        return true;
    }
    if (!is_first)
        parser->token++;
    part->span = parser->token->span;
    part->name = text_of(parser, part->span);
    return expect(parser, TOKEN_NAME, "expected a name");
}

static bool parse_path(Parser *parser, Path *path) {
    STACK(PathPart) parts = {0};
    skip_tag_keyword(parser);
    Span first = parser->token->span;
    bool ok = true;
    while (ok && (!parts.count || parser->token->kind == '.' || parser->token->kind == '[')) {
        PathPart part;
        ok = parse_path_part(parser, &part, parts.count == 0) &&
             (parts.count < MAX_NESTING || too_deep(parser));
        PUSH(parts, part);
    }
    arena_adopt(&parser->document->arena, parts.items);
    if (ok)
        *path = (Path){parts.items, parts.count, span_since(parser, first)};
    return ok;
}

static Node *parse_sibling(Parser *parser) {
    Node node = {.kind = NODE_SIBLING, .span = parser->token->span};
    if (!expect(parser, '.', "expected a member of the same struct, such as `.kind`") ||
        !parse_path(parser, &node.path))
        return NULL;
    const char *text = text_of(parser, node.path.span);
    size_t number = 0;
    while (number < parser->sibling_count &&
           strcmp(text, text_of(parser, parser->siblings[number].span)) != 0)
        number++;
    if (number == MAX_SIBLINGS) {
        fail(parser, "a line can use at most 16 siblings");
        return NULL;
    }
    if (number == parser->sibling_count)
        parser->siblings[parser->sibling_count++] = node.path;
    node.value = number;
    return node_new(parser, node);
}

static Node *parse_lengths(Parser *parser, Node node) {
    parser->token++;
    if (!(node.left = parse_choice(parser)) || !expect(parser, ']', "expected `]`"))
        return NULL;
    if (node.kind == NODE_ARRAY && accept_word(parser, "of")) {
        skip_tag_keyword(parser);
        Span first = parser->token->span;
        if (!expect(parser, TOKEN_NAME, "expected the type of the elements"))
            return NULL;
        while (accept(parser, TOKEN_NAME))
            continue;
        node.name_span = span_since(parser, first);
        node.name = text_of(parser, node.name_span);
        while (node.stars < MAX_NESTING && accept(parser, '*'))
            node.stars++;
    }
    return node_new(parser, node);
}

static Node *parse_extremum(Parser *parser, Node node) {
    parser->token++;
    bool ok = (node.left = parse_choice(parser)) && expect(parser, ',', "expected `,`") &&
              (node.right = parse_choice(parser)) && expect(parser, ')', "expected `)`");
    return ok ? node_new(parser, node) : NULL;
}

/* The arguments are C, which only the compiler reads. */
static Node *parse_call(Parser *parser, Span first) {
    for (int depth = 0; depth > 0 || parser->token[-1].kind != ')'; parser->token++) {
        if (parser->token->kind == TOKEN_LINE) {
            fail(parser, "expected `)`");
            return NULL;
        }
        depth += (parser->token->kind == '(') - (parser->token->kind == ')');
    }
    const char *text = text_of(parser, span_since(parser, first));
    return node_new(parser, (Node){.kind = NODE_CALL, .span = first, .name = text});
}

static Node *parse_named(Parser *parser) {
    bool is_plain = parser->token[1].kind == TOKEN_NAME &&
                    !is_word(parser, parser->token + 1, "step") && accept_word(parser, "plain");
    Span first = parser->token[-(int)is_plain].span;
    skip_tag_keyword(parser);
    const Token *name = parser->token++;
    Span span = name->span;
    if (parser->token->kind == '[' && is_word(parser, name, "array"))
        return parse_lengths(parser, (Node){.kind = NODE_ARRAY, .span = span});
    if (parser->token->kind == '[' && is_word(parser, name, "string"))
        return parse_lengths(parser, (Node){.kind = NODE_STRING, .span = span});
    if (parser->token->kind == '.') {
        document_error(parser->document, span, parser->error,
                       "write `&struct.member` for a member's address, or `.member` for the "
                       "value of a sibling");
        return NULL;
    }
    if (parser->token->kind != '(')
        return node_new(parser, (Node){.kind = NODE_NAME,
                                       .span = is_plain ? first : span,
                                       .is_plain = is_plain,
                                       .name = text_of(parser, span)});
    int op = is_word(parser, name, "min") ? OPERATOR_MIN : OPERATOR_MAX;
    if (op == OPERATOR_MIN || is_word(parser, name, "max"))
        return parse_extremum(parser, (Node){.kind = NODE_BINARY, .span = span, .op = op});
    return parse_call(parser, span);
}

static Node *parse_operand(Parser *parser);

static Node *parse_primary(Parser *parser) {
    const Token *token = parser->token;
    Node node = {.span = token->span};
    switch (token->kind) {
    case TOKEN_NAME:
        return parse_named(parser);
    case '.':
        return parse_sibling(parser);
    case TOKEN_NUMBER:
        node.value = parser->token++->value;
        return node_new(parser, node);
    case TOKEN_FRACTION:
        node.kind = NODE_FRACTION;
        node.fraction = parser->token++->fraction;
        return node_new(parser, node);
    case '&':
        parser->token++;
        node.kind = NODE_ADDRESS;
        return parse_path(parser, &node.path) ? node_new(parser, node) : NULL;
    case '-':
    case '+':
    case '~':
        node.kind = NODE_UNARY;
        node.op = parser->token++->kind;
        return (node.left = parse_operand(parser)) ? node_new(parser, node) : NULL;
    case '(': {
        parser->token++;
        Node *inner = parse_choice(parser);
        if (!inner || !expect(parser, ')', "expected `)`"))
            return NULL;
        inner->span = span_since(parser, token->span);
        return inner;
    }
    default:
        fail(parser, "expected a number, a name or `&member`");
        return NULL;
    }
}

static Node *parse_operand(Parser *parser) {
    if (parser->depth == MAX_NESTING) {
        too_deep(parser);
        return NULL;
    }
    parser->depth++;
    Node *node = parse_primary(parser);
    parser->depth--;
    return node;
}

static int precedence(int kind) {
    switch (kind) {
    case '^':
        return 1;
    case '&':
        return 2;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return 3;
    case '+':
    case '-':
        return 4;
    case '*':
    case '/':
    case '%':
        return 5;
    default:
        return 0;
    }
}

static Node *parse_binary(Parser *parser, int above) {
    Node *left = parse_operand(parser);
    while (left && precedence(parser->token->kind) > above) {
        Node node = {.kind = NODE_BINARY, .span = left->span, .left = left};
        node.op = parser->token++->kind;
        node.right = parse_binary(parser, precedence(node.op));
        left = node.right ? node_new(parser, node) : NULL;
    }
    return left;
}

static Node *parse_range(Parser *parser) {
    Node *low = parse_binary(parser, 0);
    if (!low || !accept(parser, TOKEN_RANGE))
        return low;
    Node node = {.kind = NODE_RANGE, .span = low->span, .left = low};
    if (!(node.right = parse_binary(parser, 0)))
        return NULL;
    if (accept_word(parser, "step") && !(node.step = parse_binary(parser, 0)))
        return NULL;
    return node_new(parser, node);
}

static Node *parse_choice(Parser *parser) {
    Node *first = parse_range(parser);
    if (!first || parser->token->kind != '|')
        return first;
    Node node = {.kind = NODE_CHOICE, .span = first->span, .left = first};
    for (Node *last = first; accept(parser, '|'); last = last->next) {
        if (!(last->next = parse_range(parser)))
            return NULL;
        if (last->next->height >= node.height)
            node.height = last->next->height + 1;
    }
    return node_new(parser, node);
}

static bool parse_subjects(Parser *parser, Statement *statement) {
    STACK(Path) subjects = {0};
    bool ok = true;
    do {
        Path path = {0};
        ok = parse_path(parser, &path);
        PUSH(subjects, path);
    } while (ok && accept(parser, ','));
    statement->subjects = arena_adopt(&parser->document->arena, subjects.items);
    statement->subject_count = subjects.count;
    return ok;
}

static bool parse_rule(Parser *parser, Statement *statement) {
    statement->kind = accept_word(parser, "when") ? STATEMENT_VARIANT : STATEMENT_DOMAIN;
    if (statement->kind == STATEMENT_VARIANT && !parse_sibling(parser))
        return false;
    if (!accept_word(parser, "in") &&
        !(statement->kind == STATEMENT_VARIANT && accept(parser, TOKEN_EQUALS)))
        return fail(parser, "expected `in` and then the values, as in `node.key in 0 .. scope`");
    int after = parser->token->kind == TOKEN_NAME ? parser->token[1].kind : TOKEN_END;
    statement->is_own = statement->kind == STATEMENT_DOMAIN &&
                        (after == TOKEN_NAME || after == '&' || after == '(') &&
                        accept_word(parser, "own");
    return (statement->value = parse_choice(parser)) != NULL;
}

static bool parse_keyword_line(Parser *parser, Statement *statement) {
    static const char *const keywords[] = {[STATEMENT_INVARIANT] = "invariant",
                                           [STATEMENT_DRIVER] = "driver",
                                           [STATEMENT_GLOBAL] = "global",
                                           [STATEMENT_BORROWED] = "borrowed",
                                           [STATEMENT_POOL] = "pool"};
    NameList names = {0};
    while (names.count < COUNT_OF(keywords) && !accept_word(parser, keywords[names.count]))
        PUSH(names, keywords[names.count]);
    if (names.count == COUNT_OF(keywords)) {
        const char *word = text_of(parser, parser->token->span);
        return document_error(parser->document, parser->token->span, parser->error,
                              "no line starts with `%s`%s", word,
                              suggestion(word, &names, &parser->document->arena));
    }
    statement->kind = (StatementKind)names.count;
    STACK_FREE(names);
    if (!parse_subjects(parser, statement))
        return false;
    for (size_t i = 0; i < statement->subject_count; i++)
        if (statement->subjects[i].count > 1 && statement->kind != STATEMENT_BORROWED)
            return document_error(parser->document, statement->subjects[i].parts[1].span,
                                  parser->error, "expected a plain name, with no member");
    return statement->kind != STATEMENT_POOL ||
           (expect(parser, '=', "expected `=` and the number of objects") &&
            (statement->value = parse_choice(parser)));
}

/* Keywords are not reserved: "pool.size in 0" is about a struct called pool. */
static bool parse_statement(Parser *parser) {
    Statement statement = {0};
    parser->sibling_count = 0;
    skip_tag_keyword(parser);
    const Token *second = parser->token + 1;
    bool has_keyword = parser->token->kind == TOKEN_NAME && second->kind == TOKEN_NAME &&
                       !is_word(parser, second, "in");
    if (has_keyword ? !parse_keyword_line(parser, &statement)
                    : !parse_subjects(parser, &statement) || !parse_rule(parser, &statement))
        return false;
    statement.sibling_count = parser->sibling_count;
    statement.siblings =
        arena_copy(&parser->document->arena, parser->siblings, parser->sibling_count, sizeof(Path));
    PUSH(parser->syntax->statements, statement);
    return expect(parser, TOKEN_LINE,
                  parser->token->kind == ',' ? "alternatives are separated by `|`"
                                             : "expected the end of the line");
}

bool parse(Document *document, Syntax *syntax, Error *error) {
    TokenList tokens = {0};
    bool ok = tokenize(document, &tokens, error);
    Parser parser = {.document = document, .syntax = syntax, .error = error, .token = tokens.items};
    while (ok && parser.token->kind != TOKEN_END)
        ok = accept(&parser, TOKEN_LINE) || parse_statement(&parser);
    STACK_FREE(tokens);
    return ok;
}

void syntax_free(Syntax *syntax) {
    STACK_FREE(syntax->statements);
    STACK_FREE(syntax->nodes);
}
