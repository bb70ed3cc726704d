/* Where markers go: one in each open cell of the terrain, up to four in a cell that is partly
 * blocked, and more round and on top of large boxes, which finds doorways and decks. */
#include "nav/bake.h"

enum { SAMPLES = 4 /* along a cell's side */, ALL_SAMPLES = 0xffff, NUDGES = 8 };
static const float LARGE_BOX = 1;     /* m, half its longer side */
static const float SMALL_TOP = 1.5f;  /* spacings across a level top for which one marker does */
static const float FLOOR_GAP = 0.25f; /* m, the least between floors that both get a marker */
static const float WALL_CLEARANCE = 0.1f; /* m between a wall and a body on a marker beside it */

typedef struct found_marker {
    sim_vec3 at;
    uint32_t cell;
    uint16_t placed_as;
} found_marker;

typedef struct placement {
    const sim_waymarkers *markers;
    sim_profile bulk;
    float narrowest; /* m, the least radius */
    uint16_t *open;  /* for each cell, a bit for each sample where the bulk can stand */
    sim_pool *scratch;
    found_marker *found;
    size_t count, capacity;
    uint8_t *cell_count;
} placement;

static bool anyone_stands(const sim_waymarkers *markers, sim_vec3 at, sim_stance *stance) {
    for (uint32_t i = 0; i < markers->profile_count; i++)
        if (sim_mover_stand(markers->scene, &markers->profiles[i], at, stance)) return true;
    return false;
}

static void offer(placement *place, sim_vec3 at) {
    const sim_waymarkers *markers = place->markers;
    uint32_t cell = sim_waymarkers_cell(markers, at);
    sim_stance stance;
    if (place->cell_count[cell] == SIM_MAX_CELL_MARKERS || !anyone_stands(markers, at, &stance) ||
        !SIM_RESERVE(place->scratch, place->found, place->capacity, place->count + 1))
        return;
    place->cell_count[cell]++;
    place->found[place->count++] = (found_marker){stance.at, cell, 0};
}

/* `u` and `v` count samples from the cell's corner. */
static bool open_ground(const placement *place, uint32_t cell, float u, float v, sim_vec3 *at) {
    const sim_waymarkers *markers = place->markers;
    const sim_terrain *terrain = &markers->scene->terrain;
    uint32_t column = cell % markers->columns, row = cell / markers->columns;
    sim_xz spot = sim_xz_advance(markers->origin,
                                 (sim_xz){(float)column + u / SAMPLES, (float)row + v / SAMPLES},
                                 markers->spacing);
    if (!sim_terrain_covers(terrain, spot)) return false;
    *at = (sim_vec3){spot.x, sim_terrain_surface(terrain, spot).height, spot.z};
    sim_stance stance;
    return at->y > terrain->sea_level &&
           sim_mover_stand(markers->scene, &place->bulk, *at, &stance);
}

/* Samples sit off the grid lines and diagonals of a terrain whose cells are whole metres, where a
 * steep triangle would be a rounding error away. */
static bool open_sample(const placement *place, uint32_t cell, uint32_t sample, sim_vec3 *at) {
    uint32_t column = sample % SAMPLES, row = sample / SAMPLES;
    return open_ground(place, cell, (float)column + 0.65f, (float)row + 0.35f, at);
}

static bool all_sea(const sim_waymarkers *markers, uint32_t cell) {
    const sim_terrain *terrain = &markers->scene->terrain;
    if (!terrain->heights) return true;
    sim_xz side = sim_xz_scale(terrain->cells_per_metre, markers->spacing);
    uint32_t column = cell % markers->columns, row = cell / markers->columns;
    uint32_t first_x = sim_cell_index((float)column * side.x, terrain->columns);
    uint32_t last_x = sim_cell_index((float)(column + 1) * side.x + 1, terrain->columns);
    uint32_t last_z = sim_cell_index((float)(row + 1) * side.z + 1, terrain->rows);
    for (size_t z = sim_cell_index((float)row * side.z, terrain->rows); z <= last_z; z++)
        for (size_t x = first_x; x <= last_x; x++)
            if (terrain->heights[z * terrain->columns + x] > terrain->sea_level) return false;
    return true;
}

