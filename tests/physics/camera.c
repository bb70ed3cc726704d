#include "physics/camera.h"
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>

static sim_camera camera_of(const sim_world *world) {
    sim_camera camera = {.size = sizeof camera};
    cr_assert_eq(sim_world_camera(world, 1, &camera, NULL), SIM_OK);
    return camera;
}

static void look(sim_world *world, double yaw, double pitch) {
    sim_command command;
    sim_command_init(&command, sizeof command, SIM_COMMAND_LOOK, 1);
    command.yaw = sim_radians(yaw);
    command.pitch = sim_radians(pitch);
    cr_assert_eq(sim_world_command(world, &command, NULL), SIM_OK);
}

/* The eye, and then the corners of the near plane. */
static sim_vec3 point_of(const sim_camera *camera, int index) {
    if (index == 0) return camera->eye;
    float up = camera->near_distance * tanf(camera->fov / 2), right = up * camera->aspect;
    sim_vec3 middle = sim_vec3_advance(camera->eye, camera->forward, camera->near_distance);
    return sim_vec3_advance(sim_vec3_advance(middle, camera->up, index & 1 ? up : -up),
                            camera->right, index & 2 ? right : -right);
}

static float distance_behind(const sim_world *world) {
    return entity_of(world, 1).position.z - camera_of(world).eye.z;
}

Test(camera, a_wide_shoulder_orbiting_against_a_wall_stays_on_her_side) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'camera': {'shoulder': 1.2},"
        "'props': [{'at': [20.05, 20], 'size': [0.1, 12, 30]}], 'players': [{'at': [19.6, 20]}]");
    for (int degrees = 0; degrees <= 720; degrees += 3) {
        look(world, degrees, degrees > 360 ? 40 * sin(degrees / 20.0) : 0);
        for (int stepped = 0; stepped < 2; stepped++, run_ticks(world, 1)) {
            sim_camera camera = camera_of(world);
            for (int i = 0; i < 5; i++) {
                sim_vec3 point = point_of(&camera, i);
                cr_assert(point.x < 20 && point.y > 0, "at %d degrees", degrees);
            }
        }
    }
}

#define STRAFING                                                                                   \
    "'terrain': {'size': 80}, 'camera': {'shoulder': 0, 'rigid': true},"                           \
    "'players': [{'at': [10, 20], 'script': [{'tick': 0, 'move': [-1, 0]}]}],"

Test(camera, eases_in_ahead_of_a_post_and_out_after_it) {
    sim_world *world = world_of(
        STRAFING "'props': [{'shape': 'cylinder', 'at': [18, 18], 'size': [0.1, 4, 0.1]}]");
    float last = 4, at_post = 4;
    for (int tick = 0; tick < 180; tick++) {
        run_ticks(world, 1);
        float distance = distance_behind(world), x = entity_of(world, 1).position.x;
        cr_assert(last - distance < 0.7f && distance - last < 0.2f, "a jump at tick %d", tick);
        if (fabsf(x - 18) < 0.07f) at_post = distance;
        if (x > 17.5f && x < 17.7f) cr_assert_lt(distance, 2.3f, "it is in before contact");
        last = distance;
    }
    cr_assert(at_post < 1.95f - 0.15f && at_post > 1.5f);
    cr_assert_gt(last, 3.95f);
}

Test(camera, does_not_pump_along_a_bumpy_wall) {
    const char *bumps = "{'at': [30, 17], 'size': [30, 4, 0.2]}";
    for (int i = 0; i < 25; i++)
        bumps = formatted("%s, {'at': [%f, 17.3], 'size': [0.2, 4, 0.6]}", bumps, 15.5 + 1.2 * i);
    sim_world *world = world_of(formatted(STRAFING "'props': [%s]", bumps));
    float last = 4, last_change = 0;
    int reversals = 0;
    for (int tick = 0; tick < 360; tick++) {
        run_ticks(world, 1);
        float distance = distance_behind(world), x = entity_of(world, 1).position.x;
        if (x > 15.5f && x < 44) cr_assert_lt(distance, 2.4f - 0.15f);
        if (fabsf(distance - last) > 0.002f) {
            reversals += (distance - last) * last_change < 0;
            last_change = distance - last;
        }
        last = distance;
    }
    cr_assert_eq(reversals, 1, "in once, and out once; not %d", reversals);
}

static void assert_orthonormal(sim_vec3 right, sim_vec3 up, sim_vec3 forward) {
    cr_assert_lt(fabsf(sim_vec3_length(right) - 1) + fabsf(sim_vec3_length(forward) - 1) +
                     fabsf(sim_vec3_dot(right, forward)) +
                     sim_vec3_distance(sim_vec3_cross(right, forward), up),
                 1e-5f);
}

