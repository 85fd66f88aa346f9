/* What the paths in a .fin file name. */
#pragma once

#include "finitizations/language/rules.h"

/* A key is the path by which a rule would name a field: from the innermost struct with a name. */
const char *key_after_step(const char *key, const PathStep *step, Arena *arena);

/* If `self` is given, the path starts at that access path's head, whatever its first name. */
bool resolve_access_path(Finitization *finitization, const Path *path, const AccessPath *self,
                         AccessPath *access, Error *error);
bool resolve_sibling(Finitization *finitization, const Path *path, const Rule *rule,
                     Sibling *sibling, Error *error);

/* NULL if there is none. */
const Global *global_named(const Program *program, const char *name);

/* These report an unknown name, with the nearest valid one. */
const Type *resolve_type(Finitization *finitization, const char *name, Span span, Error *error);
const Global *resolve_global(Finitization *finitization, const Path *path, Error *error);
