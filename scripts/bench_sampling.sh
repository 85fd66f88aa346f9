#!/usr/bin/env bash
# Usage: scripts/bench_sampling.sh [searches|complexity|structures|speed|summary]...
# Measures sample, complexity and summarize, on one core. With no argument it runs every part, which
# takes a few minutes. Exits with 1 if a cost or a class is not the known one.
set -euo pipefail
export LC_ALL=C
# shellcheck source=setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"
wise=$project_root/casestudies/wise
status=0

# measure JQ-FILTER ARGUMENT...: prints the filter's text, and then the time and the memory.
measure() {
    /usr/bin/time -q -f '%e s, %M kB' -o "$scratch/usage" \
        "$LAZYHEAP" "${@:2}" --json --out "$scratch/out" >"$scratch/json" || status=1
    echo "$(jq -r "$1" "$scratch/json") ($(cat "$scratch/usage"))"
}

expect() {
    jq -e "$1" "$scratch/json" >/dev/null || {
        echo "  MISSED: $1"
        status=1
    }
}

searches() {
    local program search seed
    for program in insertion_sort quicksort; do
        for search in mc rl mcts; do
            for seed in {1..10}; do
                "$LAZYHEAP" sample "$wise/$program.c" --scope 20 --search "$search" --samples 5000 \
                    --seed "$seed" --json --out "$scratch/out"
            done | jq -s 'map(.best_cost) | sort | (.[4] + .[5]) / 2' >"$scratch/$search"
            echo "$program, N = 20, $search: median best of ten seeds $(cat "$scratch/$search") of 190"
        done
        jq -s . "$scratch/mc" "$scratch/mcts" >"$scratch/json"
        expect '.[1] > .[0]'
    done
}

# growth LABEL CLASS ARGUMENT...
growth() {
    measure "\"$1: \(.points[-1].cost) at \(.points[-1].size), \(.class) as \(.fit), \" +
        \"\(.points | map(select(.exact)) | length) of \(.points | length) points exact, \" +
        \"\(.points | map(select(.max_objects)) | length) with fewer objects\"" \
        complexity --sizes 1..30 "${@:3}"
    expect ".class == \"$2\""
}

complexity() {
    growth insertion_sort 'n^2' "$wise/insertion_sort.c"
    expect '.points[-1].cost == 435'
    growth quicksort 'n^2' "$wise/quicksort.c"
    expect '.points[-1].cost == 435'
    growth heap_insert 'n log n' "$wise/heap_insert.c"
    expect '.points[-1].cost == 94'
}

structures() {
    local paper=$project_root/casestudies/paper
    growth 'LinkedList contains' n "$paper/LinkedList.c" --entry check_contains
    growth 'TreeMap containsKey' 'log n' "$paper/TreeMap.c" --entry check_containsKey
    growth 'TreeMap containsKey, built by its driver' 'log n' "$paper/TreeMap.c" --entry check_containsKey \
        --strategy driver --driver driver --inside tree_contains_key --ignore leak
    expect '.points[-1].cost == 16'
}

speed() {
    local search
    for search in mc rl mcts; do
        measure '"insertion_sort, N = 10, \(.search): \(.samples) samples, \(.samples_per_second | floor) a second"' \
            sample "$wise/insertion_sort.c" --scope 10 --search "$search" --samples 1000000
    done
}

summary() {
    local i
    {
        echo "int f(int first$(printf ', int c%d' {1..30})) {"
        for i in {1..30}; do
            printf 'int x%d = 0;\nif (c%d > 0)\n    x%d = first;\n' "$i" "$i" "$i"
        done
        echo "return 0$(printf ' + x%d' {1..30});"
        echo '}'
    } >"$scratch/ifs.c"
    measure '"thirty ifs: \(.statements | length) statements"' summarize "$scratch/ifs.c" --entry f
}

(($#)) || set -- searches complexity structures speed summary
for part; do
    if [[ ! $part =~ ^(searches|complexity|structures|speed|summary)$ ]]; then
        sed -n '2,/^set /s/^# \?//p' "$0" >&2
        exit 2
    fi
done
find_lazyheap
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for part; do
    "$part"
done
((status == 0))
