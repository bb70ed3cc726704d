/* The overlays, gathered with no display, and what the library tells them. */
#include "../support/worlds.h"
#include "overlays/kinds.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static const uint32_t ALL = (1u << OVERLAYS) - 1;

static const char *const YARD =
    "'terrain': {'size': 48}, 'detail': {'near': 8, 'view': 12, 'far': 20}, "
    "'props': [{'model': 'tree', 'at': [20, 20]}, {'shape': 'box', 'at': [30, 14], 'size': [6, 3, "
    "1]}], "
    "'food': [{'at': [30, 40]}], 'players': [{'at': [24, 5], 'bot': 'hunter'}], "
    "'creatures': [{'species': 'spawn', 'count': 8, 'area': [10, 25, 40, 45]}, "
    "{'species': 'zombie', 'count': 3, 'area': [5, 12, 15, 18]}, "
    "{'species': 'walker', 'count': 6, 'area': [36, 20, 40, 24], 'goal': [4, 40]}]";

static struct {
    stage set;
    history past;
    show frame;
    overlays marks;
} scene;

static void open_scene(const sim_level *level) {
    scene.set = stage_make(level, "test.json");
    history_clear(&scene.past, scene.set.info.tick_rate);
    scene.frame = (show){.stage = &scene.set,
                         .history = &scene.past,
                         .scale = 1,
                         .lens = lens_make(vec(24, 45, 60), vec(0, -45, -36), 1, 640, 360)};
}

static void close_scene(void) {
    overlays_release(&scene.marks);
    free(scene.frame.actors.items);
    history_release(&scene.past);
    stage_release(&scene.set);
    release_worlds();
}

TestSuite(overlays, .fini = close_scene);

static void gather(const sim_world *world, uint32_t bits) {
    history_note_world(&scene.past, world);
    scene.frame.world = world;
    scene.frame.overlays = bits;
    show_blend(&scene.frame, 1);
    overlays_gather(&scene.marks, &scene.frame);
}

Test(overlays, gathering_every_one_on_every_tick_changes_no_hash) {
    sim_level *level = level_of(YARD);
    sim_world *watched = world_in(level, 3), *alone = world_in(level, 3);
    open_scene(level);
    uint32_t shown = 0;
    for (uint32_t tick = 0; tick < 90; tick++) {
        gather(watched, ALL);
        for (size_t i = 0; i < OVERLAYS; i++)
            shown |= (uint32_t)(scene.marks.legends[i].count > 0) << i;
        scene.frame.selected = tick < 60 ? 0 : tick % 20;
        cr_assert_eq(sim_world_step(watched, NULL), SIM_OK);
        cr_assert_eq(sim_world_step(alone, NULL), SIM_OK);
        cr_assert_eq(sim_world_hash(watched), sim_world_hash(alone), "tick %u", tick);
    }
    cr_expect_eq(shown, ALL, "only %x had something to show", shown);
}

Test(overlays, each_says_when_it_has_nothing_or_only_frames) {
    sim_level *level = level_of("'terrain': null");
    open_scene(level);
    gather(world_in(level, 1), ALL);
    cr_assert_eq(scene.marks.legend_count, OVERLAYS);
    for (size_t i = 0; i < OVERLAYS; i++)
        cr_expect_neq(scene.marks.legends[i].note[0], 0, "%zu", i);
    cr_expect_eq(scene.marks.pen.strokes.count, 0);

    scene.frame.world = NULL;
    scene.frame.overlays =
        ALL & ~(OVERLAY_BIT(ACTION_SHOW_REGIONS) | OVERLAY_BIT(ACTION_SHOW_WAYMARKERS) |
                OVERLAY_BIT(ACTION_SHOW_NAVMESH) | OVERLAY_BIT(ACTION_SHOW_COLLISION));
    overlays_gather(&scene.marks, &scene.frame);
    for (size_t i = 0; i < scene.marks.legend_count; i++)
        cr_expect_not_null(strstr(scene.marks.legends[i].note, "from its frames"));
}

static void classify_disc(const sim_vec3 *places, size_t count, int32_t *zones, const void *user) {
    (void)user;
    for (size_t i = 0; i < count; i++)
        zones[i] = hypotf(places[i].x - 24, places[i].z - 24) < 15 ? 0 : -1;
}

