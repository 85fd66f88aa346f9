/* Five families: invariants as people write them, which check trees and lists in one of several
 * styles; arbitrary code, which tempts the solver to assume too much about what it skips;
 * arithmetic on the numbers of a tree; numbers that each node stores, checked by a recursion or a
 * loop; and depths in a worklist.
 *
 * The features: t for tagged links, i for a second type, u for a union in it, a for a heap array of
 * links, n for a heap array in each node, b for an inline array, o for a second pointer parameter,
 * d for links that cannot be null, w for `own` links. With h, the invariant is one of the
 * hand-written ones. */
#include "tests/support/random_invariants.h"

#include "support/text.h"
#include "tests/support/grammar.h"

const char RANDOM_INVARIANTS_PRELUDE[] =
    "struct state { lh_set seen; struct node *last, *slots[4]; int count, errors, most, ok; };\n"
    "static int total;\n"
    "static struct node *held(struct item *item) { return item && KIND(item) ? AS_NODE(item) : 0; "
    "}\n"
    "static int weight(struct item *item) { return !item ? 2 : KIND(item) ? 0 : AS_NUMBER(item); "
    "}\n"
    "#define HELPER(name) static int name(struct node *p, struct node *q, int room, int *out, "
    "struct state *s, struct root *root, int limit, struct node *other)\n"
    "#define REST s, root, limit, other\n"
    "#define OR_RETURN(condition, result) if (!(condition)) return result\n"
    "#define OR_COUNT(condition, result) if (!(condition)) s->errors++\n"
    "#define OR_ADD(condition, result) s->errors += !(condition)\n"
    "#define OR_CLEAR(condition, result) s->ok &= !!(condition)\n"
    "#define OR_SKIP(condition, result) s->ok = s->ok && (condition)\n"
    "#define OR_GLOBAL(condition, result) if (!(condition)) total |= 1\n"
    "#define OR_ABORT(condition, result) assert(condition)\n";

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long production takes several lines. */
/* Every function has the pointers p and q, the numbers a and b, and the shared state s. */
static const GrammarRule rules[] = {
    /* The entry and its finitization. */
    {'m', 0, {"?O", "?o", "?o", "?oLH_ALIAS", "?oLH_MEMBER", "?oLH_MEMBER"}},
    {'x',
     0,
     {"", "", "", "", "", "", "", "", ", LH_FRESH struct node *extra", ", struct node *extra",
      ", struct node **extra", ", LH_MEMBER struct node *extra", "?i, struct item *extra",
      "?i, LH_MEMBER struct item *extra", "?i, LH_ALIAS struct item *extra"}},
    {'n', 0, {"node | null", "node | null", "?dnode"}},
    {'o', 0, {"", "?wown ", "?wown ", "?wown "}},
    {'e', 0, {"item | null", "?ditem"}},
    {'f',
     0,
     {"node.key in 0 .. 2\nentry_@.limit in 0 .. 1\nroot.first in $o$n\nnode.left in $onode | "
      "null\n"
      "$1$2$3$4$5$6$7$8"}},
    {'1', 0, {"node.right in $o$n\n", "?Tnode.right in $n\n", "?Hnode.right in null\n"}},
    {'2',
     0,
     {"root.second in $n\n", "root.second in $n\n", "root.second in $n | null - 1\n",
      "?Hroot.second in null\n"}},
    {'3', 0, {"?Tnode.tagged in unset\n", "?tnode.tagged in $o($n) + 0 .. 1\n"}},
    {'4',
     0,
     {"?Iroot.items, node.item in unset\n",
      "?ipool item = `p\nroot.items in $e\nnode.item in $l\nitem.next in $i\n"
      "item.kind in 0 .. 1\n$u"}},
    {'p', 0, {"1", "2", "2"}},
    {'l', 0, {"$i", "?down item"}}, /* Then a node may be one too many for want of items. */
    {'i', 0, {"$e", "$e", "null"}},
    {'u',
     0,
     {"?Uitem.as in unset\n", "?uitem.as.number when .kind in 0\nitem.as.node when .kind in 1\n"
                              "item.as.number in 0 .. 1\nitem.as.node in $n\n"}},
    {'5',
     0,
     {"?Aroot.array in unset\nroot.size in 0 .. 3\n",
      "?aroot.array in array[.size]\nroot.size in 0 .. 2\n"}},
    {'6',
     0,
     {"?Nnode.numbers in unset\n", "?nnode.numbers in array[.key]\n",
      "?nnode.numbers in array[0 .. 2]\n"}},
    {'7', 0, {"?Broot.buckets[] in unset\n", "?broot.buckets[] in $n\n"}},
    {'8', 0, {"?Oentry_@.other in null\n", "?o"}},

    /* Expressions. */
    {'L', 0, {"LEFT", "LEFT", "RIGHT", "`r"}},
    {'r', 0, {"?TRIGHT", "?tUNTAGGED"}},
    {'V', 0, {"p", "q"}},
    {'W', 0, {"a", "b"}},
    {'K', 0, {"0", "1", "2"}},
    {'O', 0, {"==", "!=", "<", ">="}},
    {'Q', 0, {"==", "!="}},
    {'J', 0, {"<", "<", "<=", "=="}},
    {'F', 0, {"0", "0", "0", "-1", "1"}},
    {'R',
     0, /* A root. */
     {"FIRST", "SECOND", "?oother", "?oother", "?bBUCKET(0)", "?bBUCKET(1)", "?bBUCKET(limit)",
      "?aELEMENT(0)", "?a(SIZE ? ELEMENT(SIZE - 1) : NULL)", "?uheld(ITEMS)"}},
    {'P',
     5, /* A pointer. */
     {"p", "q", "FIRST", "$R", "s->last", "(p ? $L(p) : NULL)", "(q ? $L(q) : NULL)", "$L(p)",
      "(p ? $L(p) : q)", "s->slots[$K]", "s->slots[s->count & 3]", "(struct node *)NULL",
      "?u(p ? held(ITEM(p)) : q)"}},
    {'N',
     4, /* A number. */
     {"$K", "a", "b", "s->count", "SIZE", "limit", "(p ? KEY(p) : $K)", "(q ? KEY(q) : $K)",
      "(int)lh_set_size(&s->seen)", "total", "(($N + $N) & 7)", "?t(p ? TAG(p) : $K)",
      "?i(ITEMS ? KIND(ITEMS) : $K)", "?uweight(ITEMS)", "?n(p && KEY(p) ? NUMBER(p, 0) : $K)"}},
    {'C',
     3, /* A condition. */
     {"$V", "!$V", "$P $Q $P", "$P $Q $P", "$N $O $N", "$N $O $N", "p && $L(p) $Q $P", "!$P",
      "p && q && KEY(p) $O KEY(q)", "p && !lh_set_add(&s->seen, p)", "($C) && ($C)", "($C) || ($C)",
      "?ip && ITEM(p) $Q ITEMS", "?iITEMS && NEXT(ITEMS)"}},

    /* Arbitrary code. */
    {'A',
     9, /* An assignment. */
     {"$V = $P;", "$V = $P;", "$W = $N;", "$W++;", "s->count++;", "s->last = $P;", "total = $N;",
      "s->slots[s->count++ & 3] = $V;", "*out = $N;", "if (p) KEY(p) = $N & 1;",
      "if (p) LEFT(p) = $V;", "if (p) RIGHT(p) = $V;", "lh_set_add(&s->seen, $V);",
      "out = ($C) ? &s->count : &b;", "s->slots[$N & 3] = $V;", "s->count -= $K;", "$W &= $N;",
      "__builtin_memset(s->slots, 0, sizeof s->slots);"}},
    {'S',
     2, /* A statement that calls nothing. */
     {"$A", "if ($C) return $F;", "$A", "$A", "if ($C) return $F;", "if ($C) goto end;",
      "if ($C) { $S $S }", "if ($C) { $S } else { $S }", "$I", "$I",
      "switch ($N) { case 0: $S case 1: $S break; default: $S }"}},
    {'B', 1, {"$A $A", "$A $S", "$S $A", "$A if ($C) break; $A", "if ($C) continue; $A $A"}},
    {'I',
     3, /* A loop. */
     {"p = $G; for (int i = 0; p && i < 4; i++, p = p ? $L(p) : p) { $B }",
      "for (p = $G; p && lh_set_add(&s->seen, p); p = p ? $L(p) : p) { $B }",
      "for (int i = 0; i < (s->count & 3); i++) { q = s->slots[i]; $B }",
      "{ lh_set own = {0}; for (q = $G; q; q = q ? $L(q) : q) { "
      "if (!lh_set_add(&own, q)) return $F; $B } }",
      "?afor (int i = 0; i < SIZE; i++) { p = ELEMENT(i); $B }",
      "?ifor (struct item *t = ITEMS; t && lh_set_add(&s->seen, t); t = NEXT(t)) { "
      "a = KIND(t); $B }"}},
    {'U',
     1, /* A recursive step. */
     {"if (p && !walk@($L(p), p, room - 1, out, REST)) return 0;",
      "if (p && walk@($L(p), q, room - 1, &a, REST) $O $F) return $F;",
      "if (p) $W = walk@($L(p), p, room - 1, out, REST);",
      "if (p) $W = (KEY(p) ? walk@ : part@)($L(p), p, room - 1, out, REST);", "$S"}},
    {'H',
     0, /* A call from the invariant. */
     {"walk@($G, $V, 3, &$W, REST)", "walk@(FIRST, NULL, 3, out, REST)",
      "part@($G, $V, 0, &$W, REST)", "part@($R, p, 0, out, REST)",
      "(($C) ? walk@ : part@)($G, $V, 3, &$W, REST)"}},
    {'T',
     1, /* A phase of the invariant. */
     {"if (!$H) return 0;", "if ($H $O $F) return 0;", "$W = $H;", "$H;",
      "if ($C) { $A $A } else { $A }", "$I", "if (($C) && $H) return 1;", "$I", "$S"}},
    {'X',
     0, /* A test of what earlier code left behind. */
     {"if (s->last $Q $P) return 0;", "if (s->slots[$K] $Q $P) return 0;",
      "if (s->count $O $N) return 0;", "if ($W $O $N) return 0;", "if (total $O $N) return 0;",
      "if ($V $Q $P) return 0;", "if ((int)lh_set_size(&s->seen) $O $N) return 0;",
      "if (FIRST && $L(FIRST) $Q $P) return 0;", "if (FIRST && KEY(FIRST) $O $N) return 0;", ""}},
    {'G', 3, {"FIRST", "$R", "$V", "$P"}},
    {'E', 1, {"1", "1", "!($C)", "!!($C)", "$N"}},
    {'Y',
     0,
     {"HELPER(part@) {\n int a = 0, b = 1;\n $S\n $I\n $S\nend:\n return $E;\n}\n"
      "HELPER(walk@) {\n int a = 0, b = 1;\n if (!p) return $K;\n if (!room) return $F;\n"
      " $S\n $U\n $U\n $A\nend:\n return $E;\n}\n"
      "INVARIANT(@) {\n$D if (!p) return 0;\n s->last = s->slots[$K] = p;\n"
      " $T\n $X\n $T\n $X\nend:\n return $E;\n}\n"}},
    {'D',
     0,
     {" struct state state = {.ok = 1}, *s = &state;\n struct node *p = FIRST, *q = SECOND;\n"
      " int a = 0, b = 1, *out = &a;\n total = 0;\n"}},

    /* Invariants as people write them. `d is how they deal with a condition that must hold. */
    {'d',
     0,
     {"OR_RETURN", "OR_RETURN", "OR_RETURN", "OR_COUNT", "OR_ADD", "OR_CLEAR", "OR_SKIP",
      "OR_GLOBAL", "OR_ABORT"}},
    {'z',
     0, /* What must hold of node p, which was reached from q. */
     {"1", "!q || KEY(q) $O KEY(p)", "!q || KEY(q) + KEY(p) < 3", "KEY(p) $O limit",
      "!LEFT(p) || KEY(LEFT(p)) $O KEY(p)", "LEFT(p) || !`r(p)", "!LEFT(p) == !KEY(p)",
      "!s->last || KEY(s->last) <= KEY(p)", "?op != other || KEY(p) $O $K", "?tRIGHT(p) == q",
      "?t!q || !TAG(q) || !TAG(p)", "?tTAG(p) == !LEFT(p)", "?iITEM(p) $Q ITEMS",
      "?i!q || ITEM(p) != ITEM(q)", "?iITEM(p) && KIND(ITEM(p)) == (KEY(p) & 1)",
      "?uheld(ITEM(p)) $Q p", "?uweight(ITEM(p)) $O KEY(p)", "?n!KEY(p) || NUMBER(p, KEY(p) - 1)",
      "?nNUMBER(p, 0) $Q limit"}},
    {'y',
     0, /* What must hold of the results a and b for its children. */
     {"1", "a - b <= 1 && b - a <= 1", "a == b", "a >= b", "KEY(p) == a - b + 1",
      "KEY(p) $O (a > b ? a : b)"}},
    {'w', 0, {"1 + (a > b ? a : b)", "1 + a + b", "a + (KEY(p) == 0)", "a + b + KEY(p)"}},
    {'v',
     0, /* A visit. */
     {"s->count++;", "s->count++; s->last = p;", "s->count += KEY(p);",
      "s->slots[s->count++ & 3] = p;", "s->count++; if (KEY(p) > s->most) s->most = KEY(p);",
      "s->last = p;", ""}},
    {'s',
     0, /* What ends a cycle. */
     {"if (!lh_set_add(&s->seen, p)) return `b;", "if (!lh_set_add(&s->seen, p)) return `b;",
      "if (!lh_set_add(&s->seen, p)) { `d(0, `b); return 0; }", "if (!room) return `b;",
      "for (int i = 0; i < s->most; i++) if (s->slots[i] == p) return `b;\n"
      " if (s->most > 3 || !room) return `b;\n s->slots[s->most++] = p;"}},
    {'b', 0, {"-1", "-1", "-2"}},
    {'t',
     0, /* The body of a function that checks a structure, and gives a negative result if it is bad.
         */
     {" if (!p) return 0;\n $s\n `d($z, `b);\n a = `c(LEFT(p), p, room - 1, out, REST);\n"
      " if (a < 0) return `b;\n $v\n b = `c(`r(p), p, room - 1, out, REST);\n"
      " if (b == `b) return b;\n `d($y, `b);\n return $w;\n",
      " if (!p) return 0;\n $s\n a = `c(LEFT(p), p, room - 1, out, REST);\n"
      " b = `c(`r(p), p, room - 1, out, REST);\n if (a < 0 || b < 0) return `b;\n"
      " `d($y, `b);\n `d($z, `b);\n $v\n return $w;\n",
      " *out = 0;\n if (!p) return 0;\n $s\n $v\n"
      " if (`c(LEFT(p), p, room - 1, &a, REST) || `c(`r(p), p, room - 1, &b, REST)) return `b;\n"
      " `d($z, `b);\n `d($y, `b);\n *out = $w;\n return 0;\n",
      " struct node *stack[8], *from[8];\n int top = 0;\n if (p) from[top] = q, stack[top++] = p;\n"
      " for (; top; room--) {\n p = stack[--top], q = from[top];\n $s\n `d($z, `b);\n $v\n a++;\n"
      " if (`r(p)) from[top] = p, stack[top++] = `r(p);\n"
      " if (LEFT(p)) from[top] = p, stack[top++] = LEFT(p);\n }\n return a;\n",
      " struct node *queue[16], *from[16];\n int end = 0;\n if (p) from[end] = q, queue[end++] = "
      "p;\n"
      " for (int head = 0; head < end; head++, room--) {\n p = queue[head], q = from[head];\n $s\n"
      " `d($z, `b);\n if (LEFT(p)) from[end] = p, queue[end++] = LEFT(p);\n $v\n"
      " if (`r(p)) from[end] = p, queue[end++] = `r(p);\n }\n `d(end < 2 || queue[end - 1] $Q $R, "
      "`b);\n return end;\n",
      " for (; p; q = p, p = LEFT(p), room--) {\n $s\n `d($z, `b);\n $v\n a++;\n }\n"
      " *out = a;\n return 0;\n"}},
    {'c', 0, {"check@"}},
    {'g',
     0, /* A later phase, which trusts the first for the shape but may meet a cycle elsewhere. */
     {" if (!p || !room) return 0;\n `d($z, `b);\n a = later@(LEFT(p), p, room - 1, out, REST);\n"
      " b = later@(`r(p), p, room - 1, out, REST);\n if (a < 0 || b < 0) return `b;\n"
      " `d($y, `b);\n return $w;\n",
      " for (; p && room--; q = p, p = $L(p)) { `d($z, `b); a += KEY(p); }\n return a;\n"}},
    {'h',
     0,
     {"", "if (check@($R, NULL, 4, &b, REST) < 0) return 0;",
      "if ((b = later@(FIRST, NULL, 3, out, REST)) < 0) return 0;",
      "if (later@($R, NULL, 3, out, REST) == `b) return 0;",
      "?bfor (int i = 0; i < 2; i++) if (check@(BUCKET(i), NULL, 4, &b, REST) < 0) return 0;",
      "?afor (int i = 0; i < SIZE; i++) if (check@(ELEMENT(i), NULL, 4, &b, REST) < 0) return 0;",
      "?ifor (struct item *t = ITEMS; t; t = NEXT(t)) { if (!lh_set_add(&s->seen, t)) return 0; "
      "`d($j, 0); }",
      "?i`d(ITEMS && NEXT(ITEMS) $Q ITEMS, 0);", "`d(p && limit $J KEY(p) && KEY(p) $J SIZE, 0);",
      "`d(p && LEFT(p) && KEY(p) $J KEY(LEFT(p)) && KEY(LEFT(p)) < SIZE, 0);"}},
    {'j', 0, {"1", "KIND(t) $Q limit", "!NEXT(t) || KIND(t) != KIND(NEXT(t))", "?uheld(t) $Q $R"}},
    {'k',
     0, /* What must hold in the end. */
     {"1", "s->count == SIZE", "s->count $O $K + limit", "a + b $O SIZE", "a == SIZE",
      "s->last $Q $R", "SECOND $Q (struct node *)-1", "s->slots[1] $Q $R",
      "s->slots[1] && !s->slots[2]", "s->most $O $K", "(int)lh_set_size(&s->seen) $O SIZE", "FIRST",
      "!$R || !lh_set_add(&s->seen, $R)"}},
    {'Z',
     0,
     {"HELPER(check@) {\n int a = 0, b = 0;\n$t}\nHELPER(later@) {\n int a = 0, b = 0;\n$g}\n"
      "INVARIANT(@) {\n$D int result = check@(p, NULL, 4, &a, REST);\n if (result < 0) return 0;\n"
      " a += result;\n $h\n `d($k, 0);\n $h\n return $q && s->ok && !total && ($k);\n}\n"}},
    {'q', 0, {"!s->errors", "!s->errors", "s->errors < 1", "s->errors == limit"}},

    /* Small numbers, passed down and up a tree in every way, for forecasts to get wrong. */
    {'9',
     0,
     {"left.low", "left.high", "right.low", "right.high", "depth", "*first", "s->most", "$K",
      "KEY(p)", "!KEY(p)"}},
    {'+',
     0,
     {"$9", "$9 + 1", "$9 + $9", "$9 - 1", "$9 - $9", "($9 > $9 ? $9 : $9)", "($9 & 1)",
      "(`9 > $K ? `9 : $K)"}},
    {'=',
     0,
     {"", "`d($9 $O $+, FAILED);", "`d($9 == $9, FAILED);", "if ($9 $O $9) *first = $+;",
      "s->most += $9 $O $9;", "if ($9 > s->most) s->most++;", "left.$& = $+;", "right = left;",
      "if ($9 $O $K) depth++;", "`d(left.ok & right.ok, FAILED);"}},
    {'&', 0, {"low", "high"}},
    {'-',
     0,
     {"", "if (*first < 0) *first = depth;\n `d(depth == *first, FAILED);",
      "`d(depth $O $K + limit, FAILED);", "if (depth > *first) *first = depth;", "++*first;",
      "if (*first == -1) *first = depth; else `d(depth <= *first, FAILED);"}},
    {'*',
     0,
     {"int low; short high; bool ok;", "bool ok; signed char low; int high;",
      "int low, high; bool ok;", "long low, high, ok;", "signed char low, high, ok;"}},
    {'%', 0, {"depth", "depth + 1", "depth + 1", "depth + !KEY(p)", "depth - 1"}},
    {'M',
     0,
     {"struct facts@ { $* };\n#undef FAILED\n#define FAILED (struct facts@){0}\n"
      "$<static struct facts@ facts@(struct node *p, int depth, int *first, struct state *s, int "
      "limit) {\n"
      " if (!p) {\n $-\n return (struct facts@){.ok = 1, .low = $K};\n }\n"
      " struct facts@ left = facts@(LEFT(p), `%, first, s, limit), right = facts@(`r(p), `%, "
      "first, s, limit);\n"
      " $=\n $=\n return (struct facts@){.ok = left.ok && right.ok, .low = $+, .high = $+};\n}\n"
      "INVARIANT(@) {\n$D if (!is_tree@(p, &s->seen)) return 0;\n a = -1;\n"
      " struct facts@ all = facts@(p, $K, &a, s, limit);\n"
      " return all.ok && !s->errors && s->ok && !total && $!;\n}\n"}},
    {'!',
     0,
     {"1", "all.$& $O $K + limit", "a $O all.$&", "s->most $O $K", "all.low $O all.high",
      "a $O $K + limit"}},

    /* A number that each node stores, which may or may not have a floor. */
    {'a', 0, {"0", "0", "0", "1", "-1"}},
    {'_',
     0,
     {"KEY(p) == 1 + (number@(LEFT(p)) > number@(`r(p)) ? number@(LEFT(p)) : number@(`r(p)))",
      "KEY(p) == number@(LEFT(p)) + 1", "KEY(p) - 1 == number@(`r(p))",
      "KEY(p) == number@(LEFT(p)) + number@(`r(p)) + $K",
      "KEY(p) == 1 + number@(LEFT(p)) - number@(`r(p))",
      "LEFT(p) ? KEY(p) == KEY(LEFT(p)) + $a : KEY(p) == 1",
      "KEY(p) == (LEFT(p) ? (int)((unsigned)KEY(LEFT(p)) + 0x7fffffffU) > 0 : 1)",
      "KEY(p) == (LEFT(p) ? KEY(LEFT(p)) - 1 : 1)"}},
    {'~',
     0,
     {"`d(stored@(LEFT(p), s) && stored@(`r(p), s), 0);",
      "`d(stored@(`r(p), s), 0);\n `d(stored@(LEFT(p), s), 0);",
      "`d(stored@(LEFT(p), s), 0);\n stored@(`r(p), s);",
      "stored@(LEFT(p), s);\n `d(stored@(`r(p), s), 0);", "`d(stored@($L(p), s), 0);"}},
    {'^',
     0,
     {"$~\n `d($_, 0);", "`d($_, 0);\n $~", "$~\n `d($_, 0);",
      "$~\n KEY(p) = KEY(p) + 1;\n `d($_, 0);"}},
    {'/', 0, {"stored@(p, s)", "stored@(p, s)", "stored@(p, s)", "(stored@(p, s) || limit)"}},
    {':',
     0,
     {"$<static int number@(struct node *p) { return p ? KEY(p) : $a; }\n"
      "static bool stored@(struct node *p, struct state *s) {\n if (!p) return 1;\n $^\n return "
      "1;\n}\n"
      "INVARIANT(@) {\n$D return is_tree@(p, &s->seen) && $/ && !s->errors && s->ok && "
      "!total;\n}\n"}},
    /* The same by a loop, which may fail to come to a node, or to check it. */
    {';',
     0,
     {"", "", "", "", "", "if (KEY(p) == 0 && !LEFT(p)) continue;", "if (KEY(p) == 0) break;",
      "if (!KEY(p) && end > 0) end--;", "if (!KEY(p) && end > 0) nodes[end - 1] = NULL;",
      "if (!KEY(p) && LEFT(p)) p = LEFT(p);"}},
    {',',
     0,
     {"nodes[end++] = LEFT(p);\n nodes[end++] = `r(p);",
      "if (`r(p)) nodes[end++] = `r(p);\n if (LEFT(p)) nodes[end++] = LEFT(p);",
      "struct node *children[] = {LEFT(p), `r(p)};\n"
      " for (int i = 0; i < 2; i++) if (children[i]) nodes[end++] = children[i];",
      "nodes[end++] = LEFT(p);", "if (KEY(p)) nodes[end++] = LEFT(p);\n nodes[end++] = `r(p);",
      "nodes[end] = LEFT(p);\n end += KEY(p) != 0;\n nodes[end++] = `r(p);"}},
    {'.', 0, {"", "", "", "$;", "p = SECOND;\n if (p && LEFT(p) == p) return 0;"}},
    {'}', 0, {">= 0;", "> -1;", "!= -1;", "> 0 || (!end && b-- > 0);"}},
    {'{',
     0,
     {"while (end) {\n p = nodes[--end];\n if (!p) continue;\n $;\n `d($_, 0);\n $,\n $.\n }",
      "for (int head = 0; head < end; head++) {\n p = nodes[head];\n if (!p) continue;\n $;\n"
      " `d($_, 0);\n $,\n }",
      "for (end = 0; p || end; p = `r(p)) {\n for (; p; p = LEFT(p)) {\n $;\n `d($_, 0);\n"
      " nodes[end++] = p;\n }\n if (!end) break;\n p = nodes[--end];\n }",
      "for (end = 0; end $}) {\n p = nodes[end--];\n if (!p) continue;\n `d($_, 0);\n"
      " nodes[++end] = LEFT(p);\n nodes[++end] = `r(p);\n $;\n }"}},
    {'#',
     0,
     {"struct node *nodes[16]; int end;", "long end; struct node *nodes[16];",
      "int spare; unsigned end; struct node *nodes[16];"}},
    {'0',
     0,
     {"", "", "", "if (KEY(p) == 2) pile.end = 0;", "if (!KEY(p) && has_more@(&pile)) pop@(&pile);",
      "if (KEY(p) == 2) pile = (struct pile@){0};",
      "if (!KEY(p)) (limit ? &pile : &copy)->end = 0;",
      "if (KEY(p) == 2) copy = pile;\n if (copy.end) return 0;"}},
    {')',
     0,
     {"$<static int number@(struct node *p) { return p ? KEY(p) : $a; }\n"
      "struct pile@ { $# };\n"
      "static int has_more@(struct pile@ *pile) { return pile->end $' 0; }\n"
      "static void push@(struct pile@ *pile, struct node *p) {\n"
      " if (p) pile->nodes[pile->end++] = p;\n}\n"
      "static struct node *pop@(struct pile@ *pile) { return pile->nodes[--pile->end]; }\n"
      "INVARIANT(@) {\n$D if (!is_tree@(p, &s->seen)) return 0;\n"
      " struct pile@ pile = {0}, copy = {0};\n for (push@(&pile, p); has_more@(&pile);) {\n"
      " p = pop@(&pile);\n `d($_, 0);\n push@(&pile, `r(p));\n push@(&pile, LEFT(p));\n $0\n }\n"
      " return !s->errors && s->ok && !total;\n}\n",
      "$\"", "$\""}},
    {'\'', 0, {">", "!="}},
    {'"',
     0,
     {"$<static int number@(struct node *p) { return p ? KEY(p) : $a; }\n"
      "INVARIANT(@) {\n$D if (!is_tree@(p, &s->seen)) return 0;\n"
      " struct node *nodes[16] = {p};\n int end = 1;\n ${\n"
      " return !s->errors && s->ok && !total;\n}\n"}},
    {'<',
     0,
     {"static bool is_tree@(struct node *p, lh_set *seen) {\n"
      " return !p || (lh_set_add(seen, p) && is_tree@(LEFT(p), seen) && is_tree@(`r(p), "
      "seen));\n}\n"}},

    /* Leaves at one depth, by a stack or a queue. An entry that is too deep may or may not be
       doomed. */
    {'>',
     0,
     {"depth + 1", "depth + 1", "depth + (KEY(p) == 0)", "depth + 1", "depth + !KEY(p)",
      "depth + 1 - KEY(p)"}},
    {'|',
     0,
     {"", "", "", "", "if (KEY(p) == 2) continue;", "if (KEY(p) == 2) first = -1;",
      "if (KEY(p) == 2) break;", "if (KEY(p) == 2 && end > 0) end--;",
      "if (KEY(p) == 2 && end > 0) depths[end - 1] = 0;",
      "if (KEY(p) == 2 && end > 0) *(limit ? &b : &depths[end - 1]) = 0;",
      "if (KEY(p) == 2) first++;"}},
    {'[',
     0,
     {"while (end) {\n end--;\n p = nodes[end];\n int depth = depths[end];",
      "for (int head = 0; head < end; head++) {\n p = nodes[head];\n int depth = depths[head];"}},
    {']',
     0,
     {"nodes[end] = LEFT(p), depths[end++] = `>;\n nodes[end] = `r(p), depths[end++] = $>;",
      "depth = $>;\n nodes[end] = LEFT(p), depths[end++] = depth;\n nodes[end] = `r(p), "
      "depths[end++] = depth;",
      "nodes[end] = LEFT(p), depths[end] = depth + 1;\n end += LEFT(p) || KEY(p);\n nodes[end] = "
      "`r(p), depths[end++] = $>;",
      "for (int i = 0; i < 2; i++) nodes[end] = i ? `r(p) : LEFT(p), depths[end++] = $>;"}},
    {'(',
     0,
     {"$<INVARIANT(@) {\n$D if (!is_tree@(p, &s->seen)) return 0;\n struct node *nodes[16] = "
      "{p};\n int depths[16] = {0}, end = 1, first = -1;\n"
      " $[\n if (!p) {\n if (first < 0) first = depth;\n else `d(depth == first, 0);\n continue;\n "
      "}\n $|\n $]\n }\n"
      " return !s->errors && s->ok && !total;\n}\n"}},
    {0, 0, {0}},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

char *random_invariant(uint64_t seed, unsigned number, const char *invariant, FILE *code) {
    GrammarWriter writer = {.rules = rules, .number = number, .deepest = 5};
    writer.random = (TermSource){.state = seed << 16 ^ number};
    writer.features = draw_features(&writer.random, "tanb", 6) |
                      draw_features(&writer.random, "iod", 3) |
                      draw_features(&writer.random, "w", 5) | (invariant ? FEATURE('h') : 0);
    if (writer.features & FEATURE('i'))
        writer.features |= draw_features(&writer.random, "u", 2);
    TextBuffer buffer;
    FILE *rules_text = text_open(&buffer);
    grammar_write(&writer, rules_text, "$f");
    grammar_write(&writer, code,
                  "void entry_@(struct root *root, int limit, $m struct node *other$x) {}\n");
    if (invariant) {
        fprintf(rules_text, "invariant %s\n", invariant);
    } else {
        /* What the invariant never reads is left open in witnesses. */
        writer.features &= ~draw_features(&writer.random, "tanbi", 4);
        if (!(writer.features & FEATURE('i')))
            writer.features &= ~FEATURE('u');
        static const char *const families[] = {"$Z", "$Y", "$M", "$Z", "$Y", "$:", "$(", "$)"};
        grammar_write(&writer, code, families[number % COUNT_OF(families)]);
        grammar_write(&writer, rules_text, "invariant invariant_@\n");
    }
    return text_close(&buffer);
}
