/* Loads scenarios for the tests of this folder. A ' in their text stands for a ". */
#ifndef TESTS_IO_SCENARIO_LOADING_H
#define TESTS_IO_SCENARIO_LOADING_H

#include "io/scenario/load.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <string.h>

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

const char *json(const char *text);
/* A def for a small flat scenario with these further members. `settings` may be NULL. */
sim_level_def def_with(const char *members, const char *const *settings);
sim_level_def def_at(const char *path);

/* The level lives until the test's process ends. */
const sim_blueprint *load_def(sim_level_def def);
const sim_blueprint *load(const char *members);
/* Asserts that it is refused, for a cause whose message holds `cause`. */
sim_error refusal_of(sim_level_def def, const char *json_path, const char *cause);
sim_error refusal(const char *members, const char *json_path, const char *cause);

uint32_t species_index(const sim_blueprint *blueprint, const char *name);
const sim_species *species_named(const sim_blueprint *blueprint, const char *name);

#endif
