/* Runs an entry natively on every valid input and argument, smallest first, with no use of
 * lazyheap's engine. It prints each size as it starts on it and "holds" at the end; a fault ends
 * the process. The file that includes this defines try_input, which builds an input by calling
 * choose. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include <lazyheap.h>

enum { MAX_CHOICES = 256, MAX_BLOCKS = 256 };

static struct { int value, high; } choices[MAX_CHOICES];
static int choice_count, choices_made;

static struct block {
    void *start;
    size_t size;
    bool is_reached;
} blocks[MAX_BLOCKS];
static int block_count;

/* Over the calls of try_input, takes each value from low to high. */
static int choose(int low, int high) {
    if (choices_made == choice_count) {
        choices[choice_count].value = low;
        choices[choice_count++].high = high;
    }
    return choices[choices_made++].value;
}

static bool advance_choices(void) {
    while (choice_count && choices[choice_count - 1].value >= choices[choice_count - 1].high)
        choice_count--;
    if (choice_count)
        choices[choice_count - 1].value++;
    choices_made = 0;
    return choice_count;
}

static void *tracked_calloc(size_t count, size_t size) {
    blocks[block_count] = (struct block){calloc(count, size), count * size, false};
    return blocks[block_count++].start;
}

static void tracked_free(void *start) {
    for (int i = 0; i < block_count; i++)
        if (blocks[i].start == start)
            blocks[i--] = blocks[--block_count];
    free(start);
}

static void reach(const void *pointer) {
    for (struct block *block = blocks; block < blocks + block_count; block++) {
        if (block->start != pointer || block->is_reached)
            continue;
        block->is_reached = true;
        for (size_t i = 0; i < block->size / sizeof(void *); i++)
            reach(((void **)block->start)[i]);
    }
}

static void abort_on_leak(const void *root) {
    reach(root);
    for (int i = 0; i < block_count; i++)
        if (!blocks[i].is_reached)
            abort();
}

static void try_input(const char *entry, int size);

int main(int argc, char **argv) {
    int scope = argc == 3 ? atoi(argv[2]) : -1;
    long tried = 0;
    for (int size = 0; size <= scope; size++) {
        printf("%d\n", size);
        fflush(stdout);
        do {
            if (tried++ % 64 == 0) /* Its signal ends a run that does not end. */
                setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 300000}, NULL);
            lh_replay(scope, NULL, 0);
            try_input(argv[1], size);
            while (block_count)
                free(blocks[--block_count].start);
        } while (advance_choices());
    }
    puts("holds");
}

#define calloc tracked_calloc
#define free tracked_free
#define NEW(type) ((type *)calloc(1, sizeof(type)))
#define RUN(name, root, ...)                                                                       \
    (strcmp(entry, #name) == 0 ? name(root, ##__VA_ARGS__), abort_on_leak(root) : (void)0)
