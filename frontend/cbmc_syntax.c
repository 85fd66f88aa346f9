/* An implication becomes a conditional, and a quantifier a loop in a statement expression:
 *
 *     __CPROVER_forall { int i; 0 <= i && i < n ==> a[i] }     for (i = 0; i < n; i++) all &= ...
 *
 * The loop's bounds are conjuncts of the quantifier's own condition, which is still tested whole.
 * So each value that the loop leaves out would have made that condition false. The rewriting is on
 * tokens before preprocessing, so it also works inside the definition of a macro. */
#include "frontend/cbmc_syntax.h"

#include "support/arena.h"
#include "support/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

static const char uninterpreted[] = "__CPROVER_uninterpreted_";

typedef struct {
    const char *start;
    size_t length;
    bool is_in_directive, ends_directive;
    const char *before, *instead; /* What is written ahead of it, and in its place; or NULL. */
} Token;

typedef struct {
    size_t first, end;
} Span;

typedef struct {
    STACK(Token) tokens;
    Arena arena;
    bool has_changed;
} Rewriter;

/* What is known of a quantifier's variable. */
typedef struct {
    size_t name;
    Span lowest, upper_test; /* Empty if there is none. */
} Bounds;

static size_t token_length(const char *at) {
    static const char *const long_operators[] = {
        "==>", "<<=", ">>=", "&&", "||", "<=", ">=", "==", "!=", "<<", ">>", "->"};
    size_t length = 0;
    if (*at == '"' || *at == '\'') {
        for (length = 1; at[length] && at[length] != *at && at[length] != '\n';)
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        return length + (at[length] == *at);
    }
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    for (size_t i = 0; !length && i < COUNT_OF(long_operators); i++)
        if (strncmp(at, long_operators[i], strlen(long_operators[i])) == 0)
            length = strlen(long_operators[i]);
    return length ? length : 1;
}

