/* A skip list. Each level links, in order, exactly the nodes that are high enough for it. */
#include "styles.h"

enum { LEVELS = 3 };

struct node {
    int key, height;
    struct node *next[LEVELS]; /* Null from `height` up. */
};

struct list {
    struct node *first[LEVELS];
};

static void remove_key(struct list *list, int key) {
    struct node **row = list->first, *found = NULL;
    for (int level = LEVELS - 1; level >= 0; level--) {
        while (row[level] && row[level]->key < key)
            row = row[level]->next;
        if (row[level] && row[level]->key == key) {
            found = row[level];
            row[level] = found->next[level];
        }
    }
    free(found);
}

static bool has_valid_height(const struct node *node) {
    return node->height >= 1 && node->height <= LEVELS;
}

#if STYLE == EARLY_RETURNS
/* `due` has the node that must come next on each level. */
static bool is_valid(const struct node *due[LEVELS], long floor) {
    const struct node *node = due[0];
    if (!node)
        return !due[1] && !due[2];
    if (node->key <= floor || !has_valid_height(node))
        return false;
    for (int level = 0; level < LEVELS; level++) {
        if (level >= node->height) {
            if (node->next[level])
                return false;
        } else if (due[level] != node) {
            return false;
        } else {
            due[level] = node->next[level];
        }
    }
    return is_valid(due, node->key);
}

bool repOK(const struct list *list) {
    const struct node *due[LEVELS] = {list->first[0], list->first[1], list->first[2]};
    return is_valid(due, LONG_MIN);
}
#elif STYLE == ASSERTIONS
static const struct node *first_above(const struct node *node, int level) {
    while (node && node->height <= level)
        node = node->next[0];
    return node;
}

bool repOK(const struct list *list) {
    lh_set seen = {0};
    for (const struct node *node = list->first[0]; node; node = node->next[0])
        assert(lh_set_add(&seen, node) && has_valid_height(node));
    for (const struct node *node = list->first[0]; node; node = node->next[0])
        assert(!node->next[0] || node->key < node->next[0]->key);
    for (int level = 1; level < LEVELS; level++) {
        assert(list->first[level] == first_above(list->first[0], level));
        for (const struct node *node = list->first[0]; node; node = node->next[0])
            assert(node->next[level] ==
                   (level < node->height ? first_above(node->next[0], level) : NULL));
    }
    return true;
}
#elif STYLE == COUNTED_ERRORS
static int count_level_errors(const struct list *list, int level) {
    struct node *const *link = &list->first[level];
    int errors = 0;
    for (const struct node *node = list->first[0]; node; node = node->next[0]) {
        if (node->height > level) {
            errors += *link != node;
            link = &node->next[level];
        } else {
            errors += node->next[level] != NULL;
        }
    }
    return errors + (*link != NULL);
}

bool repOK(const struct list *list) {
    lh_set seen = {0};
    int errors = 0;
    for (const struct node *node = list->first[0]; node; node = node->next[0]) {
        if (!lh_set_add(&seen, node))
            return false;
        errors += !has_valid_height(node);
        errors += node->next[0] && node->next[0]->key <= node->key;
    }
    for (int level = 1; level < LEVELS; level++)
        errors += count_level_errors(list, level);
    return errors == 0;
}
#elif STYLE == FLAGS
struct report {
    bool ok;
    const struct node *first[LEVELS];
};

static struct report inspect(const struct node *node, lh_set *seen) {
    if (!node || !lh_set_add(seen, node))
        return (struct report){.ok = !node};
    struct report rest = inspect(node->next[0], seen);
    rest.ok &= has_valid_height(node);
    rest.ok &= !node->next[0] || node->key < node->next[0]->key;
    for (int level = 1; level < LEVELS; level++) {
        bool is_on_level = level < node->height;
        rest.ok &= node->next[level] == (is_on_level ? rest.first[level] : NULL);
        if (is_on_level)
            rest.first[level] = node;
    }
    return rest;
}

bool repOK(const struct list *list) {
    struct report report = inspect(list->first[0], &(lh_set){0});
    for (int level = 1; level < LEVELS; level++)
        report.ok &= list->first[level] == report.first[level];
    return report.ok;
}
#elif STYLE == STATUS_CODES
enum finding { VALID, UNSORTED, BAD_HEIGHT, BAD_LINK };

/* Moves past the node that `due` expects on one level. */
static enum finding pass(const struct node *node, int level, const struct node **due) {
    if (level >= node->height)
        return node->next[level] ? BAD_LINK : VALID;
    if (*due != node)
        return BAD_LINK;
    *due = node->next[level];
    return VALID;
}

static enum finding validate_level(const struct list *list, int level) {
    const struct node *due = list->first[level];
    for (const struct node *node = list->first[0]; node; node = node->next[0]) {
        if (level == 0 && !has_valid_height(node))
            return BAD_HEIGHT;
        if (level == 0 && node->next[0] && node->next[0]->key <= node->key)
            return UNSORTED;
        enum finding status = pass(node, level, &due);
        if (status != VALID)
            return status;
    }
    return due ? BAD_LINK : VALID;
}

bool repOK(const struct list *list) {
    enum finding status = VALID;
    for (int level = 0; level < LEVELS && status == VALID; level++)
        status = validate_level(list, level);
    return status == VALID;
}
#else
/* Pushes the lowest level, and checks the others from the end. */
bool repOK(const struct list *list) {
    const struct node *stack[STACK_SIZE], *after[LEVELS] = {NULL};
    int count = 0;
    for (const struct node *node = list->first[0]; node; node = node->next[0]) {
        if (count && stack[count - 1]->key >= node->key)
            return false;
        stack[count++] = node;
    }
    while (count) {
        const struct node *node = stack[--count];
        if (!has_valid_height(node))
            return false;
        for (int level = 1; level < LEVELS; level++) {
            if (node->next[level] != (level < node->height ? after[level] : NULL))
                return false;
            if (level < node->height)
                after[level] = node;
        }
    }
    return list->first[1] == after[1] && list->first[2] == after[2];
}
#endif

void check_remove(struct list *list, int key) {
    remove_key(list, key);
    assert(repOK(list));
}
