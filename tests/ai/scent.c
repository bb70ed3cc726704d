/* The sparse scent on waymarkers against a level for every marker, worked out slowly. */
#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "ai/senses/smell.h"
#include "world/world.h"

#include <criterion/criterion.h>

enum { MOST_MARKERS = 2048, UPDATES = 24 };
static const float REACH = 18, DECAY = 0.125f;

static bool is_open(const sim_world *world, sim_vec3 a, sim_vec3 b) {
    sim_filter filter = sim_scene_filter(&world->scene, SIM_AGENCY_SMELL);
    sim_segment way = {sim_scent_over(a), sim_scent_over(b)};
    for (uint32_t i = 0; i < world->scene.solid_count; i++) {
        float fraction;
        const sim_solid *solid = &world->scene.solids[i];
        if (sim_solid_stops(solid, &filter) && sim_solid_cast(solid, way, &fraction)) return false;
    }
    return true;
}

/* Relaxes every link until nothing changes. */
static void find_distances(const sim_world *world, sim_vec3 source, float *distances) {
    const sim_waymarkers *markers = world->level->atlas.markers;
    uint32_t nearest = SIM_NO_MARKER;
    float least = REACH;
    for (uint32_t i = 0; i < markers->count; i++) {
        float distance = sim_vec3_distance(source, markers->at[i]);
        bool open = distance < REACH && markers->at[i].y < source.y + 1 &&
                    is_open(world, source, markers->at[i]);
        distances[i] = open && distance <= markers->spacing ? distance : REACH;
        if (!open || distance >= least) continue;
        nearest = i;
        least = distance;
    }
    if (nearest != SIM_NO_MARKER) distances[nearest] = least;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t from = 0; from < markers->count; from++)
            for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
                const sim_link *link = &markers->links[i];
                if (distances[from] + link->length >= distances[link->to] ||
                    !is_open(world, markers->at[from], markers->at[link->to]))
                    continue;
                distances[link->to] = distances[from] + link->length;
                changed = true;
            }
    }
}

/* A wall with a door and a curtain in it. The door is open while a fruit lies about. */
static const sim_level *divided_yard(int waymarkers) {
    return level_of(formatted(
        "'terrain': {'size': 40}, 'tick_rate': 1, 'species': {"
        "'sentry': {'senses': {'smell': {'range': 1}}},"
        "'player': {'scent': {'reach': %g, 'decay': %g, 'waymarkers': %d}}},"
        "'players': [{'at': [10, 14], 'driver': 'host'}, {'at': [30, 26], 'driver': 'host'}],"
        "'creatures': [{'species': 'sentry', 'at': [1, 1]}], 'props': ["
        "{'at': [5, 20], 'size': [14, 3, 0.4]}, {'at': [20, 20], 'size': [10, 3, 0.4]},"
        "{'at': [35, 20], 'size': [14, 3, 0.4]},"
        "{'at': [26.5, 20], 'size': [3, 3, 0.1], 'material': 'curtain'},"
        "{'name': 'door', 'door': 'closed', 'at': [13.5, 20], 'size': [3, 3, 0.4]}],"
        "'triggers': [{'who': 'fruit', 'at_least': 1, 'repeat': true, 'open': 'door'},"
        "{'who': 'fruit', 'at_most': 0, 'repeat': true, 'close': 'door'}]",
        (double)REACH, (double)DECAY, waymarkers));
}

static void stir(sim_world *world, sim_random *random, sim_id *fruit) {
    sim_vec3 at = {sim_random_range(random, 3, 37), 0, 0};
    at.z = sim_random_range(random, 10, 18);
    float roll = sim_random_range(random, 0, 1);
    if (roll < 0.15f && alive(world, "player") == 2) {
        give(world,
             COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = at, .on_terrain = true));
    } else if (roll > 0.85f && *fruit) {
        give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = *fruit));
        *fruit = 0;
    } else if (roll > 0.85f) {
        give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "fruit", .position = {38, 0, 2},
                            .on_terrain = true, .spawned = fruit));
    }
}

static void update_densely(const sim_world *world, float *levels) {
    uint32_t count = world->level->atlas.markers->count;
    for (uint32_t i = 0; i < count; i++) levels[i] = sim_max(0, levels[i] - DECAY);
    for (sim_id id = 1; id <= 2; id++) {
        if (sim_entities_find(&world->entities, id) == SIM_NONE) continue;
        float distances[MOST_MARKERS];
        find_distances(world, entity_of(world, id).position, distances);
        for (uint32_t i = 0; i < count; i++)
            levels[i] = sim_max(levels[i], 1 - distances[i] / REACH);
    }
}

static const sim_scent_kind *players_kind(const sim_world *world) {
    uint32_t species;
    cr_assert_eq(sim_catalog_find(&world->level->catalog, "player", &species, NULL), SIM_OK);
    return &world->ai.scents.kinds[species];
}

Test(scent, follows_the_formula_as_sources_move_and_go_and_doors_swing) {
    const sim_level *level = divided_yard(MOST_MARKERS);
    cr_assert_leq(level->atlas.markers->count, MOST_MARKERS);
    for (int seed = 0; seed < test_cases() / 100 + 1; seed++) {
        sim_world *world = world_in(level, 1);
        sim_random random = sim_random_stream((uint64_t)seed, 0, 0);
        const sim_scent_kind *kind = players_kind(world);
        float levels[MOST_MARKERS] = {0};
        sim_id fruit = 0;
        for (int update = 0; update < UPDATES; update++) {
            stir(world, &random, &fruit);
            if (update == UPDATES - 10) give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 1));
            update_densely(world, levels);
            cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
            for (uint32_t i = 0; i < level->atlas.markers->count; i++) {
                float sparse = sim_max(sim_spoor_level(kind, &kind->spoors[0], i),
                                       sim_spoor_level(kind, &kind->spoors[1], i));
                if (fabsf(sparse - levels[i]) > 1e-5f)
                    cr_assert_fail("seed %d, update %d, marker %u: %g for %g", seed, update, i,
                                   (double)sparse, (double)levels[i]);
            }
        }
    }
}

Test(scent, keeps_the_strongest_markers_when_it_has_no_room_for_all) {
    enum { ROOM = 10 };
    sim_world *world = world_in(divided_yard(ROOM), 1);
    float distances[MOST_MARKERS], farthest_kept = 0, nearest_left = REACH;
    find_distances(world, entity_of(world, 1).position, distances);
    run_ticks(world, 1);
    const sim_scent_kind *kind = players_kind(world);
    cr_assert_eq(kind->spoors[0].marker_count, ROOM);
    for (uint32_t i = 0; i < world->level->atlas.markers->count; i++)
        if (sim_spoor_level(kind, &kind->spoors[0], i) > 0)
            farthest_kept = sim_max(farthest_kept, distances[i]);
        else
            nearest_left = sim_min(nearest_left, distances[i]);
    cr_assert_leq(farthest_kept, nearest_left);
}
