#!/usr/bin/env bash
# Usage: scripts/check_reproducers.sh [FILE or FOLDER...]
# Checks each C program (by default, those of the tests), and builds the reproducer of each failure
# by the command in its first comment, with gcc and with clang. It must fail as reported, unless that
# comment says why native tools may miss it. A program's comments give its command lines, as
# "// RUN: check %s OPTION..." or "// Options: OPTION..."; with none, it is checked at scope 3.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
lazyheap=$(realpath "${LAZYHEAP:-$root/build/lazyheap}")
# shellcheck source=tests/support/reproduce.sh
source "$root/tests/support/reproduce.sh"

(($#)) || set -- "$root"/tests/{faults,programs}
mapfile -d '' places < <(realpath -ez -- "$@")
((${#places[@]} == $#))
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compilers=(gcc clang)
for compiler in "${compilers[@]}"; do
    mkdir "$compiler"
    ln -s "$(command -v "$compiler")" "$compiler/cc"
done

# Any word in capitals may stand for RUN, and what follows " => " is left out.
command_lines() {
    LC_ALL=C sed -nE -e 's/ => .*//' -e 's,^ *// [A-Z]+: ((check|explore|sample)( .*)?)$,\1,p' \
        -e 's,^// Options:,check --scope 3 --keep-going,p' "$1" | grep -a . ||
        grep -qE '^ *// [A-Z]+: ' "$1" || echo 'check --scope 3 --keep-going'
}

# list_failures FILE COMMAND-LINE: prints the kind, line and reproducer of each.
list_failures() {
    local file=$1 words own=()
    mapfile -t words < <(xargs printf '%s\n' <<<"$2")
    if [[ $2 != *%s* ]]; then
        own=("$file")
        [[ ! -e ${file%.c}.fin ]] || own+=(--fin "${file%.c}.fin")
    fi
    [[ ${words[0]} == sample || $2 == *--jobs* ]] || own+=(--jobs 1)
    [[ $2 == *--timeout* ]] || own+=(--timeout 10)
    [[ $2 == *--json* ]] || own+=(--json)
    words=("${words[@]//%s/"$file"}")
    words=("${words[@]//%S/"${file%/*}"}")
    { "$lazyheap" "${words[0]}" "${own[@]}" "${words[@]:1}" 2>/dev/null || true; } |
        jq -r '.failures[]? | [.kind, (.expanded_from // .).line // 0, .reproducer // "(not written)"] | @tsv'
}

# try_reproducer KIND LINE REPRODUCER COMPILER: prints "shown", "excused", or what is wrong.
try_reproducer() {
    local command
    command=$(printed_command "$3")
    rm -f a.out
    if ! PATH=$work/$4:$PATH sh -c "${command% && *}" >native.log 2>&1 || [[ ! -e a.out ]]; then
        echo "does not build"
    elif shows "$1" "$2" sh -c "${command##* && }"; then
        echo shown
    elif sed '/^ \*\//q' "$3" | grep -qE "Native tools may miss this( under $4)?:"; then
        echo excused
    else
        echo "does not show $1 at line $2"
    fi
}

declare -A counts=([shown]=0 [excused]=0 [wrong]=0) seen=()
while IFS= read -r -d '' file <&3; do
    while IFS= read -r line <&4; do
        list_failures "$file" "$line" >failures
        while IFS=$'\t' read -r kind at reproducer <&5; do
            hash=$(cksum <"$reproducer" || echo "$file")
            [[ ! ${seen[$hash]:-} ]] || continue
            seen[$hash]=1
            for compiler in "${compilers[@]}"; do
                outcome=$(try_reproducer "$kind" "$at" "$reproducer" "$compiler" </dev/null)
                [[ $outcome == shown ]] || echo "$file: ${reproducer##*/}, $compiler: $outcome"
                if [[ $outcome != @(shown|excused) ]]; then
                    head -n 8 native.log | sed 's/^/    /'
                    outcome=wrong
                fi
                counts[$outcome]=$((counts[$outcome] + 1))
            done
        done 5<failures
    done 4< <(command_lines "$file")
done 3< <(find "${places[@]}" -name '*.c' -print0 | sort -z)

echo "${#seen[@]} reproducers, each built twice: ${counts[shown]} runs show their failure," \
    "${counts[excused]} say why they may not, ${counts[wrong]} are wrong"
((${#seen[@]} > 0 && counts[wrong] == 0))
