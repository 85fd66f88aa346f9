/* The entries, the driver, and which invariants are assumed of which parameters. */
#pragma once

#include "finitizations/language/rules.h"
#include "machine/program/code_walk.h"

/* How many cells lie between the entry's parameter and a value of the wanted type, or -1. */
int cells_before(const Variable *parameter, const Type *wanted);

/* Whether the invariant is assumed of the entry's parameters from `first` on. */
bool invariant_applies(const Function *invariant, const Function *entry, size_t first);

/* Which of the entry's parameters is then the invariant's parameter `index`. */
size_t assumed_parameter(const Function *entry, size_t first, size_t index);

bool invariant_fits(const Function *invariant, const Function *entry);

/* Whether it is checked by default. */
bool is_entry(const Finitization *finitization, const Function *function);

/* A finished walk, which has met each function that another one calls or can get hold of. */
CodeWalk walk_used_functions(const Program *program);

/* Picks the invariants and the driver: the options', else the file's, else the defaults. */
bool choose_functions(Finitization *finitization, const FinitizationOptions *options, Error *error);

/* As finitization_entries and finitization_structure_root, without a look at the rules. */
bool choose_entries(const Finitization *finitization, const char *name, FunctionList *entries,
                    Error *error);
const Function *choose_structure_root(const Finitization *finitization, const char *name,
                                      Error *error);
