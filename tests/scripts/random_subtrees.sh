#!/usr/bin/env bash
# Random recursive invariants and operations on trees with `own` links. Skipping calls must change
# neither a verdict nor the size of the smallest input. Usage: random_subtrees.sh [FILES [SEED]]
# shellcheck source=tests/support/expect.sh
source "$SOURCE_DIR/tests/support/expect.sh"
files=${1:-6} seed=${2:-1} entries=8

# pick WORDS...: sets `picked`. A subshell would not advance RANDOM.
pick() {
    shift $((RANDOM % $#))
    picked=$1
}

say() {
    pick "$@"
    echo "$picked"
}

write_order() {
    pick '<' '<' '<='
    local less=$picked
    case $((RANDOM % 4)) in
    0) echo "static bool in(N n, N lo, N hi) { return !n || ((!lo || lo->key $less n->key) &&
        (!hi || n->key $less hi->key) && in(n->left, lo, n) && in(n->right, n, hi)); }
        static bool order(N n) { return in(n, 0, 0); }" ;;
    1) echo "static bool in(N n, N *last) { if (!n) return true;
        if (!in(n->left, last) || (*last && !((*last)->key $less n->key))) return false;
        *last = n; return in(n->right, last); }
        static bool order(N n) { N last = 0; return in(n, &last); }" ;;
    2) echo "struct span { bool ok; int low, high; };
        static struct span in(N n) { struct span s = {true, n->key, n->key}, t;
        if (n->left) t = in(n->left), s.ok &= t.ok && t.high $less n->key, s.low = t.low;
        if (n->right) t = in(n->right), s.ok &= t.ok && n->key $less t.low, s.high = t.high;
        return s; }
        static bool order(N n) { return !n || in(n).ok; }" ;;
    *) echo "static bool in(N n, int top) { return !n || (n->key $less top && in(n->left, n->key) &&
        in(n->right, limit)); }
        static bool order(N n) { return in(n, limit); }" ;;
    esac
}

write_shape() {
    pick 0 1 1 2
    say "static int high(N n) { if (!n) return 0; int l = high(n->left), r = high(n->right);
        if (l < 0 || r < 0 || l > r + $picked || r > l + 1) return -1; return 1 + (l > r ? l : r); }
        static bool shape(N n) { return high(n) >= 0; }" \
        "static int tag(N n) { return n ? n->tag : 0; }
        static bool shape(N n) { return !n || (shape(n->left) && shape(n->right) &&
        n->tag == tag(n->right) + 1 && tag(n->left) + $picked >= tag(n->right)); }" \
        "static void blacks(N n, int *h) { int l = 0, r = 0; if (n->left) blacks(n->left, &l);
        if (n->right) blacks(n->right, &r);
        assert(l == r && !(n->tag && n->left && n->left->tag)); *h = l + !n->tag; }
        static bool shape(N n) { int h; if (n) blacks(n, &h); return true; }" \
        "static bool shape(N n) { return !n || (!(n->left && n->left->right && n->left->right->tag == n->tag) &&
        shape(n->left) && shape(n->right)); }" \
        "static bool shape(N n) { return !n || (n->tag <= limit && shape(n->left) && shape(n->right)); }" \
        'static bool shape(N n) { return true; }'
}

write_links() {
    say 'static bool up(N n, N p) { return !n || (n->up == p && up(n->left, n) && up(n->right, n)); }
        static bool links(const struct tree *t) { return up(t->root, 0); }' \
        'static bool once(N n, lh_set *s) { return !n || (lh_set_add(s, n) && once(n->left, s) && once(n->right, s)); }
        static bool links(const struct tree *t) { lh_set s = {0}; return once(t->root, &s); }' \
        'static bool once(N n, lh_set *s) { return !n || (lh_set_add(s, n) && once(n->left, s) && once(n->right, s)); }
        static bool links(const struct tree *t) { lh_set s = {0}; return once(t->root, &s) && lh_set_size(&s) == t->count; }' \
        'static void tally(N n, unsigned *c) { if (n) tally(n->left, c), ++*c, tally(n->right, c); }
        static bool links(const struct tree *t) { unsigned c = 0; tally(t->root, &c); return c == t->count; }' \
        'static bool links(const struct tree *t) { return size(t->root) == t->count; }'
}

