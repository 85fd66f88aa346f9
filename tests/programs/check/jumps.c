/* setjmp and longjmp. */
// RUN: check %s --scope 3
// RUN: check %s --entry jump_into_ended_call --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// RUN: check %s --entry jump_past_a_block --json
// STATUS: 1
// JSON: failures[0].kind = leak
// RUN: check %s --entry jump_for_ever --json
// STATUS: 1
// JSON: failures[0].kind = nontermination
// RUN: check %s --entry accepted_by_a_jump --scope 3
// STATUS: 1
#include <assert.h>
#include <lazyheap.h>
#include <setjmp.h>
#include <stdlib.h>

static jmp_buf handler;

static int descend(int depth, int code) {
    int local[2] = {depth, code};
    if (depth == 0 && code != 5)
        longjmp(handler, local[1]);
    return depth ? 1 + descend(depth - 1, code) : 0;
}

void check_code_arrives(int code) {
    volatile int stage = 0;
    int arrived = setjmp(handler);
    if (stage++ == 0)
        assert(descend(3, code) == 3 && code == 5 && !arrived);
    else
        assert(stage == 2 && arrived == (code ? code : 1));
}

static void set_and_return(void) {
    setjmp(handler);
}

static void jump(void) {
    longjmp(handler, 1);
}

void jump_into_ended_call(void) {
    set_and_return();
    jump();
}

static void allocate_and_jump(void) {
    void *block = malloc(1);
    jump();
    free(block);
}

void jump_past_a_block(void) {
    if (!setjmp(handler))
        allocate_and_jump();
}

void jump_for_ever(void) {
    setjmp(handler);
    jump();
}

struct node {
    struct node *next;
};

static bool is_single(const struct node *node) {
    if (node->next) {
        jump();
        return false;
    }
    return true;
}

bool repOK(const struct node *node) {
    if (setjmp(handler))
        return node->next != node;
    return node && is_single(node);
}

void accepted_by_a_jump(struct node *node) {
    assert(!node->next);
}
