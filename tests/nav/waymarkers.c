#include "../support/files.h"
#include "../support/worlds.h"
#include "base/random.h"
#include "world/level.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>

static const sim_level *yard(const char *navigation, const char *props) {
    return level_of(formatted("'terrain': {'size': 40}, 'navigation': {%s}, 'props': [%s],"
                              "'species': {'walker': {'jump_height': 1.5, 'speed': 5}}",
                              navigation, props));
}

static const char *box(double x, double z, double width, double height, double depth) {
    return formatted("{'shape': 'box', 'at': [%f, %f], 'size': [%f, %f, %f]}", x, z, width, height,
                     depth);
}

static const sim_link *link_between(const sim_level *level, uint32_t from, uint32_t to) {
    const sim_waymarkers *markers = level->atlas.markers;
    return sim_waymarkers_link(markers, markers->placings[from].marker,
                               markers->placings[to].marker);
}

static uint32_t profile_of(const sim_level *level, const char *species) {
    uint32_t i = 0;
    while (strcmp(level->blueprint.species[i].name, species) != 0) i++;
    return level->catalog.traits[i].nav_profile;
}

Test(waymarkers, placed_ones_join_at_any_distance_unless_told_otherwise) {
    const sim_level *level =
        yard("'generate': false, 'waymarkers': [{'at': [1, 1]}, {'at': [39, 1]},"
             "{'at': [39, 39], 'unlinks': [1]}, {'at': [1, 39], 'links': [0]}, {'at': [20, 30]}]",
             box(20, 25, 8, 3, 1));
    cr_assert_eq(level->atlas.markers->count, 5);
    cr_assert(link_between(level, 0, 1) && link_between(level, 1, 0) && link_between(level, 2, 4));
    cr_assert(link_between(level, 0, 3) && link_between(level, 3, 0));
    cr_assert_null(link_between(level, 1, 2), "forbidden");
    cr_assert_null(link_between(level, 2, 3), "not listed");
    cr_assert_null(link_between(level, 0, 4), "through the wall");
    uint32_t near[2];
    cr_assert_eq(sim_waymarkers_near(level->atlas.markers, (sim_vec3){15, 0, 2}, near, 2), 2);
    cr_assert(near[0] == level->atlas.markers->placings[0].marker &&
              near[1] == level->atlas.markers->placings[1].marker);
}

Test(waymarkers, clusters_far_apart_are_joined_and_the_nearest_come_first) {
    const char *list = "{'at': [20, 1]}";
    for (int i = 0; i < 300; i++)
        list =
            formatted("%s, {'at': [%f, %f]}", list, 1 + i % 2 * 35 + i % 13 * 0.2, 30 + i * 0.01);
    const sim_waymarkers *markers =
        yard(formatted("'generate': false, 'waymarkers': [%s]", list), box(20, 15, 39, 3, 1))
            ->atlas.markers;
    cr_assert_eq(markers->components[0][markers->placings[1].marker],
                 markers->components[0][markers->placings[2].marker]);
    sim_vec3 at = {17, 0, 31};
    uint32_t near[SIM_MAX_NEAR_MARKERS],
        count = sim_waymarkers_near(markers, at, near, SIM_COUNT(near));
    cr_assert_eq(count, SIM_COUNT(near));
    for (uint32_t rank = 0; rank < count; rank++) {
        uint32_t nearer = 0;
        float own = sim_vec3_distance2(at, markers->at[near[rank]]);
        for (uint32_t i = 0; i < markers->count; i++) {
            float other = sim_vec3_distance2(at, markers->at[i]);
            nearer += other < own || (other == own && i < near[rank]);
        }
        cr_assert_eq(nearer, rank);
    }
}

Test(waymarkers, a_link_shuts_out_wider_bodies) {
    const double gaps[] = {0.7, 1.5, 5};
    for (size_t i = 0; i < SIM_COUNT(gaps); i++) {
        double gap = gaps[i];
        const sim_level *level = yard(
            "'generate': false, 'waymarkers': [{'at': [10, 20], 'name': 'west', 'noise': 3, "
            "'tags': ['dead_end']}, {'at': [30, 20]}]",
            formatted("%s, %s", box(20, 15 - gap / 2, 1, 3, 10), box(20, 25 + gap / 2, 1, 3, 10)));
        cr_assert_eq(link_between(level, 0, 1)->length, 20);
        cr_assert_eq(link_between(level, 0, 1)->profiles >> profile_of(level, "walker") & 1,
                     gap > 0.8);
        sim_waymarker west;
        cr_assert(sim_inspect_waymarker(level, 0, &west));
        cr_assert(west.placed && !strcmp(west.name, "west") && west.noise == 3 && west.dead_end &&
                  !west.hiding_place);
    }
}

