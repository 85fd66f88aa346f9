#!/usr/bin/env bash
# The case studies, the examples and the test programs give their usual results under --self-check.
# By default it runs a part, at small scopes. With LAZYHEAP_LONG_TESTS=1 it runs every case study at
# scope 4, every example and every test program, giving each of the first two SECONDS_EACH (30), and
# a test program eight times that.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
studies=$SOURCE_DIR/casestudies

# Whatever runs $LAZYHEAP from here on gets the option, if its command has it.
export UNCHECKED=$LAZYHEAP LAZYHEAP=$PWD/self_checking LAZYHEAP_RESULTS=$PWD
cat >"$LAZYHEAP" <<'END'
#!/usr/bin/env bash
if (($#)) && [[ $1 != -* && $("$UNCHECKED" "$1" --help 2>&1) == *--self-check* ]]; then
    exec "$UNCHECKED" "$1" --self-check --tune "self_check_work=$WORK" "${@:2}"
fi
exec "$UNCHECKED" "$@"
END
chmod +x "$LAZYHEAP"

mapfile -t methods < <("$UNCHECKED" study --list)
mapfile -t programs < <(grep -rl --include '*.c' '// RUN:' "$SOURCE_DIR/tests/programs" | sort)
checks=("$studies"/full/*.c "$studies"/extra/*/*.c "$studies"/styles/*.c)
examples=("$SOURCE_DIR"/examples/*.c)
scope=4 stride=1 seconds=${SECONDS_EACH:-30}
if [[ ! ${LAZYHEAP_LONG_TESTS:-} ]]; then
    scope=2 stride=8 seconds=5
    mapfile -t methods < <(printf '%s\n' "${methods[@]}" | grep -v SQLFilterClauses) # By far the most paths.
fi

failures=0 cut_short=0 runs=0

# try NAME COMMAND...: goes on after a failure, since a long run should show them all. A few case
# studies have too many paths to finish at scope 4, and Z3 is slow to confirm answers about hashes.
# Those are checked for as long as they may run.
try() {
    local status=0
    runs=$((runs + 1))
    "${@:2}" >output 2>&1 || status=$?
    if ((status == 124)) || { ((status == 3)) && grep -q 'the timeout was reached' output; }; then
        echo "$1: no difference until the timeout"
        cut_short=$((cut_short + 1))
    elif ((status)); then
        echo "$1: status $status"$'\n'"$(tail -n 20 output)"
        failures=$((failures + 1))
    fi
}

# The plain search needs hours to refute some queries about objects with several containers, and
# there are very many of them. So it gets little work for each.
export WORK=$((1 << 14))
for ((i = 0; i < ${#methods[@]}; i += stride)); do
    for strategy in PLI LISSA LISSAM LISSANOSB; do
        read -r class method <<<"${methods[i]}"
        try "$class.$method $strategy" "$LAZYHEAP" study "$class" "$method" "$scope" "$strategy" --timeout "$seconds"
    done
done
for ((i = 0; i < ${#checks[@]}; i += stride)); do
    options=(--scope "$scope" --jobs 1 --timeout "$seconds")
    [[ ${checks[i]} != */Schedule.c ]] || options+=(--ignore leak)
    try "${checks[i]}" "$LAZYHEAP" check "${checks[i]}" "${options[@]}"
done
WORK=$((1 << 20))
for ((i = 0; i < ${#examples[@]}; i += stride)); do
    options=(--scope 3 --jobs 1 --timeout "$seconds")
    [[ ! -e ${examples[i]%.c}.fin ]] || options+=(--fin "${examples[i]%.c}.fin")
    try "${examples[i]}" "$LAZYHEAP" check "${examples[i]}" "${options[@]}"
done
for ((i = 0; i < ${#programs[@]}; i += stride)); do
    try "${programs[i]}" timeout "$((8 * seconds))" "$BUILD_DIR/tests/run_program" "${programs[i]}"
done
echo "$runs runs, $failures failed, $cut_short were cut short"
((failures == 0))
