/* What the names in a .fin file's expressions mean. */
#pragma once

#include "finitizations/language/syntax.h"
#include "frontend/frontend.h"

/* Turns every NODE_NAME and NODE_CALL into a number, a type, a function or a keyword. The compiler
 * runs only for what the program does not record, such as macros. With no
 * `sources` it does not run. */
bool bind_names(Document *document, Syntax *syntax, const Program *program, const Sources *sources,
                Error *error);