Test(waymarkers, a_jump_is_a_one_way_link_for_those_that_make_it) {
    const sim_level *level =
        yard("'waymarkers': [{'at': [18.5, 9], 'jump_to': 1}, {'at': [21.5, 9]}]",
             box(20, 20, 0.4, 0.8, 41));
    const sim_waymarkers *markers = level->atlas.markers;
    uint32_t from = markers->placings[0].marker, to = markers->placings[1].marker,
             walker = profile_of(level, "walker");
    cr_assert(sim_waymarkers_jumps(markers, from, to) && !link_between(level, 1, 0));
    cr_assert(link_between(level, 0, 1)->profiles >> walker & 1);
    cr_assert_not(link_between(level, 0, 1)->profiles >> profile_of(level, "baby") & 1);
    cr_assert_neq(markers->components[walker][from], markers->components[walker][to]);
}

Test(waymarkers, regions_are_joined_through_their_boundary_markers_alone) {
    const sim_waymarkers *markers =
        yard("'regions': [[0, 0, 20, 20], [20, 0, 40, 20], [0, 20, 40, 40]],"
             "'waymarkers': [{'at': [19.5, 16], 'boundary': true}]",
             "")
            ->atlas.markers;
    uint32_t gate = markers->placings[0].marker, through_gate = 0, to_the_south = 0;
    for (uint32_t from = 0; from < markers->count; from++) {
        for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
            sim_vec3 a = markers->at[from], b = markers->at[markers->links[i].to];
            if (a.x > 20 || a.z > 20) continue;
            to_the_south += b.z > 20 && from != gate;
            if (b.x <= 20 || b.z > 20) continue;
            cr_assert_eq(from, gate);
            through_gate++;
        }
    }
    cr_assert(through_gate > 0 && to_the_south > 0);
}

Test(waymarkers, the_end_of_an_alley_is_a_dead_end_and_a_hiding_place_and_open_ground_is_neither) {
    const sim_waymarkers *markers =
        yard("", formatted("%s, %s, %s", box(20, 18.5, 20, 3, 1), box(20, 21.5, 20, 3, 1),
                           box(30.5, 20, 1, 3, 4)))
            ->atlas.markers;
    uint32_t found = 0;
    for (uint32_t i = 0; i < markers->count; i++) {
        sim_vec3 at = markers->at[i];
        if (at.y > 0 || !markers->tags[i]) continue;
        cr_assert(at.x > 26 && at.x < 30 && fabsf(at.z - 20) < 1, "%u at %f, %f", markers->tags[i],
                  at.x, at.z);
        found |= markers->tags[i];
    }
    cr_assert_eq(found, SIM_TAG_HIDING_PLACE | SIM_TAG_DEAD_END);
}

Test(waymarkers, a_gap_barely_wider_than_the_body_is_found_wherever_it_lies) {
    for (int i = 0; i < 12; i++) {
        double z = 15 + 0.83 * i, gap = 0.83 + 0.01 * i, thickness = 0.2 + 0.25 * i;
        const sim_level *level =
            yard("", formatted("%s, %s", box(20, z - gap / 2 - 20, thickness, 3, 40),
                               box(20, z + gap / 2 + 20, thickness, 3, 40)));
        uint32_t walker = profile_of(level, "walker");
        cr_assert_eq(sim_waymarkers_component(level->atlas.markers, walker, (sim_vec3){5, 0, 5}, 0),
                     0);
        cr_assert_eq(
            sim_waymarkers_component(level->atlas.markers, walker, (sim_vec3){35, 0, 5}, 0), 0,
            "%f", gap);
    }
}

static const sim_level *cluttered(uint64_t seed) {
    sim_random random = {seed};
    const char *props = box(20, 20, 6, 1, 6), *placed = "{'at': [2, 2], 'links': [1, 1, 2]}";
    for (int i = 0; i < 20; i++) {
        float x = sim_random_range(&random, 0, 40), z = sim_random_range(&random, 0, 40);
        props = formatted("%s, %s", props, box(x, z, sim_random_range(&random, 0.3f, 6), 2, 1));
        placed = formatted("%s, {'at': [%f, %f], 'jump_to': 0}", placed, z, x);
    }
    return yard(formatted("'waymarkers': [%s]", placed), props);
}

Test(waymarkers, links_are_in_order_and_the_mover_walks_each) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const sim_waymarkers *markers = cluttered(seed)->atlas.markers;
        cr_assert_gt(markers->link_start[markers->count], 500);
        for (uint32_t from = 0; from < markers->count; from++) {
            for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
                const sim_link *link = &markers->links[i];
                if (i > markers->link_start[from] && link[-1].to >= link->to)
                    cr_assert_fail("out of order");
                if (sim_waymarkers_jumps(markers, from, link->to)) continue;
                for (uint32_t p = 0; p < markers->profile_count; p++) {
                    if (!(link->profiles >> p & 1)) continue;
                    sim_stance end =
                        sim_mover_walk(markers->scene, &markers->profiles[p],
                                       (sim_stance){.at = markers->at[from]},
                                       sim_xz_between(markers->at[from], markers->at[link->to]));
                    if (sim_vec3_distance(end.at, markers->at[link->to]) > 0.05f)
                        cr_assert_fail("%u to %u", from, link->to);
                }
            }
        }
    }
}

