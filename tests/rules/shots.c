/* Projectiles, materials, arms and blows in a world. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/random.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SLUG                                                                                       \
    "'kind': 'projectile', 'round': {'muzzle_velocity': 900, 'mass': 0.01, 'diameter': 0.008}"
#define POST "'post': {'role': 'creature', 'speed': 0, 'health': 1e6, 'radius': 0.15, 'height': 2}"
static const double DEGREE = 3.14159265358979 / 180;

/* Player 1 stands at [50, 10], facing +z, with a weapon that has these keys. */
static sim_world *range_with(const char *weapon, const char *more) {
    return world_of(formatted(
        "'terrain': {'size': [100, 700]}, 'navigation': {'spacing': 32},"
        "'weapons': {'it': {'damage': 100, 'cooldown': 0, 'range': 680, 'height': 1.3, %s}},"
        "'species': {" POST ", 'runner': {'health': 1e6},"
        "'dummy': {'extends': 'post', 'height': 1.8, 'radius': 0.4, 'model': 'hunter'},"
        "'shot': {'role': 'player', 'height': 1.8, 'weapon': ['it', 'rifle', 'machete']}},"
        "'players': [{'species': 'shot', 'at': [50, 10], 'driver': 'host'}]%s%s",
        weapon, *more ? ", " : "", more));
}

static void order(sim_world *world, sim_command_kind kind) {
    give(world, COMMAND(.kind = kind, .id = 1));
}

static void look(sim_world *world, double yaw, double pitch) {
    give(world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .yaw = (float)(yaw * DEGREE),
                        .pitch = (float)(pitch * DEGREE)));
}

static void wield(sim_world *world, const char *name) {
    give(world, COMMAND(.kind = SIM_COMMAND_WIELD, .id = 1, .name = name));
}

typedef struct story {
    const char *events; /* their names, each after a space */
    sim_impact_info fired, first, last;
    sim_event ending;
} story;

/* Fires, and steps until nothing flies. */
static story shoot(sim_world *world) {
    story told = {.events = ""};
    order(world, SIM_COMMAND_FIRE);
    do {
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        sim_event event = {.size = sizeof event};
        sim_impact_info impact;
        for (size_t i = 0; sim_world_event(world, i, &event); i++) {
            if (!sim_inspect_impact(world, i, &impact)) continue;
            if (!strcmp(event.event, "fired")) {
                told.fired = impact;
                continue;
            }
            if (!*told.events) told.first = impact;
            told.events = formatted("%s %s", told.events, event.event);
            told.last = impact;
            told.ending = event;
        }
    } while (sim_inspect_projectile(world, 0, &(sim_projectile_info){0}));
    return told;
}

static float lost(const sim_world *world, sim_id id) {
    return 1e6f - entity_of(world, id).health;
}

/* A tick's flight is 30 m. From the nearest places her arms and any barrel are through the wall. */
Test(shots, meet_the_near_face_of_a_thin_wall_from_every_distance) {
    const char *const weapons[] = {SLUG, "'kind': 'hitscan'"};
    for (int i = 0; i < 2; i++) {
        sim_world *world =
            range_with(weapons[i], "'props': [{'at': [50, 50.005], 'size': [4, 3, 0.01]}],"
                                   "'creatures': [{'species': 'post', 'at': [50, 50.17]}]");
        for (int cm = 1; cm <= 3100; cm++) {
            give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1,
                                .position = {50, 0, 50 - (float)cm / 100}));
            story told = shoot(world);
            cr_assert_str_eq(told.events, " struck", "from %d cm:%s", cm, told.events);
            cr_assert(fabsf(told.first.point.z - 50) < 1e-4f && told.first.direction.z < -0.999f);
        }
        cr_assert_eq(lost(world, 2), 0);
    }
}

static const char *slab(const char *material, double z, double thickness) {
    return formatted("{'at': [50, %g], 'size': [4, 3, %g], 'material': '%s'}", z + thickness / 2,
                     thickness, material);
}

