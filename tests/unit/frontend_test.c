#include "frontend/frontend.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/support/suite.h"

#include <string.h>

static void write_source(const char *path, const char *text) {
    Error error = {0};
    ck_assert_msg(file_write(path, text, strlen(text), &error), "%s", error.message);
}

static Program *compile_sources(Sources sources) {
    Error error = {0};
    Program *program = frontend_compile(&sources, &error);
    ck_assert_msg(program, "%s", error.message);
    return program;
}

static Sources sources_of(const char *text) {
    static const char *const files[] = {"source.c"};
    write_source(files[0], text);
    return (Sources){.files = files, .file_count = 1};
}

static Program *compile(const char *text) {
    return compile_sources(sources_of(text));
}

static void expect_refusal(Sources sources, const char *part, bool is_incomplete) {
    Error error = {0};
    ck_assert_ptr_null(frontend_compile(&sources, &error));
    ck_assert_msg(strstr(error.message, part), "%s", error.message);
    ck_assert_int_eq(error.is_incomplete, is_incomplete);
    error_free(&error);
}

static unsigned count_between(const Program *program, const char *name, unsigned first,
                              unsigned last) {
    const Function *function = program_function(program, name);
    unsigned count = 0;
    for (uint32_t at = 0; at < function->length; at++)
        count += function->code[at].opcode >= first && function->code[at].opcode <= last;
    return count;
}

static unsigned count_of(const Program *program, const char *name, unsigned opcode) {
    return count_between(program, name, opcode, opcode);
}

static const Type *type_named(const Program *program, const char *name) {
    FOR_EACH (type, program->types)
        if ((*type)->name && strcmp((*type)->name, name) == 0)
            return *type;
    ck_abort_msg("no type %s", name);
    return NULL;
}

