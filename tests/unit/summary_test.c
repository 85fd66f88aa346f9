/* Summarizes seeded random functions, compiles each summary's text as C, and runs it beside the
 * function. LAZYHEAP_TEST_ROUNDS sets how many functions of each kind there are. */
#include "analyses/summary/summary.h"
#include "support/files.h"
#include "support/process.h"
#include "support/random.h"
#include "support/text.h"
#include "tests/support/suite.h"

#include <string.h>

enum { VARIABLES = 6 };

static const char *const types[] = {"int",         "int",           "int",   "unsigned",
                                    "long",        "unsigned long", "short", "unsigned short",
                                    "signed char", "unsigned char", "bool"};

static const char prelude[] = "#include <limits.h>\n#include <stdbool.h>\n#include <stddef.h>\n"
                              "struct box { int n; short s; unsigned char bytes[4]; long wide; "
                              "unsigned low : 3; int mid : 7; };\n"
                              "struct box shared;\n"
                              "#ifdef __LAZYHEAP__\n#define HIT(value) value\n#else\n"
                              "static bool hit[999], before[999], after[999];\n#define HIT(value) "
                              "(hit[__LINE__] = 1, value)\n#endif\n";

/* A heap is an index into a log of stores. Entry 0 is memory as it really is. */
static const char runtime[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "static struct { int before; char *at; size_t size; char bytes[8]; } journal[1 << 20];\n"
    "static int logged; enum { heap };\n"
    "static int put(int h, void *at, void *v, size_t n) { journal[++logged].before = h;\n"
    "  journal[logged].at = at; journal[logged].size = n; memcpy(journal[logged].bytes, v, n);\n"
    "  return logged; }\n"
    "static char byte_at(int h, char *at) { for (; h; h = journal[h].before)\n"
    "  if (at >= journal[h].at && at < journal[h].at + journal[h].size)\n"
    "    return journal[h].bytes[at - journal[h].at];\n  return *at; }\n"
    "static void *get(int h, void *at, void *to, size_t n) {\n"
    "  while (n--) ((char *)to)[n] = byte_at(h, (char *)at + n);\n  return to; }\n"
    "#define store(h, at, v) put(h, at, &(typeof(*(at))){v}, sizeof *(at))\n"
    "#define select(h, at) (*(typeof(at))get(h, at, &(long){0}, sizeof *(at)))\n"
    "static long any(void) { static const long edges[] = {INT_MAX, INT_MIN, LONG_MIN, 255, -128};\n"
    "  int kind = rand() % 8;\n"
    "  return kind < 5 ? rand() % 9 - 3 : kind == 5 ? edges[rand() % 5] : mrand48() * mrand48(); "
    "}\n";

typedef struct {
    Random random;
    FILE *out;
    const char *types[VARIABLES];
    bool has_memory, has_loops;
    bool has_loop_at[3]; /* One loop at each depth, so that a loop's parameters are all names. */
} Writer;

static unsigned below(Writer *writer, unsigned limit) {
    return random_below(&writer->random, limit);
}

#define ONE_OF(writer, list) (list)[below(writer, COUNT_OF(list))]

static void put_place(Writer *writer) {
    static const char *const owners[] = {"p->", "q->", "shared."};
    static const char *const members[] = {"n",   "n",  "s", "wide", "bytes[1]", "bytes[v0 & 3]",
                                          "low", "mid"};
    if (writer->has_memory && below(writer, 2))
        fprintf(writer->out, "%s%s", ONE_OF(writer, owners), ONE_OF(writer, members));
    else
        fprintf(writer->out, "v%u", below(writer, VARIABLES));
}

/* Each @ in a form is an operand. */
static void put_expression(Writer *writer, int depth) {
    static const char *const forms[] = {"@ + @",
                                        "@ + @",
                                        "@ - @",
                                        "@ * @",
                                        "@ & @",
                                        "@ | @",
                                        "@ ^ @",
                                        "@ < @",
                                        "@ <= @",
                                        "@ > @",
                                        "@ == @",
                                        "@ != @",
                                        "@ && @",
                                        "@ || @",
                                        "!@",
                                        "~@",
                                        "-@",
                                        "@ ? @ : @",
                                        "@ >> 3",
                                        "@ & 7",
                                        "@ >> (@ & 7)",
                                        "(unsigned)@ << (@ & 7)",
                                        "(unsigned long)@ << 33",
                                        "@ / ((@ & 7) + 1)",
                                        "@ % 4",
                                        "@ / 3",
                                        "(short)@",
                                        "(unsigned char)@",
                                        "(long)@",
                                        "(unsigned)@"};
    static const char *const constants[] = {"0",  "1",   "2",           "5",
                                            "-1", "100", "4000000000u", "-5000000000"};
    if (!depth || !below(writer, 4)) {
        if (below(writer, 4))
            put_place(writer);
        else
            fprintf(writer->out, "(%s)", ONE_OF(writer, constants));
        return;
    }
    fputc('(', writer->out);
    for (const char *form = ONE_OF(writer, forms); *form; form++) {
        if (*form == '@')
            put_expression(writer, depth - 1);
        else
            fputc(*form, writer->out);
    }
    fputc(')', writer->out);
}

static void put_around(Writer *writer, const char *before, int depth, const char *after) {
    fputs(before, writer->out);
    put_expression(writer, depth);
    fputs(after, writer->out);
}

static void put_statement(Writer *writer, int depth, int loops);

static void put_block(Writer *writer, int depth, int loops) {
    if (!writer->has_loops && below(writer, 2)) {
        put_statement(writer, depth, loops);
        return;
    }
    fputs("{\n", writer->out);
    for (unsigned count = 1 + below(writer, 3); count--;)
        put_statement(writer, depth, loops);
    fputs("}\n", writer->out);
}

static void put_loop(Writer *writer, int depth, int loops) {
    writer->has_loop_at[loops] = true;
    unsigned bound = below(writer, VARIABLES);
    if (below(writer, 2)) {
        fprintf(writer->out, "for (int i%d = 0; i%d < (v%u & 7); i%d++)\n", loops, loops, bound,
                loops);
        put_block(writer, depth, loops + 1);
    } else {
        fprintf(writer->out, "int i%d = 0;\ndo\n", loops);
        put_block(writer, depth, loops + 1);
        fprintf(writer->out, "while (++i%d < (v%u & 7));\n", loops, bound);
    }
}

static void put_statement(Writer *writer, int depth, int loops) {
    unsigned kind = depth ? below(writer, 10) : 9;
    if (kind < 5 && writer->has_loops && loops < 2 && !writer->has_loop_at[loops]) {
        put_loop(writer, depth - 1, loops);
    } else if (kind < 3) {
        put_around(writer, "if (", 2, ")\n");
        put_block(writer, depth - 1, loops);
        if (kind) {
            fputs("else\n", writer->out);
            put_block(writer, depth - 1, loops);
        }
    } else if (kind == 3) {
        put_around(writer, "switch (", 1, ") {\ncase 0:\n");
        put_block(writer, depth - 1, loops);
        fputs(below(writer, 2) ? "break;\ncase 1:\ncase 2:\n" : "default:\n", writer->out);
        put_block(writer, depth - 1, loops);
        fputs("}\n", writer->out);
    } else if (kind == 4 || (kind == 5 && loops)) {
        put_around(writer, "if (", 2, ")\n");
        if (kind == 4)
            put_around(writer, "return ", 1, ";\n");
        else
            fputs(below(writer, 2) ? "break;\n" : "continue;\n", writer->out);
    } else {
        put_place(writer);
        put_around(writer, below(writer, 2) ? " = HIT(" : " += HIT(", writer->has_loops ? 1 : 2,
                   ");\n");
    }
}

static void put_parameters(const Writer *writer, FILE *out) {
    for (int i = 0; i < VARIABLES; i++)
        fprintf(out, "%s v%d, ", writer->types[i], i);
    fputs("struct box *p, struct box *q", out);
}

static char *random_function(Writer *writer) {
    TextBuffer text;
    writer->out = text_open(&text);
    for (int i = 0; i < VARIABLES; i++)
        writer->types[i] = ONE_OF(writer, types);
    fprintf(writer->out, "%slong subject(", prelude);
    put_parameters(writer, writer->out);
    fputs(") {\n", writer->out);
    for (int i = 0; i < 4; i++)
        put_statement(writer, writer->has_loops ? 3 : 2, 0);
    put_around(writer, "return ", 1, ";\n}\n");
    return text_close(&text);
}

static const SummarySymbol *symbol_named(const Summary *summary, const char *name) {
    FOR_EACH (symbol, summary->symbols)
        if (strcmp(symbol->name, name) == 0)
            return symbol;
    return NULL;
}

static bool is_kind(const SummarySymbol *symbol, const char *kind) {
    return symbol && strcmp(symbol->kind, kind) == 0;
}

/* Builds a loop's function from the definitions alone, as another tool would. */
static void put_loop_function(FILE *out, const Summary *summary, const SummarySymbol *function,
                              bool with_body) {
    bool counts = is_kind(function, "iteration-count");
    fprintf(out, "static %s %s(", function->type, function->name);
    for (size_t i = 0; i < function->parameter_count; i++) {
        const SummarySymbol *parameter = symbol_named(summary, function->parameters[i]);
        fprintf(out, "%s%s %s", i ? ", " : "", parameter ? parameter->type : "long",
                function->parameters[i]);
    }
    fputs(with_body ? ") {\n" : ");\n", out);
    if (!with_body)
        return;
    fprintf(out, "long done = 0;\nfor (; %s; done++) {\n",
            counts ? function->definition : "done < turns");
    const char *own = "done";
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < function->parameter_count; i++) {
            const SummarySymbol *head = symbol_named(summary, function->parameters[i]);
            if (!is_kind(head, "iteration-value") || head->line != function->line)
                continue;
            if (pass)
                fprintf(out, "%s = next%zu;\n", head->name, i);
            else
                fprintf(out, "%s next%zu = %s;\n", head->type, i, head->definition);
            if (!counts && strcmp(head->subject, function->subject) == 0)
                own = head->name;
        }
    }
    fprintf(out, "}\nreturn %s;\n}\n", own);
}

