/* Markers in the narrow gaps between upright props, which no grid would hit. */
#include "nav/markers/bake_placement.h"

static bool is_upright_wall(const sim_scene *scene, const sim_solid *solid) {
    sim_filter filter = sim_scene_filter(scene, SIM_AGENCY_WALKING);
    return (solid->shape == SIM_SOLID_BOX || solid->shape == SIM_SOLID_CYLINDER) &&
           sim_solid_stops(solid, &filter);
}

static sim_footprint footprint_at(const sim_solid *solid, sim_xz at) {
    return sim_solid_footprint(solid, at, -FLT_MAX, FLT_MAX);
}

static void offer_under(sim_placement *place, sim_xz spot, float ceiling) {
    sim_surface floor;
    if (sim_surface_below(place->markers->scene, spot, ceiling, &floor))
        sim_placement_offer(place, (sim_vec3){spot.x, floor.height, spot.z});
}

/* Where a solid comes nearest to another at a corner, or at `radius` round it, and the gap is
 * tight: one marker in its middle, and one in line with it at the mouth. */
static void mark_gap(sim_placement *place, const sim_solid *own, sim_xz corner, float radius,
                     const sim_solid *other) {
    sim_footprint across = footprint_at(other, corner);
    float width = across.distance - radius;
    if (width < 2 * place->narrowest || width > 2 * (place->bulk.radius + SIM_WALL_CLEARANCE))
        return;
    sim_xz spot = sim_xz_advance(corner, across.outward, -radius - width / 2);
    sim_footprint back = footprint_at(own, spot);
    if (back.distance < width / 2 - SIM_MOVER_SKIN) return; /* it is narrower elsewhere */
    float ceiling = sim_min(back.top, across.top) - place->bulk.step;
    sim_xz along = sim_xz_right(across.outward);
    float away = sim_xz_dot(along, sim_xz_advance(spot, sim_xz_of(own->centre), -1)) < 0 ? -1 : 1;
    offer_under(place, spot, ceiling);
    offer_under(place,
                sim_xz_advance(spot, along, away * (place->bulk.radius + SIM_WALL_CLEARANCE)),
                ceiling);
}

static void mark_gaps_beside(sim_placement *place, const sim_solid *own) {
    const sim_scene *scene = place->markers->scene;
    float widest = 2 * (place->bulk.radius + SIM_WALL_CLEARANCE);
    sim_bounds near = sim_bounds_grow(sim_solid_bounds(own), (sim_vec3){widest, 0, widest});
    for (uint32_t cursor = 0, i; sim_bvh_next_in(&scene->tree, &cursor, &near, &i);) {
        const sim_solid *other = &scene->solids[i];
        if (other == own || !is_upright_wall(scene, other)) continue;
        if (own->shape == SIM_SOLID_CYLINDER)
            mark_gap(place, own, sim_xz_of(own->centre), own->half.x, other);
        for (int corner = 0; own->shape == SIM_SOLID_BOX && corner < 4; corner++) {
            sim_xz local = {corner & 1 ? own->half.x : -own->half.x,
                            corner & 2 ? own->half.z : -own->half.z};
            mark_gap(place, own,
                     sim_xz_advance(sim_xz_of(own->centre), sim_xz_turn(local, own->forward), 1), 0,
                     other);
        }
    }
}

void sim_mark_gaps(sim_placement *place) {
    const sim_scene *scene = place->markers->scene;
    for (uint32_t i = 0; i < scene->solid_count; i++)
        if (is_upright_wall(scene, &scene->solids[i])) mark_gaps_beside(place, &scene->solids[i]);
}
