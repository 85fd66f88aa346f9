#!/usr/bin/env bash
# The README's example gives the output that the README shows.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$SOURCE_DIR/README.md"
}

block c >sorted.c
block text >shown
[[ -s shown ]] || fail "the README shows no output"
expect_status 1 "$LAZYHEAP" check sorted.c --scope 6
while read -r line; do
    expect_text "$line"
done <shown
