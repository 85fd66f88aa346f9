/* A .fin file's lines, checked against the program. Nothing here depends on an entry or a scope. */
#pragma once

#include "finitizations/c_types.h"
#include "finitizations/finitization.h"
#include "finitizations/language/syntax.h"

enum { ELEMENT = -1, EVERY_INDEX = -1 };

typedef struct {
    const Type *holder; /* The struct, union, array or pointer that the step enters. */
    int member;         /* Its number in the holder, or ELEMENT. */
    int64_t index;      /* Of an element, or EVERY_INDEX. */
} Step;

/* A path with its meaning. It starts at a global, at a function's parameters, or else at every
 * occurrence of `head`. Anonymous members take a step too. */
typedef struct {
    Span span;
    const Type *head;
    const Global *global;
    const Function *function;
    const Step *steps;
    size_t step_count;
    size_t inner_steps;  /* How many of the last steps stay inside one object. */
    const char *pointee; /* The key of what lies behind the last pointer on the way, or NULL. */
    const Type *type;    /* Where it ends. */
} Route;

/* A number that lies `bit_offset` into the struct that is `levels` steps above the field. */
typedef struct {
    size_t levels;
    uint64_t bit_offset;
} Sibling;

typedef struct Shift {
    const Node *amounts;
    bool is_negative;
    const struct Shift *next;
} Shift;

typedef enum {
    OPTION_NUMBERS,  /* `node`'s values, null among them, as the bits of a pointer */
    OPTION_FUNCTION, /* `node`'s function */
    OPTION_PLACE,    /* `route` */
    OPTION_SELF,     /* `route`, from the very struct that the rule starts at */
    OPTION_ARRAY,    /* a heap array or string, as `node` says */
} OptionKind;

/* One alternative in a link's domain. */
typedef struct {
    OptionKind kind;
    const Node *node;
    Route route;
    const uint64_t *offsets; /* Where the route ends within its last object, for each index. */
    size_t offset_count;
    const Shift *shifts;
} Option;

typedef enum {
    RULE_NUMBERS,
    RULE_LINK,
    RULE_OPAQUE,
    RULE_ANY,
    RULE_UNSET,
    RULE_IN_PLACE, /* A flexible array member, or a string in a char array. */
    RULE_VARIANT,  /* The union's member is in use while siblings[0] is in `value`. */
} RuleKind;

typedef struct {
    RuleKind kind;
    Route route;
    const Statement *statement;
    const Type *element; /* Of the array or string that it gives, or NULL. */
    const Sibling *siblings;
    STACK(Option) options;
} Rule;

typedef struct {
    const Type *type;
    const Node *size;
    Span span;
} PoolRule;

typedef STACK(const Global *) GlobalList;

struct Finitization {
    const Program *program;
    Document document;
    Syntax syntax;
    STACK(Rule) rules;
    STACK(PoolRule) pools;
    FunctionList invariants;
    bool are_invariants_named;
    const Function *driver;
    GlobalList roots;     /* Globals that are part of the input. */
    GlobalList mentioned; /* Globals that the invariants use. */
    bool are_roots_inferred;
    AddressSet *allocated; /* The structs that the program gives a malloc block of their own. */
    AddressSet *indexed;   /* The pointer members that it uses as arrays. */
    AddressSet *heads;     /* The types of the check_* functions' own objects. */
};

/* finitization_load, with the file's text given. */
Finitization *finitization_read(const Program *program, const Sources *sources,
                                const FinitizationOptions *options, const char *text, Error *error);

/* A key is the path by which a rule would name a field: from the innermost struct with a name. */
const char *key_after_step(const char *key, const Step *step, Arena *arena);

/* If `self` is given, the path starts at that route's head, whatever its first name. */
bool resolve_route(Finitization *finitization, const Path *path, const Route *self, Route *route,
                   Error *error);
bool resolve_sibling(Finitization *finitization, const Path *path, const Rule *rule,
                     Sibling *sibling, Error *error);

/* These report an unknown name, with the nearest valid one. */
const Type *resolve_type(Finitization *finitization, const char *name, Span span, Error *error);
const Global *resolve_global(Finitization *finitization, const Path *path, Error *error);

/* Whether the node is a number made of constants, the scope and, if allowed, siblings. */
bool check_number(const Document *document, const Node *node, bool allows_siblings, Error *error);

/* Fills in all but the route, statement and element. */
bool resolve_domain(Finitization *finitization, Rule *rule, Error *error);

/* Makes the rules and pools, and lists the globals that they root. */
bool resolve_rules(Finitization *finitization, Error *error);

/* Reads the program's code for what its types do not say: fills in `mentioned`, `allocated` and
 * `indexed`, and adds to `roots` if no `global` line gave them. */
void study_usage(Finitization *finitization);

bool has_global(const GlobalList *globals, const Global *global);
