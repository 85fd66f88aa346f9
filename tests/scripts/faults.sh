#!/usr/bin/env bash
# Checks each program of tests/faults with the options on its "Options:" line and its .fin file. The
# failures must be just those that its lines announce, as "fails: KIND POOL-OBJECTS", and the other
# entries must hold. Of each file, one reproducer is run; with LAZYHEAP_LONG_TESTS=1, all of them are,
# built by gcc and by clang.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
# shellcheck source=tests/support/reproduce.sh
source "$SOURCE_DIR/tests/support/reproduce.sh"

(($#)) || set -- "$SOURCE_DIR"/tests/faults/*.c
for file in "$@"; do
    read -r -a options < <(sed -n 's|^// Options:||p' "$file") || options=()
    [[ ! -e ${file%.c}.fin ]] || options+=(--fin "${file%.c}.fin")
    expect_status 1 "$LAZYHEAP" check "$file" --scope 3 --keep-going --json "${options[@]}"
    jq -r '.entries[] | select(.verdict == "incomplete") | .entry + ": " + .gaps[].message' stdout >found
    jq -r '.failures[] | "\(.line) \(.kind) \(.objects)"' stdout | sort -n >>found
    sed -n 's|.*// fails: ||; T; =; p' "$file" | paste -d ' ' - - | diff - found ||
        fail "$file: the failures announced (<) and found (>) differ"
    if [[ ${LAZYHEAP_LONG_TESTS:-} ]]; then
        CC=gcc reproduce_all stdout && CC=clang reproduce_all stdout || exit 1
    else
        jq '.failures |= .[:1]' stdout >first.json
        reproduce_all first.json
    fi
done
