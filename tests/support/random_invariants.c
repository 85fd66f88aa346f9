/* A grammar, expanded at random. In a production, $X stands for rule X and @ for the number of the
 * invariant. Listing a production twice makes it likelier. */
#include "tests/support/random_invariants.h"

#include "support/text.h"
#include "tests/support/random_terms.h"

enum { MOST_PRODUCTIONS = 32, DEEPEST = 4 };

typedef struct {
    char name;
    unsigned leaves; /* So many of the first productions are left at the greatest depth. */
    const char *productions[MOST_PRODUCTIONS];
} Rule;

/* Every function has the pointers p and q, the numbers a and b, and the shared state s. */
static const Rule rules[] = {
    {'L', 2, {"LEFT", "RIGHT"}},
    {'V', 2, {"p", "q"}},
    {'W', 2, {"a", "b"}},
    {'K', 3, {"0", "1", "2"}},
    {'O', 4, {"==", "!=", "<", ">="}},
    {'Q', 2, {"==", "!="}},
    {'F', 4, {"0", "0", "0", "-1", "1"}},
    {'P',
     5, /* A pointer. */
     {"p", "q", "FIRST", "SECOND", "s->last", "(p ? $L(p) : NULL)", "(q ? $L(q) : NULL)", "$L(p)",
      "(p ? $L(p) : q)", "s->slots[$K]", "s->slots[s->count & 3]", "(struct node *)NULL"}},
    {'N',
     4, /* A number. */
     {"$K", "a", "b", "s->count", "SIZE", "limit", "(p ? KEY(p) : $K)", "(q ? KEY(q) : $K)",
      "(int)lh_set_size(&s->seen)", "total", "(($N + $N) & 7)"}},
    {'C',
     3, /* A condition. */
     {"$V", "!$V", "$P $Q $P", "$P $Q $P", "$N $O $N", "$N $O $N", "p && $L(p) $Q $P", "!$P",
      "p && q && KEY(p) $O KEY(q)", "p && !lh_set_add(&s->seen, p)", "($C) && ($C)",
      "($C) || ($C)"}},
    {'A',
     9, /* An assignment. */
     {"$V = $P;", "$V = $P;", "$W = $N;", "$W++;", "s->count++;", "s->last = $P;", "total = $N;",
      "s->slots[s->count++ & 3] = $V;", "*out = $N;", "if (p) KEY(p) = $N;", "if (p) $L(p) = $V;",
      "lh_set_add(&s->seen, $V);", "out = ($C) ? &s->count : &b;", "s->slots[$N & 3] = $V;"}},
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
      "if (!lh_set_add(&own, q)) return $F; $B } }"}},
    {'R',
     1, /* A recursive step. */
     {"if (p && !walk@($L(p), p, room - 1, out, s, root, limit)) return 0;",
      "if (p && walk@($L(p), q, room - 1, &a, s, root, limit) $O $F) return $F;",
      "if (p) $W = walk@($L(p), p, room - 1, out, s, root, limit);", "$S"}},
    {'H',
     4, /* A call from the invariant. */
     {"walk@($G, $V, 3, &$W, s, root, limit)", "walk@(FIRST, NULL, 3, out, s, root, limit)",
      "part@($G, $V, 0, &$W, s, root, limit)", "part@(SECOND, p, 0, out, s, root, limit)"}},
    {'T',
     1, /* A phase of the invariant. */
     {"if (!$H) return 0;", "if ($H $O $F) return 0;", "$W = $H;", "$H;",
      "if ($C) { $A $A } else { $A }", "$I", "if (($C) && $H) return 1;", "$I", "$S"}},
    {'X',
     8, /* A test of what earlier code left behind. */
     {"if (s->last $Q $P) return 0;", "if (s->slots[$K] $Q $P) return 0;",
      "if (s->count $O $N) return 0;", "if ($W $O $N) return 0;", "if (total $O $N) return 0;",
      "if ($V $Q $P) return 0;", "if ((int)lh_set_size(&s->seen) $O $N) return 0;",
      "if (FIRST && $L(FIRST) $Q $P) return 0;", "if (FIRST && KEY(FIRST) $O $N) return 0;", ""}},
    {'G', 3, {"FIRST", "SECOND", "$V", "$P"}},
    {'E', 1, {"1", "1", "$C", "$C", "$N"}},
};

static const char PRELUDE[] =
    "#include \"heap.h\"\n"
    "struct state { lh_set seen; struct node *last, *slots[4]; int count; };\n"
    "static int total;\n"
    "#define HELPER(name) static int name(struct node *p, struct node *q, int room, int *out, "
    "struct state *s, struct root *root, int limit)\n";

static const char PROGRAM[] =
    "HELPER(part@) {\n int a = 0, b = 1;\n $S\n $I\n $S\nend:\n return $E;\n}\n"
    "HELPER(walk@) {\n int a = 0, b = 1;\n if (!p) return $K;\n if (!room) return $F;\n"
    " $S\n $R\n $R\n $A\nend:\n return $E;\n}\n"
    "INVARIANT(@) {\n struct state state = {0}, *s = &state;\n"
    " struct node *p = FIRST, *q = SECOND;\n int a = 0, b = 1, *out = &a;\n total = 0;\n"
    " if (!p) return 0;\n s->last = s->slots[$K] = p;\n $T\n $X\n $T\n $X\nend:\n return $E;\n}\n";

typedef struct {
    TermSource random;
    FILE *stream;
    unsigned number;
} Writer;

static const char *draw_production(Writer *writer, char name, unsigned depth) {
    const Rule *rule = rules;
    while (rule->name != name)
        rule++;
    unsigned count = rule->leaves;
    while (depth < DEEPEST && rule->productions[count])
        count++;
    return rule->productions[draw_below(&writer->random, count)];
}

static void expand(Writer *writer, const char *text, unsigned depth) {
    for (; *text; text++)
        if (*text == '$')
            expand(writer, draw_production(writer, *++text, depth), depth + 1);
        else if (*text == '@')
            fprintf(writer->stream, "%u", writer->number);
        else
            fputc(*text, writer->stream);
}

char *random_invariants(uint64_t seed, unsigned count) {
    TextBuffer buffer;
    Writer writer = {.random = {.state = seed}, .stream = text_open(&buffer)};
    fputs(PRELUDE, writer.stream);
    for (; writer.number < count; writer.number++)
        expand(&writer, PROGRAM, 0);
    return text_close(&buffer);
}
