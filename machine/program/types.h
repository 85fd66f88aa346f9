/* C types as the source declares them, with typedefs and qualifiers seen through. Equal types are
 * one object, also across files, so they compare by address. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_ENUM,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION,
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name; /* NULL for an anonymous struct or union. */
    const Type *type;
    uint64_t bit_offset;
    unsigned bit_width; /* 0 unless it is a bit-field. */
} Member;

typedef struct {
    const char *name;
    int64_t value;
} Enumerator;

struct Type {
    TypeKind kind;
    const char *name; /* The tag, else the first typedef name, else "int" and the like, or NULL. */
    const char *spelling; /* As in a cast: "struct node *", "node_t". NULL if C cannot name it. */
    uint64_t size;
    uint32_t alignment; /* Of a struct or union, if it or a member declares one; else 0. */
    bool is_signed;
    bool is_incomplete;    /* A struct that no file defines, or an array with no length. */
    const Type *target;    /* What it points to, its element, or what the function returns. */
    uint64_t length;       /* Of an array. */
    const Member *members; /* Of a struct or union; a function's parameters. */
    size_t member_count;
    const Enumerator *enumerators;
    size_t enumerator_count;
    bool has_arithmetic; /* The program computes with this enum, or gives it other values. */
};

typedef struct {
    const char *name;
    const Type *type;
} Typedef;
