#!/usr/bin/env bash
# Runs one scalar program, drawn at random. The arguments are those of run_scalar_programs.sh.
set -euo pipefail
scripts=$(dirname "$(realpath "$0")")
name=$(tail -n +2 "$scripts/../casestudies/scalar/programs.csv" | cut -d, -f1 | shuf -n 1)
exec "$scripts/run_scalar_programs.sh" --only "^$name\$" "$@"
