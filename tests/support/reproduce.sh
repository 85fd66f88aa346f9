# shellcheck shell=bash
# Builds reproducers as the manual says, and checks that they fail as reported.

# What a native run prints for each kind.
declare -A native_sign=(
    [assertion]='Assertion .* failed|^status (13[24]|3)$'
    [null-dereference]='runtime error: .*null pointer|SEGV on unknown address (0x0000000|\(pc 0x0000000)'
    [out-of-bounds]='buffer-(over|under)flow|out of bounds|insufficient space|use-after-poison|-overflow '
    [use-after-free]='heap-use-after-free|stack-use-after-(return|scope)'
    [invalid-free]='attempting (double-free|free on address)'
    [leak]='LeakSanitizer: detected memory leaks'
    [uninitialized]='uninitialised'
    [division-by-zero]='division by zero'
    [overflow]='signed integer overflow|shift|cannot be represented'
    [nontermination]='nontermination|stack-overflow'
)

# reproduce KIND LINE REPRODUCER [FLAG...]: $CC compiles it. Says why if it fails otherwise.
reproduce() {
    local kind=$1 line=$2 source=$3 status=0 run=(./reproducer) options=("-fsanitize=address,undefined")
    shift 3
    if [[ $kind == uninitialized ]]; then
        grep -q 'valgrind ' "$source" || { echo "$source does not mention Valgrind" && return 1; }
        run=(valgrind -q --error-exitcode=1 ./reproducer) options=(-gdwarf-4)
    fi
    "${CC:-cc}" "${options[@]}" -I "$(dirname "$source")" "$source" "$@" -o reproducer 2>native.log ||
        { echo "$source does not compile:" && head -n 20 native.log && return 1; }
    {
        env -u UBSAN_OPTIONS ASAN_OPTIONS=symbolize=0 timeout 60 "${run[@]}" || status=$?
        echo "status $status"
    } >native.log 2>&1
    # UBSan stops at &null->member already, and ASan names no line.
    local place=":$line:"
    [[ $kind == @(assertion|overflow|division-by-zero) ]] || place=:
    if ((status == 0)) || ! grep -qE -- "${native_sign[$kind]}" native.log ||
        grep -E 'runtime error|Assertion .* failed' native.log | tail -n 1 | grep -qvF "$place"; then
        echo "$source does not show $kind at line $line:"
        head -n 20 native.log
        return 1
    fi
}

# reproduce_all JSON [FLAG...]: the same for each failure of a check.
reproduce_all() {
    local json=$1 kind line source
    shift
    while IFS=$'\t' read -r kind line source; do
        reproduce "$kind" "$line" "$source" "$@" </dev/null || return 1
    done < <(jq -r '.failures[] | [.kind, .line, .reproducer] | @tsv' "$json")
}
