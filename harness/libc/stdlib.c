#include "harness/libc/model.h"

#include <stdint.h>

typedef int Comparison(const void *, const void *);
typedef int ComparisonWith(const void *, const void *, void *);

/* No branch. This part is compiled with checks, so the least number overflows. */
int abs(int n) {
    return (n ^ n >> 31) - (n >> 31);
}

long labs(long n) {
    return (n ^ n >> 63) - (n >> 63);
}

long long llabs(long long n) __attribute__((alias("labs")));
intmax_t imaxabs(intmax_t n) __attribute__((alias("labs")));

typedef struct {
    int quotient, remainder;
} Division;

Division div(int a, int b) {
    return (Division){a / b, a % b};
}

typedef struct {
    long quotient, remainder;
} LongDivision;

LongDivision ldiv(long a, long b) {
    return (LongDivision){a / b, a % b};
}

uint32_t htonl(uint32_t n) {
    return __builtin_bswap32(n);
}

uint16_t htons(uint16_t n) {
    return __builtin_bswap16(n);
}

uint32_t ntohl(uint32_t n) __attribute__((alias("htonl")));
uint16_t ntohs(uint16_t n) __attribute__((alias("htons")));

enum { MAX_BASE = 36 };

static int digit_value(char c) {
    if (is_between(c, '0', '9'))
        return c - '0';
    return is_between(lowered(c), 'a', 'z') ? lowered(c) - 'a' + 10 : MAX_BASE;
}

static const char *skip_prefix(const char *at, int *base) {
    if ((*base == 0 || *base == 16) && at[0] == '0' && lowered(at[1]) == 'x' &&
        digit_value(at[2]) < 16) {
        *base = 16;
        return at + 2;
    }
    if (*base == 0)
        *base = *at == '0' ? 8 : 10;
    return at;
}

static unsigned long parse_integer(const char *text, char **end, int base, bool is_signed) {
    if (base < 0 || base == 1 || base > MAX_BASE) {
        errno = EINVAL;
        return 0;
    }
    const char *at = text;
    while (is_space(*at))
        at++;
    bool is_negative = *at == '-', overflows = false;
    if (is_negative || *at == '+')
        at++;
    const char *first = at = skip_prefix(at, &base);
    unsigned long value = 0;
    for (int digit; (digit = digit_value(*at)) < base; at++) {
        overflows |= __builtin_mul_overflow(value, (unsigned long)base, &value);
        overflows |= __builtin_add_overflow(value, (unsigned long)digit, &value);
    }
    if (end)
        *end = (char *)(at == first ? text : at);
    unsigned long limit = is_signed ? (unsigned long)INT64_MAX + is_negative : UINT64_MAX;
    if (overflows || value > limit) {
        errno = ERANGE;
        return limit;
    }
    return is_negative ? -value : value;
}

long strtol(const char *text, char **end, int base) {
    return (long)parse_integer(text, end, base, true);
}

unsigned long strtoul(const char *text, char **end, int base) {
    return parse_integer(text, end, base, false);
}

long long strtoll(const char *text, char **end, int base) __attribute__((alias("strtol")));
unsigned long long strtoull(const char *text, char **end, int base)
    __attribute__((alias("strtoul")));

/* The names that newer glibc headers give them. */
long __isoc23_strtol(const char *text, char **end, int base) __attribute__((alias("strtol")));
long __isoc23_strtoll(const char *text, char **end, int base) __attribute__((alias("strtol")));
unsigned long __isoc23_strtoul(const char *text, char **end, int base)
    __attribute__((alias("strtoul")));
unsigned long __isoc23_strtoull(const char *text, char **end, int base)
    __attribute__((alias("strtoul")));

int atoi(const char *text) {
    return (int)parse_integer(text, NULL, 10, true);
}

long atol(const char *text) {
    return (long)parse_integer(text, NULL, 10, true);
}

long long atoll(const char *text) __attribute__((alias("atol")));

typedef struct {
    size_t size;
    Comparison *compare; /* Or NULL, and then the next two are used. */
    ComparisonWith *compare_with;
    void *context;
} Order;

/* A stable merge sort, so that equal items end up where glibc usually puts them. */
static void sort(const Order *order, char *items, size_t count) {
    if (count < 2)
        return;
    size_t size = order->size, left_count = count / 2, right_count = count - left_count;
    char *left = items, *right = items + left_count * size;
    sort(order, left, left_count);
    sort(order, right, right_count);
    char merged[count * size];
    size_t done = 0;
    for (; left_count && right_count; done += size) {
        if ((order->compare ? order->compare(left, right)
                            : order->compare_with(left, right, order->context)) <= 0) {
            __builtin_memcpy(merged + done, left, size);
            left += size;
            left_count--;
        } else {
            __builtin_memcpy(merged + done, right, size);
            right += size;
            right_count--;
        }
    }
    __builtin_memmove(items + done, left, left_count * size);
    __builtin_memcpy(items, merged, done);
}

void qsort(void *items, size_t count, size_t size, Comparison *compare) {
    sort(&(Order){size, .compare = compare}, items, count);
}

void qsort_r(void *items, size_t count, size_t size, ComparisonWith *compare, void *context) {
    sort(&(Order){size, .compare_with = compare, .context = context}, items, count);
}

void *bsearch(const void *key, const void *items, size_t count, size_t size, Comparison *compare) {
    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        char *item = (char *)items + middle * size;
        int order = compare(key, item);
        if (order == 0)
            return item;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