static void sample_cells(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    placement *place = context;
    sim_vec3 at;
    for (uint32_t cell = begin; cell < end; cell++) {
        if (all_sea(place->markers, cell)) continue;
        for (uint32_t sample = 0; sample < SAMPLES * SAMPLES; sample++)
            if (open_sample(place, cell, sample, &at)) place->open[cell] |= (uint16_t)(1 << sample);
    }
}

/* How many of the samples beside one are open: markers keep away from edges. */
static int openness(uint32_t open, uint32_t sample) {
    uint32_t column = sample % SAMPLES;
    uint32_t row_mask = (7u << column >> 1) & 15;
    uint32_t beside = (row_mask * 0x111u) << (sample - column) >> SAMPLES;
    return __builtin_popcount(open & beside);
}

static void mark_cell(placement *place, uint32_t cell) {
    static const uint32_t quadrants[] = {0x0033, 0x00cc, 0x3300, 0xcc00};
    uint32_t open = place->open[cell];
    sim_vec3 at;
    if (open == ALL_SAMPLES) {
        if (open_sample(place, cell, SAMPLES * 2 + 1, &at)) offer(place, at);
        return;
    }
    for (size_t i = 0; i < SIM_COUNT(quadrants); i++) {
        uint32_t best = 0;
        int best_openness = 0;
        for (uint32_t left = open & quadrants[i]; left; left &= left - 1) {
            uint32_t sample = (uint32_t)__builtin_ctz(left);
            if (openness(open, sample) <= best_openness) continue;
            best = sample;
            best_openness = openness(open, sample);
        }
        if (best_openness > 0 && open_sample(place, cell, best, &at)) offer(place, at);
    }
}

/* The highest surface no higher than a step above the box's top, at a point of its frame. */
static bool floor_by_box(const placement *place, const sim_solid *box, sim_xz local, sim_vec3 *at) {
    sim_xz spot = sim_xz_advance(sim_xz_of(box->centre), sim_xz_turn(local, box->forward), 1);
    float top = box->centre.y + box->half.y + box->rise * local.z;
    sim_surface surface;
    bool found = sim_surface_below(place->markers->scene, spot, top + place->bulk.step, &surface);
    *at = (sim_vec3){spot.x, surface.height, spot.z};
    return found;
}

/* Off a point of a box's outline: as far as the widest body needs, or if there is no room for that,
 * as far as the narrowest needs. */
static void offer_beside(placement *place, const sim_solid *box, sim_xz local, sim_xz outward) {
    sim_vec3 at;
    sim_stance stance;
    if (floor_by_box(place, box,
                     sim_xz_advance(local, outward, place->bulk.radius + WALL_CLEARANCE), &at)) {
        offer(place, at);
        if (sim_mover_stand(place->markers->scene, &place->bulk, at, &stance)) return;
    }
    if (place->narrowest + WALL_CLEARANCE < place->bulk.radius &&
        floor_by_box(place, box, sim_xz_advance(local, outward, place->narrowest + WALL_CLEARANCE),
                     &at))
        offer(place, at);
}

static uint32_t pieces(float half, float spacing) {
    return (uint32_t)sim_min(2 * half / spacing, 4096) + 1;
}

/* The middle of piece `index` of `count`, from -half to half. */
static float middle(float half, uint32_t index, uint32_t count) {
    return half * ((float)(2 * index + 1) / (float)count - 1);
}

