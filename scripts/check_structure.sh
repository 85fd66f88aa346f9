#!/usr/bin/env bash
# Checks that each folder includes only itself and those before it in docs/architecture.md, and
# that only machine/run/ writes a machine's fields.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck disable=SC2016 # The backticks are the table's.
mapfile -t folders < <(sed -n 's/^| `\([a-z/]*\/\)` |.*/\1/p' docs/architecture.md)

status=0
for ((user = 0; user < ${#folders[@]}; user++)); do
    for later in "${folders[@]:user+1}"; do
        if grep -rn --include='*.[ch]' "^#include \"$later" "${folders[user]}"; then
            echo "${folders[user]} must not use $later" >&2
            status=1
        fi
    done
done

# With the machine's types const, a write from outside does not compile.
for folder in "${folders[@]}"; do
    case $folder in support/ | machine/* | frontend/) continue ;; esac
    find "$folder" -name '*.c' -print0
done | xargs -0 -n 16 -P "$(nproc)" clang -fsyntax-only -std=gnu11 -I. -D_GNU_SOURCE \
    -DLAZYHEAP_{VERSION,SOURCE_DIR,DATA_FROM_PROGRAM}='""' -DEMBED_{SOURCE,BINARY}_DIR='""' \
    -DOWNED_BY_MACHINE=const -Werror=incompatible-pointer-types-discards-qualifiers || status=1
exit "$status"
