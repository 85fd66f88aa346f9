#include "list.h"

int check_past_an_input(struct list *list) {
    return list->head ? list->head[1].key : 0; // fails: out-of-bounds 1
}

int check_local_array(struct list *list) {
    int keys[2] = {0}, count = 0;
    for (struct node *node = list->head; node; node = node->next)
        keys[count++] = node->key; // fails: out-of-bounds 3
    return keys[0];
}

static int table[4];

int check_symbolic_index(int index) {
    return index >= 0 && index <= 4 ? table[index] : 0; // fails: out-of-bounds 0
}

void check_before_a_block(int index) {
    char *block = malloc(8);
    if (index >= -1 && index < 8)
        block[index] = 1; // fails: out-of-bounds 0
    free(block);
}

void check_memset(unsigned size) {
    char *block = malloc(4);
    if (size <= 5)
        memset(block, 0, size); // fails: out-of-bounds 0
    free(block);
}

int check_index_in_range(unsigned index) {
    return table[index % 4];
}
