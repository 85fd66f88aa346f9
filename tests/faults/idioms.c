/* One failure that needs every kind of field to be rebuilt rightly. */
#include <assert.h>
#include <lazyheap.h>

enum colour { RED, GREEN };

struct link {
    struct link *next;
};

typedef struct {
    const int id;
    unsigned low : 3;
    signed high : 5;
    enum colour colour;
    struct link link;
    uintptr_t tagged;
    struct {
        short corner[2];
    };
} job;

struct queue {
    struct link head;
    int (*weigh)(int);
    int count;
    long *items;
    char name[4];
};

int total;

static int twice(int x) {
    return 2 * x;
}

void check_all(struct queue *queue) {
    lh_assume(queue->head.next != &queue->head);
    job *first = (job *)((char *)queue->head.next - offsetof(job, link));
    lh_assume(first->id == -4 && first->low == 6 && first->high == -9 && first->colour == GREEN);
    lh_assume(first->tagged == (uintptr_t)first + 1 && first->corner[1] == 300);
    lh_assume(first->link.next == &queue->head && queue->name[1] == 'z');
    lh_assume(queue->count == 2 && queue->items[1] == -1 && total == 6);
    assert(queue->weigh(3) != total); // fails: assertion 1
}

int main(void) {
    return twice(0);
}
