#!/usr/bin/env bash
# A run that is stopped says where its time went, and one entry leaves time for the others.
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"

cat >slow.c <<'END'
#include <assert.h>
#include <lazyheap.h>
struct node { struct node *left, *right; };
static unsigned long digest(const struct node *node, lh_set *seen) {
    if (!node) return 1; assert(lh_set_add(seen, node)); return digest(node->left, seen) * 0x9e3779b97f4a7c15 ^ digest(node->right, seen) >> 7; // search
}
bool picky(const struct node *node) { return digest(node, &(lh_set){0}) == 12345; }
void query(struct node *node) {}
void factor(unsigned long a, unsigned long b) {
    lh_assume((a >> 32 == 0) & (b >> 32 == 0) & (a > 1) & (b > 1));
    assert(a * b != 9223372036854775783UL); // z3
}
unsigned long spin(void) {
    unsigned long x = 1;
    for (unsigned long i = 0; i < 1UL << 50; i++) x = x * 3 + 1; // loop
    return x;
}
int check_forks(void) {
    int sum = 0;
    for (int i = 0; i < 40 * (lh_scope() - 1); i++)
        sum += lh_choose(0, 1); // forks
    return sum;
}
struct map { unsigned char next[12]; };
void indices(struct map *map) {
    for (int i = 0; i < 12; i++) lh_assume(map->next[i] < 12);
    for (int i = 0; i < 12; i++) assert(map->next[map->next[i]] < 12); // indices
}
struct product { unsigned long left, right; };
bool is_prime(const struct product *p) {
    if (p->left >> 32 || p->right >> 32 || p->left < 2 || p->right < 2) return false;
    return p->left * p->right == 9223372036854775783UL;
}
void multiply(struct product *p) {}
#define LIBRARY(name) void name##_run(void) { for (int i = 0; i < 64; i++) lh_choose(0, 2); }
LIBRARY(queue) // macro
struct pair { struct pair *first, *second; };
long add_up(struct pair *p) { return p ? (long)p->first + (long)p->second : 0; } // numbers
void check_later(void) { assert(lh_scope() < 5); }
END

# explains MARK TEXT ARGUMENT...
explains() {
    expect_status 3 "$LAZYHEAP" check slow.c --timeout 2 --json "${@:3}"
    expect_json ".entries[0].gaps | any(.line == $(grep -n "// $1\$" slow.c | cut -d: -f1) and
        (.message | test(\"^the timeout was reached: .*$2.*it helps\")))"
}

explains search 'heap solver' --entry query --invariant picky --scope 40 --jobs 1
explains z3 'Z3.*with a product.*a \\* b' --entry factor --scope 1 --jobs 1
expect_json '.entries[0].gaps[0].message | test("narrow .a., .b.,")'
explains macro 'in .queue_run., ' --entry queue_run --scope 1 --jobs 1
explains loop 'loop or recursion' --entry spin --scope 1 --max-steps 1e15 --jobs 1
explains forks 'the paths themselves' --entry check_forks --scope 3 --jobs 2
expect_text 'lower the scope'
explains indices 'each value of an index.*map.next' --entry indices --scope 3 --jobs 1
expect_json '.entries[0].gaps[0].message | test("scope") | not'
expect_status 3 "$LAZYHEAP" check slow.c --timeout 2 --json --entry multiply --invariant is_prime --scope 1 --jobs 1
expect_json '.entries[0].gaps[0].message | test("narrow .p.(left|right)., .p.(left|right).,")'

echo 'pair.first, pair.second in null | 1 .. 65535' >numbers.fin
explains numbers 'each of the 65536 numbers that the link .first.' --entry add_up --fin numbers.fin --scope 1 --jobs 1

expect_status 1 "$LAZYHEAP" check slow.c --scope 5 --timeout 3 --jobs 1 --json
expect_json '.entries | map(.verdict) == ["incomplete", "fails"]'
expect_status 1 "$LAZYHEAP" check slow.c --timeout 3 --jobs 1 --json
expect_json '.entries | map([.verdict, .scope, .unfinished_scope]) == [["holds", 1, 2], ["fails", 5, null]]'
expect_text 'gave up on scope 2, as the timeout was reached'
