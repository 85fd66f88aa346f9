# shellcheck shell=bash
# Builds reproducers as the manual says, and checks that they fail as reported.

# What a native run prints for each kind.
declare -A native_sign=(
    [assertion]='Assertion .* failed|unreachable program point|^status (13[24]|3)$'
    [null-dereference]='runtime error: .*null pointer|SEGV on unknown address (0x0000000|\(pc 0x0000000)'
    [out-of-bounds]='buffer-(over|under)flow|out of bounds|insufficient space|use-after-poison|-overflow |param-overlap|SEGV|Invalid (read|write)'
    [use-after-free]='heap-use-after-free|stack-use-after-(return|scope)|null pointer|SEGV|Invalid (read|write)'
    [invalid-free]='attempting (double-free|free on address)|SEGV'
    [leak]='LeakSanitizer: detected memory leaks'
    [uninitialized]='uninitialised'
    [division-by-zero]='division by zero'
    [overflow]='signed integer overflow|shift|cannot be represented|passing zero|non-positive'
    [nontermination]='nontermination|stack-overflow'
)

# shows KIND LINE COMMAND...: whether the command fails so. What it prints is left in native.log.
shows() {
    local kind=$1 line=$2 place=":$2:" status=0
    shift 2
    {
        env -u UBSAN_OPTIONS ASAN_OPTIONS=symbolize=0 timeout 60 "$@" || status=$?
        echo "status $status"
    } >native.log 2>&1
    # UBSan stops at &null->member already, and ASan names no line.
    [[ $kind == @(assertion|overflow|division-by-zero) ]] || place=:
    # Of an assertion on several lines, clang names the last.
    [[ $kind != assertion ]] || place=":($(seq -s '|' "$line" $((line + 3)))):"
    # A failure in SV-COMP's reach_error is reported at its call.
    place+='| reach_error[:(]'
    ((status != 0)) && grep -qE -- "${native_sign[$kind]}" native.log &&
        ! grep -aE 'runtime error|Assertion .* failed' native.log | tail -n 1 | grep -qvE "$place"
}

# reproduce KIND LINE REPRODUCER [FLAG...]: $CC compiles it. Says why if it fails otherwise.
reproduce() {
    local kind=$1 line=$2 source=$3 run=(./reproducer) options=("-fsanitize=address,undefined")
    shift 3
    if [[ $(printed_command "$source") == *valgrind* ]]; then
        run=(valgrind -q --error-exitcode=1 --partial-loads-ok=no ./reproducer) options=(-gdwarf-4)
    fi
    "${CC:-cc}" "${options[@]}" -I "$(dirname "$source")" "$source" "$@" -o reproducer 2>native.log ||
        { echo "$source does not compile:" && head -n 20 native.log && return 1; }
    shows "$kind" "$line" "${run[@]}" ||
        { echo "$source does not show $kind at line $line:" && head -n 20 native.log && return 1; }
}

# printed_command FILE: the command in the first comment of a reproducer or a suite.
printed_command() {
    LC_ALL=C sed -n '/^ \*\//q; s/^ \*     \(cc .*\)/\1/p' "$1"
}

# reproduce_all JSON [FLAG...]: the same for each failure of a check.
reproduce_all() {
    local json=$1 kind line source
    shift
    while IFS=$'\t' read -r kind line source; do
        reproduce "$kind" "$line" "$source" "$@" </dev/null || return 1
    done < <(jq -r '.failures[] | [.kind, (.expanded_from // .).line, .reproducer] | @tsv' "$json")
}
