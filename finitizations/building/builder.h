/* The making of one input space.
 *
 * A family is a kind of input object: the arguments, a parameter's own object, a global, a pool's
 * objects, or the heap arrays of one field. It has a draft for each layout that it can take, and
 * each draft that can exist becomes a shape. Building lays out the families one by one; a link's
 * aims may call for more of them. Once all are known, aims become targets. */
#pragma once

#include "finitizations/language/rules.h"
#include "finitizations/language/values.h"

/* A rule whose first `done` steps lead to the part in hand. */
typedef struct {
    const Rule *rule;
    size_t done;
} Match;

typedef struct {
    const Match *items;
    size_t count;
} Matches;

typedef struct Family Family;
typedef struct Draft Draft;

typedef enum {
    AIM_CONSTANT, /* `offset` */
    AIM_SELF,
    AIM_DRAFT,   /* `draft` */
    AIM_FAMILY,  /* each draft of `family` */
    AIM_TYPE,    /* each occurrence of `type` */
    AIM_POINTEE, /* each element of the families with that `key` */
} AimKind;

typedef struct {
    AimKind kind;
    uint64_t offset;
    Draft *draft;
    const Family *family;
    const Type *type;
    const char *key;
    int64_t index; /* With a key: one element, or EVERY_INDEX. */
    Term guard;
} Aim;

typedef STACK(Aim) AimList;

typedef struct {
    Field field;
    const char *key;
    const Rule *rule;     /* Or NULL. */
    const Member *member; /* The one that it is, or is an element of; or NULL. */
    Matches matches;
    uint64_t self;            /* Where the struct that the rule starts at is, in bytes. */
    const uint64_t *siblings; /* Where the rule's siblings are, in bits. */
    const char *reason;       /* Why it has its domain, if that was inferred. */
    const char *wording;      /* That domain for any scope, if `values` does not tell. */
    Values values;            /* Of a scalar, before any draft narrows it... */
    Values narrowed;          /* ...and after. */
    bool is_bounded;
    AimList aims;
} Slot;

/* A struct, union or pointer inside an object, or the object itself. */
typedef struct {
    const Type *type;
    uint64_t offset;
    const char *path; /* From the object, with [] for each index. */
} Place;

struct Draft {
    Family *family;
    const Type *type;
    uint64_t size;
    STACK(Slot) slots;
    STACK(Place) places;
    bool is_impossible; /* Some field of it can have no value. */
    uint32_t number;    /* Its shape's. */
};

typedef enum { ROLE_ARGUMENTS, ROLE_OWN, ROLE_FRESH, ROLE_GLOBAL, ROLE_POOL, ROLE_ARRAY } Role;

enum { NO_PARAMETER = -1 };

struct Family {
    Role role;
    const Type *type; /* For arrays, the elements'. */
    const char *name, *key;
    Matches matches; /* For arrays and own objects, those of the pointer to them. */
    const Global *global;
    const Node *array; /* What the rule says of an array or string. */
    int parameter;     /* The one that it belongs to. */
    int depth;         /* How many pointers lie between that parameter and it. */
    uint64_t count;
    bool is_pooled;     /* Its drafts draw on one pool of `count`. */
    bool is_pointed_in; /* Links other than its owner can point at it. */
    STACK(Draft *) drafts;
    size_t aimed; /* How many of them have their links aimed. */
};

/* A line of the finitization in force: `subject`, then `rest`. */
typedef struct {
    const char *subject, *rest;
    const char *reason; /* Why it was inferred, or NULL. */
    bool is_unsettled;  /* Then the line is only a proposal. */
} Note;

typedef STACK(Note) NoteList;

typedef struct {
    const Finitization *finitization;
    const Function *entry;
    InputSpace *space;
    Terms *terms;
    Error *error;
    Arena arena; /* What does not outlive the building. */
    Evaluator evaluator;
    STACK(Family *) families;
    AddressSet *required; /* The types whose pools are decided. */
    AddressSet *pointed;  /* The types that the unmarked parameters can point to, by C's types. */
    AddressSet *applied;  /* The rules that shaped some part. */
    NoteList notes;
    struct Line *lines; /* The bounds and notes so far, to keep out repeats. */
    uint64_t work;
} Builder;

/* space.c */

/* As finitization_space. The notes on the defaults, if wanted, live as long as the space. */
InputSpace *build_space(const Finitization *finitization, const Function *entry, int scope,
                        Terms *terms, NoteList *notes, Error *error);

/* Counts parts and targets made. False, with the error set, once there are too many. */
bool spend(Builder *builder, uint64_t amount);

/* Ends the building as incomplete. Returns false. */
bool refuse(Builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* matches.c */

Matches matches_at_root(Builder *builder, const Function *function, const Global *global);

/* Adds the rules that start at this type. */
Matches matches_enter(Builder *builder, Matches matches, const Type *type);
Matches matches_after(Builder *builder, Matches matches, const Step *step);

/* The most specific rule for the part in hand, or NULL. */
const Rule *matches_rule(Matches matches);
bool matches_equal(Matches a, Matches b);

/* families.c */

Family *family_add(Builder *builder, Family family);
bool add_roots(Builder *builder);
Family *own_family(const Builder *builder, int parameter, int depth);

/* Makes sure that there are objects of the type: in a pool, or inside others. */
bool require_type(Builder *builder, const Type *type);

/* layout.c */

/* Adds the family's drafts. `length` is that of its arrays, without a string's terminator. */
bool lay_out(Builder *builder, Family *family, uint64_t length);

/* scalars.c */

/* Gives a slot its kind and, if it is a scalar, its values. */
bool settle_slot(Builder *builder, Slot *slot);

/* The scalar at that offset. NULL, with the error set, if the rule's sibling is no input. */
Slot *sibling_slot(Builder *builder, Draft *draft, const Rule *rule, uint64_t bit_offset);

/* As sibling_slot, for one that sizes an array. */
Slot *sizing_slot(Builder *builder, Draft *draft, const Rule *rule, uint64_t bit_offset);

/* arrays.c */

/* One length that an array can have, with the values of the rule's siblings that go with it. */
typedef struct {
    uint64_t length;
    const Wide *siblings;
} Length;

typedef STACK(Length) LengthList;

/* Ascending. `rule` is NULL for a string that no rule describes. */
bool list_lengths(Builder *builder, Draft *draft, const Rule *rule, const uint64_t *siblings,
                  const Node *array, LengthList *lengths);
bool aim_at_arrays(Builder *builder, Draft *draft, Slot *slot, const Node *array, AimList *aims);

/* Gives each family of arrays its count. */
void count_arrays(Builder *builder);

/* aims.c */

/* The parameter that the link is, or whose cell it is in; or NO_PARAMETER. */
int slot_parameter(const Draft *draft, const Slot *slot);
bool aim_link(Builder *builder, Draft *draft, Slot *slot);

/* Leaves the link with no domain, and proposes a line that would give it one. */
void leave_unsettled(Builder *builder, const Draft *draft, Slot *slot);

/* targets.c */

/* Leaves each link with only constant, self and draft aims, in order and without repeats. */
bool resolve_aims(Builder *builder);

/* Marks the drafts that cannot exist, and drops the aims at them. */
void prune_drafts(Builder *builder);

/* bounds.c */

void add_bound(Builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));
void add_note(Builder *builder, Note note);
void describe_space(Builder *builder);
void forget_lines(Builder *builder);
