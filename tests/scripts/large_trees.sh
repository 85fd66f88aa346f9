#!/usr/bin/env bash
# With `own` links, solve, sample and complexity reach trees that cannot be listed.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
tree=("$SOURCE_DIR/tests/programs/subtrees/deep_way.c" --fin "$SOURCE_DIR/tests/programs/subtrees/tree.fin" -DLEVELS=99 --json)

# The smallest AVL trees of height 1 to 7 have 1, 2, 4, 7, 12, 20 and 33 nodes.
echo '{"objects": {"tree": {"root": "a"}, "a": {"left": "b"}, "b": {"right": "c"}, "c": {"left": "d"},
    "d": {"left": "e"}, "e": {"right": "f"}, "f": {"left": "g"}, "g": {}}}' >deep.json
solved() {
    "$LAZYHEAP" solve "${tree[@]}" --partial deep.json --scope "$1" | jq '.witness.objects | length' || true
}
[[ $(solved 32) == 0 ]] || fail "32 nodes were enough for a height of 7"
[[ $(solved 33) == 34 ]] || fail "no tree of 33 nodes has a height of 7"

costs=$("$LAZYHEAP" complexity "${tree[@]}" --sizes 19..33:7 --search exhaustive | jq -c '[.points[] | [.cost, .exact]]')
[[ $costs == '[[5,true],[6,true],[7,true]]' ]] || fail "the worst costs are $costs"

"$LAZYHEAP" sample "${tree[@]}" --scope 40 --target 7 >sample.json
grep -q '"node33"' sample.json || fail "the worst case is not a tree of 33 nodes: $(cat sample.json)"
