#include "loading.h"

#include <stdlib.h>

static sim_level *levels[256];
static size_t level_count;

static void destroy_levels(void) {
    while (level_count > 0) sim_level_destroy(levels[--level_count]);
}

const char *json(const char *text) {
    char *copy = (char *)formatted("%s", text);
    for (char *at = copy; *at; at++)
        if (*at == '\'') *at = '"';
    return copy;
}

sim_level_def def_at(const char *path) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = path;
    def.threads.count = 1;
    return def;
}

sim_level_def def_with(const char *members, const char *const *settings) {
    sim_level_def def = def_at(scratch_path("test.json"));
    const char *terrain = strstr(members, "'terrain'") ? "" : "'terrain': {'size': 32},";
    def.text = json(formatted("{'format': 1, %s\n%s}", terrain, members));
    def.settings = settings;
    while (settings && settings[def.setting_count]) def.setting_count++;
    return def;
}

const sim_blueprint *load_def(sim_level_def def) {
    cr_assert_lt(level_count, SIM_COUNT(levels));
    if (level_count == 0) cr_assert_eq(atexit(destroy_levels), 0);
    sim_error err;
    cr_assert_eq(sim_level_create(&def, &levels[level_count], &err), SIM_OK, "%s:%u: %s: %s",
                 err.file, err.line, err.json_path, err.message);
    return sim_level_blueprint(levels[level_count++]);
}

const sim_blueprint *load(const char *members) {
    return load_def(def_with(members, NULL));
}

sim_error refusal_of(sim_level_def def, const char *json_path, const char *cause) {
    sim_level *level = NULL;
    sim_error err;
    cr_assert_eq(sim_level_create(&def, &level, &err), SIM_ERR_INVALID, "for want of: %s", cause);
    cr_expect_null(level);
    cr_expect_str_eq(err.json_path, json_path, "at %s, not %s", err.json_path, json_path);
    cr_expect(strstr(err.message, json(cause)), "%s, not: %s", err.message, cause);
    return err;
}

sim_error refusal(const char *members, const char *json_path, const char *cause) {
    return refusal_of(def_with(members, NULL), json_path, cause);
}

uint32_t species_index(const sim_blueprint *blueprint, const char *name) {
    uint32_t index = 0;
    while (index < blueprint->species_count && strcmp(blueprint->species[index].name, name) != 0)
        index++;
    cr_assert_lt(index, blueprint->species_count, "no species %s", name);
    return index;
}

const sim_species *species_named(const sim_blueprint *blueprint, const char *name) {
    return &blueprint->species[species_index(blueprint, name)];
}
