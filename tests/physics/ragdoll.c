/* One ragdoll of the library's person, with no world round it. */
#include "physics/ragdoll/ragdoll.h"

#include "../support/worlds.h"
#include "world/level.h"

#include <criterion/criterion.h>
#include <string.h>

static const float TICK = 1.0f / 30;

typedef struct doll {
    sim_pool pool;
    sim_rig rig;
    sim_rigid_body bodies[SIM_MAX_RIG_BODIES];
    sim_joint joints[SIM_MAX_RIG_BODIES];
    sim_assembly assembly;
    sim_rigid_solver *solver;
} doll;

static const sim_compound *person_of(const sim_level *level) {
    return sim_blueprint_model(&level->blueprint, "hunter");
}

static void make(doll *self, const sim_level *level, sim_posture posture, sim_vec3 velocity,
                 float gravity) {
    self->pool = (sim_pool){0};
    cr_assert(sim_rig_build(&self->rig, &self->pool, person_of(level), 1, 70));
    sim_ragdoll_make(&self->rig, &posture, velocity, self->bodies, self->joints);
    uint32_t count = self->rig.body_count;
    self->assembly =
        (sim_assembly){self->bodies, self->joints, count, count - 1, .gravity = gravity};
    self->solver = sim_rigid_solver_create(&self->pool, count, count);
}

static float widest_gap(const doll *self) {
    float gap = 0;
    for (uint32_t i = 0; i < self->assembly.joint_count; i++) {
        sim_joint_reading now = sim_joint_read(&self->joints[i], self->bodies);
        gap = sim_max(gap, sim_vec3_distance(now.on_a, now.on_b));
    }
    return gap;
}

/* Radians by which the farthest joint is past the limits in `joints`. */
static float excess_over(const doll *self, const sim_joint *joints) {
    float excess = -FLT_MAX;
    for (uint32_t i = 0; i < self->assembly.joint_count; i++) {
        sim_joint_reading now = sim_joint_read(&joints[i], self->bodies);
        excess = sim_max(excess, sim_max(joints[i].low - now.twist, now.twist - joints[i].high));
        if (joints[i].kind == SIM_JOINT_BALL) excess = sim_max(excess, now.swing - joints[i].swing);
    }
    return excess;
}

static sim_vec3 angular_momentum(const doll *self, sim_vec3 about) {
    sim_vec3 sum = {0, 0, 0};
    for (const sim_rigid_body *body = self->bodies; body < self->bodies + self->rig.body_count;
         body++)
        sum = sim_vec3_advance(sim_vec3_add(sum, sim_rigid_angular_momentum(body)),
                               sim_vec3_cross(sim_vec3_sub(body->at, about), body->velocity),
                               body->mass);
    return sum;
}

Test(ragdoll, a_sprinter_past_her_limits_keeps_her_momentum_and_gains_no_spin_or_energy) {
    const sim_level *level = level_of("'terrain': {'size': 20}");
    for (uint32_t seed = 0; seed < 6; seed++) {
        sim_random random = sim_random_stream(seed, 0, 0);
        sim_keyframe keys[SIM_MAX_BONES] = {0};
        sim_track tracks[SIM_MAX_BONES];
        for (uint32_t i = 0; i < SIM_MAX_BONES; i++) {
            keys[i].turn.x = sim_random_range(&random, -2.5f, 2.5f);
            keys[i].turn.y = sim_random_range(&random, -1, 1);
            keys[i].turn.z = sim_random_range(&random, -1, 1);
            tracks[i] = (sim_track){&keys[i], 1};
        }
        sim_clip wild = {.duration = 1, .tracks = tracks};
        sim_vec3 sprint = {6, 0, 8};
        doll self;
        make(&self, level,
             (sim_posture){sim_frame_make((sim_vec3){5, 5, 5}, 0.6f, 0, 0, 1), &wild, 0}, sprint,
             0);
        cr_assert_gt(excess_over(&self, self.rig.joints), 0.5f);
        double energy = sim_rigid_energy(&self.assembly);
        for (int tick = 0; tick < 60; tick++)
            sim_ragdoll_step(self.solver, &self.assembly, NULL, TICK);
        sim_bulk bulk = sim_ragdoll_bulk(&self.rig, self.bodies);
        float spin = 0;
        for (uint32_t i = 0; i < self.rig.body_count; i++)
            spin = sim_max(spin, sim_vec3_length(self.bodies[i].spin));
        cr_log_info("velocity off by %g m/s, spin %g rad/s, energy %+g J of %g",
                    sim_vec3_distance(bulk.velocity, sprint), spin,
                    sim_rigid_energy(&self.assembly) - energy, energy);
        cr_expect_float_eq(bulk.mass, 70, 1e-3);
        cr_expect_lt(sim_vec3_distance(bulk.velocity, sprint), 1e-4f);
        cr_expect_lt(spin, 1e-3f);
        cr_expect_float_eq(sim_rigid_energy(&self.assembly), energy, 0.01);
        sim_pool_release(&self.pool);
    }
}

