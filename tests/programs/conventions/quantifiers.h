/* clang-format off */
#define IS_SORTED(items, count)                                                                    \
    __CPROVER_forall {                                                                             \
        unsigned i;                                                                                \
        (i >= 1 && i < (count)) ==> (items)[i - 1] <= (items)[i]                                   \
    }
#define IMPLIES(a, b) (a) ==> (b) // The macro ends before this comment.
