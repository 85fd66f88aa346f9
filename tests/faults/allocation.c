// Options: --fail-allocations
#include "list.h"

void check_second_is_unchecked(void) {
    char *name = strdup("name");
    if (!name)
        return;
    struct node *node = calloc(1, sizeof *node);
    node->key = name[0]; // fails: null-dereference 0
    free(node);
    free(name);
}

static void grow(char **buffer) {
    *buffer = realloc(*buffer, 32);
}

void check_realloc_loses_the_block(void) {
    char *buffer = malloc(8);
    grow(&buffer);
} // fails: leak 0

void check_giving_up_is_allowed(void) {
    void *block = malloc(8);
    if (!block)
        abort();
    free(block);
}
