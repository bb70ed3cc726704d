#include "physics/rigid/rigid.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>

enum { MOST = 48 };
static const float TICK = 1.0f / 30, G = 9.81f;
static const sim_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static sim_rigid_body bodies[MOST];
static sim_joint joints[MOST];
static sim_assembly all;
static const sim_scene *scene;
static sim_pool pool;
static sim_rigid_solver *solver;

/* `axis` is of length 1. */
static sim_quat turn_about(sim_vec3 axis, float radians) {
    float sine, cosine;
    sim_sincos(radians / 2, &sine, &cosine);
    return (sim_quat){axis.x * sine, axis.y * sine, axis.z * sine, cosine};
}

/* With a level from scenario text, or none. */
static void begin(float gravity, const char *level) {
    if (!solver) solver = sim_rigid_solver_create(&pool, MOST, MOST);
    all = (sim_assembly){.bodies = bodies, .joints = joints, .gravity = gravity};
    scene = level ? &level_of(level)->scene : NULL;
}

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(rigid, .fini = release);

static sim_rigid_body *add(sim_form form, sim_vec3 at, sim_vec3 half, float mass) {
    sim_convex shape = sim_convex_upright(form, at, half, (sim_xz){0, 1});
    bodies[all.body_count] = sim_rigid_body_make(&shape, mass);
    return &bodies[all.body_count++];
}

static sim_rigid_body *add_ball(sim_vec3 at, float radius, float mass) {
    return add(SIM_FORM_SPHERE, at, (sim_vec3){radius, radius, radius}, mass);
}

static sim_joint *join(sim_joint joint) {
    joints[all.joint_count] = joint;
    return &joints[all.joint_count++];
}

static bool run(float seconds) {
    bool awake = true;
    for (int i = 0; i < (int)(seconds / TICK + 0.5f); i++)
        awake = sim_rigid_step(solver, &all, scene, TICK);
    return awake;
}

typedef struct cycles {
    double period, decay; /* s, and 1/s */
} cycles;

/* From the times at which the last body's x rises through 0, and the energies then. */
static cycles measure(float tick, int count) {
    const sim_rigid_body *body = &bodies[all.body_count - 1];
    double times[2] = {0}, energies[2] = {0};
    for (int i = 0, seen = 0; seen <= count; i++) {
        cr_assert_lt(i, 10000);
        sim_rigid_body before = *body;
        double energy = sim_rigid_energy(&all);
        sim_rigid_step(solver, &all, NULL, tick);
        if (!(before.at.x < 0 && body->at.x >= 0)) continue;
        float share = before.at.x / (before.at.x - body->at.x);
        times[seen > 0] = ((float)i + share) * tick;
        energies[seen++ > 0] = energy + share * (sim_rigid_energy(&all) - energy);
    }
    return (cycles){(times[1] - times[0]) / count,
                    log(energies[0] / energies[1]) / 2 / (times[1] - times[0])};
}

static void expect_near(const char *what, double value, double exact, double share) {
    cr_log_info("%s: %.6g against %.6g, %+.4f%%", what, value, exact, 100 * (value / exact - 1));
    cr_expect_float_eq(value, exact, share * fabs(exact), "%s: %g, not %g", what, value, exact);
}

Test(rigid, a_spring_has_the_period_and_decay_of_the_closed_form) {
    static const float CASES[][4] = {/* kg, N/m, N s/m, ticks a second */
                                     {2, 50, 0.8f, 30},
                                     {80, 2000, 40, 30},
                                     {1, 10, 0.6f, 60},
                                     {0.5f, 2000, 2, 240}};
    for (size_t i = 0; i < SIM_COUNT(CASES); i++) {
        double mass = CASES[i][0], stiffness = CASES[i][1], decay = CASES[i][2] / (2 * mass);
        begin(0, NULL);
        add_ball(X, 0.1f, CASES[i][0]);
        sim_joint *spring = join(
            sim_joint_link(SIM_JOINT_SPRING, bodies, SIM_RIGID_WORLD, 0, (sim_vec3){-3, 0, 0}, X));
        spring->length = 3;
        spring->stiffness = CASES[i][1];
        spring->damping = CASES[i][2];
        cycles seen = measure(1 / CASES[i][3], 4);
        expect_near("period", seen.period, 2 * SIM_PI / sqrt(stiffness / mass - decay * decay),
                    0.01);
        expect_near("decay", seen.decay, decay, 0.01);
    }
}

