#!/usr/bin/env bash
# Every bundled method preserves its full invariant, and the planted fault needs 13 nodes.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
studies=$SOURCE_DIR/casestudies

# holds FILE SCOPE [OPTION...]
holds() {
    expect_status 0 "$LAZYHEAP" check "$studies/$1" --scope "$2" --json "${@:3}"
    expect_json '.verdict == "holds" and .paths > 0 and .invalid_paths == 0'
}

for row in LinkedList:5 TreeMap:6 TreeSet:5 HashMap:2 TransportStats:4 DictionaryInfo:3 Template:2 \
    SQLFilterClauses:1 CombatantStatistic:3 AvlTree:7; do
    holds "full/${row%:*}.c" "${row#*:}"
done
holds full/Schedule.c 4 --ignore leak
for method in insert delete extractMin; do
    holds full/BinomialHeap.c 7 --entry "check_$method"
done
for file in "$studies"/extra/*/*.c; do
    holds "${file#"$studies/"}" 4
done

holds full/BinomialHeap.c 12 --entry check_extractMinBuggy
expect_status 1 "$LAZYHEAP" check "$studies/full/BinomialHeap.c" --entry check_extractMinBuggy --scope 13 --json
expect_json '.failures[0] | .kind == "assertion" and .objects == 13'

# With the invariant as the method, PLI and IFREPOK both have one path for each way of accepting.
while read -r file type scope; do
    printf '#include "%s"\nvoid accept(struct %s *input) { repOK(input); }\n' "$studies/$file" "$type" >accept.c
    expect_status 0 "$LAZYHEAP" check accept.c --entry accept --scope "$scope" --strategy IFREPOK --json
    paths=$(jq .paths stdout)
    expect_status 0 "$LAZYHEAP" check accept.c --entry accept --scope "$scope" --strategy PLI --json
    expect_json ".paths == $paths and .paths > 3"
done <<'END'
full/LinkedList.c list 5
full/TreeMap.c tree_map 6
full/HashMap.c hash_map 2
full/Schedule.c schedule 4
full/AvlTree.c avl_tree 6
full/BinomialHeap.c binomial_heap 7
extra/tuned/treap.c treap 4
END

# structures FILE SCOPE COUNT
structures() {
    expect_status 0 "$LAZYHEAP" generate "$studies/generate/$1" --scope "$2" --count --json
    expect_json ".structures == $3"
}
structures red_black_tree.c 8 123
structures red_black_tree.c 12 1395
structures binary_tree.c 10 16796