static void mark_outline(placement *place, const sim_solid *box) {
    sim_xz half = sim_xz_of(box->half);
    uint32_t along_x = pieces(half.x, place->markers->spacing);
    uint32_t along_z = pieces(half.z, place->markers->spacing);
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        offer_beside(place, box, (sim_xz){side * half.x, half.z}, (sim_xz){side, 1});
        offer_beside(place, box, (sim_xz){side * half.x, -half.z}, (sim_xz){side, -1});
        for (uint32_t x = 0; x < along_x; x++)
            offer_beside(place, box, (sim_xz){middle(half.x, x, along_x), side * half.z},
                         (sim_xz){0, side});
        for (uint32_t z = 0; z < along_z; z++)
            offer_beside(place, box, (sim_xz){side * half.x, middle(half.z, z, along_z)},
                         (sim_xz){side, 0});
    }
}

static void mark_top(placement *place, const sim_solid *solid) {
    float spacing = place->markers->spacing;
    if (2 * sim_max(solid->half.x, solid->half.z) < SMALL_TOP * spacing && solid->rise == 0)
        spacing *= SMALL_TOP;
    uint32_t along_x = pieces(solid->half.x, spacing), along_z = pieces(solid->half.z, spacing);
    sim_vec3 at;
    for (uint32_t z = 0; z < along_z; z++)
        for (uint32_t x = 0; x < along_x; x++)
            if (floor_by_box(
                    place, solid,
                    (sim_xz){middle(solid->half.x, x, along_x), middle(solid->half.z, z, along_z)},
                    &at))
                offer(place, at);
}

static bool is_upright_wall(const sim_scene *scene, const sim_solid *solid) {
    sim_filter filter = sim_scene_filter(scene, SIM_WALKING);
    return (solid->shape == SIM_SHAPE_BOX || solid->shape == SIM_SHAPE_CYLINDER) &&
           sim_solid_stops(solid, &filter);
}

static sim_footprint footprint_at(const sim_solid *solid, sim_xz at) {
    return sim_solid_footprint(solid, at, -FLT_MAX, FLT_MAX);
}

static void offer_under(placement *place, sim_xz spot, float ceiling) {
    sim_surface floor;
    if (sim_surface_below(place->markers->scene, spot, ceiling, &floor))
        offer(place, (sim_vec3){spot.x, floor.height, spot.z});
}

/* Where a solid comes nearest to another at a corner, or at `radius` round it, and the gap is
 * tight: one marker in its middle, and one in line with it at the mouth. */
static void mark_gap(placement *place, const sim_solid *own, sim_xz corner, float radius,
                     const sim_solid *other) {
    sim_footprint across = footprint_at(other, corner);
    float width = across.distance - radius;
    if (width < 2 * place->narrowest || width > 2 * (place->bulk.radius + WALL_CLEARANCE)) return;
    sim_xz spot = sim_xz_advance(corner, across.outward, -radius - width / 2);
    sim_footprint back = footprint_at(own, spot);
    if (back.distance < width / 2 - SIM_MOVER_SKIN) return; /* it is narrower elsewhere */
    float ceiling = sim_min(back.top, across.top) - place->bulk.step;
    sim_xz along = sim_xz_right(across.outward);
    float away = sim_xz_dot(along, sim_xz_advance(spot, sim_xz_of(own->centre), -1)) < 0 ? -1 : 1;
    offer_under(place, spot, ceiling);
    offer_under(place, sim_xz_advance(spot, along, away * (place->bulk.radius + WALL_CLEARANCE)),
                ceiling);
}

