#!/usr/bin/env bash
# Usage: scripts/bench.sh [--timeout SECONDS] [--only PATTERN] SET...
# Times whole commands on one core and checks their counts. It prints the worst row first, and exits
# with 1 if a count is wrong or a target is missed. --timeout is for each row (default 60); PATTERN
# is a regular expression over the rows' names.
#
#   startup     two small case studies, where start-up dominates
#   speed       each method's largest published run under LISSAM
#   lissa       the published LISSA runs that took over a minute
#   baselines   the published IFREPOK and DRIVER runs that took over a minute
#   table       all of the paper's Table 1; a timeout is no miss here
#   symmetry    the paper's Table 2, with and without symmetry breaking
#   full        each method under its full invariant, at the scopes that PLI reached in an hour
#   generate    counting structures
#   memory      peak memory as the number of paths grows
#   tuned       four further structures, against the same engine with its techniques off
#   held_out    four more, which the engine was not tuned on
#   reach       the highest scope that each method finishes within the timeout; the slowest set
set -euo pipefail
export LC_ALL=C
scripts=$(dirname "$(realpath "$0")")
# shellcheck source=setup.sh
source "$scripts/setup.sh"
reference=$project_root/casestudies/reference

usage() {
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
}

# These print rows: command, expected count, baseline seconds, target seconds, target megabytes.
# Any but the first may be empty.
published_rows() { # AWK-CONDITION AWK-TARGET
    awk -F, -v OFS=, "NR > 1 && ($1) { target = $2;"'
        print "study " $1 " " $2 " " $4 " " $3, $7, $5, target, 2048 }' "$reference/paper-table-1.csv"
}

# shellcheck disable=SC2016 # The dollars are awk's.
rows() {
    case $1 in
    speed) awk -F, 'NR > 1 { print "study", $1, $2, $3, "LISSAM," $5 "," $4 "," $4 / 100 ",2048" }' \
        "$reference/speed-rows.csv" ;;
    lissa) published_rows '$3 == "LISSA" && $5 > 60' '$5 / 100' ;;
    baselines) published_rows '$3 ~ /IFREPOK|DRIVER/ && $5 > 60' '($5 / 100 > $7 * 2e-6 ? $5 / 100 : $7 * 2e-6)' ;;
    table) published_rows 1 '""' ;;
    symmetry) awk -F, 'NR > 1 { run = "study " $1 " " $2 " " $3
        print run " LISSANOSB,," $4 ",,2048"; print run " LISSA,," $5 ",,2048" }' "$reference/paper-table-2.csv" ;;
    *) awk -F, -v set="$1" '$1 == set { sub(/[^,]*,/, ""); print }' "$project_root/casestudies/benchmarks.csv" ;;
    esac
}

# measure WORD...: sets seconds, megabytes and count, which is a word if the run did not hold.
measure() {
    local command=("$program" "$@") start status=0
    [[ $1 != study ]] || command=("$scripts/run_case_study.sh" "${@:2}")
    [[ $1 != check ]] || command+=(--out "$scratch/out")
    start=$EPOCHREALTIME
    /usr/bin/time -q -f %M -o "$scratch/memory" taskset -c "$core" \
        "${command[@]}" --json --timeout "$timeout" >"$scratch/json" </dev/null || status=$?
    seconds=$(awk -v from="$start" -v to="$EPOCHREALTIME" 'BEGIN { print to - from }')
    megabytes=$(($(<"$scratch/memory") / 1024))
    case $status in
    0) count=$(jq '.structures // .paths' "$scratch/json") ;;
    1) count=fails ;;
    3) count=$(awk -v s="$seconds" -v t="$timeout" 'BEGIN { print (s >= t ? "timeout" : "incomplete") }') ;;
    *) count=error ;;
    esac
}

# A baseline of "plain" is measured here, and gives the expected count if the row has none.
run_rows() {
    local command expected baseline target memory words bound
    while IFS=, read -r command expected baseline target memory; do
        [[ $command =~ $only ]] || continue
        echo "  $command" >&2
        read -ra words <<<"$command"
        bound=
        if [[ $baseline == plain ]]; then
            measure "${words[@]}" --disable all
            baseline=$seconds
            if [[ $count == timeout ]]; then bound='>'; else expected=${expected:-$count}; fi
        fi
        measure "${words[@]}"
        echo "${command#* },$expected,$baseline,$target,$memory,$count,$seconds,$megabytes,$bound"
    done
}

