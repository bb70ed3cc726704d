#include "generate/place.h"

enum { NEST = 100, ARCH, WOODS, ROCKS, FRUIT, PLAYER }; /* random streams */
enum { LAND_PER_TREE = 230, LAND_PER_ROCK = 1100 };     /* m² */
enum { TRIES_EACH = 30 };

static const double GANGWAY = 2.5;        /* m of open ground around a prop */
static const double MOST_NEST_RELIEF = 6; /* m across its clearing */
enum { SCRIPTED_WALK = 18 };              /* m, at most */

static uint32_t tree_count(const land *ground) {
    return (uint32_t)lesser(land_area(ground) / LAND_PER_TREE, MAX_PROPS * 0.8);
}

static uint32_t rock_count(const land *ground) {
    return (uint32_t)lesser(land_area(ground) / LAND_PER_ROCK, MAX_PROPS * 0.19);
}

/* Of the bearings that are a multiple of 15 degrees, the nearest to `way`. */
static double yaw_towards(point way) {
    double best = 0;
    for (int yaw = 15; yaw < 360; yaw += 15)
        if (point_dot(facing(yaw), way) > point_dot(facing(best), way)) best = yaw;
    return best;
}

/* The share of the ground 12 to 48 m away that is part of the land. */
static double openness(const land *ground, point at) {
    enum { SAMPLES = 37 };
    int open = 0;
    for (int i = 0; i < SAMPLES; i++)
        open += land_holds(ground, point_step(at, facing(137.5 * i), 12 + i));
    return (double)open / SAMPLES;
}

bool place_nest(level_plan *plan, const land *ground) {
    enum { CANDIDATES = 3000 };
    double low = INFINITY, high = -INFINITY, best = -INFINITY;
    point middle = {0, 0};
    for (const site *each = ground->sites; each < ground->sites + ground->site_count; each++) {
        low = lesser(low, each->height);
        high = greater(high, each->height);
        middle = point_step(middle, each->at, 1.0 / ground->site_count);
    }
    dice stream = dice_for(plan->seed, NEST);
    for (int i = 0; i < CANDIDATES; i++) {
        point at = land_pick(ground, &stream);
        double relief = land_relief(ground, at, NEST_CLEARING_RADIUS);
        if (relief > MOST_NEST_RELIEF) continue;
        double score = (land_probe(ground, at).height - low) / greater(high - low, 1) - relief / 4;
        if (score + 0.5 <= best) continue;
        score += 0.5 * openness(ground, at);
        if (score <= best) continue;
        best = score;
        plan->nest = at;
    }
    plan->nest_yaw = yaw_towards(point_minus(middle, plan->nest));
    return best > -INFINITY;
}

/* The nest is left out, as what may come near it varies. */
static bool is_clear_of_props(const level_plan *plan, point at, double radius) {
    for (const prop_plan *prop = plan->props + 1; prop < plan->props + plan->prop_count; prop++) {
        point gap = point_minus(at, prop->at);
        if (point_dot(gap, gap) < (radius + prop->radius) * (radius + prop->radius)) return false;
    }
    return true;
}

/* The plateau, the foot of its path and the ends of the bridges stay open. */
static bool is_clear_of_ways(const island *isle, point at, double radius) {
    if (!isle) return true;
    double margin = radius + 6 * isle->cell;
    for (int i = 0; i < ISLAND_BRIDGES; i++)
        if (point_distance(at, isle->bridges[i].from) < margin ||
            point_distance(at, isle->bridges[i].to) < margin)
            return false;
    return point_distance(at, isle->path_foot) >= margin &&
           point_distance(at, isle->nest) >= isle->plateau_radius + margin;
}

static bool fits(const level_plan *plan, const land *ground, prop_plan prop, double most_relief) {
    double room = prop.radius + GANGWAY;
    return point_distance(prop.at, plan->nest) > 2 * NEST_CLEARING_RADIUS + room &&
           is_clear_of_ways(plan->isle, prop.at, prop.radius) &&
           is_clear_of_props(plan, prop.at, room) &&
           land_relief(ground, prop.at, room) <= most_relief;
}

static double tenths(double value) {
    return floor(value * 10 + 0.5) / 10;
}

static void place_arch(level_plan *plan, const land *ground) {
    dice stream = dice_for(plan->seed, ARCH);
    for (int i = 0; i < 1000; i++) {
        prop_plan arch = {"arch", land_pick(ground, &stream), 0, 1, 4.5};
        arch.yaw = yaw_towards(point_minus(plan->nest, arch.at));
        if (!fits(plan, ground, arch, 1.5)) continue;
        plan->props[plan->prop_count++] = arch;
        return;
    }
}

/* m; trees keep off the beach. */
static double tree_line(const level_plan *plan, const land *ground) {
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(ground->level, &info);
    if (!info.has_sea) return -INFINITY;
    return info.sea_level + (plan->isle ? 2.3 * plan->isle->cell : 1);
}

