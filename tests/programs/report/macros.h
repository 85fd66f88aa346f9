#include <assert.h>

#define NEXT(node) ((node)->next)

#define DEFINE_LIST(name, type)                                                                    \
    struct name {                                                                                  \
        type key;                                                                                  \
        struct name *next;                                                                         \
    };                                                                                             \
    static type name##_second(struct name *list) {                                                 \
        if (!list)                                                                                 \
            return 0;                                                                              \
        return NEXT(list)->key;                                                                    \
    }                                                                                              \
    static int name##_sign(struct name *list) {                                                    \
        if (!list)                                                                                 \
            return 0;                                                                              \
        if (list->key < 0)                                                                         \
            return -1;                                                                             \
        return 1;                                                                                  \
    }                                                                                              \
    static int name##_is_short(struct name *list) {                                                \
        for (int room = 2; list; list = NEXT(list))                                                \
            if (--room < 0)                                                                        \
                return 0;                                                                          \
        return 1;                                                                                  \
    }

#define REQUIRE_POSITIVE(node)                                                                     \
    do {                                                                                           \
        int key = (node)->key;                                                                     \
        assert(key > 0);                                                                           \
    } while (0)
