/* Terms as C expressions that mean exactly what the terms do, if signed arithmetic wraps. A long
 * operand gets a name, so that the text grows as the terms' graph does and not as their tree. */
#pragma once

#include "analyses/summary/symbols.h"

typedef enum {
    LEVEL_CHOICE,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_BITS, /* Always in parentheses among other operators, whatever C's rules say. */
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_PREFIX,
    LEVEL_POSTFIX,
} Level;

typedef enum { SORT_UNSIGNED, SORT_SIGNED, SORT_POINTER, SORT_FLOAT, SORT_HEAP } Sort;

typedef struct {
    const char *text;
    Level level;
    Sort sort;
    const Type *type;    /* If known. */
    const Type *pointee; /* Of a pointer, if known. */
    const char *uncast;  /* If the text is a cast between integers, its operand. */
    Term newest_atom;    /* Of a condition, whose parts are printed oldest first. */
} Expression;

typedef struct {
    const char *name, *type, *text;
} Abbreviation;

typedef struct {
    const Program *program;
    const Function *function;
    Symbols *symbols;
    Arena *arena;
    STACK(Expression) expressions; /* By term; no text until it is printed. */
    STACK(const char *) names;     /* By term: its abbreviation, or NULL. */
    STACK(Abbreviation) abbreviations;
    TermStack applications; /* Those printed. */
} Printer;

/* For assigning to `type`, which may be NULL. */
const char *print_term(Printer *printer, Term term, const Type *type);
/* As it appears within other terms. */
const char *print_operand(Printer *printer, Term term);
void printer_free(Printer *printer);

const char *sort_spelling(Sort sort, unsigned width);
Sort sort_of_type(const Type *type);

/* Of a symbol whose type is not known. */
static inline Sort plain_sort(const Symbol *symbol) {
    return symbol->is_heap ? SORT_HEAP : symbol->width > 1 ? SORT_SIGNED : SORT_UNSIGNED;
}

/* The rest is for the printer's own files. The parts of a term are printed before it. */
Expression compose(Printer *printer, Level level, Sort sort, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
const char *at_level(Printer *printer, Expression expression, Level level);
Expression operand(Printer *printer, Term term);
Expression operand_as(Printer *printer, Term term, Sort sort);
Expression operand_for(Printer *printer, Term term, const Type *type);

Expression print_number(Printer *printer, uint64_t bits, unsigned width, Sort sort);
/* If the term is the top bits of another, gives their value as a shift of that. */
bool print_top_bits(Printer *printer, Term term, Sort sort, Expression *expression);
Expression print_operator(Printer *printer, Term term);
Expression print_application(Printer *printer, Term term);

/* The object of `width` bits at an address, or if that is 0 whatever starts there. */
Expression print_place(Printer *printer, Term address, unsigned width);
Expression print_address(Printer *printer, Term address, unsigned width);
