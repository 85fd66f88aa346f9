#!/usr/bin/env bash
# Counts the paths of a C* program without lazyheap, by running it natively on every input.
set -euo pipefail

if (($# == 0)) || [[ $1 == -* ]]; then
    echo "usage: $0 FILE.c [-DNAME=VALUE...]" >&2
    exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

clang -c -O0 -w -ffreestanding -fsanitize-coverage=trace-pc,no-prune -Dmain=cstar_main \
    -Dmalloc=cstar_malloc -include "$root/harness/cstar.h" "$@" -o "$scratch/program.o"
clang -O2 "$root/casestudies/scalar/native/count_traces.c" "$scratch/program.o" -o "$scratch/count"
"$scratch/count"
