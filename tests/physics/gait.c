#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

#define FLAT "'terrain': {'size': 40}, "
#define GO "'script': [{'move': [0, 1]}]"

static void order(sim_world *world, sim_command command) {
    command.size = sizeof command;
    command.id = 1;
    cr_assert_eq(sim_world_command(world, &command, NULL), SIM_OK);
}
static void head(sim_world *world, float degrees) {
    order(world, (sim_command){.kind = SIM_COMMAND_LOOK, .yaw = sim_radians(degrees)});
    order(world, (sim_command){.kind = SIM_COMMAND_MOVE, .forward = 1});
}
static void jump(sim_world *world) {
    order(world, (sim_command){.kind = SIM_COMMAND_JUMP});
}
static sim_vec3 after(sim_world *world, int ticks) {
    run_ticks(world, ticks);
    return entity_of(world, 1).position;
}

Test(gait, comes_to_rest_in_corners_and_under_a_sloping_ceiling_and_walks_out) {
    const char *corner = "{'shape': 'box', 'at': [20, 20], 'size': [0.1, 3, 16], 'yaw': %d}, "
                         "{'shape': 'box', 'at': [20, 20], 'size': [0.1, 3, 16], 'yaw': -%d}";
    const char *traps[] = {
        formatted(corner, 15, 15), formatted(corner, 45, 45), formatted(corner, 60, 60),
        "{'shape': 'box', 'at': [20, 1.5, 20], 'size': [30, 0.1, 12], 'pitch': -20}"};
    for (size_t i = 0; i < SIM_COUNT(traps); i++) {
        sim_world *world = world_of(
            formatted(FLAT "'props': [%s], 'players': [{'at': [20.2, 14], " GO "}]", traps[i]));
        sim_vec3 rest = after(world, 300);
        cr_assert(rest.z < 20 && sim_vec3_distance(rest, after(world, 1)) < 1e-4f, "trap %zu", i);
        head(world, 180);
        cr_assert_lt(after(world, 15).z, rest.z - 1.9f);
    }
}

Test(gait, a_wall_of_many_pieces_neither_slows_her_nor_bears_her) {
    const char *wall = "";
    for (int i = 0; i < 36; i++)
        wall = formatted("%s%s{'shape': 'box', 'at': [20, %g, %d], 'size': [1, 0.3, 2]}", wall,
                         i ? "," : "", 0.3 * (i % 6), 10 + 2 * (i / 6));
    sim_world *world = world_of(
        formatted(FLAT "'props': [%s], 'players': [{'at': [19.1, 10], 'yaw': 45, " GO "}]", wall));
    for (int tick = 0; tick < 90; tick++) {
        if (tick == 30) jump(world);
        run_ticks(world, 1);
        sim_entity her = entity_of(world, 1);
        cr_assert_float_eq(her.velocity.z, 4 * sqrtf(0.5f), 0.01);
        cr_assert_eq(her.grounded, her.position.y == 0);
    }
}

Test(gait, the_step_limit_holds_at_any_pace_angle_and_rate) {
    static const int rates[] = {30, 60, 240};
    for (int i = 0; i < 24; i++) {
        sim_world *world = world_of(formatted(
            FLAT
            "'tick_rate': %d, 'props': [{'shape': 'box', 'at': [20, 25], 'size': [30, %s, "
            "10]}], 'players': [{'at': [20, 19.55], 'yaw': %d, 'script': [{'move': [0, %s]}]}]",
            rates[i / 8], i & 1 ? "0.41" : "0.39", i & 2 ? 50 : 0, i & 4 ? "1" : "0.05"));
        cr_assert_float_eq(after(world, rates[i / 8]).y, i & 1 ? 0 : 0.39, 1e-4, "%d", i);
    }
}

