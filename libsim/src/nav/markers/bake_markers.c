/* Gathers the placed and the generated markers, and numbers them. */
#include "nav/markers/bake_placement.h"

/* A level that a table of all pairs could nearly hold gets a wider spacing, up to a limit. */
enum { TABLE_MARKERS = 65535 };
static const float WIDEST_FOR_A_TABLE = 7; /* m */

static bool anyone_stands(const sim_waymarkers *markers, sim_vec3 at, sim_stance *stance) {
    for (uint32_t i = 0; i < markers->profile_count; i++)
        if (sim_mover_stand(markers->scene, &markers->profiles[i], at, stance)) return true;
    return false;
}

void sim_placement_offer(sim_placement *place, sim_vec3 at) {
    const sim_waymarkers *markers = place->markers;
    uint32_t cell = sim_waymarkers_cell(markers, at);
    sim_stance stance;
    if (place->cell_count[cell] == SIM_MAX_CELL_MARKERS || !anyone_stands(markers, at, &stance) ||
        !SIM_RESERVE(place->scratch, place->found, place->capacity, place->count + 1))
        return;
    place->cell_count[cell]++;
    place->found[place->count++] = (sim_found_marker){stance.at, cell, 0};
}

/* A placed marker settles on the floor under it. One where nobody can stand is kept, unlinked. */
static void mark_placed(sim_placement *place, uint32_t index) {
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
            (sim_found_marker){at, sim_waymarkers_cell(markers, at), (uint16_t)(index + 1)};
}

static sim_status number_by_cell(sim_baking *bake, const sim_placement *place) {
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
        const sim_found_marker *found = &place->found[i];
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

static sim_status place_all(const sim_baking *bake, sim_placement *place) {
    const sim_waymarkers *markers = bake->markers;
    uint32_t cells = markers->columns * markers->rows;
    place->count = 0;
    place->open = SIM_ALLOC(bake->scratch, uint16_t, cells);
    place->cell_count = SIM_ALLOC(bake->scratch, uint8_t, cells);
    if (!place->open || !place->cell_count) return sim_fail_memory(bake->err);
    for (uint32_t i = 0; i < markers->placed_count; i++) mark_placed(place, i);
    if (markers->plan->generate && markers->profile_count > 0) {
        sim_mark_cells(place, bake->threads);
        sim_mark_gaps(place);
        sim_mark_solids(place);
    }
    sim_pool_free(bake->scratch, place->open);
    sim_pool_free(bake->scratch, place->cell_count);
    return SIM_OK;
}

sim_status sim_bake_markers(sim_baking *bake) {
    sim_waymarkers *markers = bake->markers;
    sim_placement place = {.markers = markers,
                           .bulk = bake->bulk,
                           .narrowest = markers->profiles[bake->narrowest_first[0]].radius,
                           .scratch = bake->scratch};
    SIM_TRY(place_all(bake, &place));
    while (markers->plan->spacing == 0 && place.count > TABLE_MARKERS) {
        float wider = markers->spacing * sim_max(sqrtf((float)place.count / TABLE_MARKERS), 1.1f);
        if (wider > WIDEST_FOR_A_TABLE) break;
        sim_bake_lay_out_cells(markers, wider);
        SIM_TRY(place_all(bake, &place));
    }
    return number_by_cell(bake, &place);
}
