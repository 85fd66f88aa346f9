/* Mutexes as one thread sees them. Which are held is kept apart from their bytes, so that those of
 * an input start unlocked. */
#include "harness/libc/model.h"

#include <stdint.h>

enum { KIND_RECURSIVE = 1, KIND_CHECKED = 2, MAX_HELD = 256 };
enum { EPERM = 1, EBUSY = 16, EDEADLK = 35 };

/* As glibc lays it out. */
typedef struct {
    int state[4], kind, rest[5];
} Mutex;

/* Inverted, so that a held lock hides no leak. A recursive mutex is here once for each lock. */
static uintptr_t held[MAX_HELD];
static int held_count;

/* It has no body, so a call makes the run incomplete. */
void holding_over_256_locks(void);

/* Faults if the mutex is not there. Returns -1 if it is not held. */
static int find_held(Mutex *mutex) {
    __builtin_memmove(mutex, mutex, sizeof *mutex);
    int at = held_count - 1;
    while (at >= 0 && held[at] != ~(uintptr_t)mutex)
        at--;
    return at;
}

static bool try_to_lock(Mutex *mutex) {
    if (find_held(mutex) >= 0 && mutex->kind != KIND_RECURSIVE)
        return false;
    if (held_count == MAX_HELD)
        holding_over_256_locks();
    held[held_count++] = ~(uintptr_t)mutex;
    return true;
}

int pthread_mutex_init(Mutex *mutex, const int *kind) {
    *mutex = (Mutex){.kind = kind ? *kind : 0};
    return 0;
}

int pthread_mutex_destroy(Mutex *mutex) {
    return find_held(mutex) < 0 ? 0 : EBUSY;
}

int pthread_mutex_trylock(Mutex *mutex) {
    return try_to_lock(mutex) ? 0 : EBUSY;
}

int pthread_mutex_lock(Mutex *mutex) {
    while (!try_to_lock(mutex))
        if (mutex->kind == KIND_CHECKED)
            return EDEADLK;
    return 0;
}

int pthread_mutex_unlock(Mutex *mutex) {
    int at = find_held(mutex);
    if (at < 0)
        return mutex->kind == KIND_RECURSIVE || mutex->kind == KIND_CHECKED ? EPERM : 0;
    held[at] = held[--held_count];
    return 0;
}

int pthread_mutexattr_init(int *kind) {
    *kind = 0;
    return 0;
}

int pthread_mutexattr_settype(int *kind, int wanted) {
    *kind = wanted;
    return 0;
}

int pthread_mutexattr_destroy(int *kind) {
    (void)kind;
    return 0;
}