write_entry() {
    echo "void check_$1(struct tree *t, int k) { struct node **at = &t->root, *p = 0, *n, *c;
        unsigned before = size(t->root); bool had = has(t->root, k);"
    for ((step = RANDOM % 3; step > 0; step--)); do
        say 'if (*at) p = *at, at = &p->left;' 'if (*at) p = *at, at = &p->right;' \
            'while (*at && (*at)->key != k) p = *at, at = k < p->key ? &p->left : &p->right;'
    done
    echo 'n = *at;'
    say ';' ';' 'if (n && n->key < 9) n->key++;' 'if (n) n->key = k;' 'if (n) n->tag = !n->tag;' \
        'limit--;' 'limit++;' 'if (n && n->left) n->right = n->left;' \
        'if (n && n->left && n->right) n->left->right = n->right;' \
        'if (n) c = n->left, n->left = n->right, n->right = c;' \
        'if (n && (c = n->right)) { n->right = c->left; if (c->left) c->left->up = n;
            c->left = n, c->up = p, n->up = c, *at = c; }' \
        'if (!n) *at = n = calloc(1, sizeof *n), n->key = k, n->up = p, n->tag = 1, t->count++;' \
        'if (n && !n->left) { *at = n->right; if (*at) (*at)->up = p; free(n); t->count--; }' \
        'if (n && n->left) free(n->left);' 'if (n && n->left && n->left->left) n->left = 0;'
    say 'assert(repOK(t));' 'assert(repOK(t));' 'assert(order(t->root));' 'assert(shape(t->root));' \
        'assert(links(t));' 'assert(size(t->root) == before);' 'assert(has(t->root, k) == had);' \
        'assert(size(t->root) < 4);' ';'
    echo '}'
}

write_program() {
    echo '#include <assert.h>
#include <lazyheap.h>
#include <stdlib.h>
struct node { int key, tag; struct node *left, *right, *up; };
struct tree { struct node *root; unsigned count; };
typedef const struct node *N;
static int limit = 2;
static unsigned size(N n) { return n ? size(n->left) + 1 + size(n->right) : 0; }
static bool has(N n, int k) { return n && (n->key == k || has(n->left, k) || has(n->right, k)); }'
    write_order
    write_shape
    write_links
    echo 'bool repOK(const struct tree *t) {'
    say 'return links(t) && shape(t->root) && order(t->root); }' 'return links(t) && order(t->root) && shape(t->root); }'
    for ((i = 0; i < entries; i++)); do write_entry "$i"; done
}

verdicts() {
    jq -r '. as $all | .entries[] | .entry as $name |
        "\($name) \(.verdict) \([$all.failures[] | select(.entry == $name) | .objects] | min)"' "$1"
}

check() {
    "$LAZYHEAP" check program.c --fin program.fin --scope 4 --jobs 1 --json --tune least_horizon=8 "$@" || (($? == 1))
}

skipped=0 failed=0
for ((file = seed; file < seed + files; file++)); do
    RANDOM=$file
    write_program >program.c
    echo 'tree.root, node.left, node.right in own node | null
node.tag in 0 .. 2' >program.fin
    grep -q 'n->up == p' program.c || echo 'node.up in null' >>program.fin
    pick 2 12
    check --tune "wide_result_values=$picked" >skipping.json || fail "seed $file has no verdict: $(jq -c '.error // [.entries[].gaps]' skipping.json)"
    check --disable subtrees >plain.json || fail "seed $file has no verdict without skipping"
    diff <(verdicts skipping.json) <(verdicts plain.json) || fail "seed $file: skipping calls changes a verdict"
    skipped=$((skipped + $(jq '[.entries[] | select(.skipped_calls > 0)] | length' skipping.json)))
    failed=$((failed + $(jq '.failures | length' skipping.json)))
done
total=$((files * entries))
echo "$total checks agree; $failed fail, and $skipped skip a call"
((2 * skipped >= total && failed > 0 && failed < total)) || fail "too few checks skip a call, fail or hold"
