/* Finds the function that a user named. NULL, with the nearest name in the error, if there is none.
 */
#pragma once

#include "machine/program/program.h"
#include "support/error.h"

const Function *function_named(const Program *program, const char *name, Error *error);
const Function *function_with_body(const Program *program, const char *name, Error *error);
