#include "geometry/compound.h"

#include "../support/cases.h"
#include "base/random.h"

#include <criterion/criterion.h>

enum { BONES = 6, PARTS = 14, KEYS = 3, CASES_A_MODEL = 20 };

typedef struct rig {
    sim_bone bones[BONES];
    sim_keyframe keys[BONES][KEYS];
    sim_track tracks[BONES];
    sim_clip clip;
    sim_part parts[PARTS];
    sim_compound model;
} rig;

static sim_vec3 within(sim_random *random, float reach) {
    float x = sim_random_range(random, -reach, reach);
    float y = sim_random_range(random, -reach, reach);
    return (sim_vec3){x, y, sim_random_range(random, -reach, reach)};
}

static sim_frame any_frame(sim_random *random, float reach) {
    sim_vec3 turn = within(random, 3);
    return sim_frame_make(within(random, reach), turn.x, turn.y, turn.z, 1);
}

static sim_convex any_shape(sim_random *random, float reach) {
    static const sim_form forms[] = {SIM_FORM_SPHERE, SIM_FORM_AABB, SIM_FORM_CAPSULE,
                                     SIM_FORM_CYLINDER};
    sim_form form = forms[sim_random_below(random, 4)];
    float radius = sim_random_range(random, 0.1f, 0.5f);
    sim_vec3 half = {radius, form == SIM_FORM_SPHERE ? radius : 2 * radius, radius};
    sim_convex upright = sim_convex_upright(form, (sim_vec3){0, 0, 0}, half, (sim_xz){0, 1});
    sim_frame frame = any_frame(random, reach);
    return sim_convex_within(&frame, &upright);
}

static void make_rig(rig *it, sim_pool *pool, sim_random *random) {
    for (uint32_t i = 0; i < BONES; i++) {
        it->bones[i].parent = i ? sim_random_below(random, i) : SIM_NO_BONE;
        it->bones[i].at = within(random, 0.7f);
        for (int key = 0; key < KEYS; key++) {
            it->keys[i][key] = (sim_keyframe){.time = 0.3f * (float)key, .turn = within(random, 3)};
            it->keys[i][key].offset = within(random, 0.3f);
        }
        it->tracks[i] = (sim_track){it->keys[i], sim_random_below(random, KEYS + 1)};
    }
    for (uint32_t i = 0; i < PARTS; i++)
        it->parts[i] =
            (sim_part){.shape = any_shape(random, 1), .bone = i ? i % BONES : SIM_NO_BONE};
    it->clip = (sim_clip){.duration = 1, .loops = true, .tracks = it->tracks};
    it->model = (sim_compound){
        .parts = it->parts, .part_count = PARTS, .skeleton = {it->bones, &it->clip, BONES, 1}};
    cr_assert(sim_compound_build(&it->model, pool));
}

static bool cast_agrees(const sim_pose *pose, sim_segment segment) {
    float nearest = 2, at;
    uint32_t first = UINT32_MAX, part;
    for (uint32_t i = 0; i < PARTS; i++) {
        if (!sim_convex_cast(&pose->leaves[i], segment, &at, NULL) || at >= nearest) continue;
        nearest = at;
        first = i;
    }
    bool hit = sim_pose_cast(pose, segment, 0, &at, &part);
    if (hit != (first != UINT32_MAX) || (hit && (part != first || at != nearest)))
        cr_assert_fail("the tree's cast differs");
    return hit;
}

Test(compound, its_tree_agrees_with_trying_every_leaf_in_any_pose) {
    sim_random random = {7};
    sim_pool pool = {0};
    rig it;
    sim_pose pose;
    int cases = test_cases(), hits = 0;
    for (int i = 0; i < cases; i++) {
        if (i % CASES_A_MODEL == 0) make_rig(&it, &pool, &random);
        sim_frame root = any_frame(&random, 0.5f);
        sim_compound_pose(&it.model, &it.clip, sim_random_range(&random, -3, 3), &root, &pose);
        sim_vec3 from = within(&random, 3);
        hits += cast_agrees(&pose, (sim_segment){from, within(&random, 3)});
        sim_vec3 far = sim_convex_support(&pose.leaves[i % PARTS], from);
        if (sim_vec3_distance(far, root.origin) > it.model.reach + 1e-3f)
            cr_assert_fail("a part passes the model's reach");
    }
    cr_expect(hits > cases / 10 && hits < cases);
    sim_pool_release(&pool);
}

/* A shoulder at y = 2 pitches from 0 to a quarter turn; the elbow below it stays bent by one. */
static sim_vec3 hand_at(bool loops, double time) {
    const float quarter = sim_radians(90);
    const sim_bone bones[] = {{.parent = SIM_NO_BONE, .at = {0, 2, 0}},
                              {.parent = 0, .at = {0, 1, 0}}};
    const sim_keyframe shoulder[] = {{.time = 0}, {.time = 1, .turn = {quarter, 0, 0}}};
    const sim_keyframe elbow = {.turn = {quarter, 0, 0}, .offset = {3, 0, 0}};
    const sim_track tracks[] = {{shoulder, 2}, {&elbow, 1}};
    const sim_clip clip = {.duration = 2, .loops = loops, .tracks = tracks};
    sim_frame root = sim_frame_make((sim_vec3){0, 0, 0}, 0, 0, 0, 1), frames[2];
    sim_skeleton_pose(&(sim_skeleton){bones, &clip, 2, 1}, &clip, time, &root, frames);
    return sim_frame_point(&frames[1], (sim_vec3){0, 0, 0});
}

Test(skeleton, bones_turn_about_their_joints_and_clips_loop_or_hold) {
    const sim_vec3 low = {3, 1, 1}, halfway = {3, 2, sqrtf(2)}, high = {3, 3, 1};
    cr_expect_lt(sim_vec3_distance(hand_at(true, 0), low), 1e-5f);
    cr_expect_lt(sim_vec3_distance(hand_at(true, 0.5), halfway), 1e-5f);
    cr_expect_lt(sim_vec3_distance(hand_at(true, 1.5), halfway), 1e-5f);
    cr_expect_lt(sim_vec3_distance(hand_at(true, -7), high), 1e-5f);
    cr_expect_lt(sim_vec3_distance(hand_at(false, 8), high), 1e-5f);
    cr_expect_lt(sim_vec3_distance(hand_at(false, -7), low), 1e-5f);
}