START_TEST(each_condition_is_one_branch) {
    Program *program = compile(
        "int none(int a, int b) { return (a == b) + (a << b) / b - !a; }\n"
        "int none_either(int a) { int v[2] = {0}; return v[a] + __builtin_ctz(a); }\n"
        "int one(int a, int b) { return a < b ? 1 : 2; }\n"
        "int two(int a, int b) { return a && b; }\n"
        "void three(int a, int b, int c) { while (!(a && (b || c))) a = b; }\n"
        "void four(int a, int b) { do a = b || a; while (__builtin_expect(a > 1 && b, 0)); }\n"
        "int five(int a) { switch (a) { case 1: case 2: case 3: case 5: case 8: return 1; } return "
        "0; }");
    static const struct {
        const char *name;
        unsigned branches;
    } expected[] = {{"none", 0},  {"none_either", 0}, {"one", 1}, {"two", 2},
                    {"three", 3}, {"four", 4},        {"five", 5}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_uint_eq(count_between(program, expected[i].name, DO_BRANCH_EQ, DO_BRANCH_SLT),
                          expected[i].branches);
    program_free(program);
}
END_TEST

START_TEST(code_is_tight) {
    Program *program = compile("struct node { _Bool red; struct node *next; };\n"
                               "static int count(struct node *n) {\n"
                               "    int reds = 0;\n"
                               "    for (; n; n = n->next)\n"
                               "        if (n->red)\n"
                               "            reds++;\n"
                               "    return reds;\n"
                               "}\n");
    static const struct {
        unsigned opcode, line;
    } expected[] = {{DO_MOVE, 3},        {DO_BRANCH_EQ, 4}, {DO_LOAD, 5}, {DO_BRANCH_EQ, 5},
                    {DO_CHECKED_ADD, 6}, {DO_LOAD, 4},      {DO_JUMP, 4}, {DO_RETURN, 7}};
    const Function *count = program_function(program, "count");
    ck_assert_uint_eq(count->length, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_uint_eq(count->code[i].opcode, expected[i].opcode);
        ck_assert_uint_eq(count->locations[i].line, expected[i].line);
    }
    ck_assert_uint_eq(count->register_count, 3);
    ck_assert_str_eq(count->location.file->path, "source.c");
    program_free(program);
}
END_TEST

START_TEST(only_what_may_be_read_first_is_unset) {
    Program *program =
        compile("int set(int c) { int x; if (c) x = 1; else x = 2; return x; }\n"
                "int partly(int c) { int x; if (c) x = 7; return x; }\n"
                "int result(int c) { if (c) return 1; }\n"
                "int again(int c) { for (;;) { int x; if (c) return x; x = 1; } }\n");
    ck_assert_uint_eq(count_of(program, "set", DO_UNSET), 0);
    ck_assert_uint_eq(count_of(program, "partly", DO_UNSET), 1);
    ck_assert_uint_eq(count_of(program, "result", DO_UNSET), 1);
    const Function *again = program_function(program, "again");
    ck_assert_uint_eq(again->code[0].opcode, DO_UNSET);
    ck_assert_uint_eq(again->code[again->length - 1].targets[1], 0);
    program_free(program);
}
END_TEST

START_TEST(parameters_keep_their_marks_and_registers) {
    Program *program = compile("#include <lazyheap.h>\n"
                               "struct s { long a, b; };\n"
                               "void plain(int *a, LH_MEMBER int *b, bool c, LH_FRESH int *d, "
                               "LH_ALIAS int *e) { int **p = &e; }\n"
                               "void split(struct s s) {}\n"
                               "void open(int n, ...) {}\n");
    const Function *plain = program_function(program, "plain");
    static const ParameterMark marks[] = {MARK_NONE, MARK_MEMBER, MARK_NONE, MARK_FRESH,
                                          MARK_ALIAS};
    ck_assert(plain->has_plain_parameters && plain->parameter_count == 5 &&
              plain->variable_count == 6);
    for (int i = 0; i < 5; i++) {
        ck_assert_int_eq(plain->variables[i].mark, marks[i]);
        ck_assert_int_eq(plain->variables[i].is_in_memory, i == 4);
        ck_assert(i == 4 || plain->variables[i].home == i);
    }
    ck_assert(!program_function(program, "split")->has_plain_parameters);
    ck_assert(!program_function(program, "open")->has_plain_parameters);
    program_free(program);
}
END_TEST

START_TEST(unused_types_are_described) {
    Program *program = compile(
        "typedef enum { LOW = -2, HIGH } level;\n"
        "typedef struct { char c; unsigned flag : 3; union { float f; }; const level grid[2][3];\n"
        "                 int (*compare)(void *, long (*)[4]); struct hidden *h; char tail[]; } "
        "item, other;\n");
    const Type *item = type_named(program, "item"), *level = type_named(program, "level");
    const Member *members = item->members;
    ck_assert(item->member_count == 7 && item->size == 48 && program->typedefs.count == 3);
    ck_assert(members[1].bit_offset == 8 && members[1].bit_width == 3 &&
              !members[1].type->is_signed);
    ck_assert(!members[2].name && members[2].type->kind == TYPE_UNION &&
              !members[2].type->spelling);
    ck_assert_ptr_eq(members[3].type->target->target, level);
    ck_assert_str_eq(members[3].type->spelling, "level [2][3]");
    ck_assert_str_eq(members[4].type->spelling, "int (*)(void *, long (*)[4])");
    ck_assert(members[5].type->target->is_incomplete && members[6].type->is_incomplete);
    ck_assert(level->is_signed && level->enumerators[0].value == -2);
    program_free(program);
}
END_TEST

START_TEST(files_share_types_and_keep_their_statics) {
    static const char *const files[] = {"first.c", "second.c", "first.c"};
    write_source(files[0],
                 "struct node; struct own { int a; }; static void helper(struct own *o) {}\n"
                 "void first(struct node *n) {}\n");
    write_source(files[1],
                 "struct node { struct node *next; }; struct own { long a; };\n"
                 "static void helper(struct own *o) {} static void second(struct node *n) {}\n");
    Program *program = compile_sources((Sources){.files = files, .file_count = 2});
    ck_assert_ptr_eq(program_function(program, "first")->type,
                     program_function(program, "second")->type);
    ck_assert_uint_eq(program->types.count, 3);
    unsigned helpers = 0;
    FOR_EACH (function, program->functions)
        helpers += strcmp(function->name, "helper") == 0;
    ck_assert_uint_eq(helpers, 2);
    program_free(program);
    expect_refusal((Sources){.files = files, .file_count = 3},
                   "'first' is already defined in first.c", false);
}
END_TEST

START_TEST(arithmetic_on_enums_is_noticed) {
    static const struct {
        const char *body;
        bool has_arithmetic;
    } cases[] = {
        {"if (s->e == B || !s->e) s->e = s->next->e; s->next->e = n ? A : B;", false},
        {"int kept = s->e; s->next->e = kept; s->n = s->n + table[s->e];", false},
        {"s->bits = s->next->bits == A ? B : s->e; s->near = 1; take(B);", false},
        {"switch (get(s)) { case A: s->n |= 1; }", false},
        {"s->e |= B;", true},
        {"s->e = A | B;", true},
        {"s->e = n + 1;", true},
        {"s->n = s->e == (A | B);", true},
        {"s->n = s->next->bits & A;", true},
        {"s->n = s->many[n] - 1;", true},
        {"s->n = ((struct s *)(void *)&n)->e << 1;", true},
        {"int kept = s->e; s->n = kept & 1;", true},
        {"s->n = odd(s->e);", true},
        {"s->n = ~get(s);", true},
        {"take(7);", true},
    };
    TextBuffer text;
    text_open(&text);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        fprintf(
            text.stream,
            "#define e e%1$zu\n#define s s%1$zu\n#define A A%1$zu\n#define B B%1$zu\n"
            "#define get get%1$zu\n#define take take%1$zu\n"
            "enum e { A = 1, B = 2 };\n"
            "struct s { enum e e, many[2], bits : 2; unsigned near : 3; int n; struct s *next; };\n"
            "enum e get(struct s *s) { return s->e; } void take(enum e e) {}\n"
            "%3$s void f%1$zu(struct s *s, int n) { %2$s }\n",
            i, cases[i].body, i ? "" : "int table[3]; int odd(int n) { return n % 2; }");
    Program *program = compile(text_close(&text));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *name = xformat("e%zu", i);
        ck_assert_msg(type_named(program, name)->has_arithmetic == cases[i].has_arithmetic, "%s",
                      cases[i].body);
        free(name);
    }
    free(text.bytes);
    program_free(program);
}
END_TEST

