/* The land is shaped on a grid of one unit a cell, in a frame whose origin is the middle of the map
 * and which the seed turns. In that frame the river runs along z, with the mountains towards -x
 * and low hills towards +x. A unit is a metre, except on maps too large for that many samples. */
#include "generate/island.h"

#include "generate/crag.h"

#include <stdlib.h>

enum { MAX_CELLS = 2048 };
enum { COAST, WARP_X, WARP_Z, HILLS, KNOLLS, RIDGES, SPINE, BANKS, CRAG, LAYOUT, LAYERS };

static const double SEA_FLOOR = -12, RIVER_BED = -2, BEACH_TOP = 1.6, DECK = 2;
static const double RIVER_HALF_WIDTH = 4.5, BRIDGE_HALF_LENGTH = 10;

typedef struct layout {
    uint64_t seeds[LAYERS];
    double reach;  /* from the middle of the map to its edge */
    double relief; /* scales the mountains; 1 on a map of 512 cells */
    double yaw;    /* degrees that the frame is turned by */
    double meander_phase[2];
    point bridge_ends[ISLAND_BRIDGES][2];
    point nest;
    crag rock;
} layout;

static double river_x(const layout *plan, double z) {
    double along = z / plan->reach;
    return plan->reach * (0.25 + 0.095 * facing(plan->meander_phase[0] + 330 * along).x +
                          0.036 * facing(plan->meander_phase[1] + 790 * along).x);
}

/* The unit vector across the river, away from the mountains. */
static point river_normal(const layout *plan, double z) {
    double drift = river_x(plan, z + 0.5) - river_x(plan, z - 0.5);
    double length = sqrt(1 + drift * drift);
    return (point){1 / length, -drift / length};
}

/* Exact near the water. Farther off, bends are averaged out, or they would streak the hills. */
static double river_distance(const layout *plan, point at) {
    double gap = fabs(at.x - river_x(plan, at.z));
    return gap * mix(river_normal(plan, at.z).x, 0.88, ease(8, 40, gap));
}

static point warped(const layout *plan, point at, double wavelength, double amount) {
    point shift = {rolling_noise(plan->seeds[WARP_X], at, wavelength, 2),
                   rolling_noise(plan->seeds[WARP_Z], at, wavelength, 2)};
    return point_step(at, shift, amount);
}

/* Roughly the distance to the coast; negative at sea. */
static double inland(const layout *plan, point at) {
    double radius = point_distance(at, (point){0, 0}) / plan->reach;
    point bent = warped(plan, at, 0.4 * plan->reach, 0.14 * plan->reach);
    double bays = rolling_noise(plan->seeds[COAST], bent, 0.5 * plan->reach, 4);
    double shore = 0.83 + 0.5 * bays * ease(0.45, 0.75, radius) - 0.4 * ease(0.82, 1.04, radius);
    return plan->reach * (shore - radius);
}

static double hills(const layout *plan, point at) {
    double rolling = 6.5 + 17 * rolling_noise(plan->seeds[HILLS], at, 70, 4);
    double knolls = ease(-0.1, 0.6, noise(plan->seeds[KNOLLS], at, 0.35 * plan->reach));
    return greater(rolling, 0.15 * rolling + 1.6) +
           17 * plan->relief * knolls * ridged_noise(plan->seeds[KNOLLS] + 1, at, 80, 3);
}

/* A range that curves round behind the nest. */
static double mountains(const layout *plan, point at) {
    point bent = warped(plan, at, 70 * plan->relief, 14 * plan->relief);
    double along = bent.z / plan->reach;
    double spine =
        -0.52 + 0.8 * along * along + 0.07 * noise(plan->seeds[SPINE], (point){0.5, along}, 0.35);
    double across = greater(0, 1 - fabs(bent.x / plan->reach - spine) / 0.36);
    double bulk =
        across * mix(across, 1, 0.35) * ease(0, 0.25, across) * ease(0.85, 0.35, fabs(along));
    if (bulk == 0) return 0;
    double ridges = ridged_noise(plan->seeds[RIDGES], bent, 62 * plan->relief, 5);
    return 74 * plan->relief * bulk * mix(0.25, 1, ridges);
}

static double dry_land(const layout *plan, point at, double from_sea, double from_river) {
    double from_nest = point_distance(at, plan->nest);
    double foot = CRAG_PLATEAU_RADIUS + plan->rock.drop;
    double from_foot = point_distance(at, plan->rock.path[0]);
    double mound = 13 * plan->relief * ease(foot + 55 * plan->relief, 0.3 * foot, from_nest);
    double upland =
        hills(plan, at) * mix(0.4, 1, ease(0, foot, from_foot)) * ease(10, 55, from_sea) +
        mound * ease(8, 50, from_sea) +
        mountains(plan, at) * ease(0, foot, from_foot) * ease(-0.2 * foot, 1.8 * foot, from_nest) *
            ease(4, 60 * plan->relief, from_sea);
    return BEACH_TOP * lesser(1, from_sea / 12) + 0.8 * ease(10, 24, from_sea) +
           greater(0, upland) * ease(6, 55, from_river);
}