static void put_cases(FILE *out, const char *name, const SummaryValue *value) {
    fputs("matches = 0;\n", out);
    for (size_t i = 0; i < value->case_count; i++)
        fprintf(out, "if (%s) matches++, %s = %s;\n", value->cases[i].guard, name,
                value->cases[i].value);
    fputs("if (matches != 1) exit(puts(\"the guards do not exclude each other\"));\n", out);
}

/* Marks each assignment that the summary says is reached, and each that it says is completed. */
static void put_reached(FILE *out, const char *function, const Summary *summary) {
    uint32_t number = 1;
    for (const char *line = function; *line; line = strchr(line, '\n') + 1, number++) {
        FOR_EACH (each, summary->statements)
            if (each->begin.line == number && memmem(line, strcspn(line, "\n"), "HIT", 3) &&
                each->before.condition)
                fprintf(out, "before[%u] = %s;\nafter[%u] = %s;\n", number, each->before.condition,
                        number, each->after.condition);
    }
}

static void put_summary(FILE *out, const Writer *writer, const char *function,
                        const Summary *summary) {
    FOR_EACH (symbol, summary->symbols)
        if (is_kind(symbol, "abbreviation") && writer->has_loops)
            fprintf(out, "#define %s ((%s)(%s))\n", symbol->name, symbol->type, symbol->definition);
    for (int with_body = 0; with_body < 2; with_body++)
        FOR_EACH (symbol, summary->symbols)
            if (is_kind(symbol, "iteration-count") || is_kind(symbol, "loop-value"))
                put_loop_function(out, summary, symbol, with_body);
    fputs("static int final;\nstatic long summarized(", out);
    put_parameters(writer, out);
    fputs(") {\nlong result; int matches;\n", out);
    FOR_EACH (symbol, summary->symbols)
        if (is_kind(symbol, "abbreviation") && !writer->has_loops)
            fprintf(out, "%s %s = %s;\n", strcmp(symbol->type, "heap") ? symbol->type : "int",
                    symbol->name, symbol->definition);
    fprintf(out, "if (!(%s)) exit(puts(\"the path condition fails\"));\n", summary->returns_if);
    if (!writer->has_loops)
        put_reached(out, function, summary);
    put_cases(out, "result", &summary->result);
    put_cases(out, "final", &summary->heap);
    fputs("return result;\n}\n", out);
}

