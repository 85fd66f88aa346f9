/* Terms as text. Operators are C's; a `u` after one marks the unsigned kind where it matters. */
#include "machine/terms/internal.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_NODES_SHOWN = 200 };

typedef struct {
    Terms *terms;
    char *(*name)(void *context, Term variable);
    void *context;
    FILE *out;
    int nodes_left;
} Printer;

static const char *const symbols[OPERATOR_COUNT] = {
    [OP_ADD] = "+",          [OP_SUB] = "-",           [OP_MUL] = "*",
    [OP_UDIV] = "/",         [OP_SDIV] = "/",          [OP_UREM] = "%",
    [OP_SREM] = "%",         [OP_AND] = "&",           [OP_OR] = "|",
    [OP_XOR] = "^",          [OP_SHL] = "<<",          [OP_LSHR] = ">>",
    [OP_ASHR] = ">>",        [OP_EQ] = "==",           [OP_ULT] = "<",
    [OP_SLT] = "<",          [OP_ADD_OVERFLOWS] = "+", [OP_SUB_OVERFLOWS] = "-",
    [OP_MUL_OVERFLOWS] = "*"};

static void print_term(Printer *printer, Term term);

static void print_operand(Printer *printer, Term term) {
    const TermNode *node = term_node(printer->terms, term);
    while (node->kind == TERM_ZEXT || node->kind == TERM_SEXT)
        node = term_node(printer->terms, node->a);
    bool is_bare = node->kind == TERM_CONSTANT || node->kind == TERM_VARIABLE;
    fputs(is_bare ? "" : "(", printer->out);
    print_term(printer, term);
    fputs(is_bare ? "" : ")", printer->out);
}

static void print_binary(Printer *printer, const TermNode *node, bool is_negated) {
    TermNode x = term_copy(printer->terms, node->a), y = term_copy(printer->terms, node->b);
    Operator op = node->op;
    bool is_unsigned = op == OP_ULT || op == OP_UDIV || op == OP_UREM || op == OP_LSHR;
    bool is_overflow = op >= OP_ADD_OVERFLOWS;
    fputs(!is_overflow ? "" : is_negated ? "!overflows(" : "overflows(", printer->out);
    print_operand(printer, node->a);
    if (op == OP_ADD && y.kind == TERM_CONSTANT && y.signed_least < 0) {
        fprintf(printer->out, " - %" PRIu64, 0 - (uint64_t)y.signed_least);
        return;
    }
    fprintf(printer->out, " %s%s ",
            !is_negated || is_overflow ? symbols[op]
            : op == OP_EQ              ? "!="
                                       : ">=",
            is_unsigned && (x.signed_least < 0 || y.signed_least < 0) ? "u" : "");
    if (y.kind == TERM_CONSTANT && (is_unsigned || x.kind == TERM_EXTRACT) && op != OP_SLT)
        fprintf(printer->out, "%" PRIu64, y.value);
    else
        print_operand(printer, node->b);
    fputs(is_overflow ? ")" : "", printer->out);
}

static void print_not(Printer *printer, Term condition) {
    TermNode node = term_copy(printer->terms, condition);
    if (node.kind == TERM_BINARY && operator_is_test(node.op)) {
        print_binary(printer, &node, true);
        return;
    }
    fputc('!', printer->out);
    print_operand(printer, condition);
}

static void print_extract(Printer *printer, const TermNode *node) {
    bool is_masked = node->value + node->width < term_node(printer->terms, node->a)->width;
    fputs(node->value && is_masked ? "(" : "", printer->out);
    print_operand(printer, node->a);
    if (node->value)
        fprintf(printer->out, " >> %" PRIu64 "%s", node->value, is_masked ? ")" : "");
    if (is_masked)
        fprintf(printer->out, node->width > 8 ? " & %#" PRIx64 : " & %" PRIu64,
                width_mask(node->width));
}

static void print_term(Printer *printer, Term term) {
    TermNode node = term_copy(printer->terms, term);
    if (--printer->nodes_left < 0) {
        fputs("...", printer->out);
        return;
    }
    switch (node.kind) {
    case TERM_CONSTANT:
        fprintf(printer->out, "%" PRId64, node.width < 8 ? (int64_t)node.value : node.signed_least);
        break;
    case TERM_VARIABLE: {
        char *name = printer->name(printer->context, term);
        fputs(name, printer->out);
        free(name);
        break;
    }
    case TERM_BINARY:
        print_binary(printer, &node, false);
        break;
    case TERM_NOT:
        print_not(printer, node.a);
        break;
    case TERM_EXTRACT:
        print_extract(printer, &node);
        break;
    case TERM_CONCAT:
        print_operand(printer, node.a);
        fprintf(printer->out, " << %d | ", term_node(printer->terms, node.b)->width);
        print_operand(printer, node.b);
        break;
    case TERM_ITE:
        print_operand(printer, node.a);
        fputs(" ? ", printer->out);
        print_operand(printer, node.b);
        fputs(" : ", printer->out);
        print_operand(printer, node.c);
        break;
    default:
        print_term(printer, node.a);
    }
}

char *term_format(Terms *terms, Term term, char *(*name)(void *context, Term variable),
                  void *context) {
    TextBuffer text;
    Printer printer = {terms, name, context, text_open(&text), MOST_NODES_SHOWN};
    print_term(&printer, term);
    return text_close(&text);
}
