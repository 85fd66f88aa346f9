#!/usr/bin/env bash
# Usage: random_entries.sh [ENTRIES [SEED [OPTION...]]]
# Random entries that move, drop and free links, mostly unread. Each verdict and the size of each
# counterexample must be those of a native run on every valid input.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

entries=${1:-10} RANDOM=${2:-1}
links=(a b)

# Sets `path` to a random link, and adds to `guard` what makes it safe to reach.
pick_path() {
    local depth=$((RANDOM % 5 / 2))
    path="g->${links[RANDOM % 2]}"
    while ((depth-- > 0)); do
        guard+=" && $path"
        path+="->${links[RANDOM % 2]}"
    done
}

statement() {
    local guard=1 path to action
    pick_path
    to=$path
    pick_path
    case $((RANDOM % 12)) in
    0) action="$to = NULL;" ;;
    1 | 2) action="$to = $path;" ;;
    3 | 4) action="{ struct node *old = $to, **other = &$path; $to = *other; *other = old; }" ;;
    5) action="{ struct node *old = $to; if (old) { $to = old->a; free(old); } }" ;;
    6) action="{ struct node *new = calloc(1, sizeof *new); new->b = $to; $to = new; }" ;;
    7) action="if ($to && $path) *$to = *$path;" ;;
    8) action="if ($to != $path) return;" ;;
    9) action="if (!$to || $to->mark) return;" ;;
    10) action="if ($to) return;" ;;
    11) action="assert(!$to || !$to->a || $to->a != $path);" ;;
    esac
    echo "    if ($guard) $action"
}

for invariant in 0 1 2 3; do
    {
        echo '#include "graph.h"'
        for ((i = 0; i < entries; i++)); do
            echo "static void change$i(struct graph *g) {"
            for ((left = 1 + RANDOM % 4; left > 0; left--)); do statement; done
            printf '}\nvoid check_%d(struct graph *g) { change%d(g); }\n' "$i" "$i"
        done
        printf '#ifndef __LAZYHEAP__\nstatic void run_entry(const char *entry, struct graph *g) {\n'
        for ((i = 0; i < entries; i++)); do echo "    RUN(check_$i, g);"; done
        printf '}\n#endif\n'
    } >"random$invariant.c"
    flags=(-I "$SOURCE_DIR/tests/mutation" -I "$SOURCE_DIR/harness" "-DINVARIANT=$invariant")
    cc -fsanitize=address "${flags[@]}" "random$invariant.c" -o oracle
    for ((i = 0; i < entries; i++)); do
        echo "check_$i $(ASAN_OPTIONS=symbolize=0:detect_leaks=0 ./oracle "check_$i" 3 2>/dev/null | tail -n 1)"
    done >native
    "$LAZYHEAP" check "random$invariant.c" --scope 3 --json "${flags[@]:0:2}" "${flags[4]}" "${@:3}" >result.json ||
        (($? == 1))
    jq -r '(.failures | map({(.entry): .objects}) | add) as $sizes |
        .entries[] | "\(.entry) \($sizes[.entry] // .verdict)"' result.json | sort >found
    sort native | diff - found || fail "random$invariant.c: the native runs (<) and lazyheap (>) differ"
    echo "invariant $invariant: $(cut -d ' ' -f 2 found | sort | uniq -c | xargs)"
done
