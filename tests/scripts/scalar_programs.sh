#!/usr/bin/env bash
# The scalar programs have their known numbers of paths, under every path solver.
set -euo pipefail
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
programs=$SOURCE_DIR/casestudies/scalar
export LAZYHEAP_RESULTS=$PWD

# The script compares each count with programs.csv.
expect_status 0 "$SOURCE_DIR/scripts/run_scalar_programs.sh" --timeout 300 default \
    --only '^(merge_sort_300|heap_sort_300|merge_sort_8|linear|fib|outer|gcd|min_max|dijkstra_4|bellman_ford_4)'
[[ $(grep -c ',default,.*,0$' scalar-results.csv) == 10 ]] || fail "a program is missing or asked Z3"
expect_status 0 "$LAZYHEAP" report scalar-results.csv --out tables
grep -q fibonacci tables/*.md || fail "the table lacks a program"
expect_status 2 "$SOURCE_DIR/scripts/run_random.sh" no-such-solver

# Small versions, against the native program on every input.
while read -r file flags; do
    read -ra words <<<"$flags"
    traces=$("$SOURCE_DIR/scripts/count_traces.sh" "$programs/$file" "${words[@]}")
    for solver in default o1 o2 smt; do
        expect_status 0 "$LAZYHEAP" check --cstar "$programs/$file" "${words[@]}" --scope 1 \
            --path-solver "$solver" --json
        expect_json ".paths == $traces"
    done
done <<'EOF'
heap_sort.c -DCELLS=4
selection_sort.c -DCELLS=4
min_max.c -DCELLS=4
dijkstra.c -DSYMBOLIC_EDGES=2
kruskal.c -DSYMBOLIC_EDGES=1
EOF