Test(gait, jumping_gains_nothing_on_a_steep_slope_and_a_v_bears_her) {
    const float slope[] = {0, 0, 11.9f, 0, 0, 11.9f}, vee[] = {11.9f, 0, 11.9f, 11.9f, 0, 11.9f};
    const char *keys = "'terrain': {'size': [20, 20]}, 'players': [{'at': %s}]";
    sim_world *world = world_in(level_on(slope, 3, 2, formatted(keys, "[9, 10]")), 1);
    head(world, 90);
    for (int tick = 0; tick < 600; tick++) {
        jump(world);
        cr_assert_lt(after(world, 1).y, 1.05f);
    }
    world = world_in(level_on(vee, 3, 2, formatted(keys, "[8, 4, 10]")), 1);
    cr_assert(after(world, 120).y < 0.05f && entity_of(world, 1).grounded);
    jump(world);
    cr_assert_gt(after(world, 14).y, 0.99f);
}

Test(gait, stays_grounded_down_stairs_and_a_ramp) {
    const char *stairs = "";
    for (int i = 0; i < 8; i++)
        stairs = formatted("%s%s{'shape': 'box', 'at': [20, %g], 'size': [4, %g, 0.3]}", stairs,
                           i ? "," : "", 10 + 0.3 * i, 2 - 0.25 * i);
    const char *ways[] = {formatted("'props': [%s]", stairs),
                          "'bridges': [{'from': [20, 2, 10], 'to': [20, 0, 14], 'width': 3}]"};
    for (int i = 0; i < 2; i++) {
        sim_world *world =
            world_of(formatted(FLAT "%s, 'players': [{'at': [20, 2, 10.01], " GO "}]", ways[i]));
        for (int tick = 0; tick < 60; tick++) {
            run_ticks(world, 1);
            cr_assert(entity_of(world, 1).grounded);
        }
        cr_assert_eq(after(world, 0).y, 0);
    }
}

Test(gait, a_jump_reaches_its_height_at_any_rate_unless_a_ceiling_stops_it) {
    static const int rates[] = {1, 30, 240};
    for (int i = 0; i < 6; i++) {
        sim_world *world = world_of(formatted(
            FLAT "'tick_rate': %d, 'props': [{'shape': 'box', 'at': [20, %s, 20], 'size': [4, "
                 "0.01, 4]}], 'players': [{'at': [20, 20], 'script': [{'jump': true}]}]",
            rates[i / 2], i & 1 ? "2.3" : "9"));
        float apex = 0;
        for (int tick = 0; tick < 2 * rates[i / 2]; tick++) apex = sim_max(apex, after(world, 1).y);
        cr_assert_float_eq(apex, i & 1 ? 0.5 : 1, 1e-3);
        cr_assert(after(world, 0).y == 0 && entity_of(world, 1).grounded);
    }
}

Test(gait, a_walk_along_a_great_wall_is_the_same_in_the_far_corner) {
    sim_xz walked[2];
    for (int i = 0; i < 2; i++) {
        sim_world *world = world_of(formatted(
            "'terrain': {'size': 8192}, 'navigation': {'spacing': 64}, 'props': [{'shape': 'box', "
            "'at': [%d, %d], 'size': [1, 3, 1000]}], 'players': [{'at': [%d, %d], 'yaw': 45, " GO
            "}]",
            i ? 8180 : 10, i ? 7690 : 500, i ? 8178 : 8, i ? 8150 : 5));
        sim_vec3 start = after(world, 0);
        walked[i] = sim_xz_between(start, after(world, 300));
    }
    cr_assert(fabsf(walked[0].x - walked[1].x) < 0.005f && fabsf(walked[0].z - walked[1].z) < 0.1f);
}

Test(gait, leaves_an_edge_only_within_its_drop) {
    for (int bold = 0; bold < 2; bold++) {
        sim_world *world = world_of(formatted(
            FLAT "'species': {'player': {'drop': %s}}, 'props': [{'shape': 'box', 'at': "
                 "[20, 20], 'size': [4, 3, 4]}], 'players': [{'at': [20, 3, 20], " GO "}]",
            bold ? "3.1" : "2.9"));
        cr_assert_float_eq(after(world, 90).y, bold ? 0 : 3, 1e-4);
    }
}

