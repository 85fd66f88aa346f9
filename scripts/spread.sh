#!/usr/bin/env bash
# Usage: scripts/spread_SCHEDULER.sh N FOLDER check FILE... --scope S [OPTION...]
#        scripts/spread_SCHEDULER.sh N FOLDER sweep [CLASS...] [OPTION...]
# Runs N shards, keeps their results in FOLDER and joins them. Run again, it does only what is
# missing. The name by which it is called picks the scheduler:
#   spread_parallel.sh  GNU parallel, with its options in PARALLEL, as in PARALLEL='-j4 -S a,b'
#   spread_slurm.sh     Slurm job arrays, with their options in SBATCH_PARTITION and the like
set -euo pipefail
self=$(realpath "$0")
# shellcheck source=setup.sh
source "$(dirname "$self")/setup.sh"

usage() {
    sed -n '2,/^set /s/^# \?//p' "$0" >&2
    exit 2
}

# run_shard FOLDER RUN-ID I N COMMAND ARGUMENT...
# A check leaves I.json if it need not run again, else I.unfinished.json.
run_shard() {
    local folder=$1 run=$2 shard=$3 count=$4 command=$5 status=0
    shift 5
    if [[ $command == sweep ]]; then
        LAZYHEAP_RESULTS=$folder exec "$LAZYHEAP" sweep --shard "$shard/$count" "$@"
    fi
    output=$(mktemp "$folder/$shard.XXXXXX")
    trap 'rm -f "$output"' EXIT
    "$LAZYHEAP" check --jobs "${SLURM_CPUS_PER_TASK:-1}" --out "$folder" --shard "$shard/$count" --json \
        "$@" >"$output" || status=$?
    if grep -q '^ *"run": ' "$output" && ! grep -q "^ *\"run\": \"$run\"" "$output"; then
        echo "The sources changed while shard $shard was waiting." >&2
        exit 2
    fi
    if ((status > 1)); then
        mv "$output" "$folder/$shard.unfinished.json"
        exit "$status"
    fi
    mv "$output" "$folder/$shard.json"
    rm -f "$folder/$shard.unfinished.json"
}

# plan N FOLDER COMMAND ARGUMENT...: sets `todo` to the shards that have no result, and `task` to a
# script that runs one of them. Its place in `todo` is the script's argument plus Slurm's array index.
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
        echo "todo=(${todo[*]})"
        printf 'cd %q && exec' "$PWD"
        printf ' %q' env "LAZYHEAP=$LAZYHEAP" "$self" --shard "$folder" "$run"
        # shellcheck disable=SC2016 # For the task to expand.
        printf ' "${todo[$1 + ${SLURM_ARRAY_TASK_ID:-0}]}"'
        printf ' %q' "$count" "$command" "$@"
        echo
    } >"$task"
    echo "Running ${#todo[@]} of $count shards in $folder" >&2
}

submit_to_parallel() {
    # The path goes as an argument, where GNU parallel quotes it and replaces nothing in it.
    seq 0 $((${#todo[@]} - 1)) | tr '\n' '\0' |
        env -u SLURM_ARRAY_TASK_ID parallel --null --line-buffer bash ::: "$task" :::: -
}

# Slurm's indices must be below MaxArraySize, so more shards than that take several arrays in turn.
submit_to_slurm() {
    local size first left status=0
    size=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *\([1-9][0-9]*\).*/\1/p')
    size=${size:-1001}
    for ((first = 0; first < ${#todo[@]}; first += size)); do
        left=$((${#todo[@]} - first))
        sbatch --wait --job-name lazyheap --array "0-$(((left < size ? left : size) - 1))" \
            --chdir "$folder" --output 'slurm-%A-%a.log' "$task" "$first" >&2 || status=$?
    done
    return "$status"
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

if [[ ${1:-} == --shard ]]; then
    run_shard "${@:2}"
    exit
fi
case $(basename "$0") in
*slurm*) submit=submit_to_slurm ;;
*parallel*) submit=submit_to_parallel ;;
*) usage ;;
esac
plan "$@"
status=0
((${#todo[@]} == 0)) || "$submit" || status=$?
conclude "$status"
