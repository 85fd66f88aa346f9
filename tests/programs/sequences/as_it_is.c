/* A library with no marks. Dropping the last name leaves `last` dangling. */
// RUN: explore %s --init roll_new --step roll_add --step roll_drop --done roll_free --json
// STATUS: 1
// JSON: failures[0].kind = use-after-free
// JSON: failures[0].steps = 3
// JSON: failures[0].smallest = true
// JSON: failures[0].sequence.length = 4
// JSON: failures[0].sequence[0].call = roll = roll_new();
// JSON: failures[0].sequence[2].call = roll_drop(roll, "");
// JSON: closed = false
//
// RUN: explore %s --init roll_new --step roll_add --step roll_drop --done roll_free -DMENDED
// --scope 2 OUTPUT: holds for sequences of any length within scope 2 (4 states)
//
// RUN: explore %s --init roll_new --step roll_add -DMENDED --steps 2
// OUTPUT: holds for every sequence of up to 2 steps (5 states)
//
// RUN: explore %s --init roll_new --step roll_add --fail-allocations
// STATUS: 1
// OUTPUT: [null-dereference]
// OUTPUT: Shortest sequence (1 step)
// OUTPUT: allocation 3 = null
//
// RUN: explore %s --step roll_add
// STATUS: 2
// OUTPUT: `roll_add` takes a structure that no function starts
//
// RUN: explore %s --init roll_new --step roll_ad
// STATUS: 2
// OUTPUT: roll_add
//
// RUN: explore %s
// STATUS: 2
// OUTPUT: nothing to explore
#include <stdlib.h>
#include <string.h>

struct name {
    char *text;
    struct name *next;
};

struct roll {
    struct name *first, *last;
};

struct roll *roll_new(void) {
    return calloc(1, sizeof(struct roll));
}

void roll_add(struct roll *roll, const char *text) {
    struct name *name = calloc(1, sizeof *name);
    if (!name)
        return;
    name->text = strcpy(malloc(strlen(text) + 1), text);
    *(roll->last ? &roll->last->next : &roll->first) = name;
    roll->last = name;
}

void roll_drop(struct roll *roll, const char *text) {
    struct name *name = roll->first;
    if (!name || strcmp(name->text, text) != 0)
        return;
    roll->first = name->next;
#ifdef MENDED
    roll->last = roll->first ? roll->last : NULL;
#endif
    free(name->text);
    free(name);
}

void roll_free(struct roll *roll) {
    while (roll->first)
        roll_drop(roll, roll->first->text);
    free(roll);
}