Test(gait, a_box_is_nudged_clear_of_a_wall_and_cannot_turn_in_a_slot) {
    for (int slot = 0; slot < 2; slot++) {
        sim_world *world = world_of(formatted(
            FLAT
            "'species': {'player': {'body': 'box', 'length': 3}}, 'props': [{'shape': 'box', "
            "'at': [21, 20], 'size': [1, 3, 20]}, {'shape': 'box', 'at': [%d, 20], 'size': [1, "
            "3, 20]}], 'players': [{'at': [20, 20], 'script': [{'yaw': 90}]}]",
            slot ? 19 : 9));
        sim_vec3 at = after(world, 90);
        float yaw = entity_of(world, 1).yaw;
        cr_assert(slot ? yaw < 0.1f : yaw > 1.57f && at.x < 19.01f, "%g", (double)yaw);
    }
}

Test(gait, a_flyer_crosses_a_wall_to_a_goal_in_the_air) {
    run_until(world_of(FLAT "'species': {'walker': {'flies': true}}, 'props': [{'shape': 'box', "
                            "'at': [20, 20], 'size': [40, 4, 1]}], 'creatures': [{'species': "
                            "'walker', 'at': [20, 15], 'goal': [20, 6, 35]}]"),
              "arrived", 600);
}

static bool keeps_out(const sim_convex *piece, uint32_t solid, void *body) {
    cr_assert(!sim_convex_overlap(body, piece), "inside solid %u", solid);
    return true;
}

/* Whether some mix of walking and jumping takes her a metre away. The world is left as it was. */
static bool can_leave(const sim_world *world) {
    const sim_profile *body = &sim_traits_of(&world->entities, 0)->profile;
    for (int way = 0; way < 32; way++) {
        sim_vec3 start = world->entities.position[0], at = start;
        sim_footing footing = world->entities.footing[0];
        sim_xz by = sim_xz_scale(sim_xz_from_yaw(sim_radians(22.5 * way)), 0.13f);
        sim_intent intent = {by, 0, way >= 16, 0.134f, 1.0f / 30, FLT_MAX, FLT_MAX};
        for (int tick = 0; tick < 90; tick++) {
            sim_gait_advance(&world->scene, body, &intent, &at, &footing);
            if (sim_xz_distance2(start, at) > 1) return true;
        }
    }
    return false;
}

/* Returns the span of the heights at which she stood. */
static float roam(sim_world *world, int ticks) {
    sim_random random = {5};
    float lowest = FLT_MAX, highest = -FLT_MAX;
    for (int tick = 0; tick < ticks; tick++) {
        if (sim_random_range(&random, 0, 40) < 1) head(world, sim_random_range(&random, 0, 360));
        if (sim_random_range(&random, 0, 40) < 1) jump(world);
        sim_vec3 at = after(world, 1);
        sim_convex body = sim_convex_upright(SIM_FORM_CYLINDER, sim_vec3_raise(at, 0.9f),
                                             (sim_vec3){0.39f, 0.89f, 0.39f}, (sim_xz){0, 1});
        sim_bounds bounds = sim_convex_bounds(&body);
        sim_scene_visit_solids(&world->scene, SIM_AGENCY_WALKING, &bounds, keeps_out, &body);
        if (tick % 100 == 0) cr_assert(can_leave(world), "stuck at tick %d", tick);
        if (!entity_of(world, 1).grounded) continue;
        lowest = sim_min(lowest, at.y);
        highest = sim_max(highest, at.y);
    }
    return highest - lowest;
}

Test(roaming, never_traps_her_on_the_island) {
    const char *settings[] = {"creatures=[]", "things=[]", "players.0.bot=null", NULL};
    sim_world *world = world_in(level_at(SOURCE_DIR "/scenarios/island.json", settings), 1);
    cr_assert_gt(roam(world, 10 * test_cases()), 1);
}

