/* The finitization in force, as a .fin file: the user's own lines, then every default. */
#include "finitizations/building/space.h"
#include "finitizations/language/functions.h"
#include "support/text.h"

#include <string.h>

static void print_statement(const Finitization *finitization, const Statement *statement,
                            FILE *stream) {
    const Document *document = &finitization->document;
    Arena arena = {0};
    Span last = statement->value ? statement->value->span
                                 : statement->subjects[statement->subject_count - 1].span;
    Span span = {statement->subjects[0].span.start, last.end};
    fprintf(stream, "%s%s\n",
            statement->kind == STATEMENT_POOL ? "pool "
            : statement->value                ? ""
                                              : "borrowed ",
            document_text(document, span, &arena));
    arena_free(&arena);
}

static bool is_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* A default that differs between entries or occurrences cannot be one line, so it stays a comment
 * and the default stays in force. */
static void print_note(const NoteList *notes, const Note *note, int width, FILE *stream) {
    bool varies = false;
    FOR_EACH (other, *notes) {
        if (strcmp(other->subject, note->subject) != 0)
            continue;
        if (other < note && is_same_text(other->rest, note->rest))
            return;
        varies |= !is_same_text(other->rest, note->rest);
    }
    if (!note->rest)
        return;
    bool is_comment = varies || note->is_unsettled || note->is_rough;
    fprintf(stream, "%s%-*s %s", is_comment ? "# " : "", width - (is_comment && width ? 2 : 0),
            note->subject, note->rest);
    if (note->is_unsettled)
        fputs("  # a proposal: reading it with no domain ends a check as incomplete", stream);
    else if (note->is_rough)
        fputs("  # roughly: no line says it exactly", stream);
    else if (varies)
        fputs("  # for some entries or occurrences only", stream);
    else if (note->reason)
        fprintf(stream, "  # %s", note->reason);
    fputc('\n', stream);
}

static bool is_pool(const Note *note) {
    return strncmp(note->subject, "pool ", 5) == 0;
}

static void print_lines(const Finitization *finitization, const NoteList *notes, FILE *stream) {
    int width = 0;
    FOR_EACH (statement, finitization->syntax.statements)
        if (statement->kind == STATEMENT_POOL || statement->kind == STATEMENT_BORROWED)
            print_statement(finitization, statement, stream);
    FOR_EACH (note, *notes) {
        int length = (int)strlen(note->subject) + 2 * (note->is_unsettled || note->is_rough);
        if (is_pool(note))
            print_note(notes, note, 0, stream);
        else if (length > width)
            width = length;
    }
    fputs(finitization->rules.count ? "\n# Given\n" : "", stream);
    FOR_EACH (statement, finitization->syntax.statements)
        if (statement->kind == STATEMENT_DOMAIN || statement->kind == STATEMENT_VARIANT)
            print_statement(finitization, statement, stream);
    fputs(width ? "\n# Defaults\n" : "", stream);
    FOR_EACH (note, *notes)
        if (!is_pool(note))
            print_note(notes, note, width, stream);
}

/* Naming an invariant that fits no entry is an error, so such a one is left out. */
static void print_functions(const Finitization *finitization, const FunctionList *entries,
                            FILE *stream) {
    FOR_EACH (invariant, finitization->invariants) {
        bool fits = finitization->are_invariants_named;
        FOR_EACH (entry, *entries)
            fits |= invariant_fits(*invariant, *entry);
        fprintf(stream, fits ? "invariant %s\n" : "# invariant %s  # it fits no entry\n",
                (*invariant)->name);
    }
    if (finitization->driver)
        fprintf(stream, "driver %s\n", finitization->driver->name);
    FOR_EACH (global, finitization->roots)
        fprintf(stream, "global %s\n", (*global)->name);
}

char *finitization_text(const Finitization *finitization, const FunctionList *entries, int scope,
                        Error *error) {
    Terms *terms = terms_new();
    STACK(InputSpace *) spaces = {0};
    NoteList notes = {0};
    FOR_EACH (entry, *entries) {
        InputSpace *space = build_space(finitization, *entry, scope, terms, &notes, error);
        PUSH(spaces, space);
    }
    char *result = NULL;
    if (!error->message) {
        TextBuffer text;
        FILE *stream = text_open(&text);
        print_functions(finitization, entries, stream);
        print_lines(finitization, &notes, stream);
        result = text_close(&text);
    }
    FOR_EACH (space, spaces)
        input_space_free(*space);
    STACK_FREE(spaces);
    STACK_FREE(notes);
    terms_free(terms);
    return result;
}