static void place_trees(level_plan *plan, const land *ground) {
    dice stream = dice_for(plan->seed, WOODS);
    uint64_t woods = dice_bits(&stream);
    double lowest = tree_line(plan, ground);
    uint32_t left = tree_count(ground);
    for (uint32_t tries = left * TRIES_EACH; left > 0 && tries > 0; tries--) {
        prop_plan tree = {.model = "tree", .at = land_pick(ground, &stream), .radius = 0.8};
        tree.scale = tenths(dice_between(&stream, 0.9, 1.5));
        double density = 0.015 + ease(0.1, 0.28, rolling_noise(woods, tree.at, 75, 2));
        if (dice_between(&stream, 0, 1) > density) continue;
        if (land_probe(ground, tree.at).height < lowest || !fits(plan, ground, tree, 3)) continue;
        plan->props[plan->prop_count++] = tree;
        left--;
    }
}

static void place_rocks(level_plan *plan, const land *ground) {
    dice stream = dice_for(plan->seed, ROCKS);
    uint64_t fields = dice_bits(&stream);
    uint32_t left = rock_count(ground);
    for (uint32_t tries = left * TRIES_EACH; left > 0 && tries > 0; tries--) {
        prop_plan rock = {.model = "rock", .at = land_pick(ground, &stream)};
        rock.yaw = dice_below(&stream, 360);
        double bulk = dice_between(&stream, 0, 1);
        rock.scale = tenths(0.7 + 1.3 * bulk * bulk);
        rock.radius = 1.4 * rock.scale;
        if (dice_between(&stream, 0, 1) > 0.08 + ease(0.2, 0.5, noise(fields, rock.at, 45)))
            continue;
        if (!fits(plan, ground, rock, rock.radius + GANGWAY)) continue;
        plan->props[plan->prop_count++] = rock;
        left--;
    }
}

void place_props(level_plan *plan, const land *ground) {
    plan->props[0] = (prop_plan){"nest", plan->nest, plan->nest_yaw, 1, NEST_CLEARING_RADIUS};
    plan->prop_count = 1;
    place_arch(plan, ground);
    place_rocks(plan, ground);
    place_trees(plan, ground);
}

static void try_fruit(level_plan *plan, const land *ground, point at) {
    for (uint32_t i = 0; i < plan->listed_fruit; i++)
        if (point_distance(at, plan->fruit[i]) < 3) return;
    if (point_distance(at, plan->nest) > NEST_CLEARING_RADIUS && is_clear_of_props(plan, at, 1.2) &&
        land_relief(ground, at, 1) < INFINITY)
        plan->fruit[plan->listed_fruit++] = at;
}

static point pick_around(dice *stream, point centre, double nearest, double farthest) {
    point way = facing(dice_between(stream, 0, 360));
    return point_rounded(point_step(centre, way, dice_between(stream, nearest, farthest)));
}

/* Lists fruit within `radius` of `centre` until there are `total`. */
static void place_grove(level_plan *plan, const land *ground, dice *stream, point centre,
                        double radius, uint32_t total) {
    for (uint32_t tries = total * TRIES_EACH; tries > 0 && plan->listed_fruit < total; tries--)
        try_fruit(plan, ground, pick_around(stream, centre, radius / 3, radius));
}

void place_fruit(level_plan *plan, const land *ground, uint32_t count) {
    dice stream = dice_for(plan->seed, FRUIT);
    uint32_t listed = count < MAX_LISTED_FRUIT ? count : MAX_LISTED_FRUIT;
    /* The male feeds the nest, so some fruit is in his sight and more is a short walk away. */
    place_grove(plan, ground, &stream, plan->nest, 13, listed < 18 ? listed / 3 : 6);
    place_grove(plan, ground, &stream, plan->isle ? plan->isle->path_foot : plan->nest, 35,
                listed < 28 ? listed / 2 : 14);
    for (uint32_t tries = listed * TRIES_EACH; tries > 0 && plan->listed_fruit < listed; tries--) {
        point at = land_pick(ground, &stream);
        const prop_plan *prop = &plan->props[dice_below(&stream, plan->prop_count)];
        if (tries % 2) at = pick_around(&stream, prop->at, prop->radius + 1.5, prop->radius + 3);
        try_fruit(plan, ground, at);
    }
    plan->scattered_fruit = count - plan->listed_fruit;
}

/* m that a player can walk from `at`, up to the length of its script's walk. */
static int free_walk(const level_plan *plan, const land *ground, point at, double yaw) {
    int metres = 0;
    for (; metres < SCRIPTED_WALK; metres++) {
        point next = point_step(at, facing(yaw), metres);
        if (!is_clear_of_props(plan, next, 1) || land_relief(ground, next, 1) == INFINITY) break;
    }
    return metres;
}

bool place_player(level_plan *plan, const land *ground) {
    dice stream = dice_for(plan->seed, PLAYER);
    double best = 0;
    for (int i = 0; i < 1000; i++) {
        point at = land_pick(ground, &stream);
        double yaw = yaw_towards(point_minus(plan->nest, at));
        double distance = point_distance(at, plan->nest);
        if (distance * SCRIPTED_WALK <= best || distance < NEST_CLEARING_RADIUS) continue;
        bool on_fruit = false;
        for (uint32_t j = 0; j < plan->listed_fruit; j++)
            on_fruit |= point_distance(at, plan->fruit[j]) < 2;
        double score = on_fruit ? 0 : distance * free_walk(plan, ground, at, yaw);
        if (score <= best) continue;
        best = score;
        plan->player = at;
        plan->player_yaw = yaw;
    }
    return best > 0;
}