Test(roaming, never_traps_her_among_leaning_shapes) {
    static const char *const shapes[] = {"box", "cylinder", "capsule", "sphere"};
    const char *props = "";
    for (int i = 0; i < 16; i++)
        props = formatted("%s%s{'shape': '%s', 'at': [%d, -0.8, %d], 'size': [2, 2, 2], 'yaw': %d, "
                          "'pitch': %d}",
                          props, i ? "," : "", shapes[i % 4], 3 + i % 4 * 3, 3 + i / 4 * 3, 37 * i,
                          5 * i);
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 15}, 'props': [%s], 'players': [{'at': [0.5, 0.5]}]", props));
    cr_assert_gt(roam(world, 4000 + test_cases()), 0.5f);
}

/* Walks her straight to a place on the island, which must not turn her aside. */
static void walk_to(const sim_scene *scene, const sim_profile *body, sim_stance *her, sim_xz to) {
    *her = sim_mover_walk(scene, body, *her, sim_xz_advance(to, sim_xz_of(her->at), -1));
    cr_assert_lt(sim_xz_length(sim_xz_advance(to, sim_xz_of(her->at), -1)), 0.05f);
}

Test(gait, walks_under_a_tree_through_the_arch_and_round_the_nest) {
    static const sim_profile body = {.radius = 0.4f, .height = 1.8f, .step = 0.4f, .gradient = 1};
    static const sim_xz ways[][5] = {{{134.4f, 218.4f}, {134.4f, 224.4f}},
                                     {{99.6f, 245.2f}, {107.6f, 245.2f}},
                                     {{312, 231}, {321, 231}, {321, 240}, {312, 240}, {312, 231}}};
    const sim_level *level = shipped_level("island.json", "creatures=[]");
    const sim_scene *scene = &level->scene;
    /* The first two ways pass under something, and the nest stands inside the third. */
    const sim_xz covered[] = {{134.4f, 221.4f}, {103.6f, 245.2f}};
    for (size_t i = 0; i < SIM_COUNT(covered); i++) {
        sim_vec3 head = {covered[i].x, sim_terrain_surface(&scene->terrain, covered[i]).height + 2,
                         covered[i].z};
        sim_ray_hit hit;
        cr_assert(sim_rays_first_hit(level->rays, (sim_filter){0},
                                     (sim_segment){head, sim_vec3_raise(head, 8)}, &hit),
                  "way %zu", i);
    }
    int nests = 0;
    for (const sim_prop *prop = level->blueprint.props;
         prop < level->blueprint.props + level->blueprint.prop_count; prop++)
        nests += prop->part_count == 7 && fabsf(prop->place.at.x - 316.5f) < 1 &&
                 fabsf(prop->place.at.z - 235.5f) < 1;
    cr_assert_eq(nests, 1);
    for (size_t i = 0; i < SIM_COUNT(ways); i++) {
        sim_xz start = ways[i][0];
        sim_stance her = {
            .at = {start.x, sim_terrain_surface(&scene->terrain, start).height, start.z}};
        for (size_t leg = 1; leg < 5 && ways[i][leg].x > 0; leg++)
            walk_to(scene, &body, &her, ways[i][leg]);
    }
}

/* Only `mover` has a speed, since waymarkers are proved for each size of body that walks. */
static const char *dungeon(const char *mover, const char *keys) {
    const char *const species[] = {"player", "walker",     "baby",
                                   "spawn",  "alpha_male", "alpha_female"};
    const char *speeds = "'egg': {}";
    for (size_t i = 0; i < SIM_COUNT(species); i++)
        if (strcmp(species[i], mover) != 0)
            speeds = formatted("%s, '%s': {'speed': 0}", speeds, species[i]);
    return formatted("'terrain': null, 'props': [{'mesh': '%s', 'collision': 'triangles', 'at': "
                     "[0, 0, 0]}], 'species': {%s}, %s",
                     data_path("meshes/dungeon.obj"), speeds, keys);
}

Test(roaming, takes_her_over_the_floors_and_stairs_of_a_dungeon) {
    cr_assert_gt(roam(world_of(dungeon("player", "'players': [{'at': [6, 10.1, -2]}]")),
                      9000 + test_cases()),
                 2);
}

