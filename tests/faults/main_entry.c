#define NDEBUG
#include <assert.h>
#include <lazyheap.h>

int main(void) {
    assert(lh_int("x") != 42); // fails: assertion 0
}
