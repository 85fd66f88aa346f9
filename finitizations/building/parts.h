/* A walk down through the parts of one object, which makes one shape. Where an object can have
 * several layouts the walk forks, and it is repeated for each way through the forks. */
#pragma once

#include "finitizations/building/lengths.h"

typedef struct Part {
    const struct Part *outer;
    unsigned depth;
    const Type *type;
    const Member *member;
    uint64_t bit_offset;
    unsigned bit_width; /* 0 unless it is a bit-field. */
    const char *name, *path, *key;
    Matches matches;
    uint64_t run; /* These two are as in a Place. */
    bool is_text;
    const Liveness *liveness;
    bool is_overlaid; /* Another member of a union shares its bytes, so they can be any. */
} Part;

typedef struct {
    size_t taken, count;
    LengthList lengths; /* For a flexible member. */
    Values values;      /* For a sibling that gives a length: all that it can be. */
} Fork;

/* What the way taken demands of a scalar: a tag, a length or a character. */
typedef struct {
    const Rule *rule;
    uint64_t bit_offset;
    Values values;
    bool is_excluded;
    bool is_default;    /* These values are its domain, as it has no rule. */
    bool is_terminator; /* It has these values, whatever the other characters may be. */
} Demand;

typedef struct {
    Builder *builder;
    ShapeBuilder *shape;
    STACK(Fork) forks;
    size_t next_fork;
    STACK(Demand) demands;
} PartWalk;

/* A fork that is met for the first time has no ways counted yet. */
Fork *meet_fork(PartWalk *walk);

/* False if all have been taken. */
bool take_next_way(PartWalk *walk);

Part descend(PartWalk *walk, const Part *outer, PathStep step, const Type *type);
Part member_part(PartWalk *walk, const Part *outer, size_t index);

/* Where the rule's siblings are, in bits. The rule may be NULL. */
const uint64_t *sibling_offsets(PartWalk *walk, const Part *part, const Rule *rule);

/* The field for a number or a pointer, with its domain settled. */
bool settle_part(PartWalk *walk, const Part *part, const Rule *rule, FieldBuilder *field);
bool add_field(PartWalk *walk, const Part *part, const Rule *rule);

/* A link whose targets are these constants. */
void add_preset_link(PartWalk *walk, const Part *part, const uint64_t *values, size_t count);

/* Fields that let the object's bits from `start` to `end` be any. */
bool add_padding(PartWalk *walk, uint64_t start, uint64_t end);

/* An unsigned integer of at least that many bits. */
const Type *raw_type(const PartWalk *walk, unsigned bit_width);

/* Narrows the finished shape's scalars. */
bool meet_demands(PartWalk *walk);
