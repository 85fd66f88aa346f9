#include "list.h"

static void push(struct list *list) {
    struct node *node = calloc(1, sizeof *node);
    node->next = list->head;
    list->head = node;
}

/* The result and the input are no leak, in the reproducer either. */
void *check_new_block(struct list *list) {
    push(list);
    push(list);
    list->head = list->head->next;
    return malloc(100); // fails: leak 0
}

void check_link_overwritten_unread(struct list *list) {
    list->head = NULL;
} // fails: leak 1

void check_freed_unread(struct list *list) {
    free(list->head);
    list->head = NULL;
} // fails: leak 2

void check_parameter_moves_on(struct node *node) {
    node = NULL;
} // fails: leak 1

void check_cycle_is_lost(struct list *list) {
    lh_assume(length(list) == 2);
    list->head->next->next = list->head;
    list->head = NULL;
} // fails: leak 2

static struct node *spare;

void check_global_is_a_root(struct list *list) {
    spare = list->head;
    list->head = NULL;
}

void check_local_is_a_root(struct list *list) {
    struct node *head = list->head;
    list->head = NULL;
    (void)head;
}

struct node *check_result_is_a_root(struct list *list) {
    list->head = realloc(list->head, sizeof *list->head);
    return calloc(1, sizeof(struct node));
}

void check_interior_and_tagged_pointers_count(struct list *list) {
    if (list->head)
        list->head = (struct node *)((uintptr_t)&list->head->next | 1);
}

void check_inner_variable_is_no_root(struct list *list) {
    if (list->head) {
        struct node *old = list->head;
        list->head = old->next;
    } // fails: leak 1
}

void check_inner_struct_is_no_root(struct list *list) {
    if (list->head) {
        struct list old = *list;
        list->head = old.head->next;
    } // fails: leak 1
}

void check_scratch_block_is_no_root(struct list *list) {
    char *scratch = malloc((size_t)length(list) + 1);
    scratch[0] = 0;
} // fails: leak 0

void check_new_head_before_the_input(struct list *list) {
    lh_assume(list->head);
    struct list taken = *list;
    list->head = NULL;
    push(&taken);
}

/* The copied link may be null, and the new node then leads to no input. */
void check_new_head_before_an_unread_link(struct list *list) {
    struct node *head = malloc(sizeof *head);
    __builtin_memcpy(&head->next, &list->head, sizeof head->next);
} // fails: leak 0

void check_block_passed_to_an_invariant(void) {
    struct list *made = calloc(1, sizeof *made);
    struct list local = {0};
    push(made);
    push(&local);
    assert(repOK(made) && repOK(&local));
}

struct pair {
    void *first, *second;
};

struct pair check_both_halves_of_a_result(void) {
    return (struct pair){malloc(1), malloc(1)};
}

static void *leave(void *held) {
    void *own = malloc(1);
    if (held && own)
        exit(0);
    return own;
}

static void keep_both(void *first, void *second) {
    (void)first, (void)second;
}

void check_live_frames_are_roots_at_exit(struct list *list) {
    void *scratch = malloc(1);
    keep_both(malloc(1), leave(malloc(1)));
    keep_both(list, scratch);
}

static void lose_block(void) {
    void *lost = malloc(1);
    (void)lost;
}

static void exit_early(bool now) {
    void *never_set;
    (void)never_set;
    if (now)
        exit(0); // fails: leak 0
}

void check_returned_frame_is_no_root_at_exit(void) {
    lose_block();
    exit_early(true);
}

void check_ended_block_is_no_root_at_exit(void) {
    for (int i = 0; i < 1; i++) {
        void *lost = malloc(1);
        (void)lost;
    }
    exit(0); // fails: leak 0
}

void check_unread_part_stays(struct list *list) {
    push(list);
}
