/* Prints what the C library answers, for comparing its model with glibc. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void characters(void) {
    int (*const functions[])(int) = {isalnum,  isalpha, isblank, iscntrl, isdigit,
                                     isgraph,  islower, isprint, ispunct, isspace,
                                     isxdigit, isupper, tolower, toupper};
    for (int c = -128; c < 256; c++) {
        for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
            printf("%d ", functions[i](c));
        printf("%d %d\n", (*__ctype_tolower_loc())[c], (*__ctype_toupper_loc())[c]);
    }
}

static void error_texts(void) {
    for (int number = -2; number < 140; number++) {
        char start[20];
        int result = strerror_r(number, start, sizeof start);
        printf("%s|%s|%d\n", strerror(number), start, result);
    }
}

static void mathematics(void) {
    static const double numbers[] = {0,     -1,    0.5,      3,         800, -800,
                                     -1100, 1e308, INFINITY, -INFINITY, NAN};
    double (*const functions[])(double) = {sqrt, log, log2, log10, exp, exp2, floor, round};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        for (size_t k = 0; k < sizeof functions / sizeof *functions; k++) {
            errno = 0;
            double result = functions[k](numbers[i]);
            printf("%g %d, ", fabs(result), errno);
        }
        for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
            errno = 0;
            double result = pow(numbers[i], numbers[k]);
            printf("%g %d, ", fabs(result), errno);
        }
        puts("");
    }
}

static void mutexes(void) {
    int (*const steps[])(pthread_mutex_t *) = {pthread_mutex_lock,    pthread_mutex_trylock,
                                               pthread_mutex_destroy, pthread_mutex_unlock,
                                               pthread_mutex_trylock, pthread_mutex_unlock};
    for (int kind = 0; kind < 5; kind++) {
        pthread_mutexattr_t attributes;
        pthread_mutex_t lock;
        pthread_mutexattr_init(&attributes);
        printf("%d:", pthread_mutexattr_settype(&attributes, kind));
        pthread_mutex_init(&lock, &attributes);
        for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
            printf(" %d", steps[i](&lock));
        pthread_mutex_init(&lock, &attributes);
        printf(" %d", pthread_mutex_destroy(&lock));
        printf(" %d\n", pthread_mutex_lock(&lock));
    }
}

static void copies(void) {
    for (size_t size = 0; size < 6; size++) {
        char padded[8] = "-------", cut[8] = "-------";
        char *after = memccpy(cut, "ab:cde", ':', size), *end = stpncpy(padded, "abc", size);
        printf("%s %td %s %td\n", padded, end - padded, cut, after ? after - cut : -1);
    }
}

int main(void) {
    characters();
    error_texts();
    mathematics();
    mutexes();
    copies();
}