static bool result_uses(const Summary *summary, int variable) {
    FOR_EACH (input, summary->result_inputs)
        if ((*input)[0] == 'v' && (*input)[1] == '0' + variable)
            return true;
    return false;
}

/* Returns how many inputs it changes, because the result is said not to depend on them. */
static int put_comparison(FILE *out, const Writer *writer, const Summary *summary) {
    fputs("#define ARGUMENTS v[0], v[1], v[2], v[3], v[4], v[5], all[p], all[q]\n"
          "int main(void) { for (int round = 0; round < 500; round++) {\n"
          "static struct box a, b; struct box *all[] = {&a, &b, &shared}, expected[3];\n"
          "long v[6]; int p = rand() % 3, q = rand() % 3; logged = 0; memset(hit, 0, sizeof hit);\n"
          "for (int i = 0; i < 6; i++) v[i] = any();\n"
          "for (int i = 0; i < 3; i++) *all[i] = (struct box){any(), any(), {any(), any()}, any(), "
          "any(), any()};\n"
          "long predicted = summarized(ARGUMENTS);\n"
          "for (int i = 0; i < 3; i++) get(final, all[i], &expected[i], sizeof a);\n"
          "if (subject(ARGUMENTS) != predicted) exit(puts(\"another result\"));\n"
          "for (int i = 0; i < 3; i++) if (memcmp(all[i], &expected[i], sizeof a)) "
          "exit(puts(\"another heap\"));\n",
          out);
    if (!writer->has_loops)
        fputs("if (memcmp(hit, before, sizeof hit) || memcmp(hit, after, sizeof hit)) "
              "exit(puts(\"other statements\"));\n",
              out);
    int changed = 0;
    for (int i = 0; writer->has_loops && i < VARIABLES; i++) {
        if (!result_uses(summary, i)) {
            fprintf(out,
                    "v[%d] = any();\nif (subject(ARGUMENTS) != predicted) exit(puts(\"it depends "
                    "on v%d\"));\n",
                    i, i);
            changed++;
        }
    }
    fputs("} return 0; }\n", out);
    return changed;
}

