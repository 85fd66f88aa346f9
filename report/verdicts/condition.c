/* The program form has only a column for each test. From there, the condition's text reaches both
 * ways to the nearest operator that binds more weakly than a comparison. */
#include "report/verdicts/condition.h"

#include "support/files.h"
#include "support/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_CONDITION = 120 };

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool code_mentions(const char *code, const char *name, bool is_member) {
    for (const char *at = code; *name && (at = strstr(at, name)); at++) {
        bool is_selected =
            at > code && (at[-1] == '.' || (at > code + 1 && starts_with(at - 2, "->")));
        if ((at == code || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]) &&
            is_selected == is_member)
            return true;
    }
    return false;
}

/* Whether a condition ends at this character, outside all brackets. It is not the text's first. */
static bool is_boundary(const char *at) {
    bool is_assignment = *at == '=' && at[1] != '=' && !strchr("=!<>", at[-1]);
    bool is_logical = strchr("&|", *at) && (at[1] == *at || at[-1] == *at);
    bool is_comment = starts_with(at - 1, "*/") || starts_with(at, "/*") || starts_with(at, "//");
    return is_assignment || is_logical || is_comment || strchr("?:;,{}#", *at);
}

static bool ends_return(const char *text, const char *at) {
    return at - text > 6 && starts_with(at - 5, "return") && !is_in_name(at[-6]) &&
           !is_in_name(at[1]);
}

/* Moves by `way`, 1 or -1, to the first character that is no part of the condition. */
static const char *scan(const char *text, const char *at, int way) {
    const char *opening = way > 0 ? "([" : ")]", *closing = way > 0 ? ")]" : "([";
    char quote = '\0';
    for (int depth = 0; at > text && *at; at += way) {
        if (quote || *at == '"' || *at == '\'')
            quote = (char)(!quote ? *at : *at == quote && at[-1] != '\\' ? '\0' : quote);
        else if (strchr(opening, *at))
            depth++;
        else if (strchr(closing, *at) ? depth-- == 0
                                      : depth == 0 && (is_boundary(at) || ends_return(text, at)))
            break;
    }
    return at;
}

/* With single blanks. Free it. */
static char *on_one_line(const char *start, const char *end) {
    TextBuffer line;
    FILE *stream = text_open(&line);
    for (bool is_first = true, has_blank = false; start < end; start++) {
        bool is_blank = isspace((unsigned char)*start) || starts_with(start, "\\\n");
        if (!is_blank)
            fprintf(stream, "%s%c", has_blank && !is_first ? " " : "", *start);
        is_first = is_first && is_blank;
        has_blank = is_blank;
    }
    return text_close(&line);
}

typedef struct {
    char *text;   /* Or NULL. */
    char sign[3]; /* The comparison at the very column, or "". */
} Spelling;

static Spelling spelling_at(const json_t *place) {
    static const char *const signs[] = {"==", "!=", "<=", ">=", "<", ">"};
    Spelling spelling = {0};
    Error unread = {0};
    char *source = file_read_text(text_at(place, "file"), &unread);
    error_free(&unread);
    const char *line = text_line(source, integer_at(place, "line"));
    size_t column = (size_t)integer_at(place, "column");
    const char *at =
        line && column >= 1 && column <= strcspn(line, "\n") ? line + column - 1 : source;
    if (at != source && !is_boundary(at) && !strchr(")]", *at)) {
        const char *start = scan(source, at - 1, -1) + 1, *end = scan(source, at, 1);
        if (end - start <= 4 * MAX_CONDITION && !starts_with(start - 1, "//") &&
            !starts_with(start - 2, "//"))
            spelling.text = on_one_line(start, end);
        for (size_t i = COUNT_OF(signs); i-- > 0;)
            if (starts_with(at, signs[i]) && at[1] != '<' && at[1] != '>')
                strcpy(spelling.sign, signs[i]);
    }
    free(source);
    return spelling;
}

/* Whether the text is a value that is tested as it stands. A comparison or a macro could turn it.
 */
static bool is_plain_value(const Program *program, const char *text) {
    size_t length = 0;
    while (is_in_name(text[length]))
        length++;
    char *name = xformat("%.*s", (int)length, text);
    bool is_macro = (text[length] == '(' && length && !program_function(program, name)) ||
                    (length && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz"));
    free(name);
    for (const char *at = text; *at; at++)
        if (strchr("=<!", *at) || (*at == '>' && at > text && at[-1] != '-'))
            return false;
    return !is_macro;
}

static void set_condition(json_t *object, const char *text, bool is_sure, bool is_true) {
    if (!text || !*text || strlen(text) > MAX_CONDITION)
        return;
    json_object_set_new(object, "condition", json_text(text));
    if (is_sure)
        json_object_set_new(object, "is_true", json_boolean(is_true));
}

/* As in `if (!node)`, where C spells no comparison. */
static void set_truth_test(json_t *object, const Program *program, MacroPlaces *macros,
                           const Rejection *rejection) {
    bool is_zero = rejection->outcome;
    if (rejection->tested) {
        char *text = xformat("%s%s", is_zero ? "!" : "", rejection->tested->name);
        set_condition(object, text, true, true);
        free(text);
        return;
    }
    json_t *place = json_set_site(json_object(), macros, rejection->operand);
    Spelling spelling = spelling_at(place);
    if (spelling.text) {
        size_t negations = strspn(spelling.text, "!");
        set_condition(object, spelling.text, is_plain_value(program, spelling.text + negations),
                      is_zero == (negations % 2));
        json_object_update(object, place);
    }
    free(spelling.text);
    json_decref(place);
}

void json_set_condition(json_t *object, const Program *program, MacroPlaces *macros,
                        const Rejection *rejection) {
    Spelling spelling = spelling_at(object);
    const char *sign = spelling.sign;
    bool is_equality = *sign == '=' || *sign == '!';
    /* The machine has only == and <. The others are their negations and mirror images. */
    bool is_negation = *sign == '!' || (*sign && !is_equality && sign[1] == '=');
    size_t length = spelling.text ? strlen(spelling.text) : 0;
    if (length && starts_with(spelling.text, "assert(") && spelling.text[length - 1] == ')') {
        spelling.text[length - 1] = '\0';
        set_condition(object, spelling.text + strlen("assert("), true, false);
    } else if (*sign)
        set_condition(object, spelling.text,
                      rejection->test != TEST_OTHER &&
                          is_equality == (rejection->test != TEST_LESS),
                      rejection->outcome != is_negation);
    else if (rejection->test == TEST_ZERO && (rejection->tested || rejection->operand.function))
        set_truth_test(object, program, macros, rejection);
    else if (rejection->test != TEST_OTHER)
        set_condition(object, spelling.text, false, false);
    free(spelling.text);
}
