/* The entries, the driver, and which invariants are assumed of which parameters. */
#pragma once

#include "finitizations/language/rules.h"

/* How many cells lie between the entry's parameter and a value of the wanted type, or -1. */
int cells_before(const Variable *parameter, const Type *wanted);

/* Whether the invariant is assumed of the entry's parameters from `first` on. */
bool invariant_applies(const Function *invariant, const Function *entry, size_t first);

bool invariant_fits(const Function *invariant, const Function *entry);

bool is_entry_name(const char *name);

/* Picks the invariants and the driver: the options', else the file's, else the defaults. */
bool choose_functions(Finitization *finitization, const FinitizationOptions *options, Error *error);
