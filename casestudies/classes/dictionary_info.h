/* The fields of a message dictionary, by tag and by name. An int stands for an interned name. */
#pragma once

#define TREE(name) tag_##name
#include "../containers/tree_map.h"

#define TREE(name) name_##name
#include "../containers/tree_map.h"

struct dictionary {
    struct tag_map *by_tag;
    struct name_map *by_name;
};

static inline struct dictionary *dictionary_new(void) {
    struct dictionary *dictionary = new_zeroed(sizeof *dictionary);
    dictionary->by_tag = tag_new();
    dictionary->by_name = name_new();
    return dictionary;
}

static inline enum status dictionary_get_field(const struct dictionary *dictionary, int tag,
                                               int *name) {
    return tag_get(dictionary->by_tag, tag, name);
}

static inline enum status dictionary_add_field(struct dictionary *dictionary, int tag, int name) {
    if (tag_put(dictionary->by_tag, tag, name) == ERROR)
        return ERROR;
    return name_put(dictionary->by_name, name, tag);
}
