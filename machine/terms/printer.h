/* Terms as C expressions that mean exactly what the terms do, if signed arithmetic wraps. A long
 * operand gets a name, so that the text grows as the terms' graph does and not as their tree. */
#pragma once

#include "machine/program/program.h"
#include "machine/terms/term.h"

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
    bool is_parameter;   /* It goes on the right of an `==`. */
    Term newest_atom;    /* Of a condition, whose parts are printed oldest first. */
} Expression;

typedef struct {
    const char *name, *type, *text;
} Abbreviation;

typedef struct Printer Printer;

/* What the printer's user knows about variables. All but `variable` may be NULL. */
typedef struct {
    Expression (*variable)(Printer *printer, Term variable);
    /* Appends the terms that must be printed before a variable. */
    void (*arguments)(Printer *printer, Term variable, TermList *arguments);
    /* Needed if any expression has SORT_POINTER. */
    Expression (*address)(Printer *printer, Term address);
    bool (*is_address)(Printer *printer, Term constant);
    /* A name, in the arena, if the operand should have one. `plain` is a malloc block to take over:
     * the name that the printer would give, or NULL. */
    const char *(*abbreviate)(Printer *printer, Term term, char *plain);
} Notation;

struct Printer {
    const Terms *terms;
    const Notation *notation;
    void *context;
    const Function *function; /* Whose constants tell `x <= 5` from `x < 6`, or NULL. */
    Arena *arena;
    struct PrintedTerm *printed;
    STACK(Abbreviation) abbreviations;
};

/* For assigning to `type`, which may be NULL. */
const char *print_term(Printer *printer, Term term, const Type *type);
/* As it appears within other terms. */
const char *print_operand(Printer *printer, Term term);
void printer_free(Printer *printer);

const char *sort_spelling(Sort sort, unsigned width);
Sort sort_of_type(const Type *type);

/* The rest is for the printer's files and for notations. The parts of a term are printed before it.
 */
static inline bool is_odd_width(unsigned width) {
    return width < 8 || (width & (width - 1));
}

Expression *expression_of(Printer *printer, Term term);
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
