#include "cli/tables.h"

static void print_value_case(const Command *command, const Option *option) {
    char *spelling = option_spelling(option), *names = option_names(option, " ");
    if (option->names)
        printf("    %s:%s) words='%s' ;;\n", command->name, spelling, names);
    else if (option->kind != OPTION_PATH && option->kind != OPTION_COMPILER_FLAG)
        printf("    %s:%s) compopt +o default ;;\n", command->name, spelling);
    free(names);
    free(spelling);
}

static void print_command_cases(const Command *command) {
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].commands & command->bit && option_table[i].argument)
            print_value_case(command, &option_table[i]);
    printf("    %s:*) [[ $2 == -* ]] && words='", command->name);
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].commands & command->bit) {
            char *spelling = option_spelling(&option_table[i]);
            printf(" %s", spelling);
            free(spelling);
        }
    puts("' ;;");
}

/* Bash passes the word being typed as $2 and the one before it as $3. */
void print_bash_completion(void) {
    fputs("# shellcheck shell=bash\n"
          "_lazyheap() {\n"
          "    local words='' command=${COMP_WORDS[1]}\n"
          "    ((COMP_CWORD > 1)) || command=help\n"
          "    [[ $command == help ]] && command=\n"
          "    case $command:$3 in\n"
          "    :*) words='--help --version",
          stdout);
    for (size_t i = 0; i < command_count; i++)
        printf(" %s", command_table[i].name);
    puts("' ;;");
    for (size_t i = 0; i < command_count; i++)
        print_command_cases(&command_table[i]);
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n"
         "}\n"
         "complete -o default -F _lazyheap lazyheap");
}
