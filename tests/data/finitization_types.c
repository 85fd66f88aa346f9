/* One type and one function for each thing that a finitization can describe. */
#include <lazyheap.h>
#include <stdlib.h>

#define LIMIT 7
#define BIT(n) (1 << (n))

enum color { RED, BLACK = 4 };
enum flags { READ = 1, WRITE = 2 };

typedef struct node {
    int key;
    enum color color;
    struct node *left, *right;
} node_t;

struct tree {
    node_t *root;
    size_t size;
};

bool repOK(const struct tree *tree) {
    return tree->size < 9;
}
bool repOK_node(const node_t *node) {
    return !node || node->key;
}
bool pair_ok(const struct tree *tree, int key) {
    return tree->size != (size_t)key;
}

void own(struct tree *tree, int key) {}
void pooled(node_t *node) {}
void cell(node_t **root) {}
void marked(struct tree *tree, LH_MEMBER node_t *member, LH_FRESH node_t *fresh) {}
void aliased(struct tree *a, LH_ALIAS struct tree *b, struct tree *c) {}
void by_value(long double number) {}
void plain(int *out, const char *text, bool flag, void *cookie) {}
void slice(const int *items, unsigned count) {}

struct link {
    struct link *next;
};
struct job {
    int id;
    struct link link;
};
struct queue {
    long length;
    struct link head;
};
void intrusive(struct queue *queue) {
    struct job *job;
}
void bare_head(struct link *head) {
    struct job *job;
}

struct ring_node {
    int value;
    struct ring_node *next, **back;
};
struct ring {
    struct ring_node sentinel;
};
void sentinel(struct ring *ring) {}

struct base {
    int kind;
    struct base *next;
};
struct derived {
    struct base base;
    int more;
};
struct cursor {
    int position;
    struct base copy;
};
void extended(struct base *base) {
    struct derived derived;
    struct cursor cursor;
    free(base);
}

struct numbers {
    unsigned char small;
    int low : 3;
    unsigned high : 2;
    unsigned wide;
    float ratio;
    enum flags flags;
    size_t size;
    char name[3];
};
void numbers(struct numbers *numbers) {
    numbers->flags |= WRITE;
}

struct vector {
    unsigned char capacity;
    int *items;
};
struct table {
    unsigned length;
    struct slot {
        int count;
    } * slots;
    struct vector rows[2];
};
void vector(struct vector *vector) {}
int table(struct table *table, int i) {
    return table->slots[i].count;
}

struct nest {
    unsigned count;
    struct nest *children;
};
void nest(struct nest *nest) {}

struct packet {
    unsigned length;
    short data[];
};
void packet(struct packet *packet) {}

enum kind { NOTHING, NUMBER, LIST };
struct value {
    union {
        int number;
        struct {
            struct value *first, *rest;
        };
    } as;
    enum kind kind;
};
void value(struct value *value) {}

int compare(const void *a, const void *b) {
    return a != b;
}
struct box {
    void *data, *inside;
    uintptr_t tagged;
    int (*compare)(const void *, const void *);
};
void box(struct box *box) {}

struct ring_node *stack;
int depth;
int rooted(void) {
    return depth + (stack != NULL);
}