static colour fill_white(int32_t zone, const void *user) {
    (void)zone;
    (void)user;
    return rgb(WHITE);
}

static ink border_white(int32_t lower, int32_t higher, const void *user) {
    (void)lower;
    (void)higher;
    (void)user;
    return plain(WHITE, 255, 1);
}

Test(overlays, a_zone_has_its_true_area_and_follows_the_hills) {
    static float heights[49 * 49];
    for (int z = 0; z < 49; z++)
        for (int x = 0; x < 49; x++)
            heights[z * 49 + x] = 5 + 3 * sinf((float)x / 3) * cosf((float)z / 4);
    open_scene(level_on(heights, 49, 49, "'terrain': {'size': 48}"));
    pen *with = &scene.marks.pen;
    pen_begin(with, &scene.set, &scene.frame.lens);
    pen_zones(with,
              &(zoning){vec(24, 0, 24), 20, 10, classify_disc, fill_white, border_white, NULL});
    double covered = 0;
    for (const pen_vertex *face = with->faces.items; face < with->faces.items + with->faces.count;
         face += 3) {
        covered +=
            fabsf(vec_cross(vec_sub(face[1].at, face[0].at), vec_sub(face[2].at, face[0].at)).y) /
            2;
        sim_vec3 middle = vec_mix(vec_mix(face[0].at, face[1].at, 0.5f), face[2].at, 1.0f / 3);
        cr_assert_float_eq(middle.y, stage_ground(&scene.set, middle.x, middle.z), 0.3);
    }
    cr_expect_float_eq(covered / (TURN / 2 * 15 * 15), 1, 0.02);
}

static struct {
    double area;
    uint32_t bodies, boxes;

} tally;

static void count_cell(const sim_cell_info *cell, void *user) {
    (void)user;
    tally.bodies += cell->bodies;
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        sim_map_point a = cell->corners[i], b = cell->corners[(i + 1) % cell->corner_count];
        tally.area += ((double)a.x * b.z - (double)b.x * a.z) / 2;
    }
}

static void count_box(sim_vec3 low, sim_vec3 high, void *user) {
    (void)user;
    cr_expect(low.x < high.x && low.y < high.y && low.z < high.z);
    tally.boxes++;
}

static void check_pair(sim_id a, sim_id b, void *world) {
    cr_expect_lt(vec_distance(entity_of(world, a).position, entity_of(world, b).position), 3);
}

Test(overlays, a_survey_finds_what_the_next_tick_does) {
    static const char *const kinds[] = {"grid", "quadtree", "bsp", "none"};
    for (size_t i = 0; i < 4; i++) {
        char keys[256];
        snprintf(keys, sizeof keys,
                 "'terrain': {'size': 40}, 'partition': '%s', 'creatures': [{'species': 'walker', "
                 "'count': 60, 'area': [5, 5, 20, 20], 'goal': [35, 35]}]",
                 kinds[i]);
        sim_world *world = world_of(keys);
        memset(&tally, 0, sizeof tally);
        sim_partition_survey survey = {
            .cell = count_cell, .box = count_box, .pair = check_pair, .user = world};
        cr_assert_eq(sim_inspect_partition(world, &survey, NULL), SIM_OK);
        run_ticks(world, 1);
        sim_timing timing = {.size = sizeof timing};
        sim_inspect_timing(world, &timing);
        cr_expect_str_eq(survey.kind, kinds[i]);
        cr_expect_gt(survey.pairs, 0);
        cr_expect_eq(survey.pairs, timing.pairs_after_aabb);
        cr_expect_eq(tally.boxes, 60);
        cr_expect_geq(tally.bodies, 60);
        if (i > 0) cr_expect_float_eq(tally.area, 40 * 40, 0.01, "%s", kinds[i]);
    }
}

