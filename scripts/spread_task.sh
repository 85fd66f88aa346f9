#!/usr/bin/env bash
# Usage: spread_task.sh FOLDER RUN-ID I N COMMAND ARGUMENT...
# One shard, for spread.sh. A check leaves I.json if it need not run again, else I.unfinished.json.
set -euo pipefail
folder=$1 run=$2 shard=$3 count=$4 command=$5
shift 5
if [[ $command == sweep ]]; then
    LAZYHEAP_RESULTS=$folder exec "$LAZYHEAP" sweep --shard "$shard/$count" "$@"
fi

output=$(mktemp "$folder/$shard.XXXXXX")
trap 'rm -f "$output"' EXIT
status=0
"$LAZYHEAP" check --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$folder" --shard "$shard/$count" --json \
    "$@" >"$output" || status=$?
if grep -q '^ *"run": ' "$output" && ! grep -q "^ *\"run\": \"$run\"" "$output"; then
    echo "The sources changed while shard $shard was waiting." >&2
    exit 2
fi
if ((status <= 1)); then
    mv "$output" "$folder/$shard.json"
    rm -f "$folder/$shard.unfinished.json"
else
    mv "$output" "$folder/$shard.unfinished.json"
    exit "$status"
fi
