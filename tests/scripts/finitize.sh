#!/usr/bin/env bash
# What `finitize` prints can be read back, however an editor saves it.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

example=$SOURCE_DIR/examples/urcu_list.c
expect_status 0 "$LAZYHEAP" finitize "$example"
expect_text 'in &queue.jobs | &job.link | null'
cp stdout printed.fin
expect_status 0 "$LAZYHEAP" check "$example" --scope 3 --json
paths=$(jq .paths stdout)

saved='my rulés.fin'
{
    printf '\xef\xbb\xbf\r\n'
    sed 's/ in /\tIN\xc2\xa0/; s/^pool/Pool/; s/null/NULL/; s/scope/SCOPE/; s/$/\r/' printed.fin | head -c -2
} >"$saved"
for fin in printed.fin "$saved"; do
    expect_status 0 "$LAZYHEAP" check "$example" --fin "$fin" --scope 3 --json
    expect_json ".paths == $paths"
done

printf '\nqueue.lenght in 0\n' >wrong.fin
expect_status 2 "$LAZYHEAP" finitize "$example" --fin wrong.fin
expect_text 'wrong.fin:2:7:'
expect_text "did you mean \`length\`?"
expect_status 2 "$LAZYHEAP" finitize "$example" --fin missing.fin
expect_text missing.fin