Test(gait, a_walker_finds_the_stairs_to_a_higher_floor_of_a_dungeon) {
    run_until(world_of(dungeon("walker",
                               "'creatures': [{'species': 'walker', 'at': [6, 10.1, -2], 'goal': "
                               "[20.84, 15, -65.96]}]")),
              "arrived", 3000);
}

Test(gait, crosses_the_seams_of_a_flat_mesh_without_a_hop_or_a_check) {
    const char *obj = "";
    for (int i = 0; i < 81; i++) obj = formatted("%sv %d 0 %d\n", obj, i % 9, i / 9);
    for (int i = 1; i < 72; i++)
        if (i % 9 != 0) obj = formatted("%sf %d %d %d %d\n", obj, i, i + 1, i + 10, i + 9);
    const sim_level *level = level_of(formatted(
        "'terrain': null, 'props': [{'mesh': '%s', 'collision': 'triangles', 'at': [0, 2, 0]}],"
        "'players': [{'at': [1, 2, 1]}]",
        scratch_text("floor.obj", obj)));
    for (int degrees = 0; degrees <= 90; degrees += 15) {
        sim_world *world = world_in(level, 1);
        head(world, (float)degrees);
        sim_xz way = sim_xz_from_yaw(sim_radians(degrees));
        for (int tick = 1; tick <= 45; tick++) {
            float walked = (float)tick * 4 / 30;
            cr_assert_lt(sim_vec3_distance(after(world, 1),
                                           (sim_vec3){1 + way.x * walked, 2, 1 + way.z * walked}),
                         1e-4f);
            cr_assert(entity_of(world, 1).grounded);
        }
    }
}

Test(gait, nothing_is_passed_at_a_hundred_metres_a_second) {
    const char *points = "'points': [[-9, 0, 0], [9, 0, 0], [-9, 4, 0], [9, 4, 0], [0, 2, 0.05]]";
    const char *walls[] = {"'shape': 'wall', 'size': [18, 4]",
                           formatted("'shape': 'hull', %s", points),
                           formatted("'shape': 'kdop', 'k': 18, %s", points),
                           "'shape': 'box', 'size': [18, 4, 0.01], 'pitch': 5"};
    for (size_t i = 0; i < SIM_COUNT(walls); i++) {
        sim_world *world = world_of(
            formatted(FLAT "'tick_rate': 5, 'species': {'player': {'speed': 100}},"
                           "'props': [{'at': [20, 20], %s}], 'players': [{'at': [20, 3], " GO "}]",
                      walls[i]));
        float z = after(world, 4).z;
        cr_assert(z > 19.3f && z < 19.61f, "wall %zu: %g", i, (double)z);
    }
}

Test(gait, one_who_jumps_at_another_does_not_end_up_inside) {
    sim_world *world = world_of(FLAT "'players': [{'at': [20, 16], " GO
                                     "}], 'creatures': [{'species': 'egg', 'at': [20, 18.5]}, "
                                     "{'species': 'sentry', 'at': [20, 22]}]");
    for (int tick = 0; tick < 120; tick++) {
        jump(world);
        run_ticks(world, 1);
    }
    cr_assert_gt(entity_of(world, 1).position.z, 17.5f);
}

Test(gait, a_world_beyond_the_supported_size_is_refused) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = "{\"format\": 1, \"terrain\": {\"size\": 8193}}";
    sim_level *level;
    sim_error err;
    cr_assert_eq(sim_level_create(&def, &level, &err), SIM_ERR_INVALID);
    cr_assert_not_null(strstr(err.message, "8192"));
}

