/* Usage: random_checks FIRST COUNT
 * Writes checks.c and checks.fin: whole checks on lists, each with its types, its invariant, an
 * entry and, for native runs, a builder of inputs. A check depends on its number alone.
 *
 * The .fin file has only what has no default. Otherwise the invariant keeps each field to a few
 * values, all of which the builder tries, so the default domains are tested too. */
#include "tests/whole_checks/statements.h"

#include <stdlib.h>

enum { MOST_INPUTS = 4000, LEAST_POOL = 2, MOST_POOL = 3 };

static const char TYPES[] =
    "\n#undef NUMBER\n#define NUMBER @\n"
    "enum { LOW = `l };\n"
    "?eenum color { RED = `0, BLUE = RED + `1 };\n"
    "struct node {\n `k;\n"
    "?e enum color hue`2;\n"
    "?b unsigned on : 1, : 2;\n"
    "?b int sign : 1;\n"
    "?I struct node *next;\n"
    "?i uintptr_t next;\n"
    "?v union { struct { unsigned low : 1, high : 2; }; unsigned raw; unsigned char byte; } bits;\n"
    "?p struct pair pair;\n"
    "?u unsigned char kind;\n"
    "?u union { int number; char *text; } as;\n"
    "?d struct node *prev;\n"
    "?x struct node *peer;\n"
    "};\n"
    "struct list {\n"
    "?r short cells[2];\n"
    " struct node *head;\n"
    "?c unsigned char count;\n"
    "?m struct node *spare;\n"
    "?a int *data, length;\n"
    "};\n"
    "?nstatic struct node nil;\n"
    "?gstatic struct node *stash;\n";

static const char RULES[] = "\n"
                            "?inode_@.next in (node_@ | `z) + 0 .. 1\n"
                            "?unode_@.kind in 0 .. 1\n"
                            "?unode_@.as.number when .kind in 0\n"
                            "?unode_@.as.text when .kind in 1\n"
                            "?unode_@.as.text in string[0 .. 1]\n"
                            "?alist_@.length in 0 .. 2\n"
                            "?alist_@.data in array[.length]\n";

static const char INVARIANT[] =
    "static struct node *live(struct node *p) { return p == `e ? NULL : p; }\n"
    "static struct node *first(struct list *l) { return live(l->head); }\n"
    "static struct node *after(struct node *p) {\n TICK();\n"
    "?T return live(p->next);\n"
    "?t return live((struct node *)((uintptr_t)p->next & ~(uintptr_t)1));\n"
    "}\n"
    "static bool has(struct list *l, struct node *wanted) {\n"
    " for (struct node *p = first(l); p; p = after(p)) if (p == wanted) return true;\n"
    " return false;\n}\n"
    "static bool is_fine(struct node *p) {\n"
    "?K if (p->key != LOW && p->key != LOW + 1) return false;\n"
    "?k if (p->key < LOW || p->key > LOW + 2) return false;\n"
    "?e?Z if (p->hue != RED && p->hue != BLUE) return false;\n"
    "?z if (p->hue != RED && p->hue != BLUE && p->hue != `3) return false;\n"
    "?v if (p->bits.raw > 2) return false;\n"
    "?p if (p->pair.letter || p->pair.number) return false;\n"
    "?u if (p->kind ? *p->as.text && strcmp(p->as.text, \"a\") : p->as.number & ~1) return false;\n"
    "?n?T if (!p->next) return false;\n"
    "?n?t if (!((uintptr_t)p->next & ~(uintptr_t)1)) return false;\n"
    " return true;\n}\n"
    "bool repOK(struct list *l) {\n lh_set seen = {0};\n int count = 0;\n"
    "?n if (!l->head) return false;\n"
    " for (struct node *p = first(l), *last = NULL; p; last = p, p = after(p), count++) {\n"
    "  if (`c || !is_fine(p)) return false;\n"
    "?d  if (p->prev != last) return false;\n"
    "?s  if (last && last->key > p->key) return false;\n"
    " }\n"
    "?c if (l->count != count) return false;\n"
    "?x for (struct node *p = first(l); p; p = after(p)) if (p->peer && !has(l, p->peer)) return "
    "false;\n"
    "?m if (l->spare && l->spare != TOMBSTONE && l->spare != first(l)) return false;\n"
    "?r if ((l->cells[0] | l->cells[1]) & ~1) return false;\n"
    "?a for (int i = 0; i < l->length; i++) if (l->data[i] < 0 || l->data[i] > 1) return false;\n"
    " return true;\n}\n";

