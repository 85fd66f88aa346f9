#!/usr/bin/env bash
# What CI services and other commands read: it is never stale, and stays well formed.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

mkdir -p top/.git top/src top/tests
cd top/tests
cat >../src/list.c <<'END'
#include <assert.h>
struct node { struct node *next; };
bool_type repOK(const struct node *n) { return !n || !n->next; }
void check_fine(struct node *n) { (void)n; }
END
printf 'void check_text(struct node *n) { assert(!n || !"{0} \xEF\xBF\xBE \xEF\xBF\xBF \xF4\x90\x80\x80"); }\n' >>../src/list.c
files=(--junit junit.xml --sarif log.sarif --out out)

expect_status 0 "$LAZYHEAP" check ../src/list.c -Dbool_type=int --scope 1 --entry check_fine "${files[@]}"
expect_text 'errors="0"' junit.xml
expect_status 2 "$LAZYHEAP" check ../src/list.c --scope 1 "${files[@]}"
[[ $(xmllint --xpath 'concat(//@tests, //@errors, " ", //error)' junit.xml) == '11 '*bool_type* ]] || fail "$(cat junit.xml)"
expect_json '.runs[0].invocations[0].executionSuccessful == false' log.sarif
expect_text bool_type out/report.html
expect_no_text 'verdict holds' out/report.html

# A run that is killed leaves no pass either. It waits here for its finitization.
expect_status 0 "$LAZYHEAP" check ../src/list.c -Dbool_type=int --scope 1 --entry check_fine "${files[@]}"
mkfifo waits.fin
"$LAZYHEAP" check ../src/list.c -Dbool_type=int --fin waits.fin "${files[@]}" &
exec 3>waits.fin
kill -KILL $!
wait $! || true
exec 3>&-
expect_text 'has not finished' junit.xml

expect_status 1 "$LAZYHEAP" check ../src/list.c -Dbool_type=int --scope 1 --json "${files[@]}"
mv stdout result.json
xmllint --noout junit.xml out/*.svg
# shellcheck disable=SC2016 # The key's name.
expect_json '(."$schema" | endswith("sarif-schema-2.1.0.json")) and (.runs[0] |
    all(.tool.driver.rules[]; .shortDescription.text != "" and .fullDescription.text and .help.text) and
    (.originalUriBaseIds.SRCROOT.uri | test("^file:///.*/top/$")) and (.results[0] |
        (.message.text | contains("\"{{0}} ")) and
        .locations[0].physicalLocation.artifactLocation == {uri: "src/list.c", uriBaseId: "SRCROOT"}))' log.sarif

jq '.failures[0].input' result.json >input.json
expect_json 'has("picture")' input.json
expect_status 0 "$LAZYHEAP" solve ../src/list.c -Dbool_type=int --entry check_text --partial input.json

# Names that are not UTF-8.
cp ../src/list.c $'l\xefst.c'
expect_status 1 "$LAZYHEAP" check $'l\xefst.c' -Dbool_type=int --scope 1 --out $'\xf6ut' --sarif log.sarif
expect_text '5 | void check_text'
ls $'\xf6ut'/*-input.svg
expect_text '<tr class="fault"><td>5</td>' $'\xf6ut/report.html'
expect_text 'Reproducer: ' $'\xf6ut/report.html'
expect_text '"tests/l%EFst.c"' log.sarif
expect_status 1 "$LAZYHEAP" check $'l\xefst.c' -Dbool_type=int --scope 1 --out $'\xf6ut' --json
expect_json '.report == "\ufffdut/report.html" and .failures[0].file == "l\ufffdst.c"'
expect_status 0 "$LAZYHEAP" check $'l\xefst.c' -Dbool_type=int --scope 1 --entry check_fine --out $'\xf6ut' --tests $'\xf6ut'
expect_status 1 "$LAZYHEAP" sample $'l\xefst.c' -Dbool_type=int --scope 1 --entry check_text --out $'\xf6ut' --json
expect_json '.failures[0].input.picture'
expect_status 0 "$LAZYHEAP" summarize $'l\xefst.c' -Dbool_type=int --entry repOK --out $'\xf6ut' --json
expect_json 'has("error") | not'
