#include "cli/tables.h"

static const char head[] =
    ".TH LAZYHEAP 1 \"\" \"lazyheap " LAZYHEAP_VERSION "\"\n"
    ".SH NAME\n"
    "lazyheap \\- check C code on every valid linked data structure up to a size\n"
    ".SH SYNOPSIS\n"
    ".B lazyheap\n"
    "COMMAND [OPTION...] ARGUMENT... [\\-\\- COMPILER\\-FLAG...]\n"
    ".br\n"
    ".B lazyheap \\-\\-version\n"
    ".SH DESCRIPTION\n"
    "Write an invariant named \\fBrepOK\\fR and functions named \\fBcheck_\\fR* in plain C.\n"
    "\\fBlazyheap check\\fR runs each of them on every input that the invariant accepts, up to a\n"
    "size called the scope, and answers \"holds\" or with the smallest failing input.\n"
    "It finds failed assertions, memory errors, leaks, overflow and endless loops.\n"
    ".SH COMMANDS\n";

static const char tail[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nIt holds on every input within the bounds, or the job is done.\n"
    ".TP\n1\nA valid input fails.\n"
    ".TP\n2\nThe command or an input file is wrong.\n"
    ".TP\n3\nIncomplete: a limit was reached, or a construct is unsupported.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B LAZYHEAP_RESULTS\nThe folder that gets the case studies' CSV files.\n"
    ".SH EXAMPLE\n"
    "lazyheap check list_check.c \\-\\-scope 6\n"
    ".SH SEE ALSO\n"
    "The manual, in \\fIshare/doc/lazyheap\\fR under the installation's prefix.\n";

static void print_roff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++)
        printf(*text == '-' || *text == '\\' ? "\\%c" : "%c", *text);
    fputs(after, stdout);
}

static void print_option(const Option *option) {
    char *spelling = option_spelling(option), *description = option_description(option);
    print_roff(".TP\n\\fB", spelling, "\\fR");
    if (option->argument)
        print_roff(" \\fI", option->argument, "\\fR");
    print_roff("\n\\&", description, ".\n.br\n");
    const char *separator = "For ";
    for (const Command *command = command_table; command < command_table + command_count; command++)
        if (option->commands & command->bit) {
            print_roff(separator, command->name, "");
            separator = ", ";
        }
    puts(".");
    free(description);
    free(spelling);
}

void print_manual_page(void) {
    fputs(head, stdout);
    for (const Command *command = command_table; command < command_table + command_count;
         command++) {
        print_roff(".TP\n\\fB", command->name, "\\fR ");
        print_roff("", command->operands, "\n");
        print_roff("", command->summary, ".\n");
    }
    puts(".SH OPTIONS");
    for (size_t i = 0; i < option_count; i++)
        print_option(&option_table[i]);
    fputs(tail, stdout);
}