/* Exact at any amplitude, by the arithmetic-geometric mean. */
static double pendulum_period(double length, double amplitude) {
    double a = 1, b = cos(amplitude / 2);
    for (int i = 0; i < 8; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * SIM_PI * sqrt(length / G) / a;
}

Test(rigid, a_pendulum_has_the_period_of_the_closed_form) {
    for (sim_joint_kind kind = SIM_JOINT_BALL; kind <= SIM_JOINT_ROD; kind++) {
        for (int degrees = 5; degrees <= 85; degrees += 40) {
            float angle = sim_radians(degrees);
            sim_vec3 top = {0, 0, 0}, at = {2 * sinf(angle), -2 * cosf(angle), 0};
            begin(G, NULL);
            add_ball(at, 0.5f, 3);
            bool turns = kind <= SIM_JOINT_HINGE; /* so that the ball's own inertia counts */
            join(turns ? sim_joint_pivot(kind, bodies, SIM_RIGID_WORLD, 0, top, Z)
                       : sim_joint_link(kind, bodies, SIM_RIGID_WORLD, 0, top, at));
            expect_near("pendulum", measure(TICK, 4).period,
                        pendulum_period(turns ? 2 + 0.4 * 0.25 / 2 : 2, angle), 0.01);
        }
    }
}

/* 12 links of 2 kg and 0.5 m from the origin along a direction, and then a ball. */
static void hang_chain(sim_joint_kind kind, sim_vec3 along, float ball) {
    begin(G, NULL);
    for (uint32_t i = 0; i <= 12; i++) {
        sim_vec3 top = sim_vec3_scale(along, 0.5f * (float)i);
        sim_vec3 middle = sim_vec3_advance(top, along, i < 12 ? 0.25f : 0.6f);
        sim_rigid_body *body =
            i < 12 ? add(SIM_FORM_CAPSULE, middle, (sim_vec3){0.05f, 0.25f, 0.05f}, 2)
                   : add_ball(middle, 0.6f, ball);
        body->turn = sim_quat_between(Y, along);
        body->group = 1;
        uint32_t above = i ? i - 1 : SIM_RIGID_WORLD;
        join(kind == SIM_JOINT_BALL
                 ? sim_joint_pivot(kind, bodies, above, i, top, along)
                 : sim_joint_link(kind, bodies, above, i, i ? bodies[above].at : top, middle));
    }
}

static double chain_stretch(void) {
    double extra = 0;
    for (uint32_t i = 0; i < all.joint_count; i++) {
        sim_joint_reading now = sim_joint_read(&joints[i], bodies);
        extra += fmax(sim_vec3_distance(now.on_a, now.on_b) - joints[i].length, 0);
    }
    return extra / 6;
}

/* From 150 degrees the ball falls on a slack chain, which then snaps taut. The solver takes
 * out any energy that it gains, so what shows a fault in it is how much it has had to take. */
Test(rigid, a_light_chain_under_a_heavy_ball_neither_stretches_nor_gains_energy) {
    static const struct {
        sim_joint_kind kind;
        float degrees, ball, kept, shed;
    } CASES[] = {{SIM_JOINT_BALL, 60, 2000, 0.8f, 1e-4f}, {SIM_JOINT_BALL, 90, 40, 0.8f, 0.02f},
                 {SIM_JOINT_BALL, 150, 2000, 0, 0.02f},   {SIM_JOINT_ROPE, 60, 2000, 0.8f, 0.02f},
                 {SIM_JOINT_ROPE, 150, 2000, 0, 2},       {SIM_JOINT_ROD, 90, 2000, 0.8f, 0.1f}};
    for (size_t i = 0; i < SIM_COUNT(CASES); i++) {
        hang_chain(CASES[i].kind, (sim_vec3){0, -1, 0}, CASES[i].ball);
        double hanging = sim_rigid_energy(&all);
        float angle = sim_radians(CASES[i].degrees);
        hang_chain(CASES[i].kind, (sim_vec3){0.8f * sinf(angle), -cosf(angle), 0.6f * sinf(angle)},
                   CASES[i].ball);
        double start = sim_rigid_energy(&all) - hanging, energy = start, stretch = 0, gain = -1;
        double shed = sim_rigid_energy_shed(solver);
        for (int tick = 0; tick < 300; tick++) {
            run(TICK);
            double now = sim_rigid_energy(&all) - hanging;
            gain = fmax(gain, (now - energy) / start);
            energy = now;
            stretch = fmax(stretch, chain_stretch());
        }
        shed = (sim_rigid_energy_shed(solver) - shed) / start;
        cr_log_info("chain %zu: stretch %.4f%%, greatest gain %.2g, %.3f%% shed, %.1f%% kept", i,
                    100 * stretch, gain, 100 * shed, 100 * energy / start);
        cr_expect_lt(stretch, 0.02, "chain %zu", i);
        cr_expect_lt(gain, 1e-6, "chain %zu gains more than rounding", i);
        cr_expect_lt(shed, CASES[i].shed, "chain %zu", i);
        cr_expect_gt(energy / start, CASES[i].kept, "chain %zu", i);
    }
}

Test(rigid, inertia_is_that_of_the_points_inside) {
    static const sim_form FORMS[] = {SIM_FORM_CAPSULE, SIM_FORM_CYLINDER, SIM_FORM_BOX};
    for (size_t i = 0; i < SIM_COUNT(FORMS); i++) {
        begin(0, NULL);
        sim_convex shape =
            sim_rigid_shape(add(FORMS[i], (sim_vec3){0}, (sim_vec3){0.5f, 1, 0.5f}, 7));
        double count = 0, about_x = 0, about_y = 0;
        for (int k = 0; k < 40 * 40 * 40; k++) {
            int x = k % 40, y = k / 40 % 40, z = k / 1600;
            sim_vec3 at = {((float)x - 19.5f) / 40, ((float)y - 19.5f) / 20,
                           ((float)z - 19.5f) / 40};
            if (!sim_convex_contains(&shape, at)) continue;
            count++;
            about_x += at.y * at.y + at.z * at.z;
            about_y += at.x * at.x + at.z * at.z;
        }
        expect_near("volume", sim_rigid_volume(bodies), 2 * count / 64000, 0.01);
        expect_near("inertia", bodies->inertia.x, 7 * about_x / count, 0.01);
        expect_near("inertia", bodies->inertia.y, 7 * about_y / count, 0.01);
    }
}

Test(rigid, a_box_spun_about_its_middle_axis_flips_and_keeps_its_angular_momentum) {
    begin(0, NULL);
    add(SIM_FORM_BOX, X, (sim_vec3){0.1f, 0.3f, 0.6f}, 5)->spin = (sim_vec3){0.05f, 6, 0};
    sim_vec3 momentum = sim_rigid_angular_momentum(bodies);
    float lowest = 1;
    for (int i = 0; i < 150; i++) {
        run(TICK);
        lowest = fminf(lowest, sim_quat_turn(bodies->turn, Y).y);
    }
    cr_expect_lt(lowest, -0.9f);
    cr_expect_lt(sim_vec3_distance(sim_rigid_angular_momentum(bodies), momentum),
                 1e-3f * momentum.y);
}

Test(rigid, limits_stop_a_hinge_and_a_ball_joint) {
    begin(G, NULL);
    add(SIM_FORM_BOX, X, (sim_vec3){1, 0.1f, 0.1f}, 10);
    sim_joint *hinge =
        join(sim_joint_pivot(SIM_JOINT_HINGE, bodies, SIM_RIGID_WORLD, 0, (sim_vec3){0}, Z));
    hinge->low = -0.5f, hinge->high = 0.25f;
    add(SIM_FORM_BOX, (sim_vec3){1, 0, 5}, (sim_vec3){1, 0.1f, 0.1f}, 10)->spin.x = 8;
    sim_joint *ball =
        join(sim_joint_pivot(SIM_JOINT_BALL, bodies, SIM_RIGID_WORLD, 1, (sim_vec3){0, 0, 5}, X));
    ball->low = -0.3f, ball->high = 0.3f, ball->swing = 0.7f;
    sim_rigid_push(bodies, (sim_vec3){2, 0, 0}, (sim_vec3){0, 60, 40});
    float highest = 0, twist = 0, swing = 0;
    for (int i = 0; i < 90; i++) {
        run(TICK);
        cr_assert_lt(sim_joint_read(hinge, bodies).swing, 0.005f);
        highest = fmaxf(highest, sim_joint_read(hinge, bodies).twist);
        twist = fmaxf(twist, fabsf(sim_joint_read(ball, bodies).twist));
        swing = fmaxf(swing, sim_joint_read(ball, bodies).swing);
    }
    cr_expect_float_eq(highest, 0.25f, 0.01f);
    cr_expect_float_eq(sim_joint_read(hinge, bodies).twist, -0.5f, 0.005f);
    cr_expect_float_eq(twist, 0.3f, 0.01f);
    cr_expect_float_eq(swing, 0.7f, 0.01f);
}

Test(rigid, friction_holds_slides_and_rolls_as_coulomb_says) {
    begin(G, "");
    add(SIM_FORM_BOX, (sim_vec3){19, 0.5f, 21}, (sim_vec3){0.5f, 0.5f, 0.5f}, 10)->velocity =
        (sim_vec3){3, 0, -4};
    sim_rigid_body *ball = add_ball((sim_vec3){36, 0.5f, 40}, 0.5f, 10);
    ball->velocity.x = 7, ball->rolling = 0;
    sim_rigid_body *drum =
        add(SIM_FORM_CYLINDER, (sim_vec3){56, 0.5f, 60}, (sim_vec3){0.5f, 1, 0.5f}, 10);
    drum->turn = sim_quat_between(Y, Z);
    drum->velocity.x = 6, drum->rolling = 0;
    run(2);
    expect_near("slide", sim_vec3_distance(bodies->at, (sim_vec3){19, 0.5f, 21}),
                25 / (2 * 0.6 * G), 0.01);
    expect_near("ball", ball->velocity.x, 5, 0.01);
    expect_near("drum", drum->velocity.x, 4, 0.01);

    for (int steep = 0; steep < 2; steep++) {
        float gradient = steep ? 0.65f : 0.55f, angle = atanf(gradient);
        float heights[4] = {0, 64 * gradient, 0, 64 * gradient};
        begin(G, NULL);
        scene = &level_on(heights, 2, 2, "'terrain': {'size': [64, 64]}")->scene;
        sim_vec3 at = {32, 32 * gradient + 0.2f / cosf(angle), 32};
        add(SIM_FORM_BOX, at, (sim_vec3){0.5f, 0.2f, 0.5f}, 10)->turn = turn_about(Z, angle);
        cr_expect_eq(run(2), steep);
        cr_expect_float_eq(sim_vec3_distance(bodies->at, at),
                           steep ? 2 * G * (sinf(angle) - 0.6f * cosf(angle)) : 0, 0.005f);
    }
}

Test(rigid, a_collision_keeps_momentum_and_bounces_by_its_restitution) {
    begin(0, NULL);
    sim_rigid_body *heavy = add_ball((sim_vec3){0}, 0.5f, 20),
                   *light = add_ball((sim_vec3){3, 0, 0}, 0.2f, 1);
    heavy->velocity.x = 14, heavy->bounce = 0.5f;
    light->rest = SIM_RIGID_ASLEEP;
    run(1);
    expect_near("momentum", 20 * heavy->velocity.x + light->velocity.x, 280, 1e-5);
    expect_near("parting", light->velocity.x - heavy->velocity.x, 7, 0.01);
}

Test(rigid, a_heavy_box_rests_on_light_ones_and_all_sleep_until_pushed) {
    begin(G, "");
    for (int i = 0; i < 5; i++)
        add(SIM_FORM_BOX, (sim_vec3){20 + 0.05f * (float)(i % 2), 0.5f + 1.01f * (float)i, 20},
            (sim_vec3){0.5f, 0.5f, 0.5f}, i < 4 ? 5 : 100)
            ->turn = turn_about(Y, 0.3f * (float)i);
    cr_assert_not(run(3));
    cr_expect_lt(sim_vec3_distance(bodies[4].at, (sim_vec3){20, 4.5f, 20}), 0.01f);
    sim_rigid_push(bodies, bodies->at, (sim_vec3){400, 0, 0});
    run(TICK);
    cr_expect_eq(bodies[4].rest, SIM_RIGID_AWAKE);
}

Test(rigid, a_fast_ball_does_not_pass_through_a_thin_wall) {
    begin(G, "'props': [{'at': [30, 20], 'size': [0.05, 5, 5]}]");
    add_ball((sim_vec3){20, 2, 20}, 0.05f, 1)->velocity.x = 200;
    run(1);
    cr_expect_lt(bodies->at.x, 30);
}

Test(rigid, every_shape_tumbles_to_rest_on_rough_ground_without_gaining_energy) {
    static const sim_form FORMS[] = {SIM_FORM_SPHERE, SIM_FORM_CAPSULE, SIM_FORM_CYLINDER,
                                     SIM_FORM_BOX};
    static float heights[33 * 33];
    for (int i = 0; i < 33 * 33; i++) heights[i] = 1 + 0.08f * sinf((float)(i * i % 97));
    begin(G, NULL);
    scene =
        &level_on(heights, 33, 33,
                  "'terrain': {'size': [32, 32]}, 'props': [{'at': [16, 16], 'size': [1, 1, 3]}]")
             ->scene;
    for (int i = 0; i < 16; i++) {
        float k = (float)i;
        sim_rigid_body *body =
            add(FORMS[i % 4], (sim_vec3){16 + sinf(3 * k), 3 + k, 16 + cosf(5 * k)},
                (sim_vec3){0.25f, i % 4 ? 0.45f : 0.25f, 0.25f}, i % 3 ? 2 : 40);
        body->spin = (sim_vec3){5 * sinf(k), 3, 5 * cosf(k)};
        body->rolling = 0.2f;
    }
    double energy = sim_rigid_energy(&all);
    for (int tick = 0; run(TICK); tick++) {
        cr_assert_lt(tick, 450);
        cr_assert_lt(sim_rigid_energy(&all), energy + 0.5, "tick %d: %g from %g", tick,
                     sim_rigid_energy(&all), energy);
        energy = sim_rigid_energy(&all);
    }
    for (uint32_t i = 0; i < all.body_count; i++)
        cr_expect_gt(bodies[i].at.y,
                     sim_terrain_surface(&scene->terrain, sim_xz_of(bodies[i].at)).height + 0.24f);
}
