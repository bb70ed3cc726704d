/* Loading the scenario that a command names. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "options.h"

#include <islesim/world.h>

/* The table entry for --set. */
option set_option(text_list *settings);
/* A def that reads `path` and prints its warnings. */
sim_level_def scenario_def(const char *path, text_list settings);
/* Prints any error. */
exit_status load_level(const sim_level_def *def, sim_level **level);
/* Prints the first few findings of the lint as warnings. */
void warn_of_mistakes(const sim_level *level);
/* Lints, and makes a world too: only that shows whether all find room and none is placed in
 * another. The caller destroys *world. */
sim_status lint_and_populate(const sim_level *level, const char *file, sim_warning_fn *report,
                             void *user, uint32_t *findings, sim_world **world, sim_error *error);
/* Prints why the scenario at `path` did not load, or that it is a trace. */
exit_status fail_to_load(const char *path, const sim_error *error);

#endif