static void run(const char *const command[], const char *function) {
    Error error = {0};
    ProcessResult result;
    ck_assert(process_run(command, NULL, &result, &error));
    ck_assert_msg(result.status == 0, "status %d: %.200s%.600s in\n%.2500s", result.status,
                  result.output, result.errors, function);
    process_result_free(&result);
}

static int check_function(Writer writer) {
    Error error = {0};
    char *function = random_function(&writer);
    ck_assert(file_write("subject.c", function, strlen(function), &error));
    Sources sources = {(const char *[]){"subject.c"}, 1, (const char *[]){"-fwrapv"}, 1};
    Summary *summary = summarize(&sources, &(SummaryOptions){"subject"}, &error);
    ck_assert_msg(summary, "%s", error.message);
    TextBuffer text;
    FILE *out = text_open(&text);
    fprintf(out, "%s%s", function, runtime);
    put_summary(out, &writer, function, summary);
    int changed = put_comparison(out, &writer, summary);
    text_close(&text);
    ck_assert(file_write("both.c", text.bytes, text.size, &error));
    run((const char *[]){"cc", "-w", "-fwrapv", "both.c", "-o", "both", NULL}, function);
    run((const char *[]){"./both", NULL}, function);
    free(text.bytes);
    free(function);
    summary_free(summary);
    return changed;
}

static int rounds(void) {
    const char *text = getenv("LAZYHEAP_TEST_ROUNDS");
    return text ? (int)strtol(text, NULL, 10) : 4;
}

START_TEST(scalar_functions_match_native_code) {
    check_function((Writer){random_from_seed(_i)});
}
END_TEST

START_TEST(functions_on_memory_match_native_code) {
    check_function((Writer){random_from_seed(_i), .has_memory = true});
}
END_TEST

START_TEST(loops_match_and_depend_on_no_more_than_is_said) {
    int changed = 0;
    for (int i = 0; i < 4; i++)
        changed += check_function((Writer){random_from_seed(4 * _i + i), .has_loops = true});
    ck_assert_int_gt(changed, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, scalar_functions_match_native_code, 0, rounds());
    tcase_add_loop_test(tests, functions_on_memory_match_native_code, 0, rounds());
    tcase_add_loop_test(tests, loops_match_and_depend_on_no_more_than_is_said, 0,
                        (rounds() + 3) / 4);
}