static sim_world *behind(const char *props) {
    return range_with(
        SLUG,
        formatted("'props': [%s], 'creatures': [{'species': 'post', 'at': [50, 25]}]", props));
}

/* The square of the slug's speed beyond a thickness. */
static double beyond(double speed2, double density, double resistance, double thickness) {
    double length = 0.01 / (3.14159265 * 0.004 * 0.004 * density),
           still2 = 2 * resistance / density;
    return (speed2 + still2) * exp(-thickness / length) - still2;
}

static void expect_damage(const char *props, double speed2) {
    sim_world *world = behind(props);
    shoot(world);
    cr_expect_float_eq(lost(world, 2), 100 * speed2 / 81e4, 0.5, "%s: %g, not %g", props,
                       lost(world, 2), 100 * speed2 / 81e4);
}

Test(shots, go_through_what_yields_and_do_less_damage) {
    expect_damage("", 81e4);
    expect_damage(slab("wood", 20, 0.2), beyond(81e4, 550, 4e7, 0.2));
    expect_damage(formatted("%s, %s", slab("wood", 20, 0.1), slab("wood", 21, 0.1)),
                  beyond(81e4, 550, 4e7, 0.2));
    expect_damage("{'at': [50, 20], 'size': [4, 3, 0.1], 'material': 'wood', 'yaw': 60}",
                  beyond(81e4, 550, 4e7, 0.2));
    expect_damage("{'shape': 'wall', 'at': [50, 20], 'size': [4, 3], 'material': 'wood'}",
                  beyond(81e4, 550, 4e7, 0.02));
    expect_damage(slab("wood", 20, 1), 0);
    expect_damage(slab("foliage", 20, 1), 81e4);
}

Test(shots, go_through_a_rigid_body_as_through_a_prop_of_its_material) {
    sim_world *world = range_with(
        SLUG,
        "'creatures': [{'species': 'post', 'at': [50, 25]}],"
        "'bodies': [{'at': [50, 20], 'size': [4, 3, 0.2], 'material': 'wood', 'hold': 'trigger'}]");
    shoot(world);
    cr_expect_float_eq(lost(world, 2), 100 * beyond(81e4, 550, 4e7, 0.2) / 81e4, 0.5);
}

Test(shots, feel_the_harder_of_two_that_overlap) {
    double speed2 = beyond(beyond(81e4, 550, 4e7, 0.1), 2500, 1e8, 0.02);
    expect_damage(formatted("%s, %s", slab("wood", 20, 0.2), slab("glass", 20.1, 0.02)),
                  beyond(speed2, 550, 4e7, 0.08));
    expect_damage(formatted("%s, %s", slab("wood", 20, 0.2), slab("solid", 20.1, 0.001)), 0);
}

Test(shots, shatter_on_steel_and_glance_off_it_at_a_shallow_angle) {
    story told = shoot(behind(slab("steel", 20, 0.03)));
    cr_expect_str_eq(told.events, " shattered");
    cr_expect_str_eq(told.first.material, "steel");
    told = shoot(behind("{'at': [50, 20], 'size': [8, 3, 0.03], 'material': 'steel', 'yaw': 80},"
                        "{'at': [50, 40], 'size': [40, 3, 1]}"));
    cr_assert_str_eq(told.events, " ricocheted struck");
    double turn = fabs(atan2(told.last.point.x - told.first.point.x,
                             told.last.point.z - told.first.point.z)) /
                  DEGREE;
    cr_expect(turn > 10 && turn < 20, "it leaves flatter than it came: %g", turn);
}

Test(shots, pass_through_one_body_into_the_next) {
    sim_world *world = range_with(SLUG, "'creatures': [{'species': 'post', 'at': [50, 20]},"
                                        "{'species': 'post', 'at': [50, 20.31]}]");
    shoot(world);
    cr_expect_float_eq(lost(world, 2), 100, 0.1);
    cr_expect_float_eq(lost(world, 3), 100 * beyond(81e4, 1060, 5e6, 0.3) / 81e4, 0.5);
    cr_expect_eq(total_of(world, "hit"), 2);
}

