#!/usr/bin/env bash
# What the tests of C and its library assert is true natively too, and output is the same.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

for program in "$SOURCE_DIR"/tests/programs/{c,libc}/*.c; do
    cc -w "$program" -o native -lm
    expect_status 0 ./native
done

cc -w "$SOURCE_DIR/tests/native/output.c" -o native
./native >expected 2>/dev/null
expect_status 0 "$LAZYHEAP" check "$SOURCE_DIR/tests/native/output.c" --scope 1 --show-output
head -n "$(wc -l <expected)" stdout | diff expected - || fail "the output differs"