static const char OPERATIONS[] =
    "static void link_to(struct node *p, struct node *q) {\n"
    "?T p->next = q ? q : `e;\n"
    "?t p->next = (__typeof__(p->next))((uintptr_t)(q ? q : `e) | ((uintptr_t)p->next & 1));\n"
    "}\n"
    "static struct node *init(struct node *p, int key) {\n"
    " memset(p, 0, sizeof *p);\n p->key = LOW + (key & 1);\n link_to(p, NULL);\n"
    "?e p->hue = RED;\n"
    "?u if (key & 2) p->kind = 1, p->as.text = strdup(\"\");\n"
    " return p;\n}\n"
    "static struct node *make(int key) { return init(`m, key); }\n"
    "static void release(struct node *p) {\n"
    "?u if (p->kind) free(p->as.text);\n"
    " free(p);\n}\n"
    "static void push(struct list *l, struct node *p) {\n link_to(p, first(l));\n"
    "?d if (first(l)) first(l)->prev = p;\n"
    "?c l->count++;\n"
    "?m if (l->spare != TOMBSTONE) l->spare = NULL;\n"
    " l->head = p;\n}\n"
    "static bool detach(struct list *l, struct node *p) {\n"
    " struct node *last = NULL, *rest = after(p);\n"
    " for (struct node *q = first(l); q != p; last = q, q = after(q)) if (!q) return false;\n"
    " if (last) link_to(last, rest); else l->head = rest ? rest : `e;\n link_to(p, NULL);\n"
    "?d if (rest) rest->prev = last;\n"
    "?d p->prev = NULL;\n"
    "?x for (struct node *q = first(l); q; q = after(q)) if (q->peer == p) q->peer = NULL;\n"
    "?x p->peer = NULL;\n"
    "?c l->count--;\n"
    "?m if (l->spare == p) l->spare = NULL;\n"
    " return true;\n}\n";

static const char ENTRY[] = "\n"
                            "?w`r check(struct list *l, int x`p) {\n"
                            "?Wstatic `r operate(struct list *l, int x`p) {\n"
                            " struct node *p = first(l), *q = NULL;\n int a = 0, b = 1;\n"
                            "?p static const struct pair blank;\n"
                            "?J if (x < 0 || x > 1) return;\n"
                            "?j if (x < 0 || x > 1) return true;\n"
                            "?h p = given;\n"
                            "?o push(l, init(given, x));\n"
                            " $S\n $S\n $S\n"
                            "?w KEEP_IF_INPUT(p);\n"
                            "?w KEEP_IF_INPUT(q);\n"
                            " $E\n}\n"
                            "?W?Jvoid check(struct list *l, int x`p) { operate(l, x`g); }\n"
                            "?W?jbool check(struct list *l, int x`p) { return operate(l, x`g); }\n";

static const char BUILDER[] =
    "#ifndef __LAZYHEAP__\nstatic void run(int size) {\n"
    " struct list *l = input_block(sizeof *l);\n struct node *nodes[5] = {0}, *given = NULL;\n"
    " for (int i = 1; i <= size; i++) nodes[i] = input_block(sizeof *given);\n"
    " l->head = size ? nodes[1] : `e;\n"
    " for (int i = 1, value; i <= size; i++) {\n  struct node *p = nodes[i];\n"
    "  uintptr_t next = (uintptr_t)(i < size ? nodes[i + 1] : `e);\n"
    "?t  next |= pick(2);\n"
    "  p->next = (__typeof__(p->next))next;\n"
    "?K  p->key = LOW + pick(2);\n"
    "?k  p->key = LOW + pick(3);\n"
    "?e?Z  p->hue = pick(2) ? RED : BLUE;\n"
    "?z  value = pick(3), p->hue = value == 2 ? `3 : value ? RED : BLUE;\n"
    "?b  p->on = pick(2), p->sign = -pick(2);\n"
    "?v  p->bits.raw = pick(3);\n"
    "?p  ((char *)&p->pair)[1] = pick(3);\n"
    "?u  p->kind = pick(2), value = pick(2);\n"
    "?u  if (p->kind) p->as.text = memset(input_block(value + 1), 'a', value);\n"
    "?u  else p->as.number = value;\n"
    "?d  p->prev = nodes[i - 1];\n"
    "?x  p->peer = nodes[pick(size + 1)];\n"
    " }\n"
    "?c l->count = size;\n"
    "?m l->spare = (struct node *[]){NULL, TOMBSTONE, nodes[1]}[pick(3)];\n"
    "?r l->cells[0] = pick(2), l->cells[1] = pick(2);\n"
    "?a int bits = 1 + pick(7);\n"
    "?a l->length = bits > 3 ? 2 : bits > 1;\n"
    "?a if (l->length) l->data = input_block(l->length * sizeof(int));\n"
    "?a for (int i = 0; i < l->length; i++) l->data[i] = bits >> i & 1;\n"
    "?h given = size ? nodes[1 + pick(size)] : NULL;\n"
    "?o given = input_block(sizeof *given);\n"
    " int x = pick(2);\n"
    "?H if (!admit(repOK(l))) return;\n"
    "?h if (!admit(given && repOK(l))) return;\n"
    "?J check(l, x`g);\n"
    "?j assert(check(l, x`g));\n"
    " keep(l);\n keep(given);\n"
    "?g keep(stash);\n"
    "?g stash = NULL;\n"
    "}\n#endif\n";

