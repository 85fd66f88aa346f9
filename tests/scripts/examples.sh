#!/usr/bin/env bash
# Every example holds, and a seen set in uthash counts what lh_set does.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

expect_status 0 "$SOURCE_DIR/scripts/check_examples.sh" --small

seen=$SOURCE_DIR/examples/seen_in_uthash.c
for flag in -DUSE_LH_SET -DUSE_UTHASH; do
    expect_status 0 "$LAZYHEAP" generate "$seen" "$flag" --scope 5 --count --json
    expect_json '.structures == 1 + 1 + 2 + 5 + 14 + 42'
    expect_status 0 "$LAZYHEAP" check "$seen" "$flag" --scope 4 --json
    jq .paths stdout >"paths$flag"
done
cmp ./paths-DUSE_LH_SET ./paths-DUSE_UTHASH || fail "the path counts differ"
