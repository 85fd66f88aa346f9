/* CBMC's extensions of C's syntax. */
#pragma once

/* The text with its quantifiers and implications in plain C, and every line where it was. NULL if
 * it has none. The caller frees it. */
char *cbmc_rewrite(const char *text);

/* An extension that the compiler's messages quote, or NULL. */
const char *cbmc_syntax_in(const char *errors);
