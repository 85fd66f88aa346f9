/* Usage: random_libraries SEED
 * Writes a library on tests/native/random_library.h. Its first line has the options to explore it
 * with. The seed's remainder by 3 picks how it uses keys, such that a few values stand for all:
 *
 *   0  any key, only compared
 *   1  any key, and rarely a test of whether two are neighbours
 *   2  keys from a small range, with arithmetic and constants */
#include <stdio.h>
#include <stdlib.h>

#define PICK(list) (list)[below(sizeof(list) / sizeof *(list))]

typedef enum { COMPARED, SPACED, BOUNDED } Family;

typedef struct {
    const char *guard, *value;
} Key;

static Family family;
static const char *argument; /* The step's own key, or NULL. */

static unsigned below(size_t bound) {
    return (unsigned)((size_t)random() % bound);
}

static Key random_key(void) {
    static const Key keys[] = {{"s->head", "s->head->key"},
                               {"s->head && s->head->next", "s->head->next->key"},
                               {"s->has[0]", "s->kept[0]"},
                               {"s->has[1]", "s->kept[1]"}};
    return argument && below(3) == 0 ? (Key){"1", argument} : PICK(keys);
}

static void put_comparison(int is_for_fault) {
    static const char *const operators[] = {"<", "<", "<=", "==", "!=", ">"};
    Key a = random_key(), b = random_key();
    while (a.value == b.value)
        b = random_key();
    printf("(%s && %s && ", a.guard, b.guard);
    if (family != COMPARED && is_for_fault && below(2))
        printf("(long)%s + 1 == %s)", a.value, b.value);
    else if (family == BOUNDED && below(3) == 0)
        printf("%s %s %u)", a.value, PICK(operators), below(5));
    else if (family == BOUNDED && below(3) == 0)
        printf("(%s + 2 * %s) %% 3 == %u)", a.value, b.value, below(3));
    else if (below(4) == 0)
        printf("compare(%s, %s) %s 0)", a.value, b.value, PICK(operators));
    else
        printf("%s %s %s)", a.value, PICK(operators), b.value);
}

static void put_condition(void) {
    if (below(4) == 0)
        printf("mode == %u", below(3));
    else if (below(4) == 0)
        printf("length(s) %s %u", below(2) ? "==" : "<", 1 + below(3));
    else
        put_comparison(0);
}

static void put_fault_condition(void) {
    if (below(3) == 0)
        printf("mode == %u && ", below(2));
    if (below(2))
        printf("length(s) == %u && ", 1 + below(3));
    if (below(2)) {
        put_comparison(0);
        printf(" && ");
    }
    put_comparison(1);
}

static void put_action(void) {
    Key key = below(4) ? (Key){"1", argument} : random_key();
    unsigned slot = below(2);
    printf("{ if (%s) ", key.guard);
    switch (below(9)) {
    case 0:
        printf("insert_at(&s->head, %s);", key.value);
        break;
    case 1:
        printf("insert_at(first_not_below(s, %s), %s);", key.value, key.value);
        break;
    case 2:
        printf("remove_at(first_equal(s, %s));", key.value);
        break;
    case 3:
        printf("remove_at(first_not_below(s, %s));", key.value);
        break;
    case 4:
    case 5:
        printf("s->kept[%u] = %s%s, s->has[%u] = 1;", slot, key.value,
               family == BOUNDED && below(3) == 0 ? " + 1" : "", slot);
        break;
    case 6:
        printf("s->kept[%u] = s->has[%u] = 0;", slot, slot);
        break;
    default:
        printf("mode = (mode + 1) %% 3;");
    }
    printf(" }\n");
}

static void put_step(const char *head, const char *key, const char *opening) {
    argument = key;
    printf("void %s {\n", head);
    if (family == BOUNDED && *key == 'x')
        printf("    REQUIRE(x >= 0 && x < VALUES);\n");
    if (*key != 'x')
        printf("    int key = m->key;\n");
    if (below(2)) {
        printf("    if (");
        put_fault_condition();
        /* What a member leads to would be handed to the caller, and not lost. */
        printf(") %s;\n", below(4) || *key != 'x' ? "FAIL()" : "s->head = NULL");
    }
    printf("%s", opening);
    for (unsigned count = 1 + below(3); count > 0; count--) {
        printf("    ");
        if (below(3)) {
            printf("if (");
            put_condition();
            printf(") ");
        }
        put_action();
    }
    printf("}\n\n");
}

int main(int argc, char **argv) {
    unsigned seed = argc == 2 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    srandom(seed);
    family = (Family)(seed % 3);
    unsigned steps = 5, scope = 2 + below(3);
    unsigned values = family == SPACED ? 2 * steps - 1 : steps;
    printf("/* --steps %u --scope %u */\n", steps, scope);
    printf("enum { STEPS = %u, SCOPE = %u, VALUES = %u };\n", steps, scope, values);
    printf("#include \"random_library.h\"\n\n");
    put_step("first(struct store *s, int x)", "x", "    insert_at(first_not_below(s, x), x);\n");
    put_step("second(struct store *s, int x)", "x",
             below(2) ? "    if (s->has[0]) s->kept[1] = s->kept[0], s->has[1] = 1;\n    "
                        "s->kept[0] = x, s->has[0] = 1;\n"
                      : "");
    put_step("third(struct store *s, LH_MEMBER struct node *m)", "key",
             "    remove_at(first_equal(s, key));\n");
    argument = NULL;
    printf("void finish(struct store *s) {\n    if (%d && ", below(4) == 0);
    put_fault_condition();
    printf(") return;\n    while (s->head) remove_at(&s->head);\n}\n\n");
    printf("bool repOK(struct store *s) {\n    return !(%d && ", below(2) == 0);
    put_fault_condition();
    printf(");\n}\n");
    return 0;
}
