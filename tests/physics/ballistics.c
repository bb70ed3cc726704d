#include "../support/cases.h"
#include "../support/files.h"
#include "base/random.h"
#include "physics/ballistics/aim.h"
#include "physics/ballistics/drag.h"
#include "physics/ballistics/impact.h"
#include "physics/ballistics/range.h"

#include <criterion/criterion.h>
#include <float.h>
#include <string.h>

static const sim_round rifle = {SIM_DRAG_G7, 0.243f, 0.011339809f, 0.0078232f, 0.031496f, 800,
                                0,           1,      1.5e9f};
static const sim_round shell = {SIM_DRAG_G1, 0.1f, 0.2f, 0.04f, 0.08f, 76, 0, 1, 1.5e9f};
static const sim_round pellet = {SIM_DRAG_G1, 0.02f, 0.0005f, 0.0045f, 0.006f, 300, 0, 1, 1e8f};
static const sim_round stone = {SIM_DRAG_NONE, 0, 0.2f, 0.05f, 0, 30, 0, 1, 1e8f};
static const sim_vec3 origin = {0}, still = {0};

static sim_vec3 raised(double degrees) {
    return (sim_vec3){(float)cos(degrees * M_PI / 180), (float)sin(degrees * M_PI / 180), 0};
}

/* As a world flies it, at 30 Hz. */
static sim_flight flown(const sim_round *round, const sim_air *air, sim_flight flight,
                        double seconds) {
    for (int steps = 0; seconds > 1e-7; steps++) {
        cr_assert_lt(steps, 100000);
        seconds -= sim_flight_step(round, air, &flight, (float)fmin(seconds, 1.0 / 30));
    }
    return flight;
}

/* Where it comes down to the muzzle's height. */
static sim_vec3 landing(const sim_round *round, const sim_air *air, double degrees) {
    sim_flight flight = sim_flight_launch(round, air, origin, raised(degrees)), before;
    do {
        before = flight;
        sim_flight_step(round, air, &flight, 1);
        cr_assert_lt(flight.age, SIM_LONGEST_FLIGHT);
    } while (flight.at.y >= 0);
    return sim_flight_between(&before, &flight, before.at.y / (before.at.y - flight.at.y)).at;
}

/* Fired level. */
static sim_flight passing(sim_round round, sim_air air, float range) {
    sim_screen screen = {.range = range};
    cr_assert_eq(sim_range_fire(&(sim_range_shot){.round = round, .air = air}, &screen, 1), 1);
    return screen.flight;
}

static sim_vec3 random_vector(sim_random *random, float most) {
    sim_vec3 v;
    v.x = sim_random_range(random, -most, most);
    v.y = sim_random_range(random, -most, most);
    v.z = sim_random_range(random, -most, most);
    return v;
}

Test(drag, tables_are_the_public_ones) {
    for (sim_drag_model model = SIM_DRAG_G1; model <= SIM_DRAG_G7; model++) {
        const char *name = model == SIM_DRAG_G1 ? "g1" : "g7";
        const char *text = read_file(data_path(formatted("ballistics/%s_drag.csv", name)), NULL);
        int rows = 0;
        for (char *at = strchr(text, '\n'); at && at[1]; at = strchr(at, '\n'), rows++) {
            double mach = strtod(at, &at), coefficient = strtod(at + 1, &at);
            cr_expect_float_eq(sim_standard_drag(model, mach), coefficient, 1e-12, "at %g", mach);
        }
        cr_expect_eq(rows, model == SIM_DRAG_G1 ? 79 : 84);
    }
}

Test(drag, pejsa_follows_its_closed_form) {
    sim_round round = rifle;
    round.drag_model = SIM_DRAG_PEJSA;
    round.bc = 0.45f;
    sim_air air = sim_standard_air();
    sim_drag drag = sim_drag_of(&round, &air, false);
    double v = round.muzzle_velocity, n = drag.slope, f = 1 / sim_drag_per_metre(&drag, v);
    cr_assert(n > 0.3 && n < 0.6);
    for (int x = 100; x <= 500; x += 100) {
        double left = 1 - n * x / f;
        sim_flight flight = passing(round, air, (float)x);
        cr_expect_float_eq(flight.velocity.x, v * pow(left, 1 / n), 0.01);
        cr_expect_float_eq(flight.age, f / (v * (1 - n)) * (pow(left, 1 - 1 / n) - 1), 2e-5);
    }
}

