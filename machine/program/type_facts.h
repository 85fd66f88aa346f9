/* Questions about the program's C types. */
#pragma once

#include "machine/program/program.h"
#include "support/address_set.h"
#include "support/suggest.h"

static inline bool type_is_record(const Type *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
}

static inline bool type_is_number(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_FLOAT;
}

/* Whether there can be an input object of this type. */
bool type_has_objects(const Type *type);

bool type_is_plain_char(const Type *type);
bool types_match(const Type *a, const Type *b);

/* For messages; never NULL. */
const char *type_label(const Type *type);

/* By tag, typedef name or C's own name for an arithmetic type. A typedef of a pointer to a struct
 * names the struct. NULL if there is none. */
const Type *type_named(const Program *program, const char *name);

/* Likewise, but a typedef of a pointer names the pointer. */
const Type *type_named_exactly(const Program *program, const char *name);

/* Whether several different structs have this tag, in different files or functions. */
bool type_name_is_ambiguous(const Program *program, const char *name);

void list_record_names(const Program *program, NameList *names);

/* The index of the member with that name, or of the anonymous member that holds it; else -1. */
int member_index(const Type *record, const char *name);
void list_member_names(const Type *record, NameList *names);

/* Whether the struct ends in an array that takes whatever room is left. */
bool type_is_flexible(const Type *type);

/* Whether the type is a pointer, or holds one by value. */
bool type_holds_pointer(const Type *type);

/* Whether it is a struct that can reach itself and holds nothing but pointers. */
bool type_is_bare_link(const Type *type);

/* Whether `host` holds a `part` by value, with no named struct between them. */
bool type_embeds(const Type *host, const Type *part);

/* Adds the type of everything that lies behind a pointer in `type`, however far. */
void add_pointed_types(const Type *type, AddressSet **pointed);

/* Adds the type and all that it holds by value. */
void add_held_types(const Type *type, AddressSet **held);

bool type_reaches_itself(const Type *type);

const Type *type_pointer_to(const Type *target, Arena *arena);
const Type *array_type(const Type *element, uint64_t length, Arena *arena);

/* A struct whose member i is parameter i, at byte 8 * i. */
const Type *signature_type(const Function *function, Arena *arena);

/* The width of a register that holds the type, or 0 if none can. */
unsigned register_width(const Type *type);
