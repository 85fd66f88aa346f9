/* Prints the same under the model of the C library as under the real one. */
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static uint64_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 29;
}

static void print_classes(void) {
    int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit,  isgraph, islower,
                                 isprint, ispunct, isspace, isupper, isxdigit, tolower, toupper};
    for (int c = EOF; c < 256; c++) {
        unsigned hash = (*__ctype_b_loc())[c];
        for (size_t i = 0; i < sizeof tests / sizeof *tests; i++)
            hash = 31 * hash + tests[i](c);
        printf("%x\n", hash);
    }
}

static void print_random_conversion(const char *length, char letter, uint64_t bits) {
    char format[16] = "[%", *end = format + 2;
    for (const char *flag = "-+ #0"; *flag; flag++)
        if (random_bits() % 4 == 0)
            *end++ = *flag;
    sprintf(end, "*.*%s%c]", length, letter);
    int width = random_bits() % 24 - 8, precision = random_bits() % 12 - 3;
    double real;
    memcpy(&real, &bits, sizeof real);
    int count = strchr("eEfgG", letter) ? printf(format, width, precision, real)
                                        : printf(format, width, precision, bits);
    printf(" %d %s\n", count, format);
}

int main(void) {
    static const char *const lengths[] = {"", "hh", "h", "l", "ll", "z"};
    static const double reals[] = {0,    -0.0, 0.5,   1.5,       2.5,     0.05,   9.9996,
                                   1e-5, 1e21, 0.999, 123456.75, 1 / 0.0, 5e-324, 1.7e308};
    print_classes();
    for (int i = 0; i < 300; i++) {
        uint64_t bits = random_bits();
        print_random_conversion(lengths[i % 6], "diuoxX"[i / 6 % 6], i % 7 ? bits >> i % 64 : 0);
        double real = i % 2 ? reals[i / 2 % 14] : (double)(int)bits / (1 << i % 31);
        memcpy(&bits, &real, sizeof bits);
        print_random_conversion("", "eEfgG"[i % 5], bits);
    }
    char small[4];
    printf("%d %s\n", snprintf(small, sizeof small, "%s%d", "ab", 123), small);
    printf("%5s|%-5s|%.2s|%3c|%%|%p\n", "ab", "cd", (char[]){'x', 'y'}, 'z', NULL);
    fprintf(stderr, "not part of the output\n");
    fputs("a", stdout);
    putchar('b');
    fwrite("cd", 1, 2, stdout);
    puts("e");
}