Test(camera, keeps_its_heading_straight_down_straight_up_and_at_its_own_position) {
    sim_xz heading = sim_xz_from_yaw(sim_radians(70));
    sim_vec3 right = {-heading.z, 0, heading.x}, eye = {5, 6, 7};
    for (int rise = -1; rise <= 1; rise++) {
        sim_camera_pose pose = sim_camera_look_at(eye, sim_vec3_raise(eye, (float)rise), heading);
        assert_orthonormal(pose.right, pose.up, pose.forward);
        cr_assert(sim_vec3_distance(pose.right, right) < 1e-6f && pose.forward.y == (float)rise);
    }
    for (int third = 0; third < 2; third++) {
        sim_world *world = world_of(formatted(
            "'terrain': {'size': 40}, 'players': [{'at': [20, 20]}], 'camera': {'mode': '%s'}",
            third ? "third" : "first"));
        for (int pitch = -90; pitch <= 90; pitch += 180) {
            look(world, 70, pitch);
            run_ticks(world, 20);
            const sim_camera camera = camera_of(world);
            const float *m = camera.view;
            assert_orthonormal((sim_vec3){m[0], m[4], m[8]}, (sim_vec3){m[1], m[5], m[9]},
                               (sim_vec3){-m[2], -m[6], -m[10]});
            cr_assert_lt(sim_vec3_distance(camera.right, right), 1e-4f);
            cr_assert_lt(
                fabsf(m[1] * camera.eye.x + m[5] * camera.eye.y + m[9] * camera.eye.z + m[13]),
                1e-4f);
        }
    }
}

Test(camera, rises_over_a_slope_behind) {
    const float heights[] = {18, 18, 0, 0, 0, 0};
    sim_world *world = world_in(
        level_on(heights, 2, 3,
                 "'terrain': {'size': [20, 40]}, 'camera': {}, 'players': [{'at': [10, 20]}]"),
        1);
    run_ticks(world, 90);
    sim_camera camera = camera_of(world);
    cr_assert(camera.eye.y > 3 && camera.eye.y > 0.9f * (20 - camera.eye.z) &&
              distance_behind(world) > 2.5f);
}

static float lag_after(const char *camera, int ticks) {
    sim_world *world =
        world_of(formatted("'terrain': {'size': 200}, 'camera': {%s},"
                           "'players': [{'at': [10, 10], 'script': [{'tick': 0, 'move': [0, 1]}]}]",
                           camera));
    run_ticks(world, ticks);
    return distance_behind(world) - 4;
}

Test(camera, lags_as_its_gains_say_and_catches_up) {
    cr_assert_lt(fabsf(lag_after("'rigid': true", 5)), 1e-4f);
    /* Critically damped at 2 rad/s, the lag behind a start at 4 m/s peaks at 4 / (2 e) after 0.5 s.
     */
    float peak = lag_after("'gains': {'p': 4, 'i': 0, 'd': 4}", 15);
    cr_assert_float_eq(peak, 0.736, 0.04);
    cr_assert_lt(fabsf(lag_after("", 90)), 0.01f);
    cr_assert_lt(fabsf(lag_after("'gains': {'p': 0, 'i': 1e4, 'd': 0}", 300)), 5.01f);
}

Test(camera, the_gun_hits_what_the_crosshair_is_on) {
    const char *keys = "'terrain': {'size': 60}, %s 'players': [{'at': [20, 10], 'script': "
                       "[{'tick': 5, 'fire': true}]}],"
                       "'creatures': [{'species': 'sentry', 'at': [18.5, 30]}, {'species': "
                       "'sentry', 'at': [20, 40]}]";
    sim_world *world = world_of(formatted(keys, "'camera': {'shoulder': 1.5, 'height': 1.2},"));
    cr_assert_lt(sim_vec3_distance(camera_of(world).aim, (sim_vec3){18.5f, 1.2f, 29.6f}), 0.01f);
    cr_assert_eq(run_until(world, "hit", 10).target, 2);
    cr_assert_eq(run_until(world_of(formatted(keys, "")), "hit", 10).target, 3);
}

Test(camera, stays_with_her_inside_what_she_can_walk_through) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'camera': {'mode': 'first'}, 'players': [{'at': [20, 20]}],"
        "'props': [{'at': [20, 20], 'size': [6, 3, 6], 'material': 'foliage'}]");
    run_ticks(world, 5);
    cr_assert_lt(sim_vec3_distance(camera_of(world).eye, (sim_vec3){20, 1.6f, 20}), 1e-4f);
}
