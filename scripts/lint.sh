#!/usr/bin/env bash
# Usage: scripts/lint.sh [FILE...]
# Runs clang-format, clang-tidy and shellcheck on the files, or on all code. Needs a configured build/.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

files=()
(($# == 0)) || mapfile -t files < <(realpath --relative-to "$root" -- "$@")
cd "$root"
(($#)) || mapfile -t files < <(find . \( -name .git -o -name lazyheap-out -o -path './build*' \) -prune \
    -o -type f -printf '%P\n')
if [[ ! -e build/compile_commands.json ]]; then
    echo "build/ is not configured; run: cmake -G Ninja -B build" >&2
    exit 2
fi

formatted=() tidied=() scripts=()
for file in "${files[@]}"; do
    case $file in
    *.c | *.h) formatted+=("$file") ;;
    *.sh | .ci/run) scripts+=("$file") ;;
    esac
    # The C files that are not built are lazyheap's input, and many are faulty on purpose.
    if [[ $file == *.c ]] && grep -qF "/$file\"" build/compile_commands.json; then
        tidied+=("$file")
    fi
done

status=0
((${#formatted[@]} == 0)) || clang-format --dry-run -Werror "${formatted[@]}" || status=1
((${#scripts[@]} == 0)) || shellcheck --external-sources --source-path=SCRIPTDIR "${scripts[@]}" || status=1
((${#tidied[@]} == 0)) || printf '%s\0' "${tidied[@]}" |
    xargs -0 -n 4 -P "$(nproc)" clang-tidy --quiet -p build --extra-arg=-fno-caret-diagnostics || status=1
exit "$status"
