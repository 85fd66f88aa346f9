/* Which native tool shows a failure, and why none may. docs/checking.md lists the same cases. */
#pragma once

#include "report/reproducers/reproducer.h"

typedef struct {
    bool needs_valgrind;    /* In place of the sanitizers. */
    const char *blind_spot; /* A sentence, or NULL if the tool is sure to show it. */
    bool is_only_gcc_blind;
    bool needs_real_copies; /* A compiler's own code for memcpy has no check for an overlap. */
} NativeView;

NativeView native_view(const Failure *failure);
