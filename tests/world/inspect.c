#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <stdlib.h>

Test(inspect, heights_are_the_terrains_or_null) {
    const float heights[] = {0, 1, 2, 3, 4, 5};
    const float *kept = sim_inspect_heights(level_on(heights, 3, 2, "'terrain': {'size': 20}"));
    cr_assert_arr_eq(kept, heights, sizeof heights);
    cr_assert_null(sim_inspect_heights(level_of("'terrain': null")));
}

static bool covers(const sim_outline *outline, float x, float z) {
    bool inside = false;
    for (uint32_t i = 0; i < outline->corner_count; i++) {
        sim_map_point a = outline->corners[i],
                      b = outline->corners[(i + 1) % outline->corner_count];
        if ((a.z <= z) != (b.z <= z) && x < a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z))
            inside = !inside;
    }
    return inside;
}

Test(inspect, outlines_cover_what_a_ray_from_above_hits) {
    const sim_level *level =
        level_of("'terrain': {'size': 40}, 'props': ["
                 "{'shape': 'box', 'at': [10, 10], 'size': [12, 3, 4], 'yaw': 30},"
                 "{'shape': 'cylinder', 'at': [30, 10], 'size': [8, 2, 8]},"
                 "{'shape': 'sphere', 'at': [30, 30], 'size': [6, 6, 6]}],"
                 "'bridges': [{'from': [5, 2, 25], 'to': [18, 4, 35], 'width': 3}]");
    sim_outline outline;
    const float tops[] = {3, 2, 6, 4};
    for (uint32_t solid = 0; solid < 4; solid++) {
        cr_assert(sim_inspect_outline(level, solid, &outline));
        cr_assert_str_eq(outline.what, solid < 3 ? "prop" : "bridge");
        cr_assert_eq(outline.index, solid % 3);
        cr_assert_float_eq(outline.top, tops[solid], 0.01);
        int hits = 0, differences = 0;
        for (int i = 0; i < 200 * 200; i++) {
            div_t cell = div(i, 200);
            float x = 0.2f * (float)cell.rem + 0.013f, z = 0.2f * (float)cell.quot + 0.027f;
            sim_hit hit = {.size = sizeof hit};
            bool struck = cast_in(level, (sim_vec3){x, 20, z}, (sim_vec3){x, 0.5f, z}, &hit) &&
                          hit.index == outline.index && hit.what[0] == outline.what[0];
            hits += struck;
            differences += struck != covers(&outline, x, z);
        }
        cr_assert_gt(hits, 500);
        cr_assert_leq(differences, hits / 40, "solid %u", solid); /* a polygon trims a circle */
    }
    cr_assert_not(sim_inspect_outline(level, 4, &outline));
}

Test(inspect, a_hull_is_outlined_from_above_and_a_mesh_by_its_triangles) {
    const char *ramp = scratch_text("ramp.obj", "v 0 0 0\nv 4 0 0\nv 0 2 4\nf 1 3 2\n");
    const sim_level *level =
        level_of(formatted("'terrain': {'size': 40}, 'props': [{'shape': 'hull', 'at': [10, 10],"
                           "'points': [[0, 0, 0], [6, 0, 0], [0, 0, 6], [1, 3, 1]]},"
                           "{'mesh': '%s', 'collision': 'triangles', 'at': [30, 30]}]",
                           ramp));
    sim_outline outline;
    cr_assert(sim_inspect_outline(level, 0, &outline));
    cr_expect(covers(&outline, 10.1f, 10.1f) && covers(&outline, 15.5f, 10.1f) &&
              covers(&outline, 12.9f, 12.9f));
    cr_expect(!covers(&outline, 13.1f, 13.1f) && !covers(&outline, 9.9f, 12));
    cr_expect_not(sim_inspect_triangle(level, 0, 0, &outline));

    cr_assert(sim_inspect_triangle(level, 1, 0, &outline));
    cr_assert_eq(outline.corner_count, 3);
    cr_expect_float_eq(outline.top - outline.bottom, 2, 0.01);
    for (int i = 0; i < 400; i++) {
        div_t cell = div(i, 20);
        float x = 25.13f + 0.5f * (float)cell.rem, z = 25.21f + 0.5f * (float)cell.quot;
        sim_hit hit = {.size = sizeof hit};
        cr_assert_eq(covers(&outline, x, z),
                     cast_in(level, (sim_vec3){x, 9, z}, (sim_vec3){x, 0.01f, z}, &hit));
    }
    cr_expect_not(sim_inspect_triangle(level, 1, 1, &outline));
}

