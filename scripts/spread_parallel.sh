#!/usr/bin/env bash
# Usage: scripts/spread_parallel.sh N FOLDER check FILE... --scope S [OPTION...]
#        scripts/spread_parallel.sh N FOLDER sweep [CLASS...] [OPTION...]
# Runs N shards with GNU parallel, keeps their results in FOLDER and joins them. Run again, it does
# only what is missing. GNU parallel takes its options from PARALLEL, as in PARALLEL='-j4 -S a,b'.
set -euo pipefail
# shellcheck source=spread.sh
source "$(dirname "$(realpath "$0")")/spread.sh"
plan "$@"
status=0
if ((${#todo[@]})); then
    # The path goes as an argument, where GNU parallel quotes it and replaces nothing in it.
    printf '%s\0' "${todo[@]}" | parallel --null --line-buffer bash ::: "$task" :::: - || status=$?
fi
conclude "$status"
