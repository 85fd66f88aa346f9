/* Whatever the style of an invariant, the report names the condition that said no. */
#include <assert.h>
#include <lazyheap.h>
#include <string.h>

struct node {
    int key;
    unsigned is_red : 1, is_last : 1;
    struct node *next;
};

struct list {
    struct node *head;
    char name[2];
};

static bool is_red(const struct node *n) {
    return n && n->is_red;
}

static bool complain(const char *why) {
    return why[0] == '\0';
}

bool early(const struct list *list) {
    for (const struct node *n = list->head; n && n->next; n = n->next)
        if (n->key >= n->next->key)
            return false;
    return true;
}

bool flag(const struct list *list) {
    if (!early(list) && !list->name[0])
        return true;
    bool ok = true;
    for (const struct node *n = list->head; n; n = n->next) {
        ok &= n->key != 7;
        ok &= n->key < 100;
    }
    return ok;
}

static void count_errors(const struct node *n, int *errors) {
    if (n->key == 7)
        ++*errors;
    if (n->key <= 0)
        ++*errors;
}

bool counted(const struct list *list) {
    int errors = 0;
    if (list->head)
        count_errors(list->head, &errors);
    return errors == 0;
}

static int depth(const struct node *n) {
    if (!n)
        return 0;
    int rest = depth(n->next);
    if (rest < 0)
        return -1;
    if (is_red(n) && is_red(n->next))
        goto bad;
    return rest + 1;
bad:
    if (rest > 5)
        complain("deep");
    return -1;
}

bool coded(const struct list *list) {
    return depth(list->head) >= 0;
}

bool acyclic(const struct list *list) {
    lh_set seen = {0};
    for (const struct node *n = list->head; n; n = n->next)
        if (!lh_set_add(&seen, n))
            return false;
    return true;
}

bool named(const struct list *list) {
    return strcmp(list->name, "a") == 0;
}

static struct node second = {2, 0, 1, NULL}, first = {1, 1, 0, &second};
static struct list list = {&first, "a"};

static void set_key(struct node *n, int key) {
    n->key = key;
}

// RUN: check %s --entry order --scope 1
// STATUS: 1
// OUTPUT: early said no because `n->key >= n->next->key` is true:
// OUTPUT: with n = &first
// OUTPUT: reading first.key = 1, as in the input
// OUTPUT: reading second.key = 0, last written in set_key at
// OUTPUT: rejections.c:92:12
void order(void) {
    set_key(&second, 0);
    assert(early(&list));
}

// RUN: check %s --entry flagged --scope 1 --json
// STATUS: 1
// JSON: failures[0].rejection.condition = n->key != 7
// JSON: failures[0].rejection.is_true = false
// JSON: failures[0].rejection.line = 37
// JSON: failures[0].rejection.reads[0].object = first
// JSON: failures[0].rejection.reads[0].written.line = 92
// JSON: failures[0].final.objects[1].fields[0].marked = true
void flagged(void) {
    set_key(&first, 7);
    set_key(&second, 200);
    assert(flag(&list));
}

// RUN: check %s --entry errors --scope 1
// STATUS: 1
// OUTPUT: counted said no because `n->key == 7` is true
// OUTPUT: called from counted
void errors(void) {
    set_key(&first, 7);
    assert(counted(&list));
}

// RUN: check %s --entry reds --scope 1
// STATUS: 1
// OUTPUT: coded said no because `is_red(n->next)` is true
// OUTPUT: reading first.is_red = 1, as in the input
// OUTPUT: reading second.is_red = 1, last written in reds
void reds(void) {
    second.is_red = 1;
    assert(coded(&list));
}

// RUN: check %s --entry cycle --scope 1
// STATUS: 1
// OUTPUT: acyclic said no because `!lh_set_add(&seen, n)` is true
// OUTPUT: reading second.next = &first, last written in cycle
void cycle(void) {
    second.next = &first;
    assert(acyclic(&list));
}

// RUN: check %s --entry renamed --scope 1
// STATUS: 1
// OUTPUT: named said no because `strcmp(list->name, "a") == 0` is false
// OUTPUT: reading list.name[0] = 'b', last written in renamed
void renamed(void) {
    strcpy(list.name, "b");
    assert(named(&list) && early(&list));
}

// RUN: check %s --entry plain --scope 1
// STATUS: 1
// ABSENT: said no
void plain(void) {
    assert(early(&list) && first.key == 3);
}

struct verdicts {
    bool is_positive, is_small;
    int count;
    bool is_odd;
};

static struct verdicts inspect(const struct node *n, int *sum) {
    if (!n)
        return (struct verdicts){true, true, 0, true};
    struct verdicts rest = inspect(n->next, sum);
    *sum += n->key;
    return (struct verdicts){rest.is_positive && n->key > 0, rest.is_small && *sum < 9,
                             rest.count + 1, rest.is_odd && n->key % 2 == 1};
}

bool gathered(const struct list *list) {
    int sum = 0;
    struct verdicts all = inspect(list->head, &sum);
    return all.is_positive && all.is_small && all.is_odd;
}

// RUN: check %s --entry in_struct --scope 1 -DKEY=11
// STATUS: 1
// OUTPUT: gathered said no because `*sum < 9` is false
// OUTPUT: *sum = 11
// RUN: check %s --entry in_struct --scope 1 -DKEY=4
// STATUS: 1
// OUTPUT: gathered said no because `n->key % 2 == 1` is false
#ifdef KEY
void in_struct(void) {
    set_key(&second, KEY);
    assert(gathered(&list));
}
#endif