START_TEST(only_the_needed_library_is_linked) {
    Program *program = compile("#include <string.h>\n"
                               "char *strchr(const char *s, int c) { return 0; }\n"
                               "int f(char *s) { return strcmp(s, strchr(s, 1)); }\n");
    ck_assert(program_function(program, "strcmp")->location.file->is_harness);
    ck_assert(!program_function(program, "strchr")->location.file->is_harness);
    ck_assert_ptr_null(program_function(program, "strlen"));
    program_free(program);
}
END_TEST

START_TEST(a_release_build_keeps_assertions_and_checks) {
    static const char *const entries[] = {
        "\"file\": \"../source.c\", \"command\": \"gcc -O3 -DNDEBUG -fconserve-stack -flto "
        "'-DTEXT=\\\"a b\\\"' -I \\\"my headers\\\" -o x.o -c ../source.c\"",
        "\"file\": \"../library.c\", \"arguments\": [\"cc\", \"-DNDEBUG\", \"-D\", \"TEXT=\\\"a "
        "b\\\"\", "
        "\"-Imy headers\", \"-fsanitize=address\"]"};
    Error error = {0};
    ck_assert(directory_make("release/my headers", &error));
    write_source("release/my headers/config.h", "#define NDEBUG\n");
    Sources sources = sources_of("#include <config.h>\n#include <assert.h>\n"
                                 "_Static_assert(sizeof TEXT == 4, \"\");\n"
                                 "void f(int n) { assert(n + 1); }\n");
    sources.build_directory = "release";
    sources.flags = (const char *[]){"-O2", "-fno-sanitize=all", "-g0", "-o", "out", "-DNDEBUG"};
    sources.flag_count = 6;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        char *database = xformat("[{\"directory\": \"release\", %s}]", entries[i]);
        write_source("release/compile_commands.json", database);
        free(database);
        Program *program = compile_sources(sources);
        ck_assert_uint_eq(count_of(program, "f", DO_CALL), 1);
        ck_assert_uint_eq(count_of(program, "f", DO_CHECKED_ADD), 1);
        program_free(program);
    }
    write_source("release/compile_commands.json", "[\n{]");
    expect_refusal(sources, "release/compile_commands.json:2: ", false);
}
END_TEST

