// RUN: check %s --scope 1 --entry check_balanced
// OUTPUT: holds
// RUN: check %s --scope 1 --entry check_recursive
// OUTPUT: holds
// RUN: check %s --scope 1 --entry check_left_locked
// STATUS: 1
// OUTPUT: [nontermination]
// RUN: check %s --scope 1 --entry check_freed
// STATUS: 1
// OUTPUT: [use-after-free]
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

struct counter {
    pthread_mutex_t lock;
    unsigned count;
};

void check_balanced(struct counter *counter) {
    for (int i = 0; i < 2; i++) {
        assert(pthread_mutex_lock(&counter->lock) == 0);
        counter->count++;
        assert(pthread_mutex_unlock(&counter->lock) == 0);
    }
}

void check_recursive(void) {
    pthread_mutexattr_t kind;
    pthread_mutex_t lock;
    pthread_mutexattr_init(&kind);
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock, &kind);
    assert(pthread_mutex_lock(&lock) == 0 && pthread_mutex_trylock(&lock) == 0);
    assert(pthread_mutex_unlock(&lock) == 0 && pthread_mutex_destroy(&lock) == EBUSY);
    assert(pthread_mutex_unlock(&lock) == 0 && pthread_mutex_unlock(&lock) == EPERM);
}

void check_left_locked(struct counter *counter) {
    pthread_mutex_init(&counter->lock, NULL);
    pthread_mutex_lock(&counter->lock);
    if (counter->count != 3)
        pthread_mutex_unlock(&counter->lock);
    pthread_mutex_lock(&counter->lock);
}

void check_freed(struct counter *counter) {
    pthread_mutex_lock(&counter->lock);
    free(counter);
    pthread_mutex_unlock(&counter->lock);
}
