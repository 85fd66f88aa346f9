#include "report/reproducers/blind_spots.h"

#include <string.h>

/* The sanitizers do not look at what these functions of the C library read and write. */
static bool is_in_unwatched_call(const Failure *failure) {
    FOR_EACH (call, failure->calls)
        if (call->location.file && call->location.file->is_harness &&
            strncmp(call->function->name, "pthread_mutex_", strlen("pthread_mutex_")) == 0)
            return true;
    return false;
}

static bool orders_a_variable(const Example *example) {
    FOR_EACH (address, example->address_order) {
        bool is_block = false;
        FOR_EACH (object, example->final_heap)
            is_block |= object->address == *address && object->allocation;
        FOR_EACH (object, example->objects)
            is_block |= object->address == *address && !object->shape->global;
        if (!is_block)
            return true;
    }
    return false;
}

NativeView native_view(const Subject *subject, const Failure *failure) {
    (void)subject;
    FaultKind kind = failure->kind;
    bool is_access = kind == FAULT_USE_AFTER_FREE || kind == FAULT_OUT_OF_BOUNDS;
    NativeView view = {.needs_valgrind = kind == FAULT_UNINITIALIZED ||
                                         (is_access && is_in_unwatched_call(failure))};
    if (orders_a_variable(failure->input)) {
        view.blind_spot = "It depends on where a variable lies, which only the compiler decides.";
    } else if (kind == FAULT_OVERFLOW) {
        view.blind_spot = "gcc simplifies some arithmetic before UBSan sees it. Build with clang.";
        view.is_only_gcc_blind = true;
    }
    return view;
}
