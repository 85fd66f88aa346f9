#!/usr/bin/env bash
# Follows docs/tutorial.md, with the files and the output that the page itself shows.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

# block LANGUAGE N: the page's Nth code block in that language.
block() {
    awk -v fence="\`\`\`$1" -v n="$2" '/^```$/ { inside = 0 } inside; $0 == fence { inside = ++count == n }' \
        "$SOURCE_DIR/docs/tutorial.md"
}

expect_output() {
    local untimed='s/ in [0-9.]* s\b//'
    diff <(block text "$1" | sed "$untimed") <(sed "$untimed" stdout) || fail "the tutorial shows other output"
}

block c 1 >list.c
block c 2 >list_check.c
expect_status 1 "$LAZYHEAP" check list_check.c --scope 4
expect_output 1

cc -fsanitize=address,undefined -I lazyheap-out lazyheap-out/list_check-check_remove-assertion.c
expect_status 134 ./a.out
expect_text "repOK(list)"

sed -i 's/node->next->previous = NULL/node->next->previous = node->previous/' list.c
expect_status 0 "$LAZYHEAP" check list_check.c --scope 4
expect_output 2
cc -fsanitize=address,undefined -I lazyheap-out lazyheap-out/list_check-check_remove-assertion.c
expect_status 0 ./a.out

block c 3 >>list_check.c
expect_status 0 "$LAZYHEAP" check list_check.c --scope 4
expect_text "check_remove_member: holds"

block c 4 >>list.c
operations=(--init list_new --step list_add --step list_remove --scope 4)
expect_status 0 "$LAZYHEAP" explore list_check.c "${operations[@]}"
expect_text "holds for sequences of any length within scope 4"
{ block c 1 && block c 4; } >list.c
expect_status 1 "$LAZYHEAP" explore list.c "${operations[@]}"
expect_output 3