Test(drag, pejsa_is_within_2_percent_of_the_g1_drop_above_mach_1_4) {
    sim_air air = sim_standard_air();
    double worst = 0;
    for (int speed = 500; speed <= 1400; speed += 100)
        for (int tenths = 1; tenths <= 10; tenths += 3) {
            sim_round g1 = {SIM_DRAG_G1, 0.1f * (float)tenths, .muzzle_velocity = (float)speed};
            sim_round pejsa = g1;
            pejsa.drag_model = SIM_DRAG_PEJSA;
            sim_flight flight = sim_flight_launch(&g1, &air, origin, raised(0));
            for (flight = flown(&g1, &air, flight, 0.005);
                 sim_vec3_length(flight.velocity) > 1.4 * air.speed_of_sound;
                 flight = flown(&g1, &air, flight, 0.2 * g1.bc / 10))
                worst = fmax(worst, fabs(passing(pejsa, air, flight.at.x).at.y / flight.at.y - 1));
        }
    cr_log_info("Pejsa's drop differs by %.2f%% at most", 100 * worst);
    cr_assert(worst > 0 && worst < 0.02, "%g", worst);
}

Test(air, is_the_standard_atmosphere) {
    /* Altitude, density and speed of sound. */
    const float rows[][3] = {
        {0, 1.225f, 340.29f}, {5000, 0.7361f, 320.53f}, {11000, 0.3639f, 295.07f}};
    for (int i = 0; i < 3; i++) {
        sim_air air;
        sim_air_set_weather(&air, sim_standard_temperature(rows[i][0]),
                            sim_standard_pressure(rows[i][0]), 0);
        cr_expect_float_eq(air.density, rows[i][1], 1e-4);
        cr_expect_float_eq(air.speed_of_sound, rows[i][2], 0.01);
    }
}

Test(flight, is_a_parabola_without_drag) {
    sim_air air = sim_standard_air();
    cr_expect_float_eq(landing(&stone, &air, 30).x, 900 * sin(M_PI / 3) / 9.80665, 0.005);
}

/* Euler's method in tiny steps, with the laws written out. */
static sim_vec3 slowly_flown(const sim_round *round, const sim_air *air, sim_vec3 direction,
                             double seconds) {
    enum { STEPS = 20000 };
    const double h = seconds / STEPS, wind[] = {air->wind.x, air->wind.y, air->wind.z};
    const double spin[] = {air->earth_spin.x, air->earth_spin.y, air->earth_spin.z};
    double at[3] = {0}, v[] = {direction.x, direction.y, direction.z};
    for (int i = 0; i < 3; i++) v[i] *= round->muzzle_velocity;
    for (int step = 0; step < STEPS; step++) {
        double speed = hypot(hypot(v[0] - wind[0], v[1] - wind[1]), v[2] - wind[2]), a[3];
        double braking = air->density * speed * M_PI / (8 * 703.0696 * round->bc) *
                         sim_standard_drag(round->drag_model, speed / air->speed_of_sound);
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3, k = (i + 2) % 3;
            a[i] = -braking * (v[i] - wind[i]) - 2 * (spin[j] * v[k] - spin[k] * v[j]);
        }
        a[1] -= air->gravity;
        for (int i = 0; i < 3; i++) {
            at[i] += (v[i] + a[i] * h / 2) * h;
            v[i] += a[i] * h;
        }
    }
    return (sim_vec3){(float)at[0], (float)at[1], (float)at[2]};
}

Test(flight, matches_a_slow_integration_in_any_direction) {
    sim_random random = {1};
    const sim_round *const rounds[] = {&rifle, &shell, &pellet};
    for (int i = 0; i < test_cases() / 40; i++) {
        const sim_round *round = rounds[i % 3];
        sim_air air = sim_standard_air();
        air.wind = random_vector(&random, 20);
        air.earth_spin = random_vector(&random, 0.01f);
        sim_vec3 direction = sim_vec3_unit(random_vector(&random, 1), raised(0));
        double seconds = sim_random_range(&random, 0.1f, 2.5f);
        sim_vec3 fast =
            flown(round, &air, sim_flight_launch(round, &air, origin, direction), seconds).at;
        sim_vec3 slow = slowly_flown(round, &air, direction, seconds);
        cr_assert_lt(sim_vec3_distance(fast, slow), 2e-4f * sim_vec3_length(slow), "case %d", i);
    }
}

