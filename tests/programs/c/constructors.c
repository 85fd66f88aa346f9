// Constructors, exit handlers and destructors run in the order that they do natively.
// RUN: check %s --scope 1 --show-output
// OUTPUT: pabcmyxCBA
// RUN: check %s --scope 1 --show-output -DEXITS
// OUTPUT: pabcmyxCBA
#include <stdio.h>
#include <stdlib.h>

#define SAYS(name, letter, ...)                                                                    \
    __attribute__((__VA_ARGS__)) static void name(void) {                                          \
        putchar(letter);                                                                           \
    }
#define PLACED(name, where)                                                                        \
    __attribute__((section(where), used)) static void (*name##_hook)(void) = name

SAYS(plain, 'c', constructor)
SAYS(urgent, 'a', constructor(101))
SAYS(placed, 'b', used)
SAYS(earliest, 'p', used)
SAYS(last, 'A', destructor(101))
SAYS(first, 'C', destructor)
SAYS(between, 'B', used)
SAYS(older, 'x', used)
SAYS(newer, 'y', used)

PLACED(placed, ".init_array.00200");
PLACED(earliest, ".preinit_array");
PLACED(between, ".fini_array.00200");

int main(void) {
    atexit(older);
    atexit(newer);
    putchar('m');
#ifdef EXITS
    exit(0);
#endif
}
