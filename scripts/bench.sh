#!/usr/bin/env bash
# Usage: scripts/bench.sh [OPTION...] SET...
#        scripts/bench.sh --record FILE [SET...]
# Times whole commands on one core, checks their answers, and prints a Markdown table for each set.
# It exits with 1 if an answer is wrong or a target is missed.
#
#   --timeout SECONDS  for each run: 10 in styles and trees, 2 in techniques, and else 60
#   --only PATTERN     only the rows whose names match this regular expression
#   --summary          only the line under a table of runs
#   --against PROGRAM  runs each row with that lazyheap too, in turns, and compares the least
#                      processor times; over 20% slower is a miss. LAZYHEAP names the one under test
#   --repeat N         how many turns (default 3)
#   --record FILE      measures again each table that stands in FILE between <!-- bench ARGUMENTS -->
#                      and <!-- end -->, or those of the given sets
#
# Tables of runs, worst row first:
#   startup     two small case studies, where start-up dominates
#   speed       each method's largest published run under LISSAM
#   lissa       the published LISSA runs that took over a minute
#   baselines   the published IFREPOK and DRIVER runs that took over a minute
#   table       all of the paper's Table 1; a timeout is no miss here
#   symmetry    the paper's Table 2, with and without symmetry breaking
#   full        each method under its full invariant, at the scopes of the PLI paper
#   large       trees of 40 and 64 nodes, with `own` links
#   generate    counting structures
#   sequences   explore, counting states
#   systems     hash tables under real hash functions, and tricks on bits
#   memory      peak memory as the number of paths grows
#   tuned       four further structures, against the same engine with its techniques off
#   held_out    four more, which the engine was not tuned on
#   scalar      the C* programs, compiling left out, against the ASE tool
#   growth      large files, scopes and tables
# Other sets:
#   styles      the scope that each style of ten invariants reaches within the timeout
#   techniques  at that scope, the default's time over that of the best run with one technique off
#   trees       the scope that ten kinds of tree reach within the timeout, with and without `own`
#   sampling    sample, complexity and summarize
#   jobs        two jobs against one, by the clock; it needs two idle cores
#   shards      64 shards, one after another, against the whole run
#   reach       the highest scope that each case study finishes within the timeout; the slowest set
set -euo pipefail
export LC_ALL=C
scripts=$(dirname "$(realpath "$0")")
# shellcheck source=setup.sh
source "$scripts/setup.sh"
studies=$project_root/casestudies
reference=$studies/reference
other_sets='styles|techniques|trees|sampling|jobs|shards|reach'

usage() {
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
}

calculate() {
    awk "BEGIN { print ($1) }"
}

is_true() {
    awk "BEGIN { exit !($1) }"
}

# row CELL...
row() {
    printf '| %s ' "$@"
    echo '|'
}

# heading CELL...: all columns but the first are for numbers.
heading() {
    row "$@"
    printf '|---|'
    printf -- '--:|%.0s' "${@:2}"
    echo
}

# measure WORD...: runs $program on $cores. Sets seconds (by the clock), processor, megabytes and
# count, which is a word if the run did not hold. Its JSON is then in $scratch/json.
measure() {
    local command=("$program" "$@") TIMEFORMAT='%R %U %S' status=0 user system
    [[ $1 != study ]] || command=("$scripts/run_case_study.sh" "${@:2}")
    [[ ! $1 =~ ^(check|explore|sample|complexity|report)$ ]] || command+=(--out "$scratch/out")
    [[ $1 == report ]] || command+=(--timeout "$timeout")
    { time LAZYHEAP=$program /usr/bin/time -q -f %M -o "$scratch/memory" taskset -c "$cores" \
        "${command[@]}" --json >"$scratch/json" 2>"$scratch/errors" </dev/null || status=$?; } 2>"$scratch/time"
    read -r seconds user system <"$scratch/time"
    processor=$(calculate "$user + $system")
    megabytes=$(($(<"$scratch/memory") / 1024))
    case $status in
    0) count=$(result '.structures // .states // .paths // 0') ;;
    1) count=fails ;;
    3) if grep -q timeout "$scratch/json" "$scratch/errors"; then count=timeout; else count=incomplete; fi ;;
    *) count=error && cat "$scratch/errors" >&2 ;;
    esac
}

