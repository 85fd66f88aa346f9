// What the C library forbids is a failure, and what comes close to it is none.
// RUN: check %s --scope 2 --entry copy_overlaps
// STATUS: 1
// OUTPUT: overlap [out-of-bounds]
// RUN: check %s --scope 2 --entry copy_by_pointer
// STATUS: 1
// OUTPUT: overlap
// RUN: check %s --scope 2 --entry text_onto_itself
// STATUS: 1
// OUTPUT: overlap
// RUN: check %s --scope 2 --entry terminator_overlaps
// STATUS: 1
// OUTPUT: overlap
// RUN: check %s --scope 2 --entry appends_itself
// STATUS: 1
// OUTPUT: overlap
// RUN: check %s --scope 2 --entry prints_itself
// STATUS: 1
// OUTPUT: overlap
// RUN: check %s --scope 2 --entry no_character
// STATUS: 1
// OUTPUT: no character [out-of-bounds]
// RUN: check %s --scope 2 --entry unset_mutex
// STATUS: 1
// OUTPUT: [uninitialized]
// RUN: check %s --scope 2 --entry copy_past_member
// STATUS: 1
// OUTPUT: member array
// RUN: check %s --scope 2 --entry append_past_member
// STATUS: 1
// OUTPUT: member array
// RUN: check %s --scope 2 --entry fill_past_member
// STATUS: 1
// OUTPUT: member array
// RUN: check %s --scope 2 --entry print_past_member
// STATUS: 1
// OUTPUT: member array
// RUN: check %s --scope 2 --entry past_member_of_global
// STATUS: 1
// OUTPUT: member array
// RUN: check %s --scope 2 --entry near_misses
#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char text[16] = "abcd";

static struct record {
    char name[4], rest[12];
    char tail[1];
} record;

void copy_overlaps(unsigned char length) {
    memcpy(text + 4, text, length % 6);
}

void copy_by_pointer(void) {
    void *(*copy)(void *, const void *, size_t) = memcpy;
    copy(text, text + 1, 2);
}

void text_onto_itself(void) {
    strncpy(text, text, 2);
}

void terminator_overlaps(void) {
    strcpy(text + 4, text);
}

void appends_itself(void) {
    strncat(text, text, 1);
}

void prints_itself(void) {
    sprintf(text, "%s!", text);
}

int no_character(short c) {
    return isdigit(c);
}

void unset_mutex(void) {
    pthread_mutex_t *lock = malloc(sizeof *lock);
    pthread_mutex_lock(lock);
    free(lock);
}

void copy_past_member(struct record *given) {
    char *name = given->name;
    strcpy(name + 1, "abc");
}

void append_past_member(struct record *given) {
    strcat(strcpy(given->name, "ab"), "c");
    strcat(given->name, "d");
}

void fill_past_member(struct record *given) {
    strncpy(given->name, "a", 5);
}

void print_past_member(struct record *given, unsigned short number) {
    snprintf(given->name, 8, "%u", number);
}

void past_member_of_global(void) {
    stpcpy(record.name, text);
}

void near_misses(struct record *given, char c) {
    memcpy(text + 4, text, 4);
    *given = *given;
    text[4] = 0;
    strcpy(text + 5, text);
    strncpy(given->name, "abcdef", sizeof given->name);
    snprintf(given->name, sizeof given->name, "%s", text);
    memset(given->name, 0, 8);
    struct record *longer = malloc(sizeof *longer + 8);
    strcpy(longer->tail, text);
    free(longer);
    given->name[0] = (char)(isalpha(c) + isalpha((unsigned char)c) + toupper(c * 1000));
}
