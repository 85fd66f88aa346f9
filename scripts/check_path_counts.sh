#!/usr/bin/env bash
# Usage: scripts/check_path_counts.sh [--max-paths N] [PATTERN]
# Compares the case studies' counts with casestudies/reference/path-counts.csv, under LISSAM and
# LISSANOSB too where it gives LISSA's. PATTERN is a regular expression over "Class method scope
# STRATEGY"; --max-paths leaves out the rows with more paths.
set -euo pipefail
# shellcheck source=setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"
find_lazyheap

max_paths=1e18
if [[ ${1:-} == --max-paths ]]; then
    max_paths=${2:?--max-paths needs a number}
    shift 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

PATTERN=${1:-} awk -F, -v most="$max_paths" '
    function row(strategy, run) {
        run = $1 " " $2 " " $4 " " strategy
        if (run ~ ENVIRON["PATTERN"]) print run, $5, $6
    }
    NR > 1 && $5 <= most + 0 { row($3); if ($3 == "LISSA") { row("LISSAM"); row("LISSANOSB") } }
' "$project_root/casestudies/reference/path-counts.csv" >"$scratch/expected"
if [[ ! -s $scratch/expected ]]; then
    echo "No row matches." >&2
    exit 2
fi

# A run that does not hold leaves no row, which the comparison reports.
mapfile -t classes < <(cut -d ' ' -f 1 "$scratch/expected" | uniq)
for class in "${classes[@]}"; do
    mapfile -t words < <(awk -v OFS='\n' -v class="$class" '$1 == class { print $1, $2, $3, $4 }' "$scratch/expected")
    LAZYHEAP_RESULTS=$scratch "$LAZYHEAP" study "${words[@]}" >"$scratch/log" ||
        grep -vE '^  [A-Za-z]+: +[0-9]|^[A-Za-z.]+ at scope' "$scratch/log" >&2 || true
    [[ ! -e $scratch/$class-results.csv ]] ||
        awk -F ', ' -v class="$class" 'NR > 1 { print class, $1, $3, $2, $6, $7 }' "$scratch/$class-results.csv"
done >"$scratch/counted"

awk '
    { run = $1 " " $2 " " $3 " " $4; counts = $5 " paths, " $6 " invalid" }
    FILENAME == ARGV[1] { counted[run] = counts; next }
    counted[run] != counts {
        print run ": expected " counts "; got " (counted[run] ? counted[run] : "no result")
        wrong++
    }
    END { print FNR - wrong " of " FNR " counts are right"; exit wrong > 0 }
' "$scratch/counted" "$scratch/expected"