Test(overlays, a_wall_hides_what_is_behind_it_and_stops_the_ray) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'props': [{'shape': 'box', 'at': [20, 15], 'size': [4, 4, 1]}], "
        "'players': [{'at': [20, 25]}], 'creatures': [{'species': 'sentry', 'at': [20, 5]}]");
    run_ticks(world, 10);
    const sim_vec3 points[] = {{20, 1, 10}, {20, 1, 25}, {30, 1, 25}, {20, 1, 2}};
    const sim_visibility expected[] = {SIM_IN_VIEW, SIM_HIDDEN, SIM_IN_VIEW, SIM_OUT_OF_VIEW};
    sim_visibility verdicts[4];
    sim_inspect_visibility(world, 2, points, 4, verdicts);
    cr_expect_arr_eq(verdicts, expected, sizeof expected);
    sim_sightline_info lines[2];
    cr_assert_eq(sim_inspect_sightlines(world, 2, lines, 2), 1);
    cr_expect(lines[0].target == 1 && lines[0].hidden && !lines[0].seen);
    cr_expect_float_eq(lines[0].stop.z, 14.5, 0.01);
}

Test(overlays, the_ground_shows_the_level_of_detail_that_creatures_get) {
    sim_world *world =
        world_of("'terrain': {'size': 160}, 'detail': {'near': 15, 'view': 30, 'far': 80}, "
                 "'players': [{'at': [80, 80]}], "
                 "'creatures': [{'species': 'sentry', 'count': 80, 'area': [1, 1, 159, 159]}]");
    run_ticks(world, 120);
    uint32_t met = 0;
    for (sim_id id = 2; id <= 81; id++) {
        sim_vec3 at = entity_of(world, id).position;
        sim_detail_level has, due;
        cr_assert_eq(sim_inspect_detail(world, id, &has, NULL), SIM_OK);
        cr_assert(sim_inspect_detail_at(world, id, &at, 1, &due));
        cr_expect_eq(has, due, "entity %u", id);
        met |= 1u << has;
    }
    cr_expect_eq(met, 15);
}

Test(overlays, a_lone_walker_takes_the_velocity_that_it_wants_and_two_mind_each_other) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'creatures': [{'species': 'walker', 'at': [20, 5], "
                 "'goal': [20, 35]}, "
                 "{'species': 'walker', 'at': [20, 35], 'yaw': 180, 'goal': [20, 5]}]");
    run_ticks(world, 30);
    sim_steering_info info;
    cr_assert(sim_inspect_steering(world, 1, &info));
    cr_expect_float_eq(info.wanted.z, 3, 0.01);
    cr_expect_lt(vec_distance(info.wanted, entity_of(world, 1).velocity), 0.01);
    cr_expect_eq(info.avoided_count, 0);
    while (entity_of(world, 2).position.z - entity_of(world, 1).position.z > 1.2f)
        run_ticks(world, 1);
    cr_assert(sim_inspect_steering(world, 1, &info));
    cr_expect(info.avoided_count == 1 && info.avoided[0] == 2);
}

static bool ground_is_charted(sim_vec3 at) {
    sim_path_corner corner, next = {0};
    for (size_t i = 0; sim_inspect_corner(scene.marks.finder, i, 0, &corner); i++) {
        uint32_t sides = 0;
        for (size_t k = 0; sim_inspect_corner(scene.marks.finder, i, k, &corner); k++) {
            if (!sim_inspect_corner(scene.marks.finder, i, k + 1, &next))
                sim_inspect_corner(scene.marks.finder, i, 0, &next);
            sides |=
                vec_cross(vec_sub(next.position, corner.position), vec_sub(at, corner.position)).y >
                        0
                    ? 1
                    : 2;
        }
        if (sides != 3 && next.on_terrain) return true;
    }
    return false;
}

Test(overlays, the_navmesh_is_carved_as_the_world_in_view_is) {
    sim_level *level = level_of("'terrain': {'size': 30}");
    sim_world *blocked = world_in(level, 1), *clear = world_in(level, 1);
    give(blocked,
         COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {15, 0, 15}, .extent = {4, 3, 4}));
    open_scene(level);
    for (int i = 0; i < 3; i++) {
        gather(i == 1 ? blocked : clear, OVERLAY_BIT(ACTION_SHOW_NAVMESH));
        cr_expect_eq(ground_is_charted(vec(15, 0, 16)), i != 1);
        cr_expect(ground_is_charted(vec(15, 0, 18)));
    }
}
