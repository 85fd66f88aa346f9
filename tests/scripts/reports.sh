#!/usr/bin/env bash
# The files that a check writes, from a source whose name and text need escaping everywhere.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
# shellcheck source=tests/support/reproduce.sh
source "$SOURCE_DIR/tests/support/reproduce.sh"

file="my <b>list & \$(é).c"
cp "$SOURCE_DIR/tests/faults/list.h" .
printf '%s\r\n' '#include "list.h"' \
    $'/* Latin-1: \xe9 </td><script>document.title = "ran"</script> */' \
    'void check_drop(struct list *list) {' \
    '    if (length(list) == 2) list->head->next = NULL;' \
    $'    assert(lh_int("<i>\xff\\\\N") != 3 || length(list) != 1 || !"*/ ]]>");' \
    '    exit(0);' \
    '}' \
    'void check_count(struct list *list) { assert(length(list) <= 2); }' \
    'int absent(void);' \
    'void check_absent(void) { absent(); }' >"$file"

expect_status 0 "$LAZYHEAP" check "$file" --scope 2 --entry check_count
[[ ! -e lazyheap-out ]] || fail "a check that holds made a folder"

expect_status 1 "$LAZYHEAP" check "$file" --scope 2 --json --out "out dir" --junit junit.xml --sarif log.sarif
mv stdout result.json
expect_json 'has("paths") and has("invalid_paths") and has("cache_hits") and has("candidates")
    and has("seconds") and has("z3_queries") and .format == 1 and .verdict == "fails"' result.json
expect_json '[.entries[] | {(.entry): .verdict}] | add ==
    {check_drop: "fails", check_count: "holds", check_absent: "incomplete"}' result.json
expect_json '.failures[0] | .line == 5 and .objects == 1 and .input.draws[0].value == "3"' result.json
reproduce_all result.json 

expect_json '.version == "2.1.0" and (.runs[0].results[0] | .ruleId == "assertion" and
    .locations[0].physicalLocation == {region: {startLine: 5},
        artifactLocation: {uri: "my%20%3Cb%3Elist%20%26%20%24%28%C3%A9%29.c", uriBaseId: "SRCROOT"}})' log.sarif
expect_json '.runs[0].invocations[0].toolExecutionNotifications[0].message.text | contains("absent")' log.sarif
xmllint --noout junit.xml "out dir"/*.svg
[[ $(xmllint --xpath 'concat(//testcase[failure]/@name, " ", //testcase[error]/@name, " ", //@tests)' junit.xml) == \
    "check_drop check_absent 3" ]] || fail "$(cat junit.xml)"

browser=(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync "--user-data-dir=$PWD/profile")
((EUID != 0)) || browser+=(--no-sandbox)
expect_status 0 timeout 120 "${browser[@]}" --dump-dom "file://$PWD/out dir/report.html"
expect_text '<title>lazyheap: my &lt;b&gt;list' stdout
expect_text '<tr class="fault"><td>5</td>' stdout
expect_text '>node1</text>' stdout
expect_no_text '<script' stdout
[[ $(grep -c '<svg' stdout) == 2 ]] || fail "the page does not have two pictures"

# With nowhere to write, the failure is still shown.
touch plain
expect_status 2 "$LAZYHEAP" check "$file" --scope 2 --entry check_drop --out plain/out
expect_text "[assertion]"
expect_text "plain"

# The last line is the verdict, whatever else there is to say.
expect_status 1 "$LAZYHEAP" check "$file" --scope 2 --out "out dir"
[[ $(tail -n 1 stdout) == 'fails: 1 of 3 entries' ]] || fail "$(cat stdout)"
expect_status 0 "$LAZYHEAP" check "$file" --scope 2 --entry check_count --out "out dir" --tests suite --statistics
[[ $(tail -n 1 stdout) == 'check_count: holds at scope 2' ]] || fail "$(cat stdout)"

# The page names the condition that rejected, and the picture marks what it read.
expect_status 1 "$LAZYHEAP" check "$SOURCE_DIR/tests/programs/report/rejections.c" --entry order --scope 1 --out why
expect_text 'early said no because <code>n-&gt;key &gt;= n-&gt;next-&gt;key</code>' why/report.html
expect_text 'wrote second.key = 0' why/report.html
[[ $(grep -c 'color="#dc2626">key<' why/*-final.dot) == 1 ]] || fail "$(cat why/*-final.dot)"
