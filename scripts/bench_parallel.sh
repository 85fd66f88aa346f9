#!/usr/bin/env bash
# Usage: scripts/bench_parallel.sh jobs|shards [COMMAND...]
# Times the runs listed below, or the given lazyheap command, and exits with 1 on a miss.
#
#   jobs     --jobs 2 against --jobs 1, by the clock: at least 1.7 times as fast. It needs two idle cores
#   shards   64 shards one after another, in processor seconds: the slowest at most 3 times the
#            mean, and their sum at most twice the whole run
set -euo pipefail
export LC_ALL=C
# shellcheck source=setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"

paper="--strategy DRIVER --ignore leak,overflow --fin ../finitizations/casestudies"
runs=(
    "check paper/TreeMap.c --scope 8 $paper/TreeMap.fin"
    "check paper/Template.c --scope 2 $paper/Template.fin"
    "check --cstar scalar/merge_sort.c -DCELLS=11 --scope 1"
    "generate generate/binary_tree.c --scope 15 --count"
    # Half of this one is the heap solver's index, which every worker and shard builds for itself.
    "check full/TreeMap.c --entry check_put --scope 13"
)
shards=64

# timed FORMAT FILE ARGUMENT...: prints the time, and leaves the result in the file.
timed() {
    /usr/bin/time -f "$1" -o "$scratch/time" "$LAZYHEAP" "${@:3}" --json >"$2" || exit
    awk '{ print $1 + $2 }' "$scratch/time"
}

counts() {
    jq -c '[.verdict, .paths, .invalid_paths, .structures]' "$1"
}

same_counts() {
    [[ $(counts "$1") == "$(counts "$2")" ]] || { echo "  WRONG: $(counts "$1") $(counts "$2")" && false; }
}

measure_jobs() {
    local one two
    one=$(timed %e "$scratch/one" "$@" --jobs 1) && two=$(timed %e "$scratch/two" "$@" --jobs 2) &&
        same_counts "$scratch/one" "$scratch/two" &&
        awk -v one="$one" -v two="$two" 'BEGIN { miss = one < 1.7 * two
            printf "  one job %.2f s, two %.2f s: %.2f times as fast%s\n", one, two, one / two, miss ? "  MISS" : ""
            exit miss }'
}

measure_shards() {
    local whole i
    [[ $1 == check ]] || { echo "  has no shards" && return; }
    whole=$(timed '%U %S' "$scratch/whole" "$@" --jobs 1) || return
    for ((i = 1; i <= shards; i++)); do
        timed '%U %S' "$scratch/$i.json" "$@" --jobs 1 --shard "$i/$shards" || return
    done >"$scratch/times"
    "$LAZYHEAP" merge "$scratch"/*.json --json >"$scratch/merged" &&
        same_counts "$scratch/whole" "$scratch/merged" &&
        awk -v whole="$whole" '{ sum += $1; if ($1 > most) most = $1 }
            END { miss = most > 3 * sum / NR || sum > 2 * whole
                printf "  whole %.2f s, sum %.2f s (%.2f times), slowest %.2f s (%.2f times the mean)%s\n",
                    whole, sum, sum / whole, most, most * NR / sum, miss ? "  MISS" : ""
                exit miss }' "$scratch/times"
}

measure() {
    if [[ $1 == jobs ]]; then measure_jobs "${@:2}"; else measure_shards "${@:2}"; fi
}

if [[ ! ${1:-} =~ ^(jobs|shards)$ ]]; then
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
fi
find_lazyheap
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
if (($# > 1)); then
    measure "$@"
    exit
fi
cd "$project_root/casestudies"
status=0
for run in "${runs[@]}"; do
    echo "$run"
    read -ra words <<<"$run"
    measure "$1" "${words[@]}" || status=1
done
exit $status
