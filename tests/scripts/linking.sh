#!/usr/bin/env bash
# Several files are linked as the native linker links them.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

cat >first.c <<'END'
#include <assert.h>
#include <string.h>
__attribute__((weak)) int both_weak(void) { return 1; }
__attribute__((weak)) int overridden(void) { return 1; }
__attribute__((weak)) int weak_or_common = 1;
inline int shared(void) { return 3; }
char common[64], defined[4];
int order;
__attribute__((constructor)) static void early(void) { order = 10 * order + 1; }
int main(void) {
    memset(common, 1, sizeof common);
    assert(both_weak() == 1 && overridden() == 2 && weak_or_common == 0 && shared() == 3);
    assert(defined[0] == 'd' && order == 12);
}
END
cat >second.c <<'END'
__attribute__((weak)) int both_weak(void) { return 2; }
int overridden(void) { return 2; }
extern inline int shared(void) { return 3; }
int weak_or_common, order;
char common[2], defined[4] = "def";
__attribute__((constructor)) static void late(void) { order = 10 * order + 2; }
END
cc -w -fcommon first.c second.c -o native
expect_status 0 ./native
expect_status 0 "$LAZYHEAP" check first.c second.c --scope 1 -- -fcommon
expect_status 1 "$LAZYHEAP" check second.c first.c --scope 1 -- -fcommon
expect_text 'both_weak() == 1'
