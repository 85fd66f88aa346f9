# shellcheck shell=bash
# Assertions for tests/scripts. Each ends the test if it does not hold.
set -euo pipefail

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_status STATUS COMMAND...: leaves what the command printed in ./stdout and ./stderr.
expect_status() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [[ $status == "$expected" ]] || fail "status $status, not $expected: $*"$'\n'"$(cat stdout stderr)"
}

# expect_text TEXT [FILE...]: by default, in what the last command printed.
expect_text() {
    local text=$1
    shift
    (($#)) || set -- stdout stderr
    grep -qF -- "$text" "$@" || fail "no '$text' in $*:"$'\n'"$(head -n 60 "$@")"
}

# expect_no_text TEXT [FILE...]
expect_no_text() {
    local text=$1 status=0
    shift
    (($#)) || set -- stdout stderr
    grep -F -- "$text" "$@" || status=$?
    ((status == 1)) || fail "'$text' is in $*"
}

# expect_json JQ-CONDITION [FILE]: the file, by default ./stdout, is one value that satisfies it.
expect_json() {
    jq -es "length == 1 and (.[0] | $1)" "${2:-stdout}" >/dev/null ||
        fail "not $1:"$'\n'"$(head -n 60 "${2:-stdout}")"
}