Test(flight, case_37_wind_orders_the_range_and_drifts_it_downwind) {
    const sim_vec3 winds[] = {{10, 0, 0}, {0, 0, 0}, {-10, 0, 0}, {0, 0, 10}, {0, 0, -10}};
    const sim_round *const rounds[] = {&rifle, &shell, &pellet};
    for (int r = 0; r < 3; r++) {
        sim_air air = sim_standard_air();
        sim_vec3 at[5];
        for (int i = 0; i < 5; i++) {
            air.wind = winds[i];
            at[i] = landing(rounds[r], &air, 20);
        }
        cr_expect(at[0].x > at[1].x && at[1].x > at[2].x);
        cr_expect(at[0].z == 0 && at[1].z == 0 && at[2].z == 0);
        cr_expect(at[3].z > 1 && at[4].z == -at[3].z && at[4].x == at[3].x);
    }
}

Test(flight, case_37_a_shell_that_moves_with_the_wind_feels_no_drag) {
    sim_air air = sim_standard_air();
    air.gravity = 0;
    air.wind = (sim_vec3){30, 2, -14};
    for (sim_drag_model model = SIM_DRAG_G1; model <= SIM_DRAG_PEJSA; model++) {
        sim_round round = shell;
        round.drag_model = model;
        sim_flight flight = flown(&round, &air, (sim_flight){.velocity = air.wind}, 5);
        cr_expect_eq(sim_vec3_distance(flight.velocity, air.wind), 0);
        cr_expect_lt(sim_vec3_distance(flight.at, sim_vec3_scale(air.wind, 5)), 1e-3);
    }
}

Test(flight, eastward_lands_higher_than_westward_and_the_north_turns_it_right) {
    sim_air air = sim_standard_air();
    sim_flight plain = passing(rifle, air, 1000);
    for (int latitude = -60; latitude <= 60; latitude += 40) {
        air.earth_spin = sim_earth_spin(sim_radians(latitude), sim_radians(90));
        sim_flight east = passing(rifle, air, 1000);
        air.earth_spin = sim_earth_spin(sim_radians(latitude), sim_radians(270));
        sim_flight west = passing(rifle, air, 1000);
        cr_expect(east.at.y > plain.at.y + 0.05f && west.at.y < plain.at.y - 0.05f);
        cr_expect(east.at.z * (float)latitude > 0 && west.at.z * (float)latitude > 0);
    }
}

Test(flight, spin_drifts_with_the_twist_and_too_little_of_it_tumbles) {
    sim_air air = sim_standard_air();
    sim_round spun = rifle;
    spun.twist = 0.254f;
    /* 175 grains, 0.308 by 1.24 inches, a turn in 10 inches, 2,624.7 ft/s. */
    double t = 10 / 0.308, l = 1.24 / 0.308;
    double miller = 30 * 175 / (t * t * pow(0.308, 3) * l * (1 + l * l)) * cbrt(2624.67 / 2800);
    cr_expect_float_eq(sim_round_stability(&spun, 1.225f), miller, 1e-4);
    cr_expect_float_eq(sim_round_stability(&spun, 1.225f / 2), 2 * miller, 1e-4);
    sim_flight right = passing(spun, air, 600);
    cr_expect_float_eq(right.at.z, 0.0254 * 1.25 * (miller + 1.2) * pow(right.age, 1.83), 1e-4);
    spun.twist = -0.254f;
    cr_expect_eq(passing(spun, air, 600).at.z, -right.at.z);

    spun.twist = (float)(0.254 * sqrt(miller / 1.01));
    sim_flight stable = passing(spun, air, 300);
    spun.twist = (float)(0.254 * sqrt(miller / 0.99));
    sim_flight tumbling = passing(spun, air, 300);
    cr_expect(!stable.tumbling && tumbling.tumbling);
    cr_expect_lt(tumbling.velocity.x, 0.6f * stable.velocity.x);
}

/* Whether there is a solution. If so, the shot must meet the target. */
static bool hits(const sim_round *round, const sim_air *air, sim_vec3 target, sim_vec3 velocity,
                 sim_firing_solution *aim) {
    bool solved = sim_aim_solve(round, air, origin, target, velocity, aim);
    cr_assert_leq(aim->rounds, SIM_MAX_AIM_ROUNDS);
    cr_assert_float_eq(sim_vec3_length(aim->direction), 1, 1e-5);
    if (!solved) return false;
    sim_flight shot =
        flown(round, air, sim_flight_launch(round, air, origin, aim->direction), aim->seconds);
    sim_vec3 met = sim_vec3_advance(target, velocity, aim->seconds);
    cr_assert_lt(sim_vec3_distance(shot.at, met), 1e-3f + 3e-4f * sim_vec3_length(target),
                 "at %g, %g, %g", target.x, target.y, target.z);
    return true;
}

