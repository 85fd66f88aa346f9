/* Users' text as parts of a C file or a command line. Each result is to be freed. */
#pragma once

#include <stddef.h>

/* A string literal, quotes included. */
char *c_string(const char *bytes, size_t size);

/* Text that can stand inside a block comment, on one line. */
char *c_comment_text(const char *text);

/* The text with an underscore for each byte that is no ASCII letter or digit. */
char *c_word(const char *text);

/* One word of a shell command, quoted if it has to be. It opens and closes no comment. */
char *shell_word(const char *text);
