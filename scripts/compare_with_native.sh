#!/usr/bin/env bash
# Usage: scripts/compare_with_native.sh [COUNT [SEED [OPTION...]]]
# Generates COUNT whole checks (200), numbered from SEED (1), and compares each verdict, kind of
# failure and smallest size with native runs under the sanitizers on every valid input. The options
# go to `lazyheap check`. It exits with 1 if there is a difference or more than 2% are incomplete.
# To look at check N: `build/tests/random_checks N 1` writes checks.c and checks.fin.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

count=${1:-200} seed=${2:-1} options=("${@:3}")
if [[ ! $count =~ ^[1-9][0-9]{0,7}$ || ! $seed =~ ^(0|[1-9][0-9]{0,8})$ ]]; then
    echo "Usage: $0 [COUNT [SEED [OPTION...]]], with whole numbers" >&2
    exit 2
fi
find_lazyheap
LAZYHEAP=$(realpath "$LAZYHEAP")
[[ -n ${BUILD_DIR:-} ]] || build_target build random_checks
generator=$(realpath "${BUILD_DIR:-$project_root/build}/tests/random_checks")
folder=$project_root/tests/whole_checks
batch=50 # Checks in one file, to share the cost of starting the compilers.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
: >outcomes
: >differences

native=(clang -w -I "$folder" -I "$project_root/harness" -ftrivial-auto-var-init=pattern
    '-fsanitize=address,signed-integer-overflow,shift,integer-divide-by-zero,array-bounds')
"${native[@]}" -O1 -c "$folder/run_checks.c"

# compare FIRST COUNT
compare() {
    local status=0
    "$generator" "$1" "$2"
    "$LAZYHEAP" check checks.c --fin checks.fin -I "$folder" --scope 3 --jobs 1 --timeout 60 --json \
        "${options[@]}" -- -w >result.json 2>errors || status=$?
    if ((status != 0 && status != 1 && status != 3)); then
        if (($2 == 1)); then
            echo "check_$1 differs: lazyheap ends with status $status: $(head -qc 300 errors result.json)" |
                tee -a differences
        else
            compare "$1" $(($2 / 2))
            compare $(($1 + $2 / 2)) $(($2 - $2 / 2))
        fi
        return
    fi
    jq -r '.entries[] | select(.verdict == "incomplete") | "\(.entry) is incomplete: \(.gaps[0].message)"' \
        result.json
    jq -r '(.failures | INDEX(.entry)) as $failures | .entries[] | $failures[.entry] as $failure |
        "\(.entry | ltrimstr("check_")) \($failure.kind // .verdict) \($failure.objects // 0)"' \
        result.json | tee -a outcomes | sed '/incomplete/d' >claims
    "${native[@]}" -fsanitize-address-outline-instrumentation checks.c run_checks.o -o run_checks
    ASAN_OPTIONS='' LSAN_OPTIONS='' UBSAN_OPTIONS='' ./run_checks <claims 2>/dev/null | tee -a differences
    rm -rf lazyheap-out
}

for ((tried = 0; tried < count; tried += batch)); do
    compare $((seed + tried)) $((count - tried < batch ? count - tried : batch))
done

cut -d ' ' -f 2 outcomes | sort | uniq -c | sort -nr
awk -v count="$count" -v differences="$(grep -c '^check_[0-9]* differs' differences)" '
    { incomplete += $2 == "incomplete" }
    END {
        printf "%d checks, %d judged, %d differences, %d incomplete (%.1f%%)\n",
            count, NR, differences, incomplete, 100 * incomplete / count
        exit differences > 0 || NR != count || incomplete > 0.02 * count
    }' outcomes
