#!/usr/bin/env bash
# Usage: scripts/fuzz.sh [SECONDS [TARGET...]]
# Builds the libFuzzer targets in tests/fuzz and runs each for that long (600 by default), one on
# each core. The inputs that they find, and any that crash or hang, stay in build-fuzz/runs/TARGET.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(basename -s .c "$project_root"/tests/fuzz/*.c)

fuzz() {
    local folder=$project_root/build-fuzz/runs/$1 seeds=$project_root/tests/fuzz/corpus/$1
    mkdir -p "$folder/corpus"
    cd "$folder" || return
    [[ ! -d $seeds ]] || cp "$seeds"/* corpus
    if "$project_root/build-fuzz/fuzzers/$1" -max_total_time="$seconds" -timeout=20 corpus &>log; then
        echo "$1: nothing found. $(grep '^Done' log)"
    else
        tail -n 40 log
        echo "$1: FAILED; see $folder"
        return 1
    fi
}

install_packages build fuzz
for target in "${targets[@]}"; do
    build_target build-fuzz "$target" -DCMAKE_C_COMPILER=clang -DLAZYHEAP_FUZZ=ON
done
export -f fuzz
export project_root seconds
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$1"' fuzz