Test(gait, crosses_a_crack_between_floors_in_a_straight_line_at_any_pace) {
    for (int centimetres = 3; centimetres <= 33; centimetres += 15) {
        const sim_level *level = level_of(formatted(
            FLAT "'tick_rate': 60, 'props': [{'at': [20, 20], 'size': [4, 3, 4]},"
                 "{'at': [20, %g], 'size': [4, 3, 4]}], 'players': [{'at': [20, 3, 21.5]}]",
            24 + 0.01 * centimetres));
        for (int pace = 1; pace <= 5; pace += 4) {
            sim_world *world = world_in(level, 1);
            order(world, (sim_command){.kind = SIM_COMMAND_MOVE, .forward = 0.2f * (float)pace});
            cr_assert_lt(sim_vec3_distance(after(world, 150 / pace), (sim_vec3){20, 3, 23.5f}),
                         0.001f);
        }
    }
}

Test(gait, one_who_lands_on_a_head_slips_off_to_the_ground) {
    sim_world *world = world_of(
        FLAT
        "'players': [{'at': [20, 4, 20]}], 'creatures': [{'species': 'sentry', 'at': [20, 20]}]");
    cr_assert_eq(after(world, 90).y, 0);
}

Test(gait, two_boxes_side_by_side_are_not_inside_each_other) {
    const char *keys = FLAT "'species': {'player': {'body': 'box', 'length': 2}}, 'players': "
                            "[{'at': [20, 20]}, {'at': [%g, 20]}]";
    cr_assert_eq(sim_world_verify(world_of(formatted(keys, 21.0)), NULL), SIM_OK);
    cr_assert_eq(sim_world_verify(world_of(formatted(keys, 20.7)), NULL), SIM_ERR_CHECK);
}

Test(gait, a_long_box_passes_close_by_a_body_and_cannot_swing_into_it) {
    sim_world *world = world_of(
        FLAT "'species': {'player': {'body': 'box', 'length': 4}}, 'players': [{'at': [20, 10], " GO
             "}],"
             "'creatures': [{'species': 'sentry', 'at': [20.9, 21.5]}]");
    sim_vec3 beside = after(world, 75);
    cr_assert(fabsf(beside.x - 20) < 1e-3f && fabsf(beside.z - 20) < 0.01f);
    order(world, (sim_command){.kind = SIM_COMMAND_MOVE});
    for (int tick = 0; tick < 60; tick++) {
        order(world, (sim_command){.kind = SIM_COMMAND_LOOK, .yaw = 1.5f});
        run_ticks(world, 1);
    }
    cr_assert_lt(entity_of(world, 1).yaw, 0.3f);
}

Test(gait, a_crowd_of_boxes_crosses_without_overlap) {
    sim_world *world = world_of(
        FLAT "'species': {'walker': {'body': 'box', 'length': 1.6}}, 'creatures': ["
             "{'species': 'walker', 'count': 8, 'area': [5, 12, 12, 28], 'goal': [35, 20]},"
             "{'species': 'walker', 'count': 8, 'area': [28, 12, 35, 28], 'goal': [5, 20]}]");
    run_ticks(world, 1200);
    cr_assert_geq(total_of(world, "arrived"), 16);
}

Test(gait, a_jump_stops_where_the_first_edge_of_the_head_meets_a_sloping_roof) {
    /* Its underside is 2.2 m up over her axis, and falls 0.1 m for each metre along z. */
    const char *roof = scratch_text("roof.obj", "v -9 2.8 -6\nv 9 2.8 -6\nv 0 1.6 6\nf 1 2 3\n");
    for (int boxed = 0; boxed < 2; boxed++) {
        sim_world *world = world_of(
            formatted(FLAT "'props': [{'mesh': '%s', 'collision': 'triangles', 'at': [20, 0, 20]}],"
                           "'species': {'player': {'body': '%s', 'radius': 0.4, 'length': 3, "
                           "'height': 1.8, 'jump_height': 1}},"
                           "'players': [{'at': [20, 20]}]",
                      roof, boxed ? "box" : "cylinder"));
        jump(world);
        float highest = 0;
        for (int tick = 0; tick < 30; tick++) highest = sim_max(highest, after(world, 1).y);
        cr_expect_float_eq(highest, 2.2 - 1.8 - 0.1 * (boxed ? 1.5 : 0.4), 0.005, "%g",
                           (double)highest);
        cr_expect_eq(entity_of(world, 1).position.y, 0);
    }
}
