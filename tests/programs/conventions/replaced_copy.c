// A proof's stubs replace the library's functions, and static ones by CBMC's names for them.
// RUN: check %s --scope 1
#include <string.h>

void *memcpy(void *to, const void *from, size_t size) {
    __CPROVER_precondition(__CPROVER_r_ok(from, size), "readable");
    return to;
}

void *__builtin___memcpy_chk(void *to, const void *from, size_t size, size_t room) {
    return memcpy(to, from, size);
}

static int answer(void) {
    return 1;
}

int __CPROVER_file_local_replaced_copy_c_answer(void) {
    return 2;
}

int main(void) {
    char text[] = "old";
    memcpy(text, "new", 3);
    __CPROVER_assert(text[0] == 'o' && answer() == 2, "the stubs ran");
}