/* How far any elevation carries along a slope, by trying them all. */
static float farthest_along(const sim_round *round, const sim_air *air, double slope) {
    sim_vec3 along = raised(slope), across = raised(slope + 90);
    float farthest = 0;
    for (int i = 1; i < 60; i++) {
        sim_vec3 direction = raised(slope + (90 - slope) * i / 60);
        sim_flight flight = sim_flight_launch(round, air, origin, direction), before;
        do {
            before = flight;
            sim_flight_stride(round, air, &flight, 0.1f);
        } while (sim_vec3_dot(flight.at, across) >= 0);
        float above = sim_vec3_dot(before.at, across), below = sim_vec3_dot(flight.at, across);
        sim_vec3 at = sim_flight_between(&before, &flight, above / (above - below)).at;
        farthest = fmaxf(farthest, sim_vec3_dot(at, along));
    }
    return farthest;
}

static float ceiling_of(const sim_round *round, const sim_air *air) {
    sim_flight flight = sim_flight_launch(round, air, origin, (sim_vec3){0, 1, 0});
    while (flight.velocity.y > 0) sim_flight_step(round, air, &flight, 1);
    return flight.at.y;
}

Test(aim, case_36_hits_at_99_percent_of_its_reach_and_refuses_101) {
    const sim_round *const rounds[] = {&rifle, &shell, &pellet, &stone};
    const double slopes[] = {-30, 0, 45, 80, 90};
    sim_air air = sim_standard_air();
    sim_firing_solution aim;
    for (int r = 0; r < 4; r++)
        for (int i = 0; i < 5; i++) {
            bool overhead = slopes[i] == 90;
            sim_vec3 along = overhead ? (sim_vec3){0, 1, 0} : raised(slopes[i]);
            float reach =
                overhead ? ceiling_of(rounds[r], &air) : farthest_along(rounds[r], &air, slopes[i]);
            const float shares[] = {0.001f, 0.5f, 0.99f, 1.01f, 2, 1000};
            for (int k = 0; k < 6; k++)
                cr_expect_eq(
                    hits(rounds[r], &air, sim_vec3_scale(along, shares[k] * reach), still, &aim),
                    shares[k] < 1, "round %d, slope %g, %g of %g m", r, slopes[i], shares[k],
                    reach);
        }
}

Test(aim, takes_the_low_arc) {
    sim_air air = sim_standard_air();
    sim_firing_solution aim;
    cr_assert(hits(&stone, &air, (sim_vec3){0, 0, -70}, still, &aim));
    cr_expect_float_eq(asin(aim.direction.y), asin(70 * 9.80665 / 900) / 2, 1e-4);
}

/* Each target is put where some shot meets it, so there is always a solution, and none later. */
Test(aim, leads_any_target_that_some_shot_meets) {
    sim_random random = {2};
    sim_round spun = rifle;
    spun.twist = 0.254f;
    const sim_round *const rounds[] = {&spun, &shell, &pellet, &stone};
    for (int i = 0; i < test_cases(); i++) {
        const sim_round *round = rounds[i % 4];
        sim_air air = sim_standard_air();
        air.wind = random_vector(&random, 8);
        air.earth_spin = random_vector(&random, 7e-5f);
        sim_vec3 direction = sim_vec3_unit(random_vector(&random, 1), raised(0));
        sim_vec3 velocity = random_vector(&random, 6);
        float seconds = sim_random_range(&random, 0.001f, 2);
        sim_flight shot =
            flown(round, &air, sim_flight_launch(round, &air, origin, direction), seconds);
        sim_firing_solution aim;
        cr_assert(hits(round, &air, sim_vec3_advance(shot.at, velocity, -seconds), velocity, &aim),
                  "case %d", i);
        cr_assert_leq(aim.seconds, 1.01f * seconds, "case %d", i);
    }
}

