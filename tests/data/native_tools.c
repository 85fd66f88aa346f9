/* Failures that take more than the sanitizers' defaults, and some that no native tool shows. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

inline void check_inline(int x) {
    assert(x != 3);
}

void check_far(void) {
    char *block = malloc(8), *next = malloc(8);
    block[32] = 1;
    free(next);
}

void check_empty(unsigned length) {
    char *block = malloc(0);
    memset(block, 1, length);
    free(block);
}

void check_overlap(void) {
    char text[8] = "abcdefg";
    memcpy(text + 1, text, 4);
}

struct user {
    char name[4];
    int is_admin;
};

void check_member(struct user *user) {
    strcpy(user->name, "abcde");
}

static int next(int *counter) {
    return ++*counter;
}

static int minus(int a, int b) {
    return a - b;
}

void check_order(void) {
    int counter = 0;
    assert(minus(next(&counter), next(&counter)) == 1);
}
