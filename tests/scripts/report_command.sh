#!/usr/bin/env bash
# `report` turns result files into tables, plots and a page, and keeps names as text.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

mkdir "mes résultats"
cd "mes résultats"
cat >List-results.csv <<'END'
Method,Technique,Scope,TotalTime,SolvingTime,ExecutedPaths,InvalidPaths,CacheHits
add, LIHYBRID, 1, 0.250, 0.000, 40, 38, 0
add, LISSA, 1, 0.002, 0.001, 1, 0, 0
add, LISSA, 2, 0.004, 0.003, 2, 0, 0
add, LISSANOSB, 2, 0.012, 0.011, 2, 0, 0
END
printf 'Method,Technique,Scope,Timeout\nadd, LIHYBRID, 2, 2\n' >List-timeouts.csv

expect_status 0 "$LAZYHEAP" report List-results.csv --out plain --json
expect_json '.tables[0].rows | map(."LIHYBRID time") == ["0.250 (0.000)", "TO"]'
expect_json '.tables[1].rows[0]."Speed-up" == "3.0"'
expect_text '| List  | add    |     2 |     0.012 | 0.004 |      3.0 |' plain/tables.md
expect_text 'List & add & 2 & 0.012 & 0.004 & 3.0' plain/tables.tex
expect_text '>LIHYBRID<' plain/plots/List-add-time.svg
expect_text '>Paths<' plain/plots/List-add-paths.svg
[[ $(grep -c '<svg' plain/tables.html) == 2 ]] || fail "the page lacks a plot"

mkdir saved
for file in List-*.csv; do
    { printf '\xef\xbb\xbfMy runs;;\r\n' && sed 's/, */";"/g; s/^/"/; s/$/"\r/; y/./,/' "$file"; } >"saved/$file"
done
expect_status 0 "$LAZYHEAP" report saved/*.csv --out again
diff -r plain again || fail "a spreadsheet's copy gives another report"

# shellcheck disable=SC2016 # The backquotes must reach gnuplot, and do nothing there.
printf '../<b>`touch ran`'\''\\input|%%, X_1, 1, 0, 0, 0, 0, 0\n' >Odd.csv
expect_status 0 "$LAZYHEAP" report Odd.csv
[[ ! -e ran ]] || fail "a name was run as a command"
expect_no_text '<b>' lazyheap-out/tables.html
expect_text '\textbackslash{}input\textbar{}\%' lazyheap-out/tables.tex
expect_text 'input\|%' lazyheap-out/tables.md
[[ $(find lazyheap-out/plots -name '*.svg' | wc -l) == 2 ]] || fail "a plot is out of its folder"

echo 'add, LISSA, 3, soon, 0, 1, 0, 0' >>List-results.csv
expect_status 2 "$LAZYHEAP" report List-results.csv --json
expect_json '.error | startswith("List-results.csv:6: TotalTime is")'
: >empty.csv
expect_status 2 "$LAZYHEAP" report empty.csv
expect_text 'no results'
