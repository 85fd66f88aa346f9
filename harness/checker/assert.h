/* Stands before the C library's header, so that no #define in a source can remove an assertion. */
#undef NDEBUG
#include_next <assert.h>
