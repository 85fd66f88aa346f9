#!/usr/bin/env bash
# Wrong command lines are explained, and every command and option is documented and completed.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

# refuses MESSAGE ARGUMENT...
refuses() {
    expect_status 2 "$LAZYHEAP" "${@:2}"
    expect_text "$1" stderr
    [[ ! -s stdout ]] || fail "an error went to standard output"
}

refuses 'Usage: lazyheap COMMAND'
refuses "did you mean 'check'?" chekc a.c
refuses "a command must come before 'a.c'" a.c
refuses 'too few arguments' check
refuses 'too many arguments' run a.jpf b.jpf
refuses "did you mean '--scope'?" check a.c --scpoe=3
refuses "--count is not an option of 'check'" check --count a.c
refuses "go after '--'" check a.c -std=c99
refuses '--scope needs a value' check a.c --scope
refuses '--keep-going takes no value' check a.c --keep-going=yes
refuses '--entry can be given only once' check a.c --entry f --entry g
refuses "did you mean 'LISSA'?" check a.c --strategy lisa
refuses "did you mean 'leak'?" check a.c --ignore overflow,leaks
for scope in -1 10001 2.5 3x nan 99999999999999999999; do
    refuses "--scope takes a whole number from 0 to 10000, not '$scope'" check a.c --scope "$scope"
done
refuses '--timeout takes a number' check a.c --timeout 0
refuses '--max-memory takes a size' check a.c --max-memory 2X

expect_status 2 "$LAZYHEAP" check a.c $'--\xff' --json
expect_json '.error | contains("unknown option")'

expect_status 0 "$LAZYHEAP" --version
expect_text 'lazyheap 0.'
"$LAZYHEAP" --version >/dev/full 2>stderr && fail "a full disk went unnoticed"
expect_text 'cannot write to standard output' stderr

"$LAZYHEAP" help man | sed 's/\\-/-/g' >manual
for command in $("$LAZYHEAP" --help | awk '/^  [a-z]/ { print $1 }'); do
    expect_text "lazyheap $command" "$SOURCE_DIR/docs/commands.md"
    expect_status 0 "$LAZYHEAP" "$command" --help
    expect_text "Usage: lazyheap $command"
    grep -oP '^ {2,6}\K--?[-a-zA-Z]+' stdout | while read -r option; do
        expect_text "\`$option" "$SOURCE_DIR/docs/commands.md"
        expect_text "fB$option" manual
    done
done

# completes EXPECTED WORD...
completes() {
    COMP_WORDS=(lazyheap "${@:2}")
    COMP_CWORD=$(($# - 1))
    _lazyheap lazyheap "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "'${*:2}' completes to '${COMPREPLY[*]}'"
}

eval "$("$LAZYHEAP" help bash)"
completes generate gen
completes --keep-going check a.c --kee
completes '' report --kee
completes 'LISSA LISSAM LISSANOSB' check --strategy LISS
