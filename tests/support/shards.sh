# shellcheck shell=bash
# Compares the merged shards of $program with its whole run.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
program=spread.c

run_shards() { # FOLDER N ARGUMENT...
    mkdir "$1"
    for i in $(seq "$2"); do
        "$LAZYHEAP" check "$program" "${@:3}" --shard "$i/$2" --json >"$1/$i.json" || (($? == 1))
        expect_json '.verdict != "holds" and all(.entries[]; .verdict != "holds")' "$1/$i.json"
    done
}

answer='{verdict, coverage, unreached, failures: (.failures | map(del(.reproducer))),
         counts: (.entries | map(select(.verdict == "holds") | [.paths, .invalid_paths]))}'
same_as_whole() { # STATUS FOLDER N ARGUMENT...
    run_shards "${@:2}"
    expect_status "$1" "$LAZYHEAP" check "$program" "${@:4}" --jobs 1 --json
    jq "$answer" stdout >whole
    expect_status "$1" "$LAZYHEAP" merge "$2"/*.json --json
    jq "$answer" stdout | diff whole - || fail "merged shards differ from the whole: ${*:4}"
}