Test(waymarkers, close_ones_with_a_walk_between_them_are_joined_though_links_are_left_out) {
    const sim_waymarkers *markers = cluttered(4)->atlas.markers;
    uint32_t left_out = 0;
    for (uint32_t a = 0; a < markers->count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            if (markers->placed_as[a] || markers->placed_as[b] ||
                sim_vec3_distance(markers->at[a], markers->at[b]) > 3)
                continue;
            for (uint32_t p = 0; p < markers->profile_count; p++) {
                const uint32_t *components = markers->components[p];
                if (components[a] == SIM_NO_MARKER || components[b] == SIM_NO_MARKER ||
                    !sim_mover_reaches(markers->scene, &markers->profiles[p], markers->at[a],
                                       markers->at[b], 0) ||
                    !sim_mover_reaches(markers->scene, &markers->profiles[p], markers->at[b],
                                       markers->at[a], 0))
                    continue;
                if (components[a] != components[b]) cr_assert_fail("%u and %u", a, b);
                left_out += !sim_waymarkers_link(markers, a, b);
            }
        }
    }
    cr_assert_gt(left_out, 0);
}

Test(waymarkers, come_back_whole_from_a_ledger) {
    sim_waymarkers saved = *cluttered(7)->atlas.markers;
    sim_waymarkers loaded = {saved.scene, saved.plan, .profile_count = saved.profile_count};
    memcpy(loaded.profiles, saved.profiles, sizeof loaded.profiles);
    sim_pool pool = {0};
    sim_ledger out = {.pool = &pool};
    sim_waymarkers_walk(&saved, &out);
    sim_ledger in = {.pool = &pool, .unread = out.written, .size = out.size};
    sim_waymarkers_walk(&loaded, &in);
    cr_assert(!in.failed && in.size == 0 && loaded.count == saved.count);
    cr_assert_arr_eq(loaded.links, saved.links, saved.link_start[saved.count] * sizeof(sim_link));
    cr_assert_arr_eq(loaded.tags, saved.tags, saved.count);
    for (uint32_t i = 0; i < saved.count; i++)
        cr_assert_eq(sim_waymarkers_component(&loaded, 0, saved.at[i], 0),
                     sim_waymarkers_component(&saved, 0, saved.at[i], 0));
    sim_ledger cut = {.pool = &pool, .unread = out.written, .size = out.size / 2};
    sim_waymarkers_walk(&loaded, &cut);
    cr_assert(cut.failed);
    sim_pool_release(&pool);
}

Test(waymarkers, the_hash_of_a_plan_follows_what_shapes_the_bake) {
    const char *const changes[] = {"'at': [1, 1]",
                                   "'at': [1, 2]",
                                   "'at': [1, 0, 1]",
                                   "'at': [1, 1], 'links': []",
                                   "'at': [1, 1], 'links': [0]",
                                   "'at': [1, 1], 'unlinks': [0]",
                                   "'at': [1, 1], 'jump_to': 0",
                                   "'at': [1, 1], 'tags': ['dead_end']"};
    uint64_t hashes[SIM_COUNT(changes)];
    for (size_t i = 0; i < SIM_COUNT(changes); i++) {
        const sim_level *level =
            yard(formatted("'waymarkers': [{'at': [5, 5]}, {%s}]", changes[i]), "");
        hashes[i] = sim_marker_plan_hash(level->atlas.markers->plan, 0);
        for (size_t j = 0; j < i; j++) cr_assert_neq(hashes[i], hashes[j], "%s", changes[i]);
    }
}

Test(waymarkers, those_far_along_a_bridge_beyond_the_map_are_near_no_place_on_it) {
    const sim_level *level = level_of("'terrain': {'size': 40}, 'navigation': {'spacing': 10},"
                                      "'bridges': [{'from': [20, 4, -1500], 'to': [20, 4, 5]}]");
    const sim_waymarkers *markers = level->atlas.markers;
    uint32_t beyond = 0, near[SIM_MAX_NEAR_MARKERS];
    for (uint32_t i = 0; i < markers->count; i++) beyond += markers->at[i].z < -100;
    cr_assert_gt(beyond, 0);
    uint32_t count = sim_waymarkers_near(markers, (sim_vec3){20, 0, 3}, near, SIM_COUNT(near));
    cr_assert_gt(count, 0);
    for (uint32_t i = 0; i < count; i++) cr_assert_gt(markers->at[near[i]].z, -100);
}
