/* A .fin file as it is written. The parser knows nothing of the program; binding (constants.h)
 * later replaces each name with what it means. */
#pragma once

#include "finitizations/language/document.h"
#include "machine/program/program.h"

typedef __int128 Wide; /* Holds every value of every signed and unsigned type. */

typedef struct Node Node;

/* ".name", "[]" or "[index]". */
typedef struct {
    const char *name;
    Node *index;
    Span span;
} PathPart;

typedef struct {
    const PathPart *parts; /* The first is a name. */
    size_t count;
    Span span;
} Path;

typedef enum {
    NODE_NUMBER,   /* `value` */
    NODE_FRACTION, /* `fraction` */
    NODE_NAME,     /* `name`; none is left after binding */
    NODE_CALL,     /* C text in `name`, such as sizeof(int); none is left after binding */
    NODE_SIBLING,  /* .path; `value` numbers it among the statement's siblings */
    NODE_ADDRESS,  /* &path */
    NODE_UNARY,    /* `op` left */
    NODE_BINARY,   /* left `op` right */
    NODE_RANGE,    /* left .. right, with a `step` or none */
    NODE_CHOICE,   /* left, then each `next` */
    NODE_ARRAY,    /* array[left], of `name` if that is set */
    NODE_STRING,   /* string[left], or with no length */
    NODE_SCOPE,
    NODE_NULL,
    NODE_DANGLING,
    NODE_OPAQUE,
    NODE_ANY,
    NODE_UNSET,
    NODE_TYPE,     /* `type` */
    NODE_FUNCTION, /* `function` */
} NodeKind;

enum { OPERATOR_MIN = 'm', OPERATOR_MAX = 'M' }; /* Other operators are their tokens' kinds. */

struct Node {
    NodeKind kind;
    Span span;
    int op;
    unsigned height;
    Wide value;
    double fraction;
    const char *name;
    Span name_span;
    Path path;
    Node *left, *right, *step, *next;
    unsigned stars; /* After an array's element type. */
    bool is_plain;  /* A type that follows `plain`. */
    const Type *type;
    const Function *function;
};

typedef enum {
    STATEMENT_INVARIANT,
    STATEMENT_DRIVER,
    STATEMENT_GLOBAL,
    STATEMENT_BORROWED,
    STATEMENT_POOL,    /* pool subjects = value */
    STATEMENT_DOMAIN,  /* subjects in value */
    STATEMENT_VARIANT, /* subjects when siblings[0] in value */
} StatementKind;

typedef struct {
    StatementKind kind;
    const Path *subjects;
    size_t subject_count;
    Node *value;
    bool is_own;          /* The domain follows `own`. */
    const Path *siblings; /* The distinct ones that the statement mentions. */
    size_t sibling_count;
} Statement;

typedef struct {
    STACK(Statement) statements;
    STACK(Node *) nodes; /* All of them. */
} Syntax;

bool parse(Document *document, Syntax *syntax, Error *error);
void syntax_free(Syntax *syntax);
