/* Mutexes as one thread sees them. */
#include "harness/libc/model.h"

enum { KIND_DESTROYED = -1, KIND_PLAIN, KIND_RECURSIVE, KIND_CHECKED, KIND_ADAPTIVE };
enum { EPERM = 1, EBUSY = 16, EDEADLK = 35 };

/* As glibc lays it out. */
typedef struct {
    int is_held;
    unsigned further_holds;
    int users[2], kind, rest[5];
} Mutex;

/* Fails if it was never initialized. One that is still symbolic comes from the input. */
static bool is_usable(const Mutex *mutex) {
    (void)((const volatile char *)mutex)[sizeof *mutex - 1];
    if (!lh_is_concrete((unsigned)mutex->is_held))
        lh_assume(!mutex->is_held);
    if (lh_is_concrete((unsigned)mutex->kind))
        return mutex->kind != KIND_DESTROYED;
    lh_assume(is_between(mutex->kind, KIND_PLAIN, KIND_ADAPTIVE));
    return true;
}

static bool try_to_lock(Mutex *mutex) {
    if (!mutex->is_held) {
        mutex->is_held = true;
        mutex->further_holds = 0;
        return true;
    }
    if (mutex->kind != KIND_RECURSIVE)
        return false;
    mutex->further_holds++;
    return true;
}

int pthread_mutex_init(Mutex *mutex, const int *kind) {
    *mutex = (Mutex){.kind = kind ? *kind : KIND_PLAIN};
    return 0;
}

int pthread_mutex_destroy(Mutex *mutex) {
    if (is_usable(mutex) && mutex->is_held)
        return EBUSY;
    mutex->kind = KIND_DESTROYED;
    return 0;
}

int pthread_mutex_trylock(Mutex *mutex) {
    return !is_usable(mutex) ? EINVAL : try_to_lock(mutex) ? 0 : EBUSY;
}

int pthread_mutex_lock(Mutex *mutex) {
    if (!is_usable(mutex))
        return EINVAL;
    while (!try_to_lock(mutex))
        if (mutex->kind == KIND_CHECKED)
            return EDEADLK;
    return 0;
}

int pthread_mutex_unlock(Mutex *mutex) {
    if (!is_usable(mutex))
        return EINVAL;
    if (!mutex->is_held)
        return mutex->kind == KIND_RECURSIVE || mutex->kind == KIND_CHECKED ? EPERM : 0;
    if (mutex->further_holds)
        mutex->further_holds--;
    else
        mutex->is_held = false;
    return 0;
}

int pthread_mutexattr_init(int *kind) {
    *kind = 0;
    return 0;
}

int pthread_mutexattr_settype(int *kind, int wanted) {
    if (!is_between(wanted, KIND_PLAIN, KIND_ADAPTIVE))
        return EINVAL;
    *kind = wanted;
    return 0;
}

int pthread_mutexattr_destroy(int *kind) {
    (void)kind;
    return 0;
}
