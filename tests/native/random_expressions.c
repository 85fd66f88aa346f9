/* Usage: random_expressions SEED COUNT
 * Writes cases for tests/native/expression_cases.c: random expressions over three variables of
 * random integer types, with values near the edges. They may overflow or divide by zero. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define PICK(list) (list)[below(sizeof(list) / sizeof *(list))]

static const char *const types[] = {"_Bool",   "int8_t",   "uint8_t", "int16_t", "uint16_t",
                                    "int32_t", "uint32_t", "int64_t", "uint64_t"};
static const char *const binary[] = {"+",  "-", "*",  "/", "%",  "&",  "|",  "^",  "<<",
                                     ">>", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
static const char *const unary[] = {"-", "~", "!"};
static const char *const suffixes[] = {"", "", "U", "L", "UL"};
static const char *const variables[] = {"a", "b", "c"};

static unsigned below(size_t bound) {
    return (unsigned)((size_t)random() % bound);
}

static uint64_t random_value(void) {
    switch (below(4)) {
    case 0: {
        uint64_t sign = UINT64_C(1) << ((8 << below(4)) - 1);
        return sign - below(2);
    }
    case 1:
        return (uint64_t)random() * UINT64_C(0x9e3779b97f4a7c15);
    default:
        return (uint64_t)below(40) - 6;
    }
}

static void write_expression(unsigned depth) {
    unsigned form = depth ? below(10) : 10 + below(4);
    putchar('(');
    if (form < 7) {
        write_expression(depth - 1);
        printf(" %s ", PICK(binary));
        write_expression(below(depth));
    } else if (form == 7) {
        write_expression(depth - 1);
        printf(" ? ");
        write_expression(below(depth));
        printf(" : ");
        write_expression(below(depth));
    } else if (form < 10) {
        form == 8 ? printf("%s", PICK(unary)) : printf("(%s)", PICK(types));
        write_expression(depth - 1);
    } else if (form == 10) {
        printf("%u%s", below(34), PICK(suffixes));
    } else {
        printf("%s", PICK(variables));
    }
    putchar(')');
}

int main(int count, char **arguments) {
    if (count != 3)
        return EXIT_FAILURE;
    srandom((unsigned)atoi(arguments[1]));
    for (int i = 0; i < atoi(arguments[2]); i++) {
        printf("CASE(%d", i);
        for (int variable = 0; variable < 3; variable++) {
            printf(", %s", PICK(types));
            printf(", 0x%" PRIx64, random_value());
        }
        printf(", ");
        write_expression(1 + below(4));
        printf(")\n");
    }
}