result() {
    jq -r "$1" "$scratch/json"
}

is_wanted() {
    [[ $1 =~ $only ]] && echo "  $1" >&2
}

# --- Tables of runs. A row is: command, expected count, baseline seconds, target seconds, target
# megabytes. Any but the first may be empty.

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
    scalar) awk -F, 'NR > 1 { print "check scalar/" $2, $3, "--cstar --scope 1," $4 "," $6 ",," }' \
        "$studies/scalar/programs.csv" ;;
    *) awk -F, -v set="$1" '$1 == set { sub(/[^,]*,/, ""); print }' "$studies/benchmarks.csv" ;;
    esac
}

# make_input N-structs.c|N-rows.csv: prints its path.
make_input() {
    case $1 in
    *-structs.c) awk -v n="${1%%-*}" 'BEGIN {
        for (i = 0; i < n; i++)
            printf "struct s%d { int key; struct s%d *next; };\nint f%d(struct s%d *s) { return s ? s->key : 0; }\n", i, i, i, i
        print "void check_first(struct s0 *s) { f0(s); }" }' ;;
    *) awk -v n="${1%%-*}" 'BEGIN {
        print "Method,Technique,Scope,TotalTime,SolvingTime,ExecutedPaths,InvalidPaths,CacheHits"
        for (i = 0; i < n; i++)
            printf "m%d, %s, %d, 0.5, 0.1, %d, 0, 0\n", i % 28, int(i / 28) % 2 ? "LISSA" : "DRIVER", int(i / 56) % 50 + 1, i }' ;;
    esac >"$scratch/$1"
    echo "$scratch/$1"
}

# Sets `words` to a row's command, and `name` to what a table calls it.
parse_command() {
    read -ra words <<<"$1"
    [[ ! ${words[1]} =~ ^[0-9]+- ]] || words[1]=$(make_input "${words[1]}")
    name=$(sed -E 's/^(study|check|generate|explore) //; s/^[^ ]*\///; s/\.c / /; s/--entry check_//; s/ --cstar --scope 1//
        s/ --(ignore|fin) [^ ]*//g; s/--(scope|strategy) | --count//g; s/ +/ /g; s/ $//' <<<"$1")
}

# A baseline of "plain" is measured here, and gives the expected count if the row has none.
run_rows() {
    local command expected baseline target memory
    while IFS=, read -r command expected baseline target memory; do
        is_wanted "$command" || continue
        parse_command "$command"
        if [[ $baseline == plain ]]; then
            measure "${words[@]}" --disable all
            if [[ $count == timeout ]]; then baseline=">$timeout"; else baseline=$seconds expected=${expected:-$count}; fi
        fi
        measure "${words[@]}"
        [[ $1 != scalar ]] || seconds=$(result ".seconds // $seconds")
        echo "$name,$expected,$baseline,$target,$memory,$count,$seconds,$megabytes"
    done
}

# Appends to each row its bound (the ratio is over or under), the order to print it in, its ratio and
# what is wrong with it.
judge() {
    awk -F, -v OFS=, -v set="$1" '{
        note = ""
        if ($6 == "timeout") note = set ~ /^(table|symmetry)$/ ? "" : "MISS: timed out"
        else if ($2 != "" ? $6 != $2 : $6 !~ /^[0-9]+$/) note = "WRONG: expected " ($2 != "" ? $2 : "a count")
        else if ($4 != "" && $7 > $4 + 0) note = "MISS: over " $4 " s"
        else if ($5 != "" && $8 > $5 + 0) note = "MISS: over " $5 " MB"
        bound = sub(/^>/, "", $3) ? "over " : ""
        ratio = $3 > 0 ? $3 / $7 : ""
        if ($6 == "timeout") { if (bound) ratio = ""; else bound = "under " }
        print $0, bound, note ? 0 : 1, ratio != "" ? ratio : 1e12 + NR, ratio, note
    }'
}