Test(shots, stop_at_a_door_until_it_opens) {
    sim_world *world = range_with(
        SLUG, "'props': [{'name': 'gate', 'at': [50, 20], 'size': [4, 3, 0.1], 'door': 'closed'}],"
              "'triggers': [{'area': [40, 0, 60, 5], 'open': 'gate'}]");
    cr_expect_float_eq(shoot(world).first.point.z, 19.95, 1e-3);
    give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = {50, 0, 3}));
    run_until(world, "opened", 5);
    cr_expect_gt(shoot(world).first.point.z, 100);
}

Test(shots, fall_as_gravity_says_and_end_at_their_range) {
    sim_world *world = range_with(SLUG, "");
    cr_expect_float_eq(shoot(world).first.point.z, 10 + 900 * sqrt(2 * 1.3 / 9.81), 0.5);
    look(world, 0, 5);
    uint64_t began = sim_world_tick(world);
    cr_expect_str_empty(shoot(world).events);
    cr_expect_eq(sim_world_tick(world) - began, 23); /* 680 m at 30 m a tick */
}

Test(shots, come_down_on_one_who_fires_straight_up) {
    sim_world *world = range_with(
        "'kind': 'projectile', 'round': {'muzzle_velocity': 15, 'mass': 0.1, 'diameter': 0.05}",
        "");
    look(world, 0, 90);
    story told = shoot(world);
    cr_expect(told.ending.target == 1 && told.ending.tick > 80);
}

/* Where the rifle's bullet meets a wall, from its line of sight. */
static sim_vec3 rifle_at(double metres, const char *air) {
    sim_world *world = world_of(formatted(
        "'terrain': null, 'air': {%s}, 'weapons': {'rifle': {'spread': 0}}, 'species': {'shot': "
        "{'role': 'player', 'weapon': 'rifle'}}, 'props': [{'at': [%g, -9, 0], 'size': [1, 20, "
        "20]}],"
        "'players': [{'species': 'shot', 'at': [0, 0, 0], 'yaw': 90, 'driver': 'host'}]",
        air, metres + 0.5));
    story told = shoot(world);
    cr_assert_float_eq(told.first.point.x, metres, 1e-3);
    return (sim_vec3){0, told.first.point.y - 1.5f, told.first.point.z};
}

Test(shots, of_the_rifle_are_zeroed_and_feel_the_air_and_the_earth) {
    cr_expect_float_eq(rifle_at(100, "").y, 0, 0.003);
    sim_vec3 still = rifle_at(600, "");
    cr_expect(still.y < -3 && still.y > -4 && still.z > 0.03f, "%g, %g", still.y, still.z);
    cr_expect_gt(rifle_at(600, "'wind': [0, 5]").z, still.z + 1);
    cr_expect_gt(rifle_at(600, "'atmosphere': {'altitude': 3000}").y, still.y + 0.2f);
    cr_expect_gt(rifle_at(600, "'latitude': 0").y, still.y + 0.02f); /* eastward */
    cr_expect_gt(rifle_at(600, "'latitude': 80").z, still.z + 0.02f);
}

Test(shots, do_damage_by_the_limb) {
    sim_world *world =
        range_with("'kind': 'hitscan'", "'creatures': [{'species': 'dummy', 'at': [50, 20]}]");
    const struct {
        double x, y, damage;
        const char *limb;
    } marks[] = {{0, 1.65, 200, "head"}, {0, 1.3, 100, "chest"}, {0.14, 0.3, 50, "left_leg"}};
    for (int i = 0; i < 3; i++) {
        look(world, atan2(marks[i].x, 10) / DEGREE, atan2(marks[i].y - 1.3, 10) / DEGREE);
        story told = shoot(world);
        cr_assert_str_eq(told.events, " hit");
        cr_expect_str_eq(told.ending.limb, marks[i].limb);
        cr_expect_eq(told.first.damage, marks[i].damage);
    }
    cr_expect_eq(lost(world, 2), 350);
}