/* How many inputs the builder makes with so many nodes. */
static unsigned long input_count(Features features, unsigned size) {
    const struct {
        char feature;
        unsigned for_node, for_list;
    } factors[] = {{'e', 3, 1}, {'b', 4, 1}, {'v', 3, 1},        {'u', 4, 1},
                   {'p', 3, 1}, {'t', 2, 1}, {'x', size + 1, 1}, {'m', 1, 3},
                   {'r', 1, 4}, {'a', 1, 7}, {'h', 1, size}};
    unsigned long nodes = features & FEATURE('k') ? 3 : 2, count = 2;
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        nodes *= features & FEATURE(factors[i].feature) ? factors[i].for_node : 1;
        count *= features & FEATURE(factors[i].feature) ? factors[i].for_list : 1;
    }
    while (size--)
        count *= nodes;
    return count;
}

static Features without_unless(Features features, char feature, bool is_allowed) {
    return is_allowed ? features : features & ~FEATURE(feature);
}

static Features draw_check_features(TermSource *random) {
    Features features;
    do {
        features = draw_features(random, "ebvuptdkcmrag", 4) | draw_features(random, "ziw", 2) |
                   draw_features(random, "xsnhoj", 7);
    } while (input_count(features, LEAST_POOL) > MOST_INPUTS);
    features = without_unless(features | FEATURE('f'), 'f', draw_below(random, 8));
    features = without_unless(features, 'z', features & FEATURE('e'));
    features = without_unless(features, 'i', features & FEATURE('t'));
    /* Whether a sentinel is a member is not for this test to say. */
    return without_unless(features, 'h', !(features & (FEATURE('o') | FEATURE('n'))));
}

/* Returns the size of its pool. */
static unsigned write_check(unsigned number, FILE *code, FILE *rules) {
    GrammarWriter writer = {.rules = check_rules,
                            .random = {.state = (uint64_t)number << 20},
                            .number = number,
                            .deepest = 3};
    writer.features = draw_check_features(&writer.random);
    unsigned pool = input_count(writer.features, MOST_POOL) > MOST_INPUTS ? LEAST_POOL : MOST_POOL;
    const char *const parts[] = {TYPES, INVARIANT, OPERATIONS, ENTRY, BUILDER};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        grammar_write(&writer, code, parts[i]);
    fprintf(rules, "pool node_%u = %u", number, pool);
    grammar_write(&writer, rules, RULES);
    return pool;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: random_checks FIRST COUNT\n", stderr);
        return EXIT_FAILURE;
    }
    unsigned first = (unsigned)strtoul(argv[1], NULL, 10),
             count = (unsigned)strtoul(argv[2], NULL, 10);
    FILE *code = fopen("checks.c", "w"), *rules = fopen("checks.fin", "w");
    if (!code || !rules) {
        perror("random_checks");
        return EXIT_FAILURE;
    }
    unsigned *pools = xcalloc(count, sizeof *pools);
    fputs("#include \"checks.h\"\n", code);
    for (unsigned i = 0; i < count; i++)
        pools[i] = write_check(first + i, code, rules);
    fputs("\n#ifndef __LAZYHEAP__\nconst NativeCheck native_checks[] = {\n", code);
    for (unsigned i = 0; i < count; i++)
        fprintf(code, " {run_%u, %u, %u},\n", first + i, first + i, pools[i]);
    fputs("};\n#endif\n", code);
    free(pools);
    return fclose(code) | fclose(rules) ? EXIT_FAILURE : EXIT_SUCCESS;
}
