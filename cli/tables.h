/* The tables of commands and options, from which parsing, help, the manual page and completion all
 * follow. */
#pragma once

#include "cli/cli.h"

#include <stdio.h>

typedef enum {
    CHECK = 1 << 0,
    GENERATE = 1 << 1,
    SOLVE = 1 << 2,
    FINITIZE = 1 << 3,
    SAMPLE = 1 << 4,
    COMPLEXITY = 1 << 5,
    SUMMARIZE = 1 << 6,
    STUDY = 1 << 7,
    SWEEP = 1 << 8,
    RUN = 1 << 9,
    REPORT = 1 << 10,
    HELP = 1 << 11,
    EXPLORE = 1 << 12,
    MERGE = 1 << 19,
    DUMP = 1 << 20,
} CommandBit;

typedef struct {
    const char *name;
    CommandBit bit;
    CommandFunction *function;
    const char *operands;
    size_t min_operands, max_operands;
    const char *summary;
} Command;

typedef enum {
    OPTION_SWITCH,        /* bool */
    OPTION_TEXT,          /* const char * */
    OPTION_PATH,          /* const char * */
    OPTION_LIST,          /* NameList, which each use extends */
    OPTION_COMPILER_FLAG, /* NameList, which gets the option's letter too */
    OPTION_INT,           /* int, from `min` to `max` */
    OPTION_COUNT,         /* uint64_t, likewise */
    OPTION_REAL,          /* double, likewise */
    OPTION_BYTES,         /* uint64_t: megabytes, or a number and K, M, G or T */
    OPTION_SHARD,         /* Shard: I/N */
    OPTION_CHOICE,        /* An enum: the index in `names` */
    OPTION_SET,           /* unsigned: a bit for each of `names` */
} OptionKind;

typedef struct {
    const char *name; /* One letter makes a short option. */
    const char *argument;
    unsigned commands; /* CommandBits. Rows can share a name if they share no command. */
    OptionKind kind;
    size_t offset; /* In Options. */
    const char *help;
    const char *initial; /* The default, as it would be typed. */
    double min, max;
    const char *const *names;
    size_t name_count;
    unsigned all; /* If not 0, the set that "all" stands for. */
} Option;

extern const Command command_table[];
extern const Option option_table[];
extern const size_t command_count, option_count;

/* NULL, with the nearest name in the error, if there is none. */
const Command *command_find(const char *name, Error *error);

/* argv[0] is the command's name. Free the options either way. */
bool options_parse(const Command *command, int argc, char **argv, Options *options, Error *error);
void options_free(Options *options);

/* Stores what `text` says in the option's field. */
bool option_store(const Option *option, const char *text, Options *options, Error *error);

/* These return text to be freed: "--scope" or "-I"; the names that the option takes; its help with
 * its range and default. */
char *option_spelling(const Option *option);
char *option_names(const Option *option, const char *separator);
char *option_description(const Option *option);

void print_command_help(const Command *command);
void print_overview(FILE *stream);
void print_manual_page(void);
void print_bash_completion(void);

CommandFunction command_help;
