#!/usr/bin/env bash
# Saved runs: .jpf files.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

for file in "$SOURCE_DIR"/casestudies/paper/*.jpf; do
    expect_status 0 "$SOURCE_DIR/scripts/run.sh" "$file" --json
    class=$(basename "$file" .jpf)
    method=$(sed -n 's/^target.*\.\(.*\)\..*Main$/\1/p' "$file")
    scope=$(sed -n 's/^symbolic.scope = //p' "$file")
    expect_json ".paths == $(grep "^$class,$method,LISSA,$scope," "$SOURCE_DIR/casestudies/reference/path-counts.csv" | cut -d, -f5)"
done

mkdir 'my study'
cat >'my study/Chain.c' <<'END'
#include <assert.h>
#include <lazyheap.h>
struct link { struct link *next; };
struct chain { struct link *first; };
bool ends(const struct chain *chain) {
    lh_set seen = {0};
    for (const struct link *link = chain->first; link; link = link->next)
        if (!lh_set_add(&seen, link))
            return false;
    return true;
}
void check_walk(struct chain *chain) {
    for (const struct link *link = chain->first; link; link = link->next) {}
}
int main(void) { assert(lh_scope() != 3); }
END
echo 'pool link = 2 * scope' >'my study/Chain.fin'
saved='my study/walk.jpf'
cat >clean <<'END'
# As LISSA's own files are written.
target = mycasestudy.Chain
classpath = ${jpf-symbc}/build/examples;\
    ${jpf-symbc}/lib
sourcepath = src
listener = gov.nasa.jpf.symbc.heap.HeapSymbolicListener
method = walk
symbolic.dp = z3
symbolic.debug = false
symbolic.scope = 3
heapsolving.strategy = LISSA
heapsolving.symsolve.class = mycasestudy.Chain
heapsolving.symsolve.predicate = ends
END

# run_edited STATUS SED-SCRIPT
run_edited() {
    sed -E "$2" clean >"$saved"
    expect_status "$1" "$LAZYHEAP" run "$saved" --json
}
for edit in '' '1s/^/\xEF\xBB\xBF/; s/$/\r/' 's/^/\t/; s/ = /: /' 's/LISSA$/lissa  # the best/' \
    '/^target/s/=.*/= Chain.c/; /\.class/s/=.*/= Chain.fin/' "/^sourcepath/s/\$/$(printf '%0999d' 0)/"; do
    run_edited 0 "$edit"
    expect_json '.paths == 7'
done
# Java's other forms. An escaped backslash continues no line.
for edit in 's/ = / /' 's/^listener.*/listener = C:\\\\/' 's/= walk/= w\\u0061\\\n  lk/' \
    's/^symbolic.dp.*/symbolic.strings = true\nsymbolic.string_dp=z3-str\nsymbolic.string_dp_timeout_ms=3000/'; do
    run_edited 0 "$edit"
    expect_json '.paths == 7 and .entries[0].entry == "check_walk"'
done
cp 'my study/Chain.c' 'my study/é €.c'
run_edited 0 '/^target/s/=.*/= \\u00e9\\ \\u20AC.c/'
run_edited 0 '/\.class/d'
expect_json '.paths == 4'
run_edited 1 's/= walk/= other/; /predicate/d; /\.class/d'
expect_json '.failures[0].entry == "main"'

# refused SED-SCRIPT MESSAGE
refused() {
    run_edited 2 "$1"
    expect_text "$2" stderr
}
refused 's/symbolic.scope/symbolic.scoop/' "walk.jpf:10: unknown key 'symbolic.scoop'; did you mean 'symbolic.scope'?"
refused 's/= 3/= three/' 'walk.jpf:10: the scope must be'
refused 's/= LISSA/= FAST/' "walk.jpf:11: unknown strategy 'FAST'"
refused '/^target/s/Chain/Gone/' "walk.jpf:2: 'mycasestudy.Gone' is no file, and there is no Gone.c"
refused '/\.class/s/Chain/Gone/' 'walk.jpf:12: '
refused '/^target/d' "'target'"
refused '/^method/a method = other' "walk.jpf:8: 'method' already has another value, on line 7"
refused 's/^method.*/just words/' "walk.jpf:7: unknown key 'just'"
refused 's/^method//' "walk.jpf:7: expected 'key = value'"
refused 's/= walk/= \\u00/' "walk.jpf:7: '\\u00' is no character"
refused '/^target/s/=.*/= heapsolving.treemap.put.TreeMapMain/' "names the method 'put', but 'method' is 'walk'"
