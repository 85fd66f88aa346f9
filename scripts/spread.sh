# shellcheck shell=bash
# Shared by spread_parallel.sh and spread_slurm.sh: what is left to do, and how it is joined.

# shellcheck source=setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

usage() {
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
}

# plan N FOLDER COMMAND ARGUMENT...: sets `todo` to the shards that have no result, and `task` to a
# script that runs the shard whose number it is given.
plan() {
    [[ $# -ge 3 && $1 =~ ^[1-9][0-9]*$ && $3 =~ ^(check|sweep)$ ]] || usage
    find_lazyheap
    local count=$1 shard run=
    folder=$(realpath -m -- "$2") command=$3
    shift 3
    if [[ $command == check ]]; then # Another program or option must not find these results.
        run=$("$LAZYHEAP" check --run-id "$@" | grep -o '[0-9a-f]\{16\}') || exit 2
        folder+=/$run-$count
    fi
    mkdir -p "$folder"
    todo=()
    for ((shard = 1; shard <= count; shard++)); do
        [[ $command == check && -e $folder/$shard.json ]] || todo+=("$shard")
    done
    task=$(mktemp "$folder/task.XXXXXX")
    trap 'rm -f "$task"' EXIT
    {
        echo '#!/usr/bin/env bash'
        printf 'cd %q && exec' "$PWD"
        printf ' %q' env "LAZYHEAP=$LAZYHEAP" "$project_root/scripts/spread_task.sh" "$folder" "$run"
        # shellcheck disable=SC2016 # For the task to expand.
        printf ' "${1:-$SLURM_ARRAY_TASK_ID}"'
        printf ' %q' "$count" "$command" "$@"
        echo
    } >"$task"
    echo "Running ${#todo[@]} of $count shards in $folder" >&2
}

# conclude STATUS: exits with the whole run's status. STATUS is the scheduler's.
conclude() {
    if [[ $command == sweep ]]; then
        (($1 == 0)) || echo "Some runs failed or are incomplete; the same command goes on from here." >&2
        exit $(($1 ? 3 : 0))
    fi
    shopt -s nullglob
    local results=("$folder"/*.json)
    if ((${#results[@]} == 0)); then
        echo "No shard left a result." >&2
        exit 3
    fi
    "$LAZYHEAP" merge "${results[@]}"
}