static void mark_gaps_beside(placement *place, const sim_solid *own) {
    const sim_scene *scene = place->markers->scene;
    float widest = 2 * (place->bulk.radius + WALL_CLEARANCE);
    sim_bounds near = sim_bounds_grow(sim_solid_bounds(own), (sim_vec3){widest, 0, widest});
    for (uint32_t cursor = 0, i; sim_bvh_next_in(&scene->tree, &cursor, &near, &i);) {
        const sim_solid *other = &scene->solids[i];
        if (other == own || !is_upright_wall(scene, other)) continue;
        if (own->shape == SIM_SHAPE_CYLINDER)
            mark_gap(place, own, sim_xz_of(own->centre), own->half.x, other);
        for (int corner = 0; own->shape == SIM_SHAPE_BOX && corner < 4; corner++) {
            sim_xz local = {corner & 1 ? own->half.x : -own->half.x,
                            corner & 2 ? own->half.z : -own->half.z};
            mark_gap(place, own,
                     sim_xz_advance(sim_xz_of(own->centre), sim_xz_turn(local, own->forward), 1), 0,
                     other);
        }
    }
}

/* The cells' own markers lead round a boulder; it is walls and decks that leave narrow ways. */
static bool is_wall_like(const sim_solid *box) {
    float longer = sim_max(box->half.x, box->half.z), shorter = sim_min(box->half.x, box->half.z);
    return longer >= 2 * LARGE_BOX || longer >= 2 * shorter;
}

static uint32_t standers_at(const sim_waymarkers *markers, sim_vec3 at) {
    uint32_t count = 0;
    sim_stance stance;
    for (uint32_t i = 0; i < markers->profile_count; i++)
        count += sim_mover_stand(markers->scene, &markers->profiles[i], at, &stance);
    return count;
}

/* A sample that is cramped moves by `nudge` to where more can stand, which finds narrow stairs. */
static void offer_roomiest(placement *place, sim_vec3 at, float nudge) {
    const sim_waymarkers *markers = place->markers;
    sim_vec3 best = at;
    uint32_t most = standers_at(markers, at);
    for (int way = 0; way < NUDGES && most < markers->profile_count; way++) {
        sim_xz spot = sim_xz_advance(sim_xz_of(at),
                                     sim_xz_from_yaw(sim_radians(360.0 * way / NUDGES)), nudge);
        sim_surface floor;
        float rise = place->bulk.step + nudge * place->bulk.gradient;
        if (!sim_surface_below(markers->scene, spot, at.y + rise, &floor) ||
            floor.height < at.y - rise)
            continue;
        sim_vec3 moved = {spot.x, floor.height, spot.z};
        uint32_t count = standers_at(markers, moved);
        if (count <= most) continue;
        most = count;
        best = moved;
    }
    if (most > 0) offer(place, best);
}

/* A mesh or a leaning shape may have several floors over a point, and each gets a marker. */
static void mark_floors(placement *place, const sim_solid *solid) {
    /* A mesh holds stairs and doorways of its own, and a convex shape one plain top. */
    float spacing = place->markers->spacing / (solid->shape == SIM_SHAPE_MESH ? 3 : 1);
    uint32_t along_x = pieces(solid->half.x, spacing), along_z = pieces(solid->half.z, spacing);
    float bottom = solid->centre.y - solid->half.y;
    for (uint32_t i = 0; i < along_x * along_z; i++) {
        sim_xz spot = {solid->centre.x + middle(solid->half.x, i % along_x, along_x),
                       solid->centre.z + middle(solid->half.z, i / along_x, along_z)};
        sim_surface floor;
        float ceiling = solid->centre.y + solid->half.y;
        while (sim_surface_below(place->markers->scene, spot, ceiling, &floor) &&
               floor.height >= bottom) {
            offer_roomiest(place, (sim_vec3){spot.x, floor.height, spot.z},
                           sim_min(0.35f * spacing, place->bulk.radius));
            ceiling = floor.height - FLOOR_GAP;
        }
    }
}

