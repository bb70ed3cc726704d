#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

/* Cast along x, 0.3 m up and 0.3 m in front of the feet. */
static const char *limb_ahead(const sim_level *level, float time) {
    sim_pose_def def;
    sim_pose_def_init(&def, sizeof def);
    def.model = "hunter";
    def.clip = "walk";
    def.time = time;
    sim_limb_hit hit = {.size = sizeof hit};
    cr_assert_eq(sim_model_cast(level, &def, (sim_vec3){-5, 0.3f, 0.3f}, (sim_vec3){5, 0.3f, 0.3f},
                                &hit, NULL),
                 SIM_OK);
    if (hit.hit) cr_expect_float_eq(hit.distance, 5, 0.25);
    return hit.hit ? hit.limb : "nothing";
}

Test(models, the_limb_on_a_ray_changes_as_the_clip_plays) {
    sim_level *level = level_of("'terrain': {'size': 60}");
    cr_expect_str_eq(limb_ahead(level, 0), "nothing");
    cr_expect_str_eq(limb_ahead(level, 0.25f), "left_leg");
    cr_expect_str_eq(limb_ahead(level, 0.75f), "right_leg");
    cr_expect_str_eq(limb_ahead(level, 100.25f), "left_leg");
}

Test(models, a_cast_refuses_what_cannot_be_posed) {
    sim_level *level = level_of("'terrain': {'size': 60}");
    const sim_pose_def good = {.size = sizeof good, .model = "tree", .scale = 1};
    sim_pose_def defs[] = {good, good, good, good, good, good};
    defs[1].model = NULL;
    defs[2].model = "shrub";
    defs[3].clip = "walk";
    defs[4].time = NAN;
    defs[5].scale = 0;
    sim_limb_hit hit = {.size = sizeof hit};
    for (int i = 0; i < 6; i++)
        cr_expect_eq(
            sim_model_cast(level, &defs[i], (sim_vec3){0}, (sim_vec3){1, 1, 1}, &hit, NULL),
            i ? SIM_ERR_INVALID : SIM_OK);
}

static const char *limb_shot(const char *species, float height) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 60}, 'weapons': {'gun': {'height': %g}},"
        "'species': {'%s': {'brain': null}}, 'creatures': [{'species': '%s', 'at': [10, 20]}],"
        "'players': [{'at': [10, 10], 'script': [{'tick': 0, 'fire': true}]}]",
        (double)height, species, species));
    run_ticks(world, 1);
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; sim_world_event(world, i, &event); i++)
        if (!strcmp(event.event, "hit")) return event.limb ? event.limb : "body";
    return "nothing";
}

Test(models, a_shot_names_its_limb_and_can_pass_between_the_legs) {
    cr_expect_str_eq(limb_shot("spawn", 1.1f), "head");
    cr_expect_str_eq(limb_shot("spawn", 0.5f), "belly");
    cr_expect_str_eq(limb_shot("spawn", 0.15f), "nothing");
    cr_expect_str_eq(limb_shot("alpha_male", 1.6f), "head", "a model grows with its species");
    cr_expect_str_eq(limb_shot("sentry", 0.15f), "body");
}

/* m that the named limb's middle is ahead of the first entity, which faces +z. */
static float lead_of(const sim_world *world, const char *name) {
    sim_limb limbs[16] = {{.size = sizeof(sim_limb)}};
    size_t count = 0, i = 0;
    cr_assert_eq(sim_world_limbs(world, 1, limbs, 16, &count, NULL), SIM_OK);
    while (i < count && strcmp(limbs[i].name, name) != 0) i++;
    cr_assert_lt(i, count);
    return limbs[i].centre.z - entity_of(world, 1).position.z;
}

static sim_world *after_cue(const char *cue, int ticks) {
    sim_world *world = world_of(
        formatted("'terrain': {'size': 60}, 'players': [{'at': [10, 10], 'script': [{%s}]}]", cue));
    run_ticks(world, ticks);
    return world;
}

Test(models, a_pose_follows_the_distance_walked_and_an_attack) {
    float brisk = lead_of(after_cue("'move': [0, 1]", 4), "left_leg");
    cr_expect_gt(brisk, 0.15f);
    cr_expect_float_eq(lead_of(after_cue("'move': [0, 0.5]", 8), "left_leg"), brisk, 1e-3);
    cr_expect_lt(lead_of(after_cue("'move': [0, 1]", 11), "left_leg"), -0.15f);
    cr_expect_gt(lead_of(after_cue("'fire': true", 2), "right_arm"), 0.2f);
    cr_expect_float_eq(lead_of(after_cue("'fire': true", 12), "right_arm"), 0, 1e-4);
}
