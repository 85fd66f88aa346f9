/* What an invariant includes, to run both in lazyheap and natively under the plain solver. */
#include "heap_types.h"

#include <lazyheap.h>

#ifdef __LAZYHEAP__
#define FIELD(object, name) ((object)->name)

void entry(struct root *root, int limit) {}
#else
#define FIELD(object, name)                                                                        \
    (*(__typeof__(&(object)->name))watch(object, offsetof(__typeof__(*(object)), name)))

static FieldWatcher *watch;

void start_native_run(FieldWatcher *watcher) {
    watch = watcher;
    lh_replay(0, NULL, 0);
}
#endif

#define LEFT(node) FIELD(node, left)
#define RIGHT(node) FIELD(node, right)
#define KEY(node) FIELD(node, key)
#define FIRST FIELD(root, first)
#define SECOND FIELD(root, second)
#define SIZE FIELD(root, size)
#define INVARIANT(name) bool invariant_##name(struct root *root, int limit)