START_TEST(constants_are_evaluated) {
    Sources sources = sources_of("enum { RED = 4 };\n#define LIMIT (-RED)\n"
                                 "typedef struct { int a; long b; } pair; int variable;");
    const char *expressions[] = {"LIMIT",        "missing", "offsetof(pair, b)", "variable",
                                 "sizeof(pair)", "1.5",     "&variable"};
    int64_t values[COUNT_OF(expressions)], expected[COUNT_OF(expressions)] = {-4, 0, 8, 0, 16};
    bool is_valid[COUNT_OF(expressions)];
    Error error = {0};
    ck_assert(
        frontend_evaluate(&sources, expressions, COUNT_OF(expressions), values, is_valid, &error));
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        ck_assert_int_eq(is_valid[i], expected[i] != 0);
        ck_assert_int_eq(values[i], expected[i]);
    }
}
END_TEST

START_TEST(bad_input_is_refused_with_its_cause) {
    expect_refusal(sources_of("int f(void) {\n    return missing;\n}"), "source.c:2:12: error",
                   false);

    expect_refusal(sources_of("char huge[1L << 40];"), "'huge' has", true);
    expect_refusal((Sources){.files = (const char *[]){"absent.c"}, .file_count = 1},
                   "absent.c: No such file", false);
    expect_refusal((Sources){.files = (const char *[]){"."}, .file_count = 1}, "not a regular file",
                   false);
}
END_TEST

START_TEST(files_read_alike_however_they_were_saved) {
    static const char *const files[] = {"-caf\xc3\xa9 au lait.C"};
    write_source(files[0], "\xef\xbb\xbf#define ONE \\\r\n\t1\r\n\r\nint f(void) { return ONE; }");
    Program *program = compile_sources((Sources){.files = files, .file_count = 1});
    Location location = program_function(program, "f")->location;
    ck_assert_str_eq(location.file->path, files[0]);
    ck_assert_uint_eq(location.line, 4);
    program_free(program);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_condition_is_one_branch);
    tcase_add_test(tests, code_is_tight);
    tcase_add_test(tests, only_what_may_be_read_first_is_unset);
    tcase_add_test(tests, parameters_keep_their_marks_and_registers);
    tcase_add_test(tests, unused_types_are_described);
    tcase_add_test(tests, files_share_types_and_keep_their_statics);
    tcase_add_test(tests, arithmetic_on_enums_is_noticed);
    tcase_add_test(tests, only_the_needed_library_is_linked);
    tcase_add_test(tests, a_release_build_keeps_assertions_and_checks);
    tcase_add_test(tests, constants_are_evaluated);
    tcase_add_test(tests, bad_input_is_refused_with_its_cause);
    tcase_add_test(tests, files_read_alike_however_they_were_saved);
}
