/* Runs bash in the test's scratch folder, with the project's folders in $SOURCE and $BUILD. */
#ifndef TESTS_INSTALL_SHELL_H
#define TESTS_INSTALL_SHELL_H

#include "../cli/program.h"
#include "../support/files.h"

#include <criterion/criterion.h>
#include <string.h>

/* The script stops at the first command that fails. */
program_result shell_try(const char *script);
/* Asserts that it succeeds, and returns what it printed. */
const char *shell(const char *script);
/* Skips the test where the command is not installed. */
void need_command(const char *name);
/* The programs that this build has, by their paths in it, and then NULL. */
const char *const *built_programs(void);

#endif
