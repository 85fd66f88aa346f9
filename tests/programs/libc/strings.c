// RUN: check %s --scope 1
// OUTPUT: holds
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void search(const char *text, const char *empty) {
    assert(strlen(text) == 11 && strnlen(text, 4) == 4 && strlen(empty) == 0);
    assert(strchr(text, 'o') == text + 4 && strrchr(text, 'o') == text + 7);
    assert(strchr(text, 0) == text + 11 && !strchr(text, 'z') && !strrchr(text, 'z'));
    assert(memchr(text, 'w', 7) == text + 6 && !memchr(text, 'w', 6));
    assert(strstr(text, "orld") == text + 7 && strstr(text, empty) == text && !strstr(text, "ldx"));
    assert(strspn(text, "leh") == 4 && strcspn(text, "w ") == 5 && strpbrk(text, "dr") == text + 8);
    assert(strcmp(text, "hello") > 0 && strcmp(text, "\xff") < 0 && strncmp(text, "help", 3) == 0);
    assert(strcasecmp(text, "Hello World") == 0 && strncasecmp(text, "HEM", 3) < 0);
    assert(memcmp(text, "hellp", 5) < 0 && memcmp(text, "hellp", 4) == 0);
}

static void copy(const char *text) {
    char buffer[12];
    assert(strcmp(strcat(strcpy(buffer, text), "de"), "abcde") == 0);
    assert(strcmp(strncat(buffer, text, 2), "abcdeab") == 0 && stpcpy(buffer, text) == buffer + 3);
    memset(buffer, 'x', sizeof buffer);
    assert(memcmp(strncpy(buffer, text, 5), "abc\0\0x", 6) == 0);
    assert(memcmp(memmove(buffer + 1, buffer, 3), "abc\0x", 5) == 0);
    char *whole = strdup(text), *part = strndup(text, 2);
    assert(strcmp(whole, "abc") == 0 && strcmp(part, "ab") == 0);
    free(whole);
    free(part);
}

static void split(void) {
    char tokens[] = ",a,,bc", fields[] = "a,,b", *rest = fields;
    assert(strcmp(strtok(tokens, ","), "a") == 0 && strcmp(strtok(NULL, ","), "bc") == 0);
    assert(!strtok(NULL, ","));
    assert(*strsep(&rest, ",") == 'a' && !*strsep(&rest, ",") && *strsep(&rest, ",") == 'b' &&
           !rest);
}

int main(void) {
    search("hello world", "");
    copy("abc");
    split();
}
