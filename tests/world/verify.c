/* Each check of sim_world_verify, failed by a state that is corrupted to break it alone. */
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>

/* Dry up to x = 20, with the player at [5, 5], a sentry at [10, 5] and a box at [5, 15]. */
static sim_world *sound_world(void) {
    const float heights[] = {1, 1, -1, 1, 1, -1};
    sim_world *world = world_in(
        level_on(heights, 3, 2,
                 "'terrain': {'size': [40, 20], 'sea_level': 0}, 'players': [{'at': [5, 5]}],"
                 "'props': [{'shape': 'box', 'at': [5, 15], 'size': [2, 2, 2]}],"
                 "'creatures': [{'species': 'sentry', 'at': [10, 5]}]"),
        1);
    run_ticks(world, 10);
    return world;
}

static const char *verdict(sim_world *world) {
    static sim_error err;
    return sim_world_verify(world, &err) == SIM_ERR_CHECK ? err.message : "sound";
}

static const char *with_player_at(sim_vec3 at) {
    sim_world *world = sound_world();
    world->entities.position[0] = world->entities.last_position[0] = at;
    return verdict(world);
}

static void assert_says(const char *message, const char *part) {
    cr_assert_not_null(strstr(message, part), "expected \"%s\" in \"%s\"", part, message);
}

Test(verify, finds_a_body_under_ground) {
    assert_says(with_player_at((sim_vec3){5, 0.96f, 5}), "sound");
    assert_says(with_player_at((sim_vec3){5, 0.94f, 5}),
                "player 1 at [5.00, 0.94, 5.00] is 0.06 m under ground");
}

Test(verify, finds_a_body_in_the_sea) {
    assert_says(with_player_at((sim_vec3){29, 0.1f, 5}), "sound");
    assert_says(with_player_at((sim_vec3){31, -0.1f, 5}), "in the sea");
}

Test(verify, finds_a_body_inside_a_prop) {
    assert_says(with_player_at((sim_vec3){5, 1, 13.64f}), "sound");
    assert_says(with_player_at((sim_vec3){5, 3, 15}), "sound");
    assert_says(with_player_at((sim_vec3){5, 1, 13.66f}), "0.06 m inside a prop");
}

Test(verify, finds_a_body_inside_another) {
    assert_says(with_player_at((sim_vec3){9.24f, 1, 5}), "sound");
    assert_says(with_player_at((sim_vec3){9.26f, 1, 5}), "0.06 m inside sentry 2");
}

Test(verify, finds_a_body_that_is_too_fast) {
    sim_world *world = sound_world();
    world->entities.position[0].x += 6.0f / 30;
    assert_says(verdict(world), "sound");
    world->entities.position[0].x += 0.5f / 30;
    assert_says(verdict(world), "moves at 6.50 m/s, above its 6.00 m/s");
}

Test(verify, finds_any_value_that_is_not_finite) {
    sim_world *world = sound_world();
    float *values[] = {&world->entities.position[1].y,
                       &world->entities.facing[0].z,
                       &world->entities.life[1].health,
                       &sim_ai_route(&world->ai, 1)->to.x,
                       &sim_ai_recall(&world->ai, 1).entries[7].at.z,
                       &world->sounds.loose[3].sound.loudness};
    for (size_t i = 0; i < SIM_COUNT(values); i++) {
        float sound = *values[i];
        *values[i] = i % 2 ? NAN : INFINITY;
        assert_says(verdict(world), "not finite");
        *values[i] = sound;
        assert_says(verdict(world), "sound");
    }
}
