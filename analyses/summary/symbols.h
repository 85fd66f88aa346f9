/* Uninterpreted symbols. Applying one gives a term variable, the same for the same arguments, and a
 * side table says what each variable stands for. So C's operators need no second definition. As
 * with operands, an application's arguments have smaller numbers than it has. */
#pragma once

#include "machine/program/program.h"
#include "machine/program/type_facts.h"
#include "machine/terms/term.h"

typedef enum {
    SYMBOL_PARAMETER,
    SYMBOL_HEAP,
    SYMBOL_LOCAL, /* The address of a stack object. Its type is the object's. */
    SYMBOL_UNSET,
    SYMBOL_SELECT, /* (heap, address) */
    SYMBOL_STORE,  /* (heap, address, value) */
    SYMBOL_INDEX,  /* (address, index), with elements of `detail` bytes */
    SYMBOL_FLOAT,  /* (a, b), with the FloatOperator `detail` */
    SYMBOL_CALL,
    SYMBOL_CALL_HEAP,
    SYMBOL_ITERATION_VALUE,
    SYMBOL_ITERATION_COUNT,
    SYMBOL_LOOP_VALUE,
    SYMBOL_KIND_COUNT
} SymbolKind;

enum { ADDRESS_WIDTH = 64, HEAP_WIDTH = 64 };

typedef struct {
    SymbolKind kind;
    const char *name;
    unsigned width;
    const Type *type; /* NULL if unknown. */
    bool is_heap;
    int64_t detail;
    const char *subject;
    uint32_t line;
    const Type *signature; /* Of a called function, if known. */
    bool takes_heap;       /* A call's last argument. */
    const Term *formals;   /* What the arguments of a loop's function replace in its body. */
    Term definition;       /* The next iteration's value, or the condition for another one. */
    uint32_t number;
} Symbol;

typedef struct {
    const Symbol *symbol;
    const Term *arguments;
    size_t count;
} Application;

typedef struct {
    Terms *terms;
    Arena arena;
    STACK(Application) applications; /* By variable. */
    uint32_t symbol_count;
    struct SymbolEntry *by_key, *by_arguments, *names;
    STACK(uint32_t) visits; /* For each term, the last walk that met it. */
    uint32_t walk;
    STACK(const Type *)
    holders; /* For each term, the first pointer type that it was assigned to. */
} Symbols;

void symbols_init(Symbols *symbols);
void symbols_free(Symbols *symbols);

/* Takes over `wanted`, and returns it or, if it has been given out before, a variant of it. */
const char *symbols_claim_name(Symbols *symbols, char *wanted);

Symbol *symbol_new(Symbols *symbols, Symbol symbol);

/* The one symbol of this kind, width, detail and subject. If it is new and has a name, that name
 * is claimed. */
const Symbol *symbol_shared(Symbols *symbols, Symbol symbol);

Term symbol_apply(Symbols *symbols, const Symbol *symbol, const Term *arguments, size_t count);

/* With no symbol if the term is not a variable. */
Application application_of(const Symbols *symbols, Term term);

/* NULL if no pointer variable has held the term. */
const Type **holder_type(Symbols *symbols, Term term);

/* Appends the operands or arguments of `term`. */
void symbols_parts(const Symbols *symbols, Term term, TermList *parts);

/* Replaces `found`, which holds the roots, by all the terms within them, ascending. It does not
 * look inside applications that are numbered below `opaque_below`. */
void symbols_reach(Symbols *symbols, TermList *found, Term opaque_below);

/* Replaces from[i] by to[i] in each of the terms, also within arguments. `from` is ascending. */
void symbols_substitute(Symbols *symbols, TermList *terms, const Term *from, const Term *to,
                        size_t count);

static inline unsigned width_of(const Symbols *symbols, Term term) {
    return term_node(symbols->terms, term)->width;
}

/* The place of `term` among ascending terms, or `count`. */
size_t term_position(const Term *terms, size_t count, Term term);
