#!/usr/bin/env bash
# The benchmark script reports counts, notices a row that does not finish or got slower, and records tables.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
bench=$SOURCE_DIR/scripts/bench.sh

expect_status 0 "$bench" --only 'TreeMap put 5 (LISSA|DRIVER)$' table
expect_text '| TreeMap put 5 DRIVER | 5,316 |'
expect_text 'Geometric mean of 1'
expect_status 1 "$bench" --timeout 0.3 --only 'addParameter 2 DRIVER' baselines
expect_text 'MISS: timed out'
expect_status 2 "$bench" nothing
expect_text 'held_out'

cat >slower <<END
#!/usr/bin/env bash
for _ in 1 2 3 4; do "$LAZYHEAP" "\$@" >/dev/null; done
exec "$LAZYHEAP" "\$@"
END
chmod +x slower
compare=(--repeat 1 --only 'LinkedList remove' startup)
expect_status 0 "$bench" --against slower "${compare[@]}"
expect_text '| LinkedList remove 4 LISSA | 9 | 9 |'
expect_status 1 env LAZYHEAP="$PWD/slower" "$bench" --against "$LAZYHEAP" "${compare[@]}"
expect_text 'MISS: over 20% slower'

printf '%s\n' before '<!-- bench --only put.5.DRIVER table -->' stale '<!-- end -->' after >page.md
expect_status 0 "$bench" --record page.md
expect_text '5,316' page.md
expect_no_text stale page.md
[[ $(head -n 1 page.md) == before && $(tail -n 1 page.md) == after ]] || fail "the page's text is lost"
