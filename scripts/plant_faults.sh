#!/usr/bin/env bash
# Usage: scripts/plant_faults.sh [--list] [NAME...]
# Plants the faults of tests/planted_faults.txt, or those named, one at a time in a copy of the
# solvers, and reports whether the quick tests catch each. It exits with 1 if one is missed, and with
# 2 if one no longer fits the code. --list only sees that they fit.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

refuse() {
    echo "$*" >&2
    exit 2
}

is_listing=false
if [[ ${1-} == --list ]]; then
    is_listing=true
    shift
fi

declare -A file old new
names=()
while IFS= read -r line; do
    case $line in
    '' | '#'*) ;;
    '- '*) old[$name]=${line:2} ;;
    '+' | '+ '*) new[$name]=${line:2} ;;
    *)
        read -r name path <<<"$line"
        names+=("$name")
        file[$name]=$path
        ;;
    esac
done <"$project_root/tests/planted_faults.txt"
(($# == 0)) || names=("$@")

misfits=0
for name in "${names[@]}"; do
    [[ -v file[$name] && -v old[$name] && -v new[$name] ]] || refuse "No fault is called $name."
    matches=$(grep -oF -- "${old[$name]}" "$project_root/${file[$name]}" | wc -l) || true
    if ((matches != 1)); then
        echo "$name: ${file[$name]} has \`${old[$name]}\` $matches times, not once." >&2
        misfits=$((misfits + 1))
    elif $is_listing; then
        echo "$name"
    fi
done
((misfits == 0)) || refuse "Update tests/planted_faults.txt."
! $is_listing || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tar -C "$project_root" --anchored --exclude ./.git --exclude './build*' -c . | tar -C "$scratch" -x
cd "$scratch"
export CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1

build() {
    cmake --build build --parallel "$(nproc)" --target quick_tests >log 2>&1 ||
        refuse "$1 does not build:"$'\n'"$(tail -n 20 log)"
}

# A fault in the path solver is likeliest to show in that solver's tests, so those go first.
run_quick_tests() {
    local options=(--test-dir build --label-regex quick --stop-on-failure --output-on-failure)
    ctest "${options[@]}" --tests-regex "$1" >log 2>&1 && ctest "${options[@]}" --exclude-regex "$1" >log 2>&1
}

cmake -G Ninja -B build >log
build "The code"
run_quick_tests heap || refuse "The quick tests fail with no fault:"$'\n'"$(tail -n 40 log)"

missed=0
for name in "${names[@]}"; do
    path=${file[$name]}
    text=$(<"$path")
    printf '%s\n' "${text/"${old[$name]}"/"${new[$name]}"}" >"$path"
    build "$name"
    if run_quick_tests "$([[ $path == solver/path/* ]] && echo path || echo heap)"; then
        missed=$((missed + 1))
        printf '%-28s MISSED\n' "$name"
    else
        printf '%-28s caught: %.110s\n' "$name" "$(sed -nE 's/.*:[FE]:all:(\w+):[0-9]+:/\1:/; T; p; q' log)"
    fi
    printf '%s\n' "$text" >"$path"
done
echo "$((${#names[@]} - missed)) of ${#names[@]} faults were caught"
((missed == 0))
