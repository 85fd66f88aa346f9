#!/usr/bin/env bash
# Usage: scripts/csmith.sh [FIRST_SEED [LAST_SEED]]
# Compares what random C programs print under lazyheap and natively. Seeds default to 1..300.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
lazyheap=${LAZYHEAP:-$root/build/lazyheap}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

same=0 endless=0 different=0
for seed in $(seq "${1:-1}" "${2:-300}"); do
    csmith --seed "$seed" --no-argc --output program.c
    clang -w -I/usr/include/csmith program.c -o program
    # Some of these programs never end.
    if ! (ulimit -t 1 && ./program >expected) 2>/dev/null; then
        endless=$((endless + 1))
    elif "$lazyheap" check program.c -I/usr/include/csmith --scope 1 --show-output \
        --max-steps 10000000000 --timeout 120 >actual 2>&1 && grep -qxFf expected actual; then
        same=$((same + 1))
    else
        different=$((different + 1))
        echo "seed $seed: natively $(cat expected), but:"
        head -n 5 actual
    fi
done
echo "$same the same, $different different, $endless skipped because they run too long natively"
((different == 0 && same > 0))
