/* How the printer spells a summary's symbols: reads as `p->next`, calls as calls. */
#pragma once

#include "analyses/summary/symbols.h"
#include "machine/terms/printer.h"

/* The printer's context. */
typedef struct {
    const Program *program;
    Symbols *symbols;
    TermList applications; /* Those printed. */
} Vocabulary;

extern const Notation summary_notation;

static inline Vocabulary *vocabulary_of(const Printer *printer) {
    return printer->context;
}

static inline Symbols *symbols_of(const Printer *printer) {
    return vocabulary_of(printer)->symbols;
}

/* Of a symbol whose type is not known. */
static inline Sort plain_sort(const Symbol *symbol) {
    return symbol->is_heap ? SORT_HEAP : symbol->width > 1 ? SORT_SIGNED : SORT_UNSIGNED;
}

/* The object of `width` bits at an address, or if that is 0 whatever starts there. */
Expression print_place(Printer *printer, Term address, unsigned width);
Expression print_address(Printer *printer, Term address, unsigned width);