# print_runs BASELINE-NAME
print_runs() {
    sort -t, -k10,10n -k11,11g | awk -F, -v baseline="$1" -v is_summary="$is_summary" '
        function grouped(n, rest) {
            for (rest = ""; n ~ /^[0-9][0-9][0-9][0-9]+$/; n = substr(n, 1, length(n) - 3)) rest = "," substr(n, length(n) - 2) rest
            return n rest
        }
        function rounded(x) { return x < 100 ? sprintf("%.2g", x) + 0 : grouped(sprintf("%.0f", sprintf("%.3g", x))) }
        {
            lines[NR] = "| " $1 ($13 ? " (" $13 ")" : "") " | " ($6 ? grouped($6) : "") " | " rounded($7) " | " $8 " |"
            ratios[NR] = $12 == "" ? " | |" : " " ($9 == "over " ? $9 : "") grouped($3) " | " $9 rounded($12) " |"
            total += $7; if ($8 > peak) peak = $8; if ($13) notes = notes " " $1 " (" $13 ")."
            if ($12 == "") next
            logs += log($12); bounded = bounded || $9 != ""
            if (!rated++ || $12 < least) least = $12
            if ($12 > most) most = $12
        }
        END {
            if (!is_summary) {
                print "| Run | Count | Seconds | MB |" (rated ? " " baseline " | Times faster |" : "")
                print "|---|--:|--:|--:|" (rated ? "--:|--:|" : "")
                for (i = 1; i <= NR; i++) print lines[i] (rated ? ratios[i] : "")
                print ""
            }
            printf "%d run%s: %s s in all, in at most %d MB.", NR, NR == 1 ? "" : "s", rounded(total), peak
            if (rated) printf " Geometric mean of %d: %s times faster, from %s to %s%s.", rated,
                rounded(exp(logs / rated)), rounded(least), rounded(most), bounded ? ", a timeout counting as its limit" : ""
            print is_summary ? notes : ""
        }'
}

compare_rows() {
    local command expected turn side least counts programs=("$program" "$against")
    while IFS=, read -r command expected _; do
        is_wanted "$command" || continue
        parse_command "$command"
        least=(1e9 1e9) counts=()
        for ((turn = 0; turn < repeat; turn++)); do
            for side in $((turn % 2)) $((1 - turn % 2)); do
                program=${programs[side]} measure "${words[@]}"
                least[side]=$(calculate "$processor < ${least[side]} ? $processor : ${least[side]}") counts[side]=$count
            done
        done
        echo "$name,$(calculate "${least[0]} / ${least[1]}"),${least[0]},${least[1]},${counts[0]},${counts[1]},$expected"
    done
}

print_comparison() {
    heading Run 'This count' 'Other count' 'This, seconds' 'Other, seconds' 'This over other'
    sort -t, -k2,2gr | awk -F, '{
        note = $5 == "timeout" ? " (MISS: timed out)" : ($7 != "" ? $5 != $7 : $5 !~ /^[0-9]+$/) ? " (WRONG: not the expected count)" : $2 > 1.2 ? " (MISS: over 20% slower)" : ""
        printf "| %s%s | %s | %s | %.3f | %.3f | %.2f |\n", $1, note, $5, $6, $3, $4, $2
        logs += log($2) }
        END { if (NR) printf "\nGeometric mean of %d: %.2f times the other\047s time.\n", NR, exp(logs / NR) }'
}

set_of_runs() {
    local -A baselines=([tuned]=Plain [held_out]=Plain [scalar]='ASE tool' [generate]=Korat)
    if [[ $against ]]; then
        rows "$1" | compare_rows | print_comparison
    else
        rows "$1" | run_rows "$1" | judge "$1" | print_runs "${baselines[$1]:-Published}"
    fi
}

# --- Styles of invariant.

# deepen FILE STYLE: sets `scope` to the last that finished, which is 0 if none did.
deepen() {
    measure check "$1" "-DSTYLE=$2"
    scope=$(result '.entries[0] | if .verdict == "holds" then .scope else 0 end')
    [[ $count =~ ^([0-9]+|timeout)$ ]] || notes+=" (WRONG: style $2 $count)"
}

