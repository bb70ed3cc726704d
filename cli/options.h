/* A command's options as a table, which drives both parsing and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "command.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_NUMBERS = 3, MAX_OPERANDS = 2 };

typedef struct number_list {
    double values[MAX_NUMBERS];
    size_t count; /* 0 if the option is absent */
} number_list;

/* The values of a repeated option. They live as long as the command's words. */
typedef struct text_list {
    const char *const *items;
    size_t count;
} text_list;

/* Set one of the destinations, which picks the option's type. It keeps its default if the option
 * is absent. Only a `list` may be given twice, and it must start empty. */
typedef struct option {
    const char *name;  /* such as "--seed" */
    const char *value; /* for --help, such as "N"; NULL for a flag */
    const char *help;

    bool *flag;
    const char **text;
    text_list *list;
    uint64_t *whole;      /* `least` to `most` */
    double *number;       /* `low` to `high` */
    number_list *numbers; /* `least` to `most` of them between commas, each `low` to `high` */

    uint64_t least, most;
    double low, high;
    bool *given; /* may be NULL */
} option;

typedef struct arguments {
    const char *operands[MAX_OPERANDS]; /* as many as the command names */
    bool json;                          /* every command takes --json */
    exit_status status;                 /* to return if options_parse is false */
} arguments;

/* False if the command is to stop, after --help or a printed error. Overwrites `words`. */
bool options_parse(const command *self, const option *options, size_t count, char **words,
                   arguments *parsed);

#endif
