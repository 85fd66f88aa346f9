/* The parameters of a wiki template, in order and by name. An int stands for an interned name. */
#pragma once

#include "../containers/linked_list.h"

enum { NAME_BUCKETS = 16 };

/* The including file says how names hash. */
static int name_hash(int name);

#define HASH(name) parameter_##name
#define HASH_BUCKETS NAME_BUCKETS
#define HASH_VALUE int
#define HASH_OF name_hash
#include "../containers/hash_map.h"

struct wiki_template {
    struct list *in_order;
    struct parameter_map *by_name;
};

static inline struct wiki_template *template_new(void) {
    struct wiki_template *wiki = new_zeroed(sizeof *wiki);
    wiki->in_order = list_new();
    wiki->by_name = parameter_new();
    return wiki;
}

static inline enum status template_get_parameter(const struct wiki_template *wiki, int name,
                                                 int *parameter) {
    return parameter_get(wiki->by_name, name, parameter);
}

/* Of several parameters with one name, the first is the one found. */
static inline enum status template_add_parameter(struct wiki_template *wiki, int name) {
    if (list_add(wiki->in_order, name) == ERROR)
        return ERROR;
    enum status status = parameter_contains_key(wiki->by_name, name);
    if (status != MISSING)
        return status;
    int replaced;
    return parameter_put(wiki->by_name, name, name, &replaced);
}
