/* The "C" locale. Each class has the bit that glibc gives it, and tests it with no branch. */
#include "harness/libc/model.h"

#define IN(c, low, high) ((unsigned)(c) - (low) <= (unsigned)((high) - (low)))
#define LETTER(c) (IN(c, 'A', 'Z') | IN(c, 'a', 'z'))

#define UPPER(c) (IN(c, 'A', 'Z') << 8)
#define LOWER(c) (IN(c, 'a', 'z') << 9)
#define ALPHA(c) (LETTER(c) << 10)
#define DIGIT(c) (IN(c, '0', '9') << 11)
#define XDIGIT(c) ((IN(c, '0', '9') | IN(c, 'A', 'F') | IN(c, 'a', 'f')) << 12)
#define SPACE(c) ((((c) == ' ') | IN(c, '\t', '\r')) << 13)
#define PRINT(c) (IN(c, ' ', '~') << 14)
#define GRAPH(c) (IN(c, '!', '~') << 15)
#define BLANK(c) (((c) == ' ') | ((c) == '\t'))
#define CNTRL(c) ((IN(c, 0, 31) | ((c) == 127)) << 1)
#define PUNCT(c) ((IN(c, '!', '~') & !(LETTER(c) | IN(c, '0', '9'))) << 2)
#define ALNUM(c) ((LETTER(c) | IN(c, '0', '9')) << 3)

/* glibc looks the character up in a table. An index far outside it is tried first, because that
 * crashes natively too. */
#define REQUIRE(condition)                                                                         \
    lh_require(condition, FAULT_OUT_OF_BOUNDS, "a function of ctype.h is given no character")
#define REQUIRE_CHARACTER(c) (REQUIRE((c) > -(1 << 30)), REQUIRE(IN(c, -128, 255)))

#define DEFINE(name, CLASS)                                                                        \
    int name(int c) {                                                                              \
        REQUIRE_CHARACTER(c);                                                                      \
        return CLASS(c);                                                                           \
    }

DEFINE(isupper, UPPER)
DEFINE(islower, LOWER)
DEFINE(isalpha, ALPHA)
DEFINE(isdigit, DIGIT)
DEFINE(isxdigit, XDIGIT)
DEFINE(isspace, SPACE)
DEFINE(isprint, PRINT)
DEFINE(isgraph, GRAPH)
DEFINE(isblank, BLANK)
DEFINE(iscntrl, CNTRL)
DEFINE(ispunct, PUNCT)
DEFINE(isalnum, ALNUM)

int isascii(int c) {
    return IN(c, 0, 127);
}

int toascii(int c) {
    return c & 127;
}

/* A negative char comes back as its byte, unless it is EOF. */
#define AS_BYTE(c) ((c) + IN(c, -128, -2) * 256)
#define TO_LOWER(c) (AS_BYTE(c) + IN(c, 'A', 'Z') * ('a' - 'A'))
#define TO_UPPER(c) (AS_BYTE(c) - IN(c, 'a', 'z') * ('a' - 'A'))

int tolower(int c) {
    return TO_LOWER(c);
}

int toupper(int c) {
    return TO_UPPER(c);
}

#define CLASSES(c)                                                                                 \
    (UPPER(c) | LOWER(c) | ALPHA(c) | DIGIT(c) | XDIGIT(c) | SPACE(c) | PRINT(c) | GRAPH(c) |      \
     BLANK(c) | CNTRL(c) | PUNCT(c) | ALNUM(c))
#define FOUR(F, c) F(c), F((c) + 1), F((c) + 2), F((c) + 3)
#define SIXTEEN(F, c) FOUR(F, c), FOUR(F, (c) + 4), FOUR(F, (c) + 8), FOUR(F, (c) + 12)
#define SIXTY_FOUR(F, c)                                                                           \
    SIXTEEN(F, c), SIXTEEN(F, (c) + 16), SIXTEEN(F, (c) + 32), SIXTEEN(F, (c) + 48)
#define HALF(F, c) SIXTY_FOUR(F, c), SIXTY_FOUR(F, (c) + 64)

/* What glibc's macros expand to, as in a preprocessed file: tables from -128 to 255. */
#define DEFINE_TABLE(name, Entry, ...)                                                             \
    const Entry **name(void) {                                                                     \
        static const Entry entries[384] = {__VA_ARGS__}, *table = entries + 128;                   \
        return &table;                                                                             \
    }

DEFINE_TABLE(__ctype_b_loc, unsigned short, [128] = HALF(CLASSES, 0))
DEFINE_TABLE(__ctype_tolower_loc, int, HALF(TO_LOWER, -128), HALF(TO_LOWER, 0), HALF(TO_LOWER, 128))
DEFINE_TABLE(__ctype_toupper_loc, int, HALF(TO_UPPER, -128), HALF(TO_UPPER, 0), HALF(TO_UPPER, 128))
