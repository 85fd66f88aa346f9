#!/usr/bin/env bash
# Shards that divide the inputs, and not the paths, still merge to the whole run's answer.
# shellcheck source=tests/support/shards.sh
source "$SOURCE_DIR/tests/support/shards.sh"
early=(--tune division_spare_objects=0)

divides() { # ARGUMENT...
    "$LAZYHEAP" check "$program" "$@" --shard 1/3 --jobs 1 --trace >/dev/null 2>trace || true
    grep -aq 'the shards divide the inputs' trace
}

program=$SOURCE_DIR/tests/data/divided.c
for entry in check_reads_all check_reads_some check_many_sizes check_flags fails_on_many fails_on_largest; do
    divides --entry $entry --scope 6 "${early[@]}" || fail "$entry is divided by paths"
done
same_as_whole 0 holds 7 --scope 7 "${early[@]}"
expect_json '.entries[0].paths == 8788'
expect_json '.entries[3].paths == 4 * 626'
same_as_whole 0 checked 2 --scope 5 "${early[@]}" --self-check --entry check_reads_some
same_as_whole 0 workers 2 --scope 9 --entry check_reads_all --jobs 3 --tune worker_delay=0
same_as_whole 1 many 5 --scope 7 --entry fails_on_many "${early[@]}"
same_as_whole 1 largest 5 --scope 6 --entry fails_on_largest "${early[@]}"

# One that has divided the paths does not fit in.
"$LAZYHEAP" check "$program" --scope 7 --shard 2/7 --json >holds/2.json
expect_status 3 "$LAZYHEAP" merge holds/*.json
expect_text "did not divide"

! divides --entry check_reads_all --scope 6 "${early[@]}" --keep-going || fail "failures lose their order"
program=$SOURCE_DIR/casestudies/styles/sorted_list.c
! divides --scope 12 || fail "lists have too few outlines"

program=$SOURCE_DIR/tests/data/overwritten.c
divides --scope 6 "${early[@]}" || fail "a link with one possible value counts as unread"
same_as_whole 0 overwritten 5 --scope 6 "${early[@]}"

style=0
for name in aa_tree avl_tree leftist_heap red_black_tree weight_balanced_tree leftist_heap; do
    program=$SOURCE_DIR/casestudies/styles/$name.c style=$((style + 1))
    same_as_whole 0 "$name-$style" 3 --scope 7 "-DSTYLE=$style" "${early[@]}"
done
