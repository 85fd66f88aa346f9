#!/usr/bin/env bash
# Usage: scripts/run_scalar_programs.sh [--timeout SECONDS] [--only PATTERN] [SOLVER...]
# Runs the programs of casestudies/scalar/programs.csv on one core under each path solver (default,
# o1, o2 and smt unless some are named) and appends a row for each to results/scalar-results.csv.
# LAZYHEAP_RESULTS names another folder. --timeout is for each run (default 20); PATTERN is a regular
# expression over the programs' names. Exits with 1 if a run fails or counts the wrong paths.
set -euo pipefail
export LC_ALL=C
# shellcheck source=setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"
programs=$project_root/casestudies/scalar
results=${LAZYHEAP_RESULTS:-$project_root/results}/scalar-results.csv

usage() {
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
}

show() {
    printf '%-20s %-8s %9s %10s %5s %8s %8s\n' "$@"
}

append_row() {
    mkdir -p "$(dirname "$results")"
    {
        flock 9
        [[ -s $results ]] ||
            echo Program,PathSolver,Seconds,MemoryMB,Paths,Model,ValueSets,Order,Cases,Boxes,Z3 >&9
        echo "$1" >&9
    } 9>>"$results"
}

# run NAME FILE FLAG PATHS PUBLISHED-SECONDS SOLVER
run() {
    local status=0 cells seconds kilobytes megabytes paths z3
    /usr/bin/time -q -f '%e %M' -o "$scratch/usage" taskset -c "$core" "$LAZYHEAP" check --cstar \
        "$programs/$2" ${3:+"$3"} --scope 1 --path-solver "$6" --timeout "$timeout" \
        --out "$scratch/out" --json >"$scratch/json" </dev/null || status=$?
    read -r seconds kilobytes <"$scratch/usage"
    if ((status == 3 && ${seconds%.*} >= timeout)); then
        append_row "$1,$6,>$timeout,,,,,,,,"
        show "$1" "$6" ">$timeout" "$5" - - -
        return
    elif ((status != 0)); then
        echo "$1 under $6 ended with status $status" >&2
        return 1
    fi
    cells=$(jq -r --argjson kilobytes "$kilobytes" '[(.seconds * 1e4 | ceil) / 1e4, ($kilobytes / 1024 | ceil),
        .paths, (.queries | .model, .value_sets, .order, .cases, .boxes, .z3)] | @csv' "$scratch/json")
    IFS=, read -r seconds megabytes paths _ _ _ _ _ z3 <<<"$cells"
    show "$1" "$6" "$seconds" "$5" "$megabytes" "$paths" "$z3"
    if [[ $4 && $paths != "$4" ]]; then
        echo "$1 under $6 has $paths paths instead of $4" >&2
        return 1
    fi
    append_row "$1,$6,$cells"
}

timeout=20 pattern=. solvers=()
while (($#)); do
    case $1 in
    --timeout)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || usage
        timeout=$2
        shift
        ;;
    --only)
        (($# > 1)) || usage
        pattern=$2
        shift
        ;;
    default | o1 | o2 | smt) solvers+=("$1") ;;
    *) usage ;;
    esac
    shift
done
((${#solvers[@]})) || solvers=(default o1 o2 smt)
mapfile -t rows < <(awk -F, -v pattern="$pattern" 'NR > 1 && $1 ~ pattern' "$programs/programs.csv")
if ((${#rows[@]} == 0)); then
    echo "No program in $programs/programs.csv matches $pattern" >&2
    exit 2
fi

find_lazyheap
core=$(taskset -cp $$ | grep -o '[0-9]*$')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
show program solver seconds published MB paths Z3
outcome=0
for row in "${rows[@]}"; do
    IFS=, read -r name file flag paths _ published <<<"$row"
    for solver in "${solvers[@]}"; do
        run "$name" "$file" "$flag" "$paths" "${published:--}" "$solver" || outcome=1
    done
done
echo "Rows are in $results"
exit "$outcome"
