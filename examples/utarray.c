/* utarray.h with ints. Its buffer is a `char *` that the .fin file gives a type and a length. */
#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
#include <utarray.h>

enum { LARGEST = 32 };

bool repOK(const UT_array *array) {
    return array->i <= array->n && (array->n == 0) == (array->d == NULL);
}

static int at(const UT_array *array, unsigned index) {
    return *(const int *)utarray_eltptr(array, index);
}

static unsigned copy_out(const UT_array *array, int copy[LARGEST]) {
    unsigned length = 0;
    for (; length < utarray_len(array); length++)
        copy[length] = at(array, length);
    return length;
}

void check_push_back(UT_array *array, int value) {
    int old[LARGEST];
    unsigned length = copy_out(array, old);
    utarray_push_back(array, &value);
    assert(repOK(array) && utarray_len(array) == length + 1 && at(array, length) == value);
    for (unsigned i = 0; i < length; i++)
        assert(at(array, i) == old[i]);
}

void check_insert(UT_array *array, int value, unsigned index) {
    lh_assume(index <= utarray_len(array));
    int old[LARGEST];
    unsigned length = copy_out(array, old);
    utarray_insert(array, &value, index);
    assert(repOK(array) && utarray_len(array) == length + 1 && at(array, index) == value);
    for (unsigned i = 0; i < length; i++)
        assert(at(array, i < index ? i : i + 1) == old[i]);
}

void check_erase(UT_array *array, unsigned index) {
    lh_assume(index < utarray_len(array));
    int old[LARGEST];
    unsigned length = copy_out(array, old);
    utarray_erase(array, index, 1);
    assert(repOK(array) && utarray_len(array) == length - 1);
    for (unsigned i = 0; i < length - 1; i++)
        assert(at(array, i) == old[i < index ? i : i + 1]);
}
