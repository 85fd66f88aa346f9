/* What runs before and after an entry. The front end fills in the two tables, each in the order of
 * its calls and with a null at the end. */
#include "harness/libc/model.h"

enum { MAX_HANDLERS = 256 };

typedef void Handler(void);

extern Handler *const lh_constructors[], *const lh_destructors[];

static Handler *handlers[MAX_HANDLERS];
static size_t handler_count, destructors_done;

void _Exit(int status);

/* The machine repeats this in place of the entry if it cannot finish it with no decision. */
void lh_start_program(bool is_repeated) {
    for (Handler *const *constructor = lh_constructors; *constructor; constructor++)
        (*constructor)();
    if (is_repeated)
        lh_unsupported("a constructor that takes symbolic values");
}

void lh_finish_program(void) {
    while (handler_count || lh_destructors[destructors_done])
        (handler_count ? handlers[--handler_count] : lh_destructors[destructors_done++])();
}

int atexit(Handler *handler) {
    if (handler_count == MAX_HANDLERS)
        lh_unsupported("over 256 functions given to atexit");
    handlers[handler_count++] = handler;
    return 0;
}

/* Only a program with something to run at its end has this in place of the machine's exit. */
void exit(int status) {
    lh_finish_program();
    _Exit(status);
}
