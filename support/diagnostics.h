/* How the engine watches itself. The switches hold for the whole process, and change no answer. */
#pragma once

#include <stdbool.h>

typedef struct {
    bool self_check; /* Answer each shortcut again the plain way. */
    bool trace;
} Diagnostics;

extern Diagnostics diagnostics;

enum { INTERNAL_ERROR_STATUS = 4 };

/* The engine has contradicted itself, so no verdict can be trusted. Ends the process. */
_Noreturn void internal_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

void trace_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* One line of --trace. The arguments are evaluated only if it is on. */
#define TRACE(...) (__builtin_expect(diagnostics.trace, 0) ? trace_line(__VA_ARGS__) : (void)0)
