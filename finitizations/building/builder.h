/* The state of an input space while it is built; space.h lists the stages.
 *
 * An object class is a kind of input object: the arguments, a parameter's own object, a global, a
 * pool's objects, or the heap arrays of one field. It has a shape for each layout that it can take.
 * A link's targets start as patterns, such as "any node", since classes are still being found. */
#pragma once

#include "finitizations/evidence/footprint.h"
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

typedef struct ObjectClass ObjectClass;
typedef struct ShapeBuilder ShapeBuilder;

typedef enum {
    PATTERN_CONSTANT, /* `offset` */
    PATTERN_SELF,
    PATTERN_SHAPE,   /* `shape` */
    PATTERN_CLASS,   /* each shape of `object_class` */
    PATTERN_TYPE,    /* each occurrence of `type` */
    PATTERN_POINTEE, /* each element of the classes with that `key` */
} PatternKind;

typedef struct {
    PatternKind kind;
    uint64_t offset;
    ShapeBuilder *shape;
    const ObjectClass *object_class;
    const Type *type;
    const char *key;
    int64_t index;  /* With a key: one element, or EVERY_INDEX. */
    uint64_t run;   /* With a type: how many elements must lie in a row there, if any. */
    bool is_text;   /* Likewise: they are the tail of a string. */
    bool is_plain;  /* Likewise: it is a whole object. */
    bool needs_tag; /* It is a target only with one of the field's tags. */
    bool is_sample; /* As in a Target. */
    Term guard;
} TargetPattern;

typedef STACK(TargetPattern) PatternList;

/* A part is in use while the scalar at `bit_offset` has one of these values, and `outer` holds. */
typedef struct Liveness {
    const Rule *rule;
    uint64_t bit_offset;
    Values values;
    const struct Liveness *outer;
} Liveness;

typedef struct {
    Field base;
    const char *key;
    const Rule *rule;     /* Or NULL. */
    const Member *member; /* The one that it is, or is an element of; or NULL. */
    Matches matches;
    uint64_t self;            /* Where the struct that the rule starts at is, in bytes. */
    const uint64_t *siblings; /* Where the rule's siblings are, in bits. */
    const char *reason;       /* Why it has its domain, if that was inferred. */
    const char *wording;      /* That domain for any scope, if `values` does not tell. */
    Values values;            /* Of a scalar, before any shape narrows it... */
    Values narrowed;          /* ...and after. */
    const Liveness *liveness; /* If the shape leaves open whether it is in use. */
    bool is_bounded;
    bool is_rough;     /* No rule gives exactly its default. */
    bool is_preset;    /* It is a link that has its targets from the start. */
    bool is_widened;   /* It is a link that the invariants test for more than its type gives. */
    uint64_t tag_bits; /* Each of its targets comes with any of these. */
    bool has_wide_tag; /* They are a sample of the bits that its tag has. */
    PatternList targets;
} FieldBuilder;

/* A part of an object that a link could point at, or the object itself. */
typedef struct {
    const Type *type;
    uint64_t offset;
    const char *path; /* From the object, with [] for each index. */
    uint64_t run;     /* How many elements are left in its array, itself included; or 1. */
    bool is_text;     /* A terminator follows within them. */
} Place;

struct ShapeBuilder {
    ObjectClass *object_class;
    const Type *type;
    uint64_t size;
    STACK(FieldBuilder) fields;
    STACK(Place) places;
    bool is_impossible; /* Some field of it can have no value. */
    uint32_t number;    /* Its shape's. */
};

typedef enum { ROLE_ARGUMENTS, ROLE_OWN, ROLE_FRESH, ROLE_GLOBAL, ROLE_POOL, ROLE_ARRAY } Role;

enum { NO_PARAMETER = -1 };

struct ObjectClass {
    Role role;
    const Type *type; /* For arrays, the elements'. */
    const char *name, *key;
    Matches matches; /* For arrays and own objects, those of the pointer to them. */
    const Global *global;
    const Node *array; /* What the rule says of an array or string. */
    int parameter;     /* The one that it belongs to. */
    int depth;         /* How many pointers lie between that parameter and it. */
    uint64_t count;
    bool is_pooled;     /* Its shapes draw on one pool of `count`. */
    bool is_pointed_in; /* Links other than its owner can point at it. */
    bool can_be_lent;   /* The links that own these arrays have no other objects as targets. */
    bool is_lent;       /* An LH_ALIAS parameter can point into them, though there are several. */
    bool is_borrowed;
    bool ends_in_null; /* As the arguments of main do. */
    STACK(ShapeBuilder *) shapes;
    size_t linked; /* How many of them have their links' targets listed. */
};

/* A line of the finitization in force: `subject`, then `rest`. */
typedef struct {
    const char *subject, *rest;
    const char *reason; /* Why it was inferred, or NULL. */
    bool is_unsettled;  /* Then the line is only a proposal. */
    bool is_rough;      /* No line says it exactly. */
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
    Footprint footprint;
    STACK(ObjectClass *) classes;
    AddressSet *required; /* The types whose pools are decided. */
    AddressSet *plain;    /* Those among them that a rule calls plain. */
    AddressSet *pointed;  /* The types that the unmarked parameters can point to, by C's types. */
    AddressSet *applied;  /* The rules that shaped some part. */
    NoteList notes;
    struct Line *lines; /* The bounds and notes so far, to keep out repeats. */
    uint64_t work;
} Builder;

/* Counts parts and targets made. False, with the error set, once there are too many. */
bool spend(Builder *builder, uint64_t amount);

/* Ends the building as incomplete. Returns false. */
bool refuse(Builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));

ObjectClass *class_add(Builder *builder, ObjectClass object_class);

/* The object that a parameter has to itself, `depth` pointers away; or NULL. */
ObjectClass *own_class(const Builder *builder, int parameter, int depth);

/* The parameter that the link is, or whose cell it is in; or NO_PARAMETER. */
int field_parameter(const ShapeBuilder *shape, const FieldBuilder *field);

/* That parameter's mark, or MARK_NONE. */
ParameterMark field_mark(const Builder *builder, const ShapeBuilder *shape,
                         const FieldBuilder *field);

/* Whether an LH_ALIAS parameter points at that type. */
bool is_aliased(const Builder *builder, const Type *type);

/* Each of these keeps a line only once. */
void add_bound(Builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));
void add_note(Builder *builder, Note note);

void builder_free(Builder *builder);

/* The combinations of the bits, ascending, and then 0 again. */
static inline uint64_t next_tag(uint64_t tag, uint64_t bits) {
    return (tag - bits) & bits;
}
