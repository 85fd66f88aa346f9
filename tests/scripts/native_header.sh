#!/usr/bin/env bash
# lazyheap.h works natively with no library and no warning, and neither causes nor hides a leak.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
flags=(-Wall -Wextra -Wconversion -Werror -I"$SOURCE_DIR/harness" "$SOURCE_DIR/tests/native/header.c")

for compiler in "clang -std=gnu89" "gcc -std=c11 -pedantic -fsanitize=address,undefined"; do
    $compiler "${flags[@]}" -DSECOND -c -o second.o
    $compiler "${flags[@]}" second.o -o program
    expect_status 0 ./program
done
ASAN_OPTIONS=exitcode=23 expect_status 23 ./program leak
