/* Caches that were changed, and then given a checksum that agrees. */
#include "../../support/cases.h"
#include "../../support/files.h"
#include "../../support/worlds.h"
#include "base/hash.h"
#include "base/random.h"
#include "nav/guide/cache.h"
#include "nav/mesh/polygon.h"
#include "world/charting.h"

#include <string.h>

enum { CHECKSUM_AT = 8, CHECKED_FROM = 16, HEADER_BYTES = 24 };

static sim_level *yard(const char *algo, bool drawn) {
    const char *const settings[] = {formatted("species.walker.navigation=%s", algo),
                                    drawn ? "navigation.mesh=yard.obj" : NULL, NULL};
    return level_at(SOURCE_DIR "/fuzz/yard.json", settings);
}

static sim_bytes cache_of(sim_level *level) {
    sim_bytes bytes;
    cr_assert_eq(sim_cache_save(&level->atlas, &level->pool, &bytes, NULL), SIM_OK);
    return bytes;
}

static sim_cache_state load(sim_level *level, sim_bytes cache) {
    cr_assert_eq(sim_level_read_charts(level, cache, NULL), SIM_OK);
    return level->cache;
}

static sim_bytes with_word(sim_level *level, sim_bytes cache, size_t at, uint32_t word) {
    uint8_t *bytes = memcpy(SIM_ALLOC(&level->pool, uint8_t, cache.size), cache.data, cache.size);
    memcpy(bytes + at, &word, sizeof word);
    uint64_t checksum = sim_hash(bytes + CHECKED_FROM, cache.size - CHECKED_FROM, 0);
    memcpy(bytes + CHECKSUM_AT, &checksum, sizeof checksum);
    return (sim_bytes){bytes, cache.size};
}

static void find_a_path(const sim_level *level) {
    sim_pathfinder_def def;
    sim_pathfinder_def_init(&def, sizeof def);
    def.level = level;
    def.species = "walker";
    def.threads.count = 1;
    sim_pathfinder *finder;
    if (sim_pathfinder_create(&def, &finder, NULL) != SIM_OK) return;
    sim_path path = {.size = sizeof path};
    sim_pathfinder_find(finder, (sim_vec3){2, 0, 2}, (sim_vec3){38, 0, 2}, &path, NULL);
    cr_assert(isfinite(path.length));
    sim_pathfinder_destroy(finder);
}

/* The sanitizers see the rest. */
Test(forged_cache, is_found_damaged_or_else_is_safe_to_search) {
    const char *const algos[] = {"regions", "borders",  "table",   "roadmap",
                                 "navmesh", "anyangle", "navmesh", "anyangle"};
    sim_random random = {1};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_level *level = yard(algos[i], i >= 6);
        sim_bytes whole = cache_of(level);
        cr_assert_eq(load(level, whole), SIM_CACHE_CURRENT, "%s", algos[i]);
        int damaged = 0;
        for (int turn = 0; turn < test_cases() / 8; turn++) {
            size_t words = (whole.size - HEADER_BYTES) / 4;
            size_t at = whole.size - 4 - 4 * (size_t)sim_random_below(&random, (uint32_t)words);
            uint32_t word;
            memcpy(&word, whole.data + at, sizeof word);
            const uint32_t others[] = {word + 1, word - 1, 0, 0x7fffffff, UINT32_MAX};
            if (load(level, with_word(level, whole, at, others[turn % 5])) == SIM_CACHE_CURRENT)
                find_a_path(level);
            else
                damaged++;
        }
        cr_assert_gt(damaged, 0, "%s", algos[i]);
    }
}

/* Changes one value of what was baked, and saves that. */
#define ASSERT_DAMAGED_BY(level, member, ...)                                                      \
    do {                                                                                           \
        sim_atlas before = (level)->atlas;                                                         \
        __typeof__(member) old = (member), forged = __VA_ARGS__;                                   \
        void *place = (void *)(uintptr_t)(&(member));                                              \
        memcpy(place, &forged, sizeof old);                                                        \
        cr_expect_eq(load(level, cache_of(level)), SIM_CACHE_DAMAGED, "%s", #member);              \
        memcpy(place, &old, sizeof old);                                                           \
        (level)->atlas = before;                                                                   \
    } while (0)

Test(forged_cache, is_damaged_if_its_waymarkers_break_a_rule) {
    sim_level *level = yard("astar", false);
    const sim_waymarkers *markers = level->atlas.markers;
    const sim_regions *regions = level->atlas.regions;
    ASSERT_DAMAGED_BY(level, markers->spacing, 0);
    ASSERT_DAMAGED_BY(level, markers->cell_start[1], markers->count + 1);
    ASSERT_DAMAGED_BY(level, markers->at[0].y, NAN);
    ASSERT_DAMAGED_BY(level, markers->links[0].to, markers->count);
    ASSERT_DAMAGED_BY(level, markers->links[0].length, -1);
    ASSERT_DAMAGED_BY(level, markers->placed_as[0], 3);
    ASSERT_DAMAGED_BY(level, markers->placings[0].marker, markers->count);
    ASSERT_DAMAGED_BY(level, markers->placings[1].leap_link, 1);
    ASSERT_DAMAGED_BY(level, markers->components[0][0], markers->count);
    ASSERT_DAMAGED_BY(level, regions->of[0], regions->count);
    cr_assert_eq(load(level, cache_of(level)), SIM_CACHE_CURRENT);
}

Test(forged_cache, is_damaged_if_its_navmesh_breaks_a_rule) {
    sim_level *level = yard("navmesh", false);
    const sim_charts *charts = level->atlas.charts;
    while (!charts->mesh) charts++;
    const sim_navmesh *mesh = charts->mesh;
    const sim_corner *wall = mesh->corners;
    while (wall->beyond != SIM_NO_POLYGON) wall++;
    cr_assert_gt(mesh->leap_count, 0);
    ASSERT_DAMAGED_BY(level, mesh->first_corner[1], 1);
    ASSERT_DAMAGED_BY(level, wall->beyond, mesh->polygon_count);
    ASSERT_DAMAGED_BY(level, wall->beyond, mesh->polygon_count - 1);
    ASSERT_DAMAGED_BY(level, wall->at.x, -100);
    ASSERT_DAMAGED_BY(level, wall->at.y, INFINITY);
    ASSERT_DAMAGED_BY(level, mesh->leaps[0].to_polygon, mesh->polygon_count);
    ASSERT_DAMAGED_BY(level, mesh->tiling, NULL);
    cr_assert_eq(load(level, cache_of(level)), SIM_CACHE_CURRENT);
}

Test(forged_cache, may_have_a_leap_into_a_polygon_that_a_door_takes_away) {
    sim_level *level = yard("navmesh", false);
    const sim_charts *charts = level->atlas.charts;
    while (!charts->mesh) charts++;
    const sim_navmesh *mesh = charts->mesh;
    uint32_t by_the_gate = sim_navmesh_locate(mesh, (sim_vec3){37, 0, 8}, 1);
    cr_assert(by_the_gate != SIM_NO_POLYGON && mesh->leap_count > 0);
    for (uint32_t i = 0; i < mesh->leap_count; i++)
        ((sim_leap *)(uintptr_t)mesh->leaps)[i].to_polygon = by_the_gate;
    cr_assert_eq(load(level, cache_of(level)), SIM_CACHE_CURRENT);
    find_a_path(level);
}