typedef struct sounds {
    sim_sound_info items[4];
    size_t count;
} sounds;

static void keep_sound(const sim_sound_info *sound, void *user) {
    sounds *all = user;
    cr_assert_lt(all->count, 4);
    all->items[all->count++] = *sound;
}

/* The owl listens every other tick, so the host's sound outlasts the step. */
Test(inspect, each_kind_of_sound_carries_as_far_as_the_keenest_ears_allow) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'navigation': {'waymarkers': [{'at': [30, 30], 'noise': 400}]},"
        "'species': {'mill': {'speed': 0, 'noise': 100},"
        "'owl': {'speed': 0, 'senses': {'hearing': {'threshold': 4, 'rate': 15}, 'notices': "
        "['mill']}}},"
        "'creatures': [{'species': 'mill', 'at': [5, 5]}, {'species': 'owl', 'at': [20, 20]}]");
    give(world, COMMAND(.kind = SIM_COMMAND_SOUND, .position = {9, 0, 9}, .amount = 36));
    run_ticks(world, 1);
    sounds all = {0};
    sim_inspect_sounds(world, keep_sound, &all);
    const char *text = "";
    for (const sim_sound_info *one = all.items; one < all.items + all.count; one++)
        text = formatted("%s%u at %g, %g m%s; ", text, one->source, (double)one->at.x,
                         (double)one->carries, one->steady ? ", steady" : "");
    cr_expect_str_eq(text, "1 at 5, 5 m, steady; 0 at 9, 3 m; 0 at 30, 10 m, steady; ");
    run_ticks(world, 1);
    all.count = 0;
    sim_inspect_sounds(world, keep_sound, &all);
    cr_expect_eq(all.count, 2, "only the steady ones last");
}

Test(inspect, what_blocks_nothing_has_no_outline) {
    const sim_level *level =
        level_of("'terrain': {'size': 9}, 'materials': {'paint': {'blocks': []}}, 'props': ["
                 "{'at': [3, 3], 'material': 'paint'}, {'at': [6, 6], 'material': 'foliage'}]");
    sim_outline outline;
    cr_assert(sim_inspect_outline(level, 0, &outline) && outline.corner_count == 0);
    cr_assert(sim_inspect_outline(level, 1, &outline) && outline.corner_count == 4);
}

static bool links_to(const sim_level *level, size_t from, size_t wanted) {
    for (size_t i = 0, to; sim_inspect_link(level, from, i, &to); i++)
        if (to == wanted) return true;
    return false;
}

Test(inspect, links_go_both_ways_and_never_through_a_wall) {
    const sim_level *level = level_of("'terrain': {'size': 60}, 'props': ["
                                      "{'shape': 'box', 'at': [40, 30], 'size': [2, 3, 80]}]");
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    sim_waymarker marker, end;
    size_t count = 0, links = 0, to;
    for (; sim_inspect_waymarker(level, count, &marker); count++) {
        if (marker.position.y == 0 && marker.component >= 0)
            cr_assert_eq(marker.component == 0, marker.position.x < 40);
        for (size_t i = 0; sim_inspect_link(level, count, i, &to); i++, links++) {
            cr_assert(sim_inspect_waymarker(level, to, &end) && links_to(level, to, count));
            if (marker.position.y == 0) cr_assert_eq(marker.position.x < 40, end.position.x < 40);
        }
    }
    cr_assert_eq(count, info.waymarker_count);
    cr_assert_gt(links, count);
    cr_assert_not(sim_inspect_link(level, count, 0, &to));
}