/* The land and the sea bed, before the crag and the bridges. */
static double landform(const layout *plan, point at) {
    double from_sea = inland(plan, at);
    double from_river = river_distance(plan, at);
    double ground = from_sea > 0 ? dry_land(plan, at, from_sea, from_river)
                                 : SEA_FLOOR * from_sea / (from_sea - 70);
    double mouth = ease(0.45, 0.95, fabs(at.z) / plan->reach);
    double half_width = RIVER_HALF_WIDTH * (1 + 2.2 * mouth) + noise(plan->seeds[BANKS], at, 17);
    double from_bank = from_river - half_width;
    double channel = greater(RIVER_BED, from_bank * mix(0.6, 0.25, mouth));
    return mix(lesser(ground, channel), ground, ease(4, 16, from_bank));
}

/* Levels the banks under the ends of the bridges, and leaves the water alone. */
static double level_landings(const layout *plan, point at, double ground) {
    for (int bridge = 0; bridge < ISLAND_BRIDGES; bridge++)
        for (int end = 0; end < 2; end++) {
            double share = ease(10, 3, point_distance(at, plan->bridge_ends[bridge][end]));
            ground = mix(ground, DECK - 0.05, share * ease(0, 1.2, ground));
        }
    return ground;
}

static layout lay_out(uint64_t seed, uint32_t cells) {
    layout plan = {.reach = cells / 2.0, .relief = lesser(cells / 512.0, sqrt(cells / 512.0))};
    dice stream = dice_for(seed, LAYOUT);
    for (int layer = 0; layer < LAYERS; layer++) plan.seeds[layer] = dice_bits(&stream);
    plan.yaw = dice_between(&stream, 0, 360);
    for (int i = 0; i < 2; i++) plan.meander_phase[i] = dice_between(&stream, 0, 360);
    for (int i = 0; i < ISLAND_BRIDGES; i++) {
        double z = (i ? 1 : -1) * plan.reach * dice_between(&stream, 0.2, 0.34);
        point middle = {river_x(&plan, z), z}, across = river_normal(&plan, z);
        plan.bridge_ends[i][0] = point_step(middle, across, -BRIDGE_HALF_LENGTH);
        plan.bridge_ends[i][1] = point_step(middle, across, BRIDGE_HALF_LENGTH);
    }
    plan.nest = (point){-0.19 * plan.reach - 14, plan.reach * dice_between(&stream, -0.12, 0.12)};
    double foot_yaw = dice_between(&stream, 70, 110);
    plan.rock = crag_make(plan.seeds[CRAG], plan.nest, clamp(36 * plan.relief, 22, 44), foot_yaw);
    plan.rock.top = landform(&plan, plan.rock.path[0]) + plan.rock.drop;
    return plan;
}

static point turned(point at, point way) {
    return (point){at.x * way.z + at.z * way.x, at.z * way.z - at.x * way.x};
}

static point on_map(const layout *plan, point at, double cell) {
    at = turned(at, facing(plan->yaw));
    return point_rounded((point){(at.x + plan->reach) * cell, (at.z + plan->reach) * cell});
}

static void draw(const layout *plan, island *out) {
    point back = facing(-plan->yaw);
    uint16_t *pixel = out->pixels;
    for (uint32_t row = 0; row < out->side; row++)
        for (uint32_t column = 0; column < out->side; column++) {
            point at = turned((point){column - plan->reach, row - plan->reach}, back);
            double ground = level_landings(plan, at, landform(plan, at));
            double height = crag_shape(&plan->rock, at, ground) * out->cell;
            double share = clamp((height - out->low) / (out->high - out->low), 0, 1);
            /* 13 bits are true to a centimetre or two, and compress far better than 16. */
            *pixel++ = (uint16_t)(8 * floor(share * 8191 + 0.5));
        }
}

bool island_generate(uint64_t seed, double size, island *out) {
    uint32_t cells = (uint32_t)lesser(floor(size), MAX_CELLS);
    layout plan = lay_out(seed, cells);
    double cell = size / cells;
    *out = (island){
        .side = cells + 1,
        .low = floor(SEA_FLOOR * cell),
        .high = floor((25 + 105 * plan.relief) * cell),
        .cell = cell,
        .nest = on_map(&plan, plan.nest, cell),
        .nest_yaw = plan.rock.gate_yaw + plan.yaw,
        .plateau_radius = CRAG_PLATEAU_RADIUS * cell,
        .path_foot = on_map(&plan, plan.rock.path[0], cell),
    };
    for (int i = 0; i < ISLAND_BRIDGES; i++)
        out->bridges[i] = (island_bridge){on_map(&plan, plan.bridge_ends[i][0], cell),
                                          on_map(&plan, plan.bridge_ends[i][1], cell), DECK * cell};
    out->pixels = malloc((size_t)out->side * out->side * sizeof *out->pixels);
    if (out->pixels) draw(&plan, out);
    return out->pixels != NULL;
}
