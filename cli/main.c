#include "address_space.h"
#include "command.h"
#include "interrupt.h"
#include "output.h"
#include "report.h"
#include "suggest.h"

#include <errno.h>
#include <string.h>

static const command *const commands[] = {
    &new_command,  &check_command, &run_command,  &batch_command, &replay_command,
    &diff_command, &why_command,   &plot_command, &probe_command, &bake_command,
    &path_command, &fit_command,   &shoot_command};

static void print_usage(FILE *to) {
    fputs("islesim: a deterministic 3D game-world simulation\n\n"
          "Usage: islesim COMMAND [OPTION]...\n\nCommands:\n",
          to);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(to, "  %-6s %-9s %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs("\n'islesim COMMAND --help' lists a command's options, and 'islesim --version' prints "
          "the release.\n",
          to);
}

static exit_status run_named(const char *name, char **words) {
    suggestion nearest = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) return commands[i]->run(words);
        suggestion_offer(&nearest, commands[i]->name);
    }
    suggestion_offer(&nearest, "--help");
    suggestion_offer(&nearest, "--version");
    if (nearest.best)
        return fail(EXIT_BAD_INPUT, "unknown command '%s'; did you mean '%s'?", name, nearest.best);
    return fail(EXIT_BAD_INPUT, "unknown command '%s'; 'islesim --help' lists them", name);
}

static exit_status dispatch(char **words) {
    const char *first = words[0];
    if (strcmp(first, "--version") == 0) {
        printf("islesim %s\n", sim_version());
        return EXIT_DONE;
    }
    if (strcmp(first, "--help") != 0 && strcmp(first, "-h") != 0 && strcmp(first, "help") != 0)
        return run_named(first, words + 1);
    if (words[1]) return run_named(words[1], (char *[]){"--help", NULL});
    print_usage(stdout);
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    output_prepare();
    address_space_prepare();

    exit_status status = dispatch(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail(EXIT_SYSTEM_FAILED, "cannot write to standard output: %s", strerror(errno));
    if (status != EXIT_SYSTEM_FAILED) interrupt_pass_on();
    return (int)status;
}
