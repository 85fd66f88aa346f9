/* The "C" locale. Each class has the bit that glibc gives it, and tests it with no branch. */
#include "harness/libc/model.h"

#define IN(c, low, high) ((unsigned)(c) - (low) <= (unsigned)(high) - (low))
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

#define DEFINE(name, CLASS)                                                                        \
    int name(int c) {                                                                              \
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

int tolower(int c) {
    return lowered(c);
}

int toupper(int c) {
    return c - IN(c, 'a', 'z') * ('a' - 'A');
}

#define ONE(c)                                                                                     \
    (UPPER(c) | LOWER(c) | ALPHA(c) | DIGIT(c) | XDIGIT(c) | SPACE(c) | PRINT(c) | GRAPH(c) |      \
     BLANK(c) | CNTRL(c) | PUNCT(c) | ALNUM(c))
#define FOUR(c) ONE(c), ONE((c) + 1), ONE((c) + 2), ONE((c) + 3)
#define SIXTEEN(c) FOUR(c), FOUR((c) + 4), FOUR((c) + 8), FOUR((c) + 12)
#define SIXTY_FOUR(c) SIXTEEN(c), SIXTEEN((c) + 16), SIXTEEN((c) + 32), SIXTEEN((c) + 48)

/* What glibc's macros expand to, as in a preprocessed file: a table from -128 to 255. */
const unsigned short **__ctype_b_loc(void) {
    static const unsigned short classes[384] = {[128] = SIXTY_FOUR(0), SIXTY_FOUR(64)};
    static const unsigned short *table = classes + 128;
    return &table;
}
