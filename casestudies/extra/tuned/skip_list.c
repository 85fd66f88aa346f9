/* A skip list. The invariant is iterative, with an lh_set, and tests keys as it walks. */
#include "../../containers/common.h"

#include <assert.h>

enum { LEVELS = 3 };

struct tower {
    int key, height;
    struct tower *next[LEVELS]; /* Null from `height` up. */
};

struct skip_list {
    struct tower *first[LEVELS];
};

/* For each level, the link that leads to the first tower whose key is not below `key`. */
static void find_links(struct skip_list *list, int key, struct tower **links[LEVELS]) {
    struct tower **row = list->first;
    for (int level = LEVELS - 1; level >= 0; level--) {
        while (row[level] && row[level]->key < key)
            row = row[level]->next;
        links[level] = &row[level];
    }
}

static void skip_insert(struct skip_list *list, int key, int height) {
    struct tower **links[LEVELS];
    find_links(list, key, links);
    if (*links[0] && (*links[0])->key == key)
        return;
    struct tower *tower = new_zeroed(sizeof *tower);
    tower->key = key;
    tower->height = height;
    for (int level = 0; level < height; level++) {
        tower->next[level] = *links[level];
        *links[level] = tower;
    }
}

static void skip_remove(struct skip_list *list, int key) {
    struct tower **links[LEVELS];
    find_links(list, key, links);
    struct tower *tower = *links[0];
    if (!tower || tower->key != key)
        return;
    for (int level = 0; level < tower->height; level++)
        *links[level] = tower->next[level];
    free(tower);
}

/* The level links exactly those towers that reach it. */
static bool level_is_right(const struct skip_list *list, int level) {
    const struct tower *expected = list->first[level];
    for (const struct tower *tower = list->first[0]; tower; tower = tower->next[0]) {
        if (tower->height > level) {
            if (tower != expected)
                return false;
            expected = tower->next[level];
        } else if (tower->next[level]) {
            return false;
        }
    }
    return !expected;
}

bool repOK(const struct skip_list *list) {
    lh_set seen = {0};
    const struct tower *previous = NULL;
    for (const struct tower *tower = list->first[0]; tower; tower = tower->next[0]) {
        if (!lh_set_add(&seen, tower) || tower->height < 1 || tower->height > LEVELS)
            return false;
        if (previous && previous->key >= tower->key)
            return false;
        previous = tower;
    }
    for (int level = 1; level < LEVELS; level++)
        if (!level_is_right(list, level))
            return false;
    return true;
}

void check_insert(struct skip_list *list, int key) {
    skip_insert(list, key, lh_choose(1, LEVELS));
    assert(repOK(list));
}

void check_remove(struct skip_list *list, int key) {
    skip_remove(list, key);
    assert(repOK(list));
}