Test(shots, push_a_body_the_way_that_they_go) {
    for (int impulse = 0; impulse <= 300; impulse += 300) {
        sim_world *world = range_with(formatted("'impulse': %d", impulse),
                                      "'creatures': [{'species': 'runner', 'at': [50, 20]}]");
        shoot(world);
        run_ticks(world, 15);
        float moved = entity_of(world, 2).position.z - 20;
        cr_expect(impulse ? moved > 0.3f : moved == 0, "%g m for %d N s", moved, impulse);
    }
}

/* The public query looks at every body. */
Test(shots, find_the_body_that_a_search_of_all_finds) {
    sim_level *level = level_of(
        "'terrain': {'size': 200}, 'weapons': {'gun': {'damage': 0, 'cooldown': 0, 'impulse': 0,"
        "'magazine': 0, 'ammo': 1000, 'recoil': 0}}, 'players': [{'at': [100, 100]}],"
        "'species': {" POST
        "}, 'creatures': [{'species': 'post', 'count': 300, 'area': [0, 0, 200, "
        "200]}, {'species': 'sentry', 'count': 200, 'area': [0, 0, 200, 200]}]");
    sim_world *world = world_in(level, 3);
    sim_query query;
    sim_query_init(&query, sizeof query, level);
    query.world = world;
    query.bodies = true;
    query.ignore = 1;
    sim_random random = {35};
    for (int i = 0; i < 200; i++) {
        look(world, sim_random_range(&random, -180, 180), 0);
        story told = shoot(world);
        sim_vec3 from = told.fired.point, way = told.fired.direction;
        sim_segment line = {from, {from.x + 150 * way.x, from.y, from.z + 150 * way.z}};
        sim_hit hit = {.size = sizeof hit};
        cr_assert_eq(sim_query_cast(&query, &line, 1, &hit, NULL), SIM_OK);
        cr_assert_eq(told.ending.target, hit.entity);
    }
    cr_expect(total_of(world, "hit") > 60 && total_of(world, "hit") < 190);
}

static sim_detail_level level_at_which(const sim_world *world, sim_id id) {
    sim_detail_level level;
    cr_assert_eq(sim_inspect_detail(world, id, &level, NULL), SIM_OK);
    return level;
}

Test(shots, promote_the_far_that_they_reach_and_no_others) {
    sim_world *world =
        range_with(SLUG, "'detail': {'near': 20, 'view': 30, 'far': 60}, 'creatures':"
                         "[{'species': 'dummy', 'at': [50, 210]},"
                         "{'species': 'dummy', 'at': [70, 210]}]");
    run_ticks(world, 2);
    cr_assert_eq(level_at_which(world, 2), SIM_LEVEL_FAR);
    order(world, SIM_COMMAND_FIRE);
    cr_expect_str_eq(run_until(world, "hit", 10).limb, "belly");
    cr_expect_eq(level_at_which(world, 2), SIM_LEVEL_FULL);
    cr_expect_eq(level_at_which(world, 3), SIM_LEVEL_FAR);
}

Test(shots, are_heard_where_they_land) {
    for (int loudness = 0; loudness <= 100; loudness += 100) {
        sim_world *world =
            range_with(formatted("'impact_loudness': %d", loudness),
                       "'props': [{'at': [50, 300], 'size': [4, 3, 1], 'material': 'soundproof'}],"
                       "'creatures': [{'species': 'spawn', 'at': [52, 296]}]");
        shoot(world);
        run_ticks(world, 15);
        cr_expect_eq(total_of(world, "heard") > 0, loudness > 0);
    }
}

Test(shots, in_flight_outlast_their_shooter_and_survive_a_snapshot) {
    sim_world *world = range_with(SLUG ", 'spread': 0.01, 'recoil': 0.01",
                                  "'creatures': [{'species': 'post', 'at': [50, 210]}]");
    for (int i = 0; i < 3; i++) {
        order(world, SIM_COMMAND_FIRE);
        run_ticks(world, 1);
    }
    order(world, SIM_COMMAND_REMOVE);
    size_t size = sim_world_snapshot_size(world);
    void *snapshot = malloc(size);
    cr_assert_eq(sim_world_save(world, snapshot, size, NULL), SIM_OK);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(sim_world_restore(world, snapshot, size, NULL), SIM_OK);
        sim_event hit = run_until(world, "hit", 10);
        cr_expect(hit.id == 1 && hit.target == 2 && !strcmp(hit.species, "shot"));
        run_ticks(world, 4);
        cr_expect_eq(total_of(world, "hit"), 3);
        hashes[i] = sim_world_hash(world);
    }
    cr_expect_eq(hashes[0], hashes[1]);
    free(snapshot);
}

