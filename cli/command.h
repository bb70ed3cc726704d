/* The commands of the islesim program. Each is one file, and a line of the table in main.c. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum exit_status {
    EXIT_DONE,
    EXIT_CHECK_FAILED, /* an expectation, a check or a comparison */
    EXIT_BAD_INPUT,    /* the command line or a file */
    EXIT_SYSTEM_FAILED
} exit_status;

/* Returns from the calling function if a call fails. The call has printed the reason. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        exit_status tried_ = (call);                                                               \
        if (tried_ != EXIT_DONE) return tried_;                                                    \
    } while (0)

typedef struct command {
    const char *name;
    const char *operands; /* a word for each, such as "SCENARIO" or "A B" */
    const char *summary;
    /* `words` are those after the command's name, up to a NULL. A program of its own, islesim-NAME,
     * has none. */
    exit_status (*run)(char **words);
} command;

extern const command new_command, check_command, run_command, probe_command, plot_command;
extern const command replay_command, diff_command, why_command;
extern const command batch_command, fit_command, shoot_command;
extern const command bake_command, path_command;

#endif
