#!/usr/bin/env bash
# Checks that each folder includes only itself and those before it in docs/architecture.md.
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
exit "$status"