Test(ragdoll, a_blow_anywhere_adds_its_momentum_and_its_moment) {
    const sim_level *level = level_of("'terrain': {'size': 20}");
    const sim_vec3 points[] = {{0, 1.65f, 0.15f}, {0.3f, 0.85f, 0}, {-0.14f, 0.1f, 0}, {0, 1, 0}};
    const sim_vec3 impulse = {12, 5, -30};
    for (size_t i = 0; i < SIM_COUNT(points); i++) {
        doll self;
        make(&self, level, (sim_posture){.root = sim_frame_make((sim_vec3){0}, 0, 0, 0, 1)},
             (sim_vec3){0}, 0);
        sim_ragdoll_strike(&self.rig, self.bodies, points[i], impulse);
        cr_expect_lt(sim_vec3_length(angular_momentum(&self, points[i])), 1e-3f);
        for (int tick = 0; tick < 30; tick++)
            sim_ragdoll_step(self.solver, &self.assembly, NULL, TICK);
        sim_bulk bulk = sim_ragdoll_bulk(&self.rig, self.bodies);
        cr_expect_lt(sim_vec3_distance(sim_vec3_scale(bulk.velocity, bulk.mass), impulse), 1e-2f);
        sim_pool_release(&self.pool);
    }
}

static float depth_in(const sim_terrain *terrain, const doll *self) {
    float depth = -FLT_MAX;
    for (uint32_t i = 0; i < self->rig.body_count; i++) {
        sim_convex shape = sim_rigid_shape(&self->bodies[i]);
        sim_xz slope = sim_terrain_surface(terrain, sim_xz_of(shape.centre)).gradient;
        sim_vec3 low = sim_convex_support(&shape, (sim_vec3){slope.x, -1, slope.z});
        depth = sim_max(depth, sim_terrain_surface(terrain, sim_xz_of(low)).height - low.y);
    }
    return depth;
}

/* Makes each forearm, which ends in a hand, a twentieth of the heaviest body. */
static void lighten_hands(doll *self) {
    const sim_skeleton *skeleton = &self->rig.model->skeleton;
    float torso = 0;
    for (uint32_t i = 0; i < self->rig.body_count; i++)
        torso = sim_max(torso, self->bodies[i].mass);
    int hands = 0;
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (!strstr(skeleton->bones[bone].name, "hand")) continue;
        sim_rigid_body *hand = &self->bodies[self->rig.body_of_bone[bone]];
        hand->inertia = sim_vec3_scale(hand->inertia, torso / 20 / hand->mass);
        hand->mass = torso / 20;
        hands++;
    }
    cr_assert_eq(hands, 2);
}

Test(ragdoll, dropped_on_gentle_ground_it_holds_together_gains_no_energy_and_sleeps) {
    enum { SIDE = 21 };
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        heights[i] =
            2 + 0.12f * (float)column + 0.15f * sinf(0.9f * (float)row + 0.5f * (float)column);
    }
    const sim_level *level = level_on(heights, SIDE, SIDE, "'terrain': {'size': 20}");
    for (uint32_t seed = 0; seed < 6; seed++) {
        float turn = (float)seed;
        doll self;
        make(&self, level,
             (sim_posture){sim_frame_make((sim_vec3){8 + turn / 2, 7, 10}, turn, 0.1f + 0.9f * turn,
                                          0.4f * turn, 1),
                           sim_skeleton_clip(&person_of(level)->skeleton, "walk"), 0.17 * seed},
             (sim_vec3){0}, SIM_GRAVITY);
        lighten_hands(&self);
        double least = sim_rigid_energy(&self.assembly), gain = 0;
        float depth = -FLT_MAX, gap = 0;
        int awake = 0;
        for (int tick = 0; tick < 900; tick++) {
            if (sim_ragdoll_step(self.solver, &self.assembly, &level->scene, TICK))
                awake = tick + 1;
            least = fmin(least, sim_rigid_energy(&self.assembly));
            gain = fmax(gain, sim_rigid_energy(&self.assembly) - least);
            depth = sim_max(depth, depth_in(&level->scene.terrain, &self));
            gap = sim_max(gap, widest_gap(&self));
        }
        cr_log_info("asleep after %.1f s; deepest %.1f mm, widest joint %.1f mm, gain %.3f J, %.1f "
                    "degrees past a limit",
                    (double)awake * TICK, 1e3 * depth, 1e3 * gap, gain,
                    sim_degrees(excess_over(&self, self.joints)));
        cr_expect_lt(awake, 300);
        cr_expect_lt(depth, 0.02f);
        cr_expect_float_eq(depth_in(&level->scene.terrain, &self), 0, 0.005);
        cr_expect_lt(gap, 0.01f);
        cr_expect_lt(gain, 0.5, "which would lift it by under a millimetre");
        cr_expect_lt(excess_over(&self, self.joints), sim_radians(2));
        sim_pool_release(&self.pool);
    }
}