# style_table CELL-FUNCTION: the function sets `cell`, and may add to `notes`.
style_table() {
    local file name style cells notes cell scope scopes
    heading Structure 'Early returns' Assertions 'Counted errors' Flags 'Status codes' 'Explicit stack'
    for file in styles/*.c; do
        name=$(basename "$file" .c) cells=() notes='' scopes=()
        is_wanted "$name" || continue
        for style in {1..6}; do
            "$1" "$file" "$style"
            cells+=("$cell")
        done
        row "${name//_/ }$notes" "${cells[@]}"
    done
}

scope_cell() {
    local gap
    deepen "$@"
    cell=$scope
    if [[ $(result '.entries[0].scope_is_irrelevant') == true ]]; then cell=any scope=1e9; fi
    scopes+=("$scope")
    ((megabytes <= 500)) || notes+=" (MISS: style $2 takes $megabytes MB)"
    gap=$(printf '%s\n' "${scopes[@]}" | jq -s 'max - min')
    if (($2 == 6 && gap > 2)); then notes+=' (MISS: more than 2 apart)'; fi
    [[ -z $against ]] || { program=$against deepen "$@" && cell+=" ($scope)"; }
}

# A run with a technique off is stopped once it cannot win. The best of so many runs is fast partly by
# luck, so it and the default are then run again in turns, and the least time of each counts.
technique_cell() {
    local technique default least winner='' start_up turn again=1e9
    deepen "$@"
    local run=(check "$1" "-DSTYLE=$2" --scope "$((scope ? scope : 1))")
    timeout=60 measure "${run[@]}"
    default=$(result .seconds)
    least=$default start_up=$(calculate "$seconds - $default")
    for technique in "${techniques[@]}"; do
        timeout=$(calculate "$least + 1.5 * $start_up") measure "${run[@]}" --disable "$technique"
        if [[ $count =~ ^[0-9]+$ ]] && is_true "$(result .seconds) < $least"; then
            least=$(result .seconds) winner=$technique
        fi
    done
    if is_true "$default > 1.25 * $least"; then
        for ((turn = 0; turn < 5; turn++)); do
            timeout=60 measure "${run[@]}"
            default=$(calculate "[$default, $(result .seconds)] | min")
            timeout=60 measure "${run[@]}" --disable "$winner"
            again=$(calculate "[$again, $(result .seconds)] | min")
        done
        least=$(calculate "[$default, $again] | min")
    fi
    cell=$(printf %.1f "$(calculate "$default / $least")")
    if is_true "$default > 1.5 * $least && $default > $least + 0.01"; then
        cell+=" ($winner)" notes=' (MISS: over 1.5)'
    fi
}

set_styles() {
    style_table scope_cell
}

set_techniques() {
    mapfile -t techniques < <("$program" check --disable '?' 2>&1 | sed 's/.*It takes //; s/, /\n/g' | grep -vx all)
    style_table technique_cell
}

# --- Kinds of tree.

# reach ARGUMENT...: prints the last scope that finished.
reach() {
    measure check "$@"
    result '.entries[0] | if .verdict == "holds" then .scope else "(WRONG: \(.verdict))" end'
}

set_trees() {
    local name file fin entry
    heading Tree "Without \`own\`" "With \`own\`"
    while IFS=, read -r name file fin entry; do
        is_wanted "$name" || continue
        row "$name" "$(reach "$file" --entry "check_$entry")" "$(reach "$file" --entry "check_$entry" --fin "large/$fin.fin")"
    done <<'END'
AVL,styles/avl_tree.c,tree,insert
red-black,styles/red_black_tree.c,tree,insert
red-black with a count (removal),large/TreeMap.c,TreeMap,remove
AA,styles/aa_tree.c,tree,insert
2-3,styles/two_three_tree.c,two_three_tree,insert
B-tree of order 4,extra/tuned/b_tree.c,b_tree,insert
weight-balanced,styles/weight_balanced_tree.c,tree,insert
leftist heap (removal),styles/leftist_heap.c,heap,remove_least
treap,styles/treap.c,tree,insert
unbalanced search tree (removal),large/search_tree.c,tree,remove
END
}

# --- Sampling.

# observe WHAT JQ-TEXT JQ-EXPECTATION ARGUMENT...
observe() {
    is_wanted "$1" || return 0
    measure "${@:4}"
    row "$1$(result "if $3 then \"\" else \" (WRONG: not as known)\" end")" "$(result "\"$2\"")" "$(printf %.2f "$seconds")"
}

# shellcheck disable=SC2016 # The dollars are jq's.
compare_searches() {
    local search seed medians=() started=$SECONDS
    is_wanted "$1" || return 0
    for search in mcts rl mc; do
        medians+=("$(for seed in {1..10}; do
            measure sample "wise/$1.c" --scope 20 --search "$search" --samples 5000 --seed "$seed" && result .best_cost
        done | jq -s 'sort | (.[4] + .[5]) / 2')")
    done
    row "${1/_/ }, N = 20: the best of 5,000 samples$(is_true "${medians[0]} > ${medians[2]}" || echo ' (MISS: no better than chance)')" \
        "\`mcts\` ${medians[0]}, \`rl\` ${medians[1]}, \`mc\` ${medians[2]}" $((SECONDS - started))
}

set_sampling() {
    local search i growth='\(.class); \(.points[-1].cost) at size \(.points[-1].size)'
    row What Result Seconds
    echo '|---|---|--:|'
    compare_searches insertion_sort
    compare_searches quicksort
    for search in mcts rl mc; do
        observe "insertion sort, N = 10, under \`$search\`" '\(.samples_per_second / 1000 | round),000 samples a second' \
            '.samples == 300000' sample wise/insertion_sort.c --scope 10 --search "$search" --samples 300000
    done
    for i in insertion_sort quicksort; do
        observe "\`complexity\` of ${i/_/ }" "$growth" '.class == "n^2" and .points[-1].cost == 435' \
            complexity "wise/$i.c" --sizes 1..30
    done
    observe "\`complexity\` of heap insertion" "$growth" '.class == "n log n" and .points[-1].cost == 94' \
        complexity wise/heap_insert.c --sizes 1..30
    observe "\`complexity\` of LinkedList contains" "$growth" '.class == "n"' \
        complexity paper/LinkedList.c --entry check_contains --sizes 1..30
    observe "\`complexity\` of TreeMap containsKey" "$growth" '.class == "log n" and (.points | length == 64 and all(.exact))' \
        complexity large/TreeMap.c --fin large/TreeMap.fin --entry check_containsKey --sizes 1..64
    {
        echo "int f(int first$(printf ', int c%d' {1..30})) {"
        for i in {1..30}; do echo "int x$i = 0; if (c$i > 0) x$i = first;"; done
        echo "return 0$(printf ' + x%d' {1..30}); }"
    } >"$scratch/ifs.c"
    observe "\`summarize\` of thirty \`if\` statements" '\(.statements | length) statements' .result \
        summarize "$scratch/ifs.c" --entry f
}

# --- Cores and shards.

spread_runs=(
    'check paper/Template.c --scope 2 --strategy DRIVER --ignore leak,overflow --fin ../finitizations/casestudies/Template.fin'
    'check scalar/merge_sort.c -DCELLS=10 --cstar --scope 1'
    'check full/TreeMap.c --entry check_put --scope 14'
)

set_jobs() {
    local run one expected note least cores=$all_cores
    heading Run 'One job, seconds' 'Two jobs, seconds' 'Times as fast'
    for run in "${spread_runs[@]}" 'generate generate/binary_tree.c --scope 14 --count' \
        'explore sequences/TreeMap.c --scope 16'; do
        is_wanted "$run" || continue
        parse_command "$run"
        measure "${words[@]}" --jobs 1
        one=$seconds expected=$count note=''
        measure "${words[@]}" --jobs 2
        least=1.7
        [[ $run != explore* ]] || least=1.6
        is_true "$one >= $least * $seconds" || note=" (MISS: under $least)"
        [[ $count == "$expected" && $count =~ ^[0-9]+$ ]] || note=" (WRONG: $count against $expected)"
        printf '| %s | %.2f | %.2f | %.2f |\n' "$name$note" "$one" "$seconds" "$(calculate "$one / $seconds")"
    done
}

set_shards() {
    local run i whole expected merged
    heading Run 'Whole, processor seconds' 'Sum of the shards over the whole' 'Slowest over the mean'
    for run in "${spread_runs[@]}"; do
        is_wanted "$run" || continue
        parse_command "$run"
        measure "${words[@]}"
        whole=$processor expected=$count
        for i in {1..64}; do
            measure "${words[@]}" --shard "$i/64"
            mv "$scratch/json" "$scratch/shard-$i.json"
            echo "$processor"
        done >"$scratch/times"
        merged=$("$program" merge "$scratch"/shard-*.json --json | jq 'select(.verdict == "holds").paths') || true
        awk -v name="$name" -v whole="$whole" -v merged="$merged" -v expected="$expected" '
            { sum += $1; if ($1 > most) most = $1 }
            END { note = merged != expected ? " (WRONG: " merged " against " expected ")" : sum > 3 * whole ? " (MISS: the sum is over 3)" : most > 3 * sum / NR ? " (MISS: the slowest is over 3)" : ""
                printf "| %s%s | %.2f | %.1f | %.1f |\n", name, note, whole, sum / whole, most * NR / sum }' "$scratch/times"
    done
}

set_reach() {
    local class method note
    heading Method "Scope in $timeout s" 'Published, in 2 hours'
    while read -r class method; do
        is_wanted "$class $method" || continue
        note=''
        LAZYHEAP=$program LAZYHEAP_RESULTS=$scratch/reach taskset -c "$cores" "$scripts/run_all.sh" "$class" \
            --method "$method" --strategy LISSAM --timeout "$timeout" >/dev/null </dev/null || note=' (WRONG: a run did not hold)'
        awk -F ', *' -v class="$class" -v method="$method" -v note="$note" '
            FILENAME == ARGV[1] { if ($1 == class && $2 == method && $4 > paper) paper = $4; next }
            $1 == method { ours = $3 }
            END { printf "| %s %s%s | %d | %s |\n", class, method, note, ours, paper }
        ' "$reference/paper-table-1.csv" "$scratch/reach/$class-results.csv"
    done < <("$program" study --list)
}

# record FILE: a table is replaced only by a whole new one.
record() {
    local line words is_old=false status=0 table
    while IFS= read -r line; do
        [[ $line != '<!-- end -->' ]] || is_old=false
        $is_old || printf '%s\n' "$line"
        [[ $line =~ ^'<!-- bench '(.*)' -->'$ ]] || continue
        read -ra words <<<"${BASH_REMATCH[1]}"
        [[ ${#sets[@]} == 0 || " ${sets[*]} " == *" ${words[-1]} "* ]] || continue
        table=$(LAZYHEAP=$program "$scripts/bench.sh" "${words[@]}" </dev/null) || status=1
        [[ $table ]] || continue
        printf '\n%s\n\n' "$table"
        is_old=true
    done <"$1" >"$scratch/recorded"
    cp "$scratch/recorded" "$1"
    return "$status"
}

given_timeout='' only='' is_summary='' against='' repeat=3 recorded='' sets=()
while (($#)); do
    case $1 in
    --timeout) if [[ ${2:-} =~ ^[0-9.]+$ ]]; then given_timeout=$2 && shift; else usage; fi ;;
    --repeat) if [[ ${2:-} =~ ^[1-9][0-9]*$ ]]; then repeat=$2 && shift; else usage; fi ;;
    --only) only=${2:?--only needs a value} && shift ;;
    --against) against=$(realpath -e "${2:?--against needs a program}") || exit 2 && shift ;;
    --record) recorded=$(realpath -e "${2:?--record needs a file}") || exit 2 && shift ;;
    --summary) is_summary=1 ;;
    *) if [[ $1 =~ ^($other_sets)$ || $(rows "$1") ]]; then sets+=("$1"); else usage; fi ;;
    esac
    shift
done
[[ ${#sets[@]} != 0 || $recorded ]] || usage

program=$(find_lazyheap && realpath "$(command -v "$LAZYHEAP")")
all_cores=$(awk '/^Cpus_allowed_list/ { print $2 }' /proc/self/status)
cores=${all_cores##*[-,]}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT
if [[ $recorded ]]; then
    record "$recorded"
    exit
fi
export LAZYHEAP_RESULTS=$scratch
cd "$studies"

declare -A timeouts=([styles]=10 [trees]=10 [techniques]=2)
for set in "${sets[@]}"; do
    timeout=${given_timeout:-${timeouts[$set]:-60}}
    ((${#sets[@]} == 1)) || printf '\n## %s\n\n' "$set"
    if [[ $set =~ ^($other_sets)$ ]]; then "set_$set"; else set_of_runs "$set"; fi
done | tee "$scratch/printed"
! grep -qE '\((MISS|WRONG):' "$scratch/printed"