/* A fork derives its grids afresh, so any that had gone stale in the original would show. */
Test(shots, into_a_far_moving_crowd_go_the_same_in_a_fork) {
    sim_world *world = range_with(
        SLUG ", 'spread': 3",
        "'detail': {'near': 20, 'view': 30, 'far': 60}, 'creatures': [{'species': 'walker',"
        "'count': 150, 'area': [35, 100, 65, 160], 'goal': [5, 400]}]");
    for (int round = 0; round < 6; round++) {
        sim_world *fork = NULL;
        cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
        for (int tick = 0; tick < 20; tick++) {
            order(world, SIM_COMMAND_FIRE);
            order(fork, SIM_COMMAND_FIRE);
            run_ticks(world, 1);
            cr_assert_eq(sim_world_step(fork, NULL), SIM_OK);
            cr_assert_eq(sim_world_hash(fork), sim_world_hash(world));
        }
        sim_world_destroy(fork);
    }
    cr_expect_gt(total_of(world, "hit"), 5);
}

static sim_weapon_info first_weapon(const sim_world *world) {
    sim_weapon_info info;
    cr_assert(sim_inspect_weapon(world, 1, 0, &info));
    return info;
}

static void hold_trigger(sim_world *world, int ticks) {
    while (ticks-- > 0) {
        order(world, SIM_COMMAND_FIRE);
        run_ticks(world, 1);
    }
}

Test(arms, keep_their_rounds_while_the_sky_is_full) {
    sim_world *world = range_with(SLUG ", 'ammo': 9", "'max_projectiles': 2");
    hold_trigger(world, 5);
    cr_expect(total_of(world, "fired") == 2 && first_weapon(world).carried == 7);
}

Test(arms, reload_when_empty_until_they_run_dry) {
    sim_world *world = range_with("'magazine': 3, 'ammo': 4, 'reload': 1", "");
    hold_trigger(world, 32); /* the third shot is at tick 2 */
    cr_expect(total_of(world, "fired") == 3 && total_of(world, "reloaded") == 0);
    hold_trigger(world, 1);
    cr_expect(total_of(world, "fired") == 4 && total_of(world, "reloaded") == 1);
    hold_trigger(world, 100);
    cr_expect(total_of(world, "fired") == 7 && total_of(world, "reloaded") == 2);
}

Test(arms, give_up_a_reload_for_another_weapon_but_not_for_a_slash) {
    sim_world *world = range_with("'magazine': 3, 'ammo': 4, 'reload': 1", "");
    hold_trigger(world, 1);
    order(world, SIM_COMMAND_RELOAD);
    run_ticks(world, 15);
    cr_expect_float_eq(first_weapon(world).reload_left, 0.5, 1e-6);
    wield(world, "rifle");
    run_ticks(world, 30);
    cr_expect(!first_weapon(world).in_hand && first_weapon(world).loaded == 2);
    wield(world, "it");
    order(world, SIM_COMMAND_RELOAD);
    order(world, SIM_COMMAND_SLASH);
    run_until(world, "reloaded", 31);
    cr_expect(first_weapon(world).loaded == 3 && first_weapon(world).carried == 3);
    cr_expect_eq(
        sim_world_command(world, COMMAND(.kind = SIM_COMMAND_WIELD, .id = 1, .name = "gun"), NULL),
        SIM_ERR_INVALID);
}

