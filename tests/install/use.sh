#!/usr/bin/env bash
# Usage: use.sh PREFIX
# Uses an installation as its users would, working in the current folder.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/support/expect.sh
source "$here/../support/expect.sh"

prefix=$1
data=$prefix/share/lazyheap
unset LAZYHEAP LAZYHEAP_RESULTS

expect_status 0 "$data/scripts/run_case_study.sh" LinkedList remove 4 LISSA
expect_text 'remove, LISSA, 4,' results/LinkedList-results.csv
expect_text ', 9, 0, 0' results/LinkedList-results.csv
expect_status 1 "$prefix/bin/lazyheap" study LinkedList removeBuggy 4 LISSA
expect_text "$data/casestudies/"
expect_status 0 "$prefix/bin/lazyheap" report results/LinkedList-results.csv

expect_status 0 "$prefix/bin/lazyheap" check "$here/stack.c" --scope 3 -DPOPPED=1
expect_status 1 "$prefix/bin/lazyheap" check "$here/stack.c" --scope 3 -DPOPPED=2 --out found
expect_text '<svg' found/*.html

expect_text '.TH LAZYHEAP 1' <(zcat -f "$prefix"/share/man/man1/lazyheap.1*)
expect_text 'complete -o default' "$prefix/share/bash-completion/completions/lazyheap"

# A library that was built with the sanitizers needs a program that was too.
export CFLAGS=${LAZYHEAP_SANITIZED:+-fsanitize=address,undefined}
example=$data/examples/library/library_example.c
expect_status 0 cmake -S "$here" -B user -DCMAKE_PREFIX_PATH="$prefix" -DEXAMPLE="$example"
expect_status 0 cmake --build user
expect_status 0 ctest --test-dir user -R right --no-tests=error
for test in wrong wrong_by_{list,interface,target}; do
    expect_status 8 ctest --test-dir user -R "^$test\$" --output-on-failure
    expect_text 'repOK(stack)'
done
expect_status 8 ctest --test-dir user -R wrong_by_sequences --output-on-failure
expect_text 'Shortest sequence (3 steps)'

export PKG_CONFIG_PATH
PKG_CONFIG_PATH=$(dirname "$prefix"/lib*/{,*/}pkgconfig/lazyheap.pc | paste -sd:)
# shellcheck disable=SC2162 # The backslashes that pkg-config puts before spaces must act.
read -a flags <<<"$CFLAGS $(pkg-config --cflags --libs lazyheap) -Wl,-rpath,$(pkg-config --variable=libdir lazyheap)"
expect_status 0 cc "$example" "${flags[@]}" -o library_example
for program in ./library_example user/library_example; do
    expect_status 0 "$program" "$data/examples/library/tree.c"
    expect_text '9 trees'
    expect_text 'two children: {'
    expect_text 'a cycle: no valid tree'
    expect_text 'a < b'
done
expect_status 1 ./library_example absent.c
expect_text 'absent.c' stderr