static void mark_solids(placement *place) {
    const sim_waymarkers *markers = place->markers;
    for (uint32_t i = 0; i < markers->scene->solid_count; i++)
        if (is_upright_wall(markers->scene, &markers->scene->solids[i]))
            mark_gaps_beside(place, &markers->scene->solids[i]);
    for (uint32_t i = 0; i < markers->scene->solid_count; i++) {
        const sim_solid *solid = &markers->scene->solids[i];
        if (solid->shape == SIM_SHAPE_SPHERE || solid->passes & SIM_WALKING ||
            sim_max(solid->half.x, solid->half.z) < LARGE_BOX)
            continue;
        if (solid->shape == SIM_SHAPE_CONVEX || solid->shape == SIM_SHAPE_MESH)
            mark_floors(place, solid);
        else
            mark_top(place, solid);
        if (solid->shape == SIM_SHAPE_BOX && is_wall_like(solid)) mark_outline(place, solid);
    }
}

/* A placed marker settles on the floor under it. One where nobody can stand is kept, unlinked. */
static void mark_placed(placement *place, uint32_t index) {
    const sim_waymarkers *markers = place->markers;
    sim_vec3 at = sim_place_resolve(&markers->scene->terrain, markers->plan->placed[index].place);
    sim_stance stance;
    sim_surface floor;
    if (anyone_stands(markers, at, &stance) ||
        (sim_surface_below(markers->scene, sim_xz_of(at), at.y, &floor) &&
         anyone_stands(markers, (sim_vec3){at.x, floor.height, at.z}, &stance)))
        at = stance.at;
    if (SIM_RESERVE(place->scratch, place->found, place->capacity, place->count + 1))
        place->found[place->count++] =
            (found_marker){at, sim_waymarkers_cell(markers, at), (uint16_t)(index + 1)};
}

static sim_status number_by_cell(sim_baking *bake, const placement *place) {
    sim_waymarkers *markers = bake->markers;
    uint32_t cells = markers->columns * markers->rows;
    uint32_t *start = SIM_ALLOC(bake->pool, uint32_t, cells + 2);
    sim_vec3 *at = SIM_ALLOC(bake->pool, sim_vec3, place->count);
    uint16_t *placed_as = SIM_ALLOC(bake->pool, uint16_t, place->count);
    bake->placings = SIM_ALLOC(bake->pool, sim_placing, markers->placed_count);
    if (!start || !at || !placed_as || !bake->placings || bake->scratch->failed)
        return sim_fail_memory(bake->err);
    for (size_t i = 0; i < place->count; i++) start[place->found[i].cell + 2]++;
    for (uint32_t cell = 0; cell < cells; cell++) start[cell + 2] += start[cell + 1];
    for (size_t i = 0; i < place->count; i++) {
        const found_marker *found = &place->found[i];
        uint32_t marker = start[found->cell + 1]++;
        at[marker] = found->at;
        placed_as[marker] = found->placed_as;
        if (found->placed_as) bake->placings[found->placed_as - 1].marker = marker;
    }
    markers->cell_start = start;
    markers->at = at;
    markers->placed_as = placed_as;
    markers->placings = bake->placings;
    markers->count = (uint32_t)place->count;
    return SIM_OK;
}

sim_status sim_bake_markers(sim_baking *bake) {
    const sim_waymarkers *markers = bake->markers;
    uint32_t cells = markers->columns * markers->rows;
    placement place = {.markers = markers,
                       .bulk = bake->bulk,
                       .narrowest = markers->profiles[bake->narrowest_first[0]].radius,
                       .open = SIM_ALLOC(bake->scratch, uint16_t, cells),
                       .scratch = bake->scratch,
                       .cell_count = SIM_ALLOC(bake->scratch, uint8_t, cells)};
    if (!place.open || !place.cell_count) return sim_fail_memory(bake->err);
    for (uint32_t i = 0; i < markers->placed_count; i++) mark_placed(&place, i);
    if (markers->plan->generate && markers->profile_count > 0) {
        sim_parallel_for(bake->threads, cells, 4096, sample_cells, &place);
        for (uint32_t cell = 0; cell < cells; cell++) mark_cell(&place, cell);
        mark_solids(&place);
    }
    return number_by_cell(bake, &place);
}
