/* Loading the scenario that a command names. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include "guard.h"
#include "options.h"

#include <islesim/world.h>

enum { FARTHEST_PLACE = 1000000 }; /* m */

/* The table entries for --set, --threads, and a place as X,Z or X,Y,Z. */
option set_option(text_list *settings);
option threads_option(uint64_t *threads);
option place_option(const char *name, const char *help, number_list *place);

typedef struct cache_name {
    char text[PATH_MAX + sizeof ".navcache"];
} cache_name;

/* Where `bake` saves a scenario's navigation. Returns name->text, or NULL if the scenario is no
 * regular file. */
const char *cache_of(const char *scenario, cache_name *name);
const char *cache_state_name(sim_cache_state state);

/* A def that reads `path` and prints its warnings. */
sim_level_def scenario_def(const char *path, text_list settings);
/* Uses the scenario's cache, and prints any error. */
exit_status load_level(const sim_level_def *def, sim_level **level);
/* Also keeps the outputs off the cache and all that the load reads. Destroy *level in any case. */
exit_status load_guarded_level(const sim_level_def *def, output_guard *outputs, sim_level **level);
/* Says why a level's navigation had to be baked, if it had. */
void explain_baking(const sim_level *level, const char *scenario);
/* Prints the first few findings of the lint as warnings. */
void warn_of_mistakes(const sim_level *level);
/* Lints, and makes a world too: only that shows whether all find room and none is placed in
 * another. The caller destroys *world. */
sim_status lint_and_populate(const sim_level *level, const char *file, sim_warning_fn *report,
                             void *user, uint32_t *findings, sim_world **world, sim_error *error);
/* Whether `path` is a regular file that opens as a trace. */
bool is_trace_file(const char *path);
/* What has such a name is never taken for a scenario, which could name other files. */
bool is_trace_name(const char *path);
/* Prints why the scenario at `path` did not load, or that it is a trace. */
exit_status fail_to_load(const char *path, const sim_error *error);

#endif