static void split(Rewriter *rewriter, const char *at) {
    for (bool is_in_directive = false; *at;) {
        if (strncmp(at, "\\\n", 2) == 0) {
            at += 2;
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else if (strncmp(at, "//", 2) == 0) {
            at = strchrnul(at, '\n');
        } else if (*at == '\n' && is_in_directive) {
            PUSH(rewriter->tokens, (Token){.start = at++, .ends_directive = true});
            is_in_directive = false;
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            is_in_directive |= *at == '#';
            PUSH(rewriter->tokens, (Token){.start = at,
                                           .length = token_length(at),
                                           .is_in_directive = is_in_directive});
            at += TOP(rewriter->tokens).length;
        }
    }
    PUSH(rewriter->tokens, (Token){.start = at, .ends_directive = true});
}

/* `words` has a space before and after each. */
static bool is_among(const Rewriter *rewriter, size_t at, const char *words) {
    const Token *token = &rewriter->tokens.items[at];
    for (const char *word = words; token->length && (word = strchr(word, ' ')) && *++word;)
        if (strncmp(word, token->start, token->length) == 0 && word[token->length] == ' ')
            return true;
    return false;
}

/* The first of those words outside brackets; or else the end, or the bracket that closes it. */
static size_t find(const Rewriter *rewriter, Span span, const char *words) {
    size_t at = span.first;
    for (unsigned depth = 0; at < span.end && !rewriter->tokens.items[at].ends_directive; at++) {
        if (!depth && (is_among(rewriter, at, words) || is_among(rewriter, at, " ) ] } ")))
            break;
        depth += is_among(rewriter, at, " ( [ { ");
        depth -= is_among(rewriter, at, " ) ] } ");
    }
    return at;
}

static Span rest_from(const Rewriter *rewriter, size_t first) {
    return (Span){first, rewriter->tokens.count};
}

static Span without_parentheses(const Rewriter *rewriter, Span span) {
    while (span.first < span.end && is_among(rewriter, span.first, " ( ") &&
           find(rewriter, (Span){span.first + 1, span.end}, " ") == span.end - 1)
        span = (Span){span.first + 1, span.end - 1};
    return span;
}

static const char *text_of(Rewriter *rewriter, Span span) {
    const char *text = "";
    for (const Token *token = rewriter->tokens.items + span.first; span.first++ < span.end; token++)
        text = ARENA_FORMAT(&rewriter->arena, "%s%s%.*s", text,
                            *text && token[-1].start + token[-1].length != token->start ? " " : "",
                            (int)token->length, token->start);
    return text;
}

static bool mentions(const Rewriter *rewriter, Span span, const char *words) {
    while (span.first < span.end && !is_among(rewriter, span.first, words))
        span.first++;
    return span.first < span.end;
}

static void note_comparison(Rewriter *rewriter, Span span, Bounds *bounds) {
    static const char relations[] = " < <= > >= ";
    size_t at = find(rewriter, span, relations);
    if (at == span.end || find(rewriter, (Span){at + 1, span.end}, relations) != span.end ||
        find(rewriter, span, " == != & ^ | = ") != span.end)
        return;
    const char *name = ARENA_FORMAT(&rewriter->arena, " %s ",
                                    text_of(rewriter, (Span){bounds->name, bounds->name + 1}));
    Span sides[] = {{span.first, at}, {at + 1, span.end}};
    for (int own = 0; own < 2; own++) {
        Span bare = without_parentheses(rewriter, sides[own]);
        if (bare.end != bare.first + 1 || !mentions(rewriter, bare, name) ||
            mentions(rewriter, sides[!own], name))
            continue;
        bool is_upper = is_among(rewriter, at, " < <= ") == (own == 0);
        Span *known = is_upper ? &bounds->upper_test : &bounds->lowest;
        if (!known->end)
            *known = is_upper ? span : sides[!own];
    }
}

static void find_bounds(Rewriter *rewriter, Span condition, Bounds *bounds) {
    Span span = without_parentheses(rewriter, condition);
    if (find(rewriter, span, " || ? , ==> ") != span.end)
        return;
    size_t at = find(rewriter, span, " && ");
    if (at == span.end) {
        note_comparison(rewriter, span, bounds);
        return;
    }
    find_bounds(rewriter, (Span){span.first, at}, bounds);
    find_bounds(rewriter, (Span){at + 1, span.end}, bounds);
}

/* What follows the declaration, up to the statement that the loop repeats. A body with no branch
 * runs to the end and adds no path; any other stops at its first answer. */
static const char *loop_head(Rewriter *rewriter, const Bounds *bounds, bool stops_early) {
    const char *name = text_of(rewriter, (Span){bounds->name, bounds->name + 1});
    const char *first = bounds->lowest.end ? text_of(rewriter, bounds->lowest) : "0";
    const char *is_bounded = !bounds->upper_test.end ? "0"
                             : bounds->lowest.end
                                 ? ARENA_FORMAT(&rewriter->arena, "%s == (%s)", name, first)
                                 : ARENA_FORMAT(&rewriter->arena, "(__typeof__(%s))-1 > 0", name);
    return arena_adopt(
        &rewriter->arena,
        xformat("; %1$s = (%2$s); if (!(%3$s)) __CPROVER_quantifier_without_bounds(); "
                "for (; lh_goes_on && %4$s(%5$s); lh_goes_on = !__builtin_add_overflow(%1$s, "
                "(__typeof__(%1$s))1, &%1$s)) ",
                name, first, is_bounded, stops_early ? "!lh_found && " : "",
                bounds->upper_test.end ? text_of(rewriter, bounds->upper_test) : "0"));
}

/* It looks for a witness, or for a counterexample. One of another form is left to the compiler. */
static void rewrite_quantifier(Rewriter *rewriter, size_t keyword) {
    Token *tokens = rewriter->tokens.items;
    size_t semicolon = find(rewriter, rest_from(rewriter, keyword + 2), " ; ");
    if (!is_among(rewriter, semicolon, " ; "))
        return;
    size_t end = find(rewriter, rest_from(rewriter, semicolon + 1), " ; ");
    size_t close = end + is_among(rewriter, end, " ; ");
    if (!is_among(rewriter, close, " } "))
        return;
    bool is_universal = is_among(rewriter, keyword, " __CPROVER_forall ");
    Span whole = {semicolon + 1, end}, body = without_parentheses(rewriter, whole);
    size_t arrow = is_universal ? find(rewriter, body, " ==> ") : body.end;
    Bounds bounds = {.name = semicolon - 1};
    if (!is_universal || arrow != body.end)
        find_bounds(rewriter, (Span){body.first, arrow}, &bounds);
    bool stops_early =
        !is_universal || mentions(rewriter, (Span){arrow + 1, body.end}, " && || ? ==> ");
    tokens[keyword].instead = "__extension__(";
    tokens[keyword + 1].instead = "{ _Bool lh_found = 0, lh_goes_on = 1;";
    tokens[semicolon].instead =
        ARENA_FORMAT(&rewriter->arena, "%slh_found |= %s(",
                     loop_head(rewriter, &bounds, stops_early), is_universal ? "!" : "!!");
    tokens[end].instead = "";
    tokens[close].instead = is_universal ? "); !lh_found; })" : "); lh_found; })";
    rewriter->has_changed = true;
}

static void rewrite_implication(Rewriter *rewriter, size_t arrow) {
    size_t end = find(rewriter, rest_from(rewriter, arrow + 1), " , ; : ? ");
    if (is_among(rewriter, end, " ? "))
        return;
    Token *last = &rewriter->tokens.items[end];
    rewriter->tokens.items[arrow].instead = "? !!(";
    last->before = ARENA_FORMAT(&rewriter->arena, "%s) : 1", last->before ? last->before : "");
    rewriter->has_changed = true;
}

/* CBMC lets the declarations of one uninterpreted function differ, so each loses its parameters. */
static void rewrite_prototype(Rewriter *rewriter, size_t name) {
    size_t close = find(rewriter, rest_from(rewriter, name + 2), " ");
    if (!is_among(rewriter, close, " ) ") || !is_among(rewriter, close + 1, " ; "))
        return;
    for (size_t at = name + 2; at < close; at++)
        rewriter->tokens.items[at].instead = "";
    rewriter->has_changed = true;
}

static char *rewritten(const Rewriter *rewriter, const char *text) {
    TextBuffer buffer;
    FILE *out = text_open(&buffer);
    FOR_EACH (token, rewriter->tokens) {
        /* It closes what came before, so it must precede any comment that runs to the line's end.
         */
        fputs(token->before ? token->before : "", out);
        fwrite(text, 1, (size_t)(token->start - text), out);
        if (token->instead)
            fputs(token->instead, out);
        else
            fwrite(token->start, 1, token->length, out);
        text = token->start + token->length;
    }
    return text_close(&buffer);
}

char *cbmc_rewrite(const char *text) {
    Rewriter rewriter = {0};
    split(&rewriter, text);
    int depth = 0;
    for (size_t at = 0; at + 1 < rewriter.tokens.count; at++) {
        const Token *token = &rewriter.tokens.items[at];
        depth += is_among(&rewriter, at, " { ") - is_among(&rewriter, at, " } ");
        if (!depth && !token->is_in_directive &&
            strncmp(token->start, uninterpreted, strlen(uninterpreted)) == 0 &&
            is_among(&rewriter, at + 1, " ( "))
            rewrite_prototype(&rewriter, at);
        if (is_among(&rewriter, at, " __CPROVER_forall __CPROVER_exists ") &&
            is_among(&rewriter, at + 1, " { "))
            rewrite_quantifier(&rewriter, at);
        if (is_among(&rewriter, at, " ==> "))
            rewrite_implication(&rewriter, at);
    }
    char *result = rewriter.has_changed ? rewritten(&rewriter, text) : NULL;
    STACK_FREE(rewriter.tokens);
    arena_free(&rewriter.arena);
    return result;
}

const char *cbmc_syntax_in(const char *errors) {
    static const char *const words[] = {"__CPROVER_requires",
                                        "__CPROVER_ensures",
                                        "__CPROVER_assigns",
                                        "__CPROVER_frees",
                                        "__CPROVER_loop_invariant",
                                        "__CPROVER_decreases",
                                        "__CPROVER_bitvector",
                                        "__CPROVER_floatbv",
                                        "__CPROVER_fixedbv",
                                        "__CPROVER_integer",
                                        "__CPROVER_rational",
                                        "__CPROVER_rounding_mode",
                                        "__CPROVER_memory",
                                        "__CPROVER_constant_infinity_uint",
                                        "__CPROVER_forall",
                                        "__CPROVER_exists",
                                        uninterpreted,
                                        "==>"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strstr(errors, words[i]))
            return words[i];
    return NULL;
}