Test(aim, gives_up_on_a_target_that_outruns_the_shot) {
    sim_air air = sim_standard_air();
    sim_firing_solution aim;
    cr_expect_not(hits(&stone, &air, (sim_vec3){20, 0, 0}, (sim_vec3){31, 0, 0}, &aim));
    cr_expect(aim.direction.x == 1 && aim.seconds == 0);
    cr_expect(hits(&stone, &air, (sim_vec3){200, 0, 0}, (sim_vec3){-60, 0, 0}, &aim));
}

static const sim_substance pine = {500, 4e7f}, steel = {7850, 1e9f}, flesh = {1050, 2e6f};

Test(impact, depth_and_exit_speed_match_the_force_integrated) {
    const sim_substance substances[] = {pine, steel, flesh};
    sim_round round = rifle;
    round.nose = 0.8f;
    for (int i = 0; i < 3; i++) {
        sim_substance in = substances[i];
        double depth = sim_impact_depth(&round, false, in, 700), h = depth / 20000, x = 0;
        double area = M_PI / 4 * round.diameter * round.diameter,
               energy = round.mass * 700 * 700 / 2;
        for (int step = 1; energy > 0; step++) {
            energy -= h * area * (in.resistance + round.nose * in.density * energy / round.mass);
            x += h;
            if (step % 6000 == 0)
                cr_expect_float_eq(sim_impact_exit_speed(&round, false, in, 700, (float)x),
                                   sqrt(2 * energy / round.mass), 0.2);
        }
        cr_expect_float_eq(x / depth, 1, 1e-3);
        cr_expect_eq(sim_impact_exit_speed(&round, false, in, 700, (float)(1.001 * depth)), 0);
        cr_expect_lt(sim_impact_depth(&round, true, in, 700), depth / 4);
    }
}

static sim_impact_kind outcome(sim_substance floor, double degrees, float thickness) {
    sim_flight flight = {.velocity = sim_vec3_scale(raised(-degrees), 800)};
    return sim_impact_resolve(&rifle, &flight, floor, (sim_vec3){0, 1, 0}, thickness).kind;
}

Test(impact, stops_shatters_ricochets_or_goes_through) {
    cr_expect_eq(outcome(pine, 90, 0.05f), SIM_IMPACT_PIERCES);
    cr_expect_eq(outcome(pine, 90, 2), SIM_IMPACT_STOPS);
    cr_expect_eq(outcome(pine, 20, FLT_MAX), SIM_IMPACT_STOPS);
    cr_expect_eq(outcome(pine, 2, FLT_MAX), SIM_IMPACT_RICOCHETS);
    cr_expect_eq(outcome(steel, 90, 0.001f), SIM_IMPACT_PIERCES);
    cr_expect_eq(outcome(steel, 90, 0.05f), SIM_IMPACT_SHATTERS);
    cr_expect_eq(outcome(steel, 30, 0.05f), SIM_IMPACT_SHATTERS);
    cr_expect_eq(outcome(steel, 15, 0.05f), SIM_IMPACT_RICOCHETS);
}

Test(impact, keeps_momentum_and_never_gains_energy) {
    sim_random random = {3};
    const sim_substance substances[] = {pine, steel, flesh};
    int seen[4] = {0};
    for (int i = 0; i < test_cases(); i++) {
        const sim_flight before = {.velocity = random_vector(&random, 600)};
        sim_vec3 normal = sim_vec3_unit(random_vector(&random, 1), raised(0));
        float thickness = powf(10, sim_random_range(&random, -3, 1));
        sim_flight after = before;
        sim_impact impact =
            sim_impact_resolve(&rifle, &after, substances[i % 3], normal, thickness);
        seen[impact.kind]++;
        float kept = sim_vec3_length(after.velocity) / sim_vec3_length(before.velocity);
        cr_assert_leq(kept, 1 + 1e-6);
        cr_assert_float_eq(impact.energy_left, kept * kept, 1e-5);
        cr_assert_eq(kept > 0, impact.kind >= SIM_IMPACT_RICOCHETS);
        cr_assert_leq(impact.depth, thickness);
        sim_vec3 sum = sim_vec3_advance(after.velocity, impact.impulse, 1 / rifle.mass);
        cr_assert_lt(sim_vec3_distance(sum, before.velocity), 1e-3);
        if (impact.kind == SIM_IMPACT_RICOCHETS)
            cr_assert_leq(
                sim_vec3_dot(after.velocity, normal) * sim_vec3_dot(before.velocity, normal), 0);
    }
    for (int kind = 0; kind < 4; kind++) cr_expect_gt(seen[kind], 0);
}
