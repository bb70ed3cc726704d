/* Loading the scenario that a command names. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "options.h"

#include <islesim/level.h>

/* The table entry for --set. */
option set_option(text_list *settings);
/* A def that reads `path` and prints its warnings. */
sim_level_def scenario_def(const char *path, text_list settings);
/* Prints any error. */
exit_status load_level(const sim_level_def *def, sim_level **level);

#endif
