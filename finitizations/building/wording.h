/* Puts the default of a link into the words of a rule. */
#pragma once

#include "finitizations/building/builder.h"

typedef struct {
    Builder *builder;
    NameList names; /* The alternatives so far. */
    bool has_members, is_rough;
} Wording;

/* Adds a place that the link was found to point at, or `offset` bytes past. */
void name_place(Wording *wording, const ObjectClass *object_class, const Place *place,
                uint64_t offset);

/* Gives the link its wording and reason. False if it is a back link with nothing to point at. */
bool word_default(Wording *wording, const ShapeBuilder *shape, FieldBuilder *field);
