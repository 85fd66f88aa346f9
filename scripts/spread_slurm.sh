#!/usr/bin/env bash
# Usage: scripts/spread_slurm.sh N FOLDER check FILE... --scope S [OPTION...]
#        scripts/spread_slurm.sh N FOLDER sweep [CLASS...] [OPTION...]
# Runs N shards as a Slurm job array, waits, and joins the results that it keeps in FOLDER. Run
# again, it submits only what is missing. sbatch takes its options from SBATCH_PARTITION and the like.
set -euo pipefail
# shellcheck source=spread.sh
source "$(dirname "$(realpath "$0")")/spread.sh"
plan "$@"
status=0
if ((${#todo[@]})); then
    sbatch --wait --job-name lazyheap --array "$(IFS=, && echo "${todo[*]}")" --chdir "$folder" \
        --output 'slurm-%A-%a.log' "$task" >&2 || status=$?
fi
conclude "$status"
