#include "support/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

Diagnostics diagnostics;

__attribute__((format(printf, 2, 0))) static void print_line(const char *prefix, const char *format,
                                                             va_list arguments) {
    fputs(prefix, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void internal_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("lazyheap: internal error: ", format, arguments);
    va_end(arguments);
    _Exit(INTERNAL_ERROR_STATUS);
}

void trace_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}
