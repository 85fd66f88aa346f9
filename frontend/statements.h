/* Where the statements of a function stand in its source, which the program form does not keep. */
#pragma once

#include "frontend/frontend.h"

typedef enum {
    STATEMENT_PLAIN,
    STATEMENT_BLOCK,
    STATEMENT_SWITCH,
    STATEMENT_LOOP,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_LEAVE, /* return or goto */
} StatementKind;

typedef struct {
    uint32_t line, column;
} Position;

typedef struct {
    StatementKind kind;
    Position begin, end;
    uint32_t parent; /* The body, which comes first, is its own parent. */
} Statement;

typedef STACK(Statement) StatementList;

/* Appends the statements in source order, parents first. What a macro expands to is one statement.
 * This parses the sources again. */
bool frontend_statements(const Sources *sources, const Function *function,
                         StatementList *statements, Error *error);