Test(arms, spread_normally_about_the_aim) {
    enum { SHOTS = 2000 };
    sim_world *world = range_with("'spread': 1", "");
    double sums[2] = {0}, squares[2] = {0}, within = 0;
    for (int i = 0; i < SHOTS; i++) {
        sim_vec3 way = shoot(world).fired.direction;
        double off[2] = {atan2(way.x, way.z) / DEGREE, asin(way.y) / DEGREE};
        for (int axis = 0; axis < 2; axis++) {
            sums[axis] += off[axis];
            squares[axis] += off[axis] * off[axis];
        }
        within += hypot(off[0], off[1]) < 1;
    }
    for (int axis = 0; axis < 2; axis++) {
        cr_expect_float_eq(sums[axis] / SHOTS, 0, 0.07);
        cr_expect_float_eq(sqrt(squares[axis] / SHOTS), 1, 0.05);
    }
    cr_expect_float_eq(within / SHOTS, 1 - exp(-0.5), 0.035);
}

Test(arms, recoil_upward_and_recover) {
    sim_world *world = range_with("'recoil': 4, 'recovery': 0.1", "");
    cr_expect_eq(shoot(world).fired.direction.y, 0);
    run_ticks(world, 2);
    double rise = asin(shoot(world).fired.direction.y) / DEGREE;
    cr_expect_float_eq(rise, 2, 0.01);
    run_ticks(world, 40);
    cr_expect_eq(shoot(world).fired.direction.y, 0);
}

Test(blows, of_the_machete_cut_all_in_its_arc_and_none_behind_a_wall) {
    sim_world *world = range_with(
        "'kind': 'hitscan'",
        "'props': [{'at': [49.5, 10.6], 'size': [0.3, 2, 0.02]}], 'creatures': ["
        "{'species': 'post', 'at': [50, 11.6]}, {'species': 'post', 'at': [50.8, 10.6]},"
        "{'species': 'post', 'at': [50.5, 11.7]}, {'species': 'post', 'at': [51.1, 10.3]},"
        "{'species': 'post', 'at': [50, 9]}, {'species': 'post', 'at': [49.1, 11.1]}]");
    order(world, SIM_COMMAND_SLASH);
    run_ticks(world, 1);
    for (sim_id id = 2; id <= 7; id++) cr_expect_eq(lost(world, id), id <= 3 ? 30 : 0, "%u", id);
    cr_expect(first_weapon(world).in_hand && total_of(world, "fired") == 0);
}

/* The damage of a brute's first two hits on a player who stands some metres off. */
static void expect_hits(const char *weapons, int metres, float first, float second) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 100}, 'air': {'wind': [10, 0]}, 'weapons': {'ram': {'impulse': 0},"
        "'pistol': {'damage': 7, 'ammo': 1}, 'sling': {'kind': 'projectile', 'range': 60, 'round':"
        "{'muzzle_velocity': 30, 'mass': 0.05, 'diameter': 0.03, 'drag_model': 'G1', 'bc': 0.05}}},"
        "'brains': {'brute': {'states': {'go': {'do': {'action': 'attack', 'what': 'player'}}}}},"
        "'species': {'mark': {'role': 'player'}, 'brute': {'extends': 'sentry', 'speed': 5,"
        "'run_speed': 5, 'brain': 'brute', 'weapon': %s}}, 'players': [{'species': 'mark', 'at':"
        "[50, %d]}], 'creatures': [{'species': 'brute', 'at': [50, 10]}]",
        weapons, 10 + metres));
    for (int i = 0; i < 2; i++) {
        float health = entity_of(world, 1).health, due = i ? second : first;
        run_until(world, "hit", 400);
        float damage = health - entity_of(world, 1).health;
        cr_expect(due < 0 ? damage > 0 : damage == due, "%s: %g", weapons, damage);
    }
}

Test(blows, of_a_creature_ram_after_a_run_up_and_then_peck) {
    expect_hits("['beak', 'ram']", 12, 15, 4);
    expect_hits("['beak', 'ram']", 3, 4, 4);
}

Test(arms, of_a_creature_are_changed_when_dry_and_aimed_for_drop_and_wind) {
    expect_hits("['pistol', 'beak']", 12, 7, 4);
    expect_hits("'sling'", 40, -1, -1);
}
