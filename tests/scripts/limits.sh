#!/usr/bin/env bash
# Every limit ends a run as incomplete, names its cause, and leaves nothing behind.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

mkdir temporary
export TMPDIR=$PWD/temporary

cat >slow.c <<'END'
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct node { struct node *left, *right; };
struct box { int value; };

bool endless(const struct box *box) {
    for (uint64_t i = 0; i != UINT64_MAX; i++) {}
    return box->value > 0;
}
void guarded(struct box *box) { assert(box->value > 0); }

void factor(uint32_t a, uint32_t b) { assert((uint64_t)a * b != 0xC5A3B1F04D27E895); }

static void walk(struct node *node, int depth) {
    if (node && depth) { walk(node->left, depth - 1); walk(node->right, depth - 1); }
}
void explode(struct node *root) { walk(root, 12); }

void announce(struct node *root) { puts("started"); walk(root, 12); }
void nothing(void) {}
void escape(void) { fclose(fopen("escaped", "w")); }
void spawn(void) { system("touch escaped"); }
END

expect_incomplete() {
    expect_json '.verdict == "incomplete"'
    expect_text "$1"
    [[ -z $(ls -A temporary) ]] || fail "temporary files are left: $(ls -A temporary)"
    if pgrep -af "$PWD/"; then fail "a process is left"; fi
}

# stops CAUSE ARGUMENT...
stops() {
    expect_status 3 "$LAZYHEAP" check --json "${@:2}"
    expect_incomplete "$1"
}

stops timeout slow.c --entry guarded --invariant endless --scope 1 --max-steps 1e15 --timeout 1
stops timeout slow.c --entry factor --scope 1 --timeout 1
stops timeout slow.c --entry explode --scope 5000 --timeout 1
stops 'memory limit' slow.c --entry explode --scope 100 --max-memory 1M
stops step slow.c --entry guarded --invariant endless --scope 1 --max-steps 10000

mkfifo never.h
echo '#include "never.h"' >blocked.c
stops timeout "$PWD/blocked.c" --timeout 0.3

for signal in INT TERM; do
    : >stderr
    "$LAZYHEAP" check "$PWD/slow.c" --entry announce --scope 100 --json --show-output >stdout 2>stderr &
    until grep -q started stderr; do
        kill -0 $! || fail "it ended too soon: $(cat stdout stderr)"
        sleep 0.05
    done
    kill -"$signal" $!
    status=0
    wait $! || status=$?
    ((status == 3)) || fail "status $status after SIG$signal"
    expect_incomplete interrupt
done

stops fopen slow.c --entry escape
stops system slow.c --entry spawn
[[ ! -e escaped ]] || fail "the checked program reached the host"

expect_status 0 "$LAZYHEAP" check slow.c --entry nothing
expect_status 3 "$LAZYHEAP" check slow.c --entry nothing --junit /dev/full
expect_text 'No space left on device'
# shellcheck disable=SC2016 # The inner shell expands it.
expect_status 3 bash -c '"$LAZYHEAP" check slow.c --entry nothing >/dev/full'
expect_text 'No space left on device'
