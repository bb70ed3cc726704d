#include "world/bots/explore.h"

#include "world/bots/legs.h"
#include "world/bots/stealth.h"

enum { SIDE = SIM_BOT_MAP_SIDE, SEEN_CELLS = 4 /* the farthest that count as seen */, TRIES = 4 };
static const float LEAST_CELL = 4;    /* m */
static const float NEVER_SEEN = 1800; /* s, for which such a cell counts as unseen */
static const float LOOK_EVERY = 0.4f; /* s */
static const float SWEEP = 0.9f;      /* radians that it looks to each side */
static const float SWEEP_EVERY = 5;   /* s */

typedef struct grid {
    sim_xz low, cell;
    uint32_t columns, rows;
} grid;

static grid grid_of(const sim_scene *scene) {
    sim_xz extent = {sim_max(scene->high.x - scene->low.x, 1),
                     sim_max(scene->high.z - scene->low.z, 1)};
    uint32_t columns = sim_cell_index(extent.x / LEAST_CELL, SIDE) + 1;
    uint32_t rows = sim_cell_index(extent.z / LEAST_CELL, SIDE) + 1;
    return (grid){scene->low, {extent.x / (float)columns, extent.z / (float)rows}, columns, rows};
}

static sim_xz point_in(const grid *map, uint32_t cell, float across, float down) {
    uint32_t row = cell / SIDE;
    return (sim_xz){map->low.x + ((float)(cell % SIDE) + across) * map->cell.x,
                    map->low.z + ((float)row + down) * map->cell.z};
}

static bool is_in_view(const sim_seat *seat, sim_xz spot) {
    sim_xz offset = sim_xz_advance(spot, sim_xz_of(seat->self.feet), -1);
    float distance = sim_xz_length(offset);
    sim_surface surface;
    if (distance > 0.8f * seat->species->sight.range ||
        sim_xz_dot(offset, seat->self.facing) < distance * seat->traits->cos_half_cone ||
        !(sim_surface_below(seat->scene, spot, sim_seat_eye(seat).y, &surface) ||
          sim_surface_below(seat->scene, spot, FLT_MAX, &surface)))
        return false;
    return sim_seat_is_clear(seat, SIM_AGENCY_SIGHT, sim_seat_eye(seat),
                             (sim_vec3){spot.x, surface.height + 1, spot.z});
}

void sim_explore_look(sim_seat *seat) {
    if (!sim_seat_every(seat, LOOK_EVERY)) return;
    grid map = grid_of(seat->scene);
    uint32_t column = sim_cell_index((seat->self.feet.x - map.low.x) / map.cell.x, map.columns);
    uint32_t row = sim_cell_index((seat->self.feet.z - map.low.z) / map.cell.z, map.rows);
    for (uint32_t v = row - sim_min_u32(row, SEEN_CELLS);
         v <= sim_min_u32(row + SEEN_CELLS, map.rows - 1); v++)
        for (uint32_t u = column - sim_min_u32(column, SEEN_CELLS);
             u <= sim_min_u32(column + SEEN_CELLS, map.columns - 1); u++) {
            uint32_t *seen = &seat->map[v * SIDE + u];
            if (*seen != 0 && sim_seat_since(seat, *seen - 1) < SWEEP_EVERY) continue;
            if (is_in_view(seat, point_in(&map, v * SIDE + u, 0.5f, 0.5f))) *seen = seat->tick + 1;
        }
}

/* From 0 to 1. The sea is on the map, so there is nothing to find out about it. */
static float mystery_of(const sim_seat *seat, const grid *map, uint32_t cell) {
    const sim_terrain *terrain = &seat->scene->terrain;
    sim_xz middle = point_in(map, cell, 0.5f, 0.5f);
    sim_surface top;
    if (sim_terrain_covers(terrain, middle) &&
        sim_terrain_surface(terrain, middle).height <= terrain->sea_level &&
        !(sim_surface_below(seat->scene, middle, FLT_MAX, &top) && top.height > terrain->sea_level))
        return 0;
    uint32_t seen = seat->map[cell];
    return seen == 0 ? 1 : sim_min(sim_seat_since(seat, seen - 1) / NEVER_SEEN, 1);
}