# Appends to each row the order to print it in, its ratio and what is wrong with it.
judge() {
    awk -F, -v OFS=, -v set="$1" '{
        note = ""
        if ($6 == "timeout") note = set ~ /^(table|symmetry)$/ ? "" : "MISS: timed out"
        else if ($2 != "" ? $6 != $2 : $6 !~ /^[0-9]+$/) note = "WRONG: expected " ($2 != "" ? $2 : "a count")
        else if ($4 != "" && $7 > $4 + 0) note = "MISS: over " $4 " s"
        else if ($5 != "" && $8 > $5 + 0) note = "MISS: over " $5 " MB"
        ratio = $3 > 0 ? $3 / $7 : ""
        if ($6 == "timeout") $9 = $9 ? "?" : "<"
        print $0, note ? 0 : 1, ratio != "" ? ratio : 1e12 - $7, ratio, note
    }'
}

print_table() {
    sort -t, -k10,10n -k11,11g | awk -F, '
        BEGIN { print "Row,Count,Seconds,MB,Baseline,Ratio," }
        {
            printf "%s,%s,%.3f,%d,%s,%s,%s\n", $1, $6, $7, $8, $3 == "" ? "-" : sprintf("%.5g", $3),
                $12 == "" ? "-" : sprintf("%s%.1f", $9, $12), $13
            if ($12 != "") { logs += log($12); rated++; bounded = bounded || $9 != "" }
        }
        END { if (rated) printf "Geometric mean of %d,,,,,%.1f,%s\n", rated, exp(logs / rated),
                  bounded ? "timeouts count as their limit" : "" }
    ' | awk -F, '{ printf "%-76s %10s %8s %5s %8s %9s  %s\n", $1, $2, $3, $4, $5, $6, $7 }'
}

reach() {
    local class method
    printf '%-40s %8s %20s\n' Method "${timeout} s" 'Published, 2 hours'
    while read -r class method; do
        [[ "$class $method" =~ $only ]] || continue
        LAZYHEAP_RESULTS=$scratch/reach taskset -c "$core" "$scripts/run_all.sh" "$class" \
            --method "$method" --strategy LISSAM --timeout "$timeout" >/dev/null </dev/null || outcome=1
        awk -F ', *' -v class="$class" -v method="$method" '
            FILENAME == ARGV[1] { if ($1 == class && $2 == method && $4 > paper) paper = $4; next }
            $1 == method { ours = $3 }
            END { printf "%-40s %8d %20s\n", class " " method, ours, paper ? paper : "-" }
        ' "$reference/paper-table-1.csv" "$scratch/reach/$class-results.csv"
    done < <("$program" study --list)
}

timeout=60 only='' sets=()
while (($#)); do
    case $1 in
    --timeout) timeout=${2:?--timeout needs a value} && shift ;;
    --only) only=${2:?--only needs a value} && shift ;;
    reach) sets+=("$1") ;;
    *) if [[ $(rows "$1") ]]; then sets+=("$1"); else usage; fi ;;
    esac
    shift
done
((${#sets[@]})) || usage

# In a subshell, so that the scripts under test look for the program as they do for a user.
program=$(find_lazyheap && realpath "$(command -v "$LAZYHEAP")")
[[ -z ${LAZYHEAP:-} ]] || export LAZYHEAP=$program
core=$(awk '/^Cpus_allowed_list/ { sub(/.*[-,]/, "", $2); print $2 }' /proc/self/status)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT
export LAZYHEAP_RESULTS=$scratch
cd "$project_root/casestudies"

outcome=0
for set in "${sets[@]}"; do
    printf '\n== %s\n' "$set"
    if [[ $set == reach ]]; then
        reach
        continue
    fi
    rows "$set" | run_rows | judge "$set" >"$scratch/rows"
    print_table <"$scratch/rows"
    ! grep -qE ',(MISS|WRONG):' "$scratch/rows" || outcome=1
done
exit "$outcome"
