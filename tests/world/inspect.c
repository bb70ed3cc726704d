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