/* The cell with the most unseen round it for the walk, by preference ahead. SIM_NONE if none. */
static uint32_t most_promising(sim_seat *seat, const grid *map) {
    float mystery[SIDE + 2][SIDE + 2] = {{0}};
    for (uint32_t v = 0; v < map->rows; v++)
        for (uint32_t u = 0; u < map->columns; u++)
            mystery[v + 1][u + 1] = mystery_of(seat, map, v * SIDE + u);
    uint32_t best = SIM_NONE;
    float highest = 0, handicap = 3 * sim_max(map->cell.x, map->cell.z);
    for (uint32_t v = 0; v < map->rows; v++)
        for (uint32_t u = 0; u < map->columns; u++) {
            if (mystery[v + 1][u + 1] == 0) continue;
            float around = 0;
            for (uint32_t i = 0; i < 9; i++) around += mystery[v + i / 3][u + i % 3];
            sim_xz offset = sim_xz_advance(point_in(map, v * SIDE + u, 0.5f, 0.5f),
                                           sim_xz_of(seat->self.feet), -1);
            float walk = sim_xz_length(offset) - 0.3f * sim_xz_dot(offset, seat->self.facing);
            float whim = sim_random_range(&seat->random, 0.7f, 1);
            float promise = whim * mystery[v + 1][u + 1] * around / (walk + handicap);
            if (promise <= highest) continue;
            highest = promise;
            best = v * SIDE + u;
        }
    return best;
}

static bool find_spot(sim_seat *seat, const grid *map, uint32_t cell, sim_vec3 *spot) {
    for (int attempt = 0; attempt < TRIES; attempt++) {
        float across = sim_random_range(&seat->random, 0.1f, 0.9f);
        float down = sim_random_range(&seat->random, 0.1f, 0.9f);
        const sim_way *way;
        if (sim_legs_place_at(seat, point_in(map, cell, across, down), spot) &&
            sim_stealth_danger(seat, *spot, 0) == 0 &&
            (seat->traits->nav_profile == SIM_NONE ||
             sim_legs_ask(seat, seat->self.feet, *spot, 0, &way) == SIM_FOUND))
            return true;
    }
    return false;
}

/* A cell that it finds no way to counts as seen, so one choice a tick soon gets past those. */
static void choose_spot(sim_seat *seat, const grid *map) {
    sim_bot *bot = seat->bot;
    uint32_t cell = most_promising(seat, map);
    if (cell == SIM_NONE) return;
    seat->map[cell] = seat->tick + 1;
    bot->has_spot = find_spot(seat, map, cell, &bot->spot);
    bot->legs.planned = 0;
}

void sim_explore(sim_seat *seat) {
    sim_bot *bot = seat->bot;
    grid map = grid_of(seat->scene);
    if (seat->footing->support != SIM_STANDING && !seat->body.flies && !bot->has_spot) {
        seat->orders.move = seat->self.facing; /* which soon gets it off a perch */
        return;
    }
    if (!bot->has_spot) choose_spot(seat, &map);
    if (!bot->has_spot) return;
    float enough =
        0.4f * sim_min(sim_min(map.cell.x, map.cell.z), seat->species->sight.range) + 0.5f;
    if (sim_legs_go(seat, bot->spot, enough, SIM_GAIT_WALK) != SIM_GOING) bot->has_spot = 0;
    float phase = (float)(seat->tick % sim_max_u32(sim_ticks_of(seat->catalog, SWEEP_EVERY), 1)) *
                  seat->seconds / SWEEP_EVERY;
    float swing = SWEEP * sim_xz_from_yaw(2 * (float)SIM_PI * phase).x;
    seat->gaze =
        sim_xz_turn(sim_xz_unit(seat->orders.move, seat->self.facing), sim_xz_from_yaw(swing));
}
