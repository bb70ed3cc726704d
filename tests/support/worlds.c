#include "worlds.h"

#include "files.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 256 };
static sim_level *levels[MOST];
static sim_world *worlds[MOST];
static sim_pathfinder *finders[MOST];
static size_t level_count, world_count, finder_count;

void release_worlds(void) {
    while (finder_count > 0) sim_pathfinder_destroy(finders[--finder_count]);
    while (world_count > 0) sim_world_destroy(worlds[--world_count]);
    while (level_count > 0) sim_level_destroy(levels[--level_count]);
}

static sim_level *keep_level(sim_level_def *def) {
    cr_assert_lt(level_count, MOST);
    if (level_count == 0) atexit(release_worlds);
    def->threads.count = 1;
    sim_error err = {0};
    sim_status status = sim_level_create(def, &levels[level_count], &err);
    cr_assert_eq(status, SIM_OK, "%s: %s", err.json_path, err.message);
    return levels[level_count++];
}

sim_level *level_on(const float *heights, uint32_t columns, uint32_t rows, const char *keys) {
    char *text = strdup(formatted("{'format': 1, %s}", keys));
    cr_assert_not_null(text);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = formatted("%s", text);
    free(text);
    def.heights = heights;
    def.height_columns = columns;
    def.height_rows = rows;
    return keep_level(&def);
}

sim_level *level_of(const char *keys) {
    return level_on(NULL, 0, 0, keys);
}

sim_level *level_at(const char *path, const char *const *settings) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = path;
    def.settings = settings;
    while (settings && settings[def.setting_count]) def.setting_count++;
    return keep_level(&def);
}

const char *const *shipped_scenarios(void) {
    static const char folder[] = SOURCE_DIR "/scenarios/";
    static const char *names[MOST];
    size_t count = 0;
    glob_t found;
    cr_assert_eq(glob(SOURCE_DIR "/scenarios/*.json", 0, NULL, &found), 0);
    cr_assert_eq(glob(SOURCE_DIR "/scenarios/*/*.json", GLOB_APPEND, NULL, &found), 0);
    cr_assert_lt(found.gl_pathc, MOST);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = found.gl_pathv[i] + strlen(folder);
        if (!strstr(name, "library/") && !strstr(name, "-control.json"))
            names[count++] = formatted("%s", name);
    }
    globfree(&found);
    return names;
}

sim_level *shipped_level(const char *name, const char *setting) {
    return level_at(formatted("%s/scenarios/%s", SOURCE_DIR, name),
                    (const char *[]){setting, NULL});
}

sim_world *world_in(const sim_level *level, uint64_t seed) {
    cr_assert_lt(world_count, MOST);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = seed;
    def.ticks = 1000000;
    def.threads.count = 1;
    sim_error err = {0};
    sim_status status = sim_world_create(&def, &worlds[world_count], &err);
    cr_assert_eq(status, SIM_OK, "%s: %s", err.json_path, err.message);
    return worlds[world_count++];
}

sim_world *world_of(const char *keys) {
    return world_in(level_of(keys), 1);
}

sim_pathfinder *finder_of(const sim_pathfinder_def *def) {
    cr_assert_lt(finder_count, MOST);
    if (finder_count == 0) atexit(release_worlds);
    sim_error err = {0};
    sim_status status = sim_pathfinder_create(def, &finders[finder_count], &err);
    cr_assert_eq(status, SIM_OK, "%s", err.message);
    return finders[finder_count++];
}

sim_pathfinder *finder_in(const sim_level *level, const char *species, const char *algo) {
    return finder_of(&(sim_pathfinder_def){.size = sizeof(sim_pathfinder_def),
                                           .level = level,
                                           .species = species,
                                           .algo = algo,
                                           .threads = {.count = 1}});
}

sim_path path_of(sim_pathfinder *finder, sim_vec3 from, sim_vec3 to) {
    sim_path path = {.size = sizeof path};
    sim_error err = {0};
    sim_status status = sim_pathfinder_find(finder, from, to, &path, &err);
    cr_assert_eq(status, SIM_OK, "%s", err.message);
    return path;
}

void give(sim_world *world, const sim_command *command) {
    sim_error err = {0};
    sim_status status = sim_world_command(world, command, &err);
    cr_assert_eq(status, SIM_OK, "%s", err.message);
}

void run_ticks(sim_world *world, int ticks) {
    sim_error err;
    while (ticks-- > 0)
        if (sim_world_step(world, &err) != SIM_OK || sim_world_verify(world, &err) != SIM_OK)
            cr_assert_fail("%s", err.message);
}

sim_event run_until(sim_world *world, const char *name, int ticks) {
    sim_event event = {.size = sizeof event};
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        for (size_t i = 0; sim_world_event(world, i, &event); i++)
            if (strcmp(event.event, name) == 0) return event;
    }
    cr_assert_fail("no \"%s\" within %d ticks", name, ticks);
    return event;
}

uint64_t total_of(const sim_world *world, const char *event) {
    sim_event_total total = {.size = sizeof total};
    for (size_t i = 0; sim_world_event_total(world, i, &total); i++)
        if (strcmp(total.event, event) == 0) return total.count;
    cr_assert_fail("there is no event \"%s\"", event);
    return 0;
}

uint32_t alive(const sim_world *world, const char *species) {
    sim_census census = {.size = sizeof census};
    for (size_t i = 0; sim_world_census(world, i, &census); i++)
        if (strcmp(census.species, species) == 0) return census.alive;
    cr_assert_fail("there is no species \"%s\"", species);
    return 0;
}

sim_entity entity_of(const sim_world *world, sim_id id) {
    sim_entity entity = {.size = sizeof entity};
    if (sim_world_entity(world, id, &entity, NULL) != SIM_OK) cr_assert_fail("no entity %u", id);
    return entity;
}

bool cast_in(const sim_level *level, sim_vec3 from, sim_vec3 to, sim_hit *hit) {
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    if (sim_query_cast(&query, &(sim_segment){from, to}, 1, hit, NULL) != SIM_OK)
        cr_assert_fail("the cast was refused");
    return hit->what != NULL;
}
