/* Markers round and on top of large props, and on the floors of meshes. */
#include "nav/markers/bake_placement.h"

enum { NUDGES = 8 };
static const float LARGE_BOX = 1;     /* m, half its longer side */
static const float SMALL_TOP = 1.5f;  /* spacings across a level top for which one marker does */
static const float FLOOR_GAP = 0.25f; /* m, the least between floors that both get a marker */

/* The highest surface no higher than a step above the box's top, at a point of its frame. */
static bool floor_by_box(const sim_placement *place, const sim_solid *box, sim_xz local,
                         sim_vec3 *at) {
    sim_xz spot = sim_xz_advance(sim_xz_of(box->centre), sim_xz_turn(local, box->forward), 1);
    float top = box->centre.y + box->half.y + box->rise * local.z;
    sim_surface surface;
    bool found = sim_surface_below(place->markers->scene, spot, top + place->bulk.step, &surface);
    *at = (sim_vec3){spot.x, surface.height, spot.z};
    return found;
}

/* Off a point of a box's outline: as far as the widest body needs, or if there is no room for that,
 * as far as the narrowest needs. */
static void offer_beside(sim_placement *place, const sim_solid *box, sim_xz local, sim_xz outward) {
    sim_vec3 at;
    sim_stance stance;
    if (floor_by_box(place, box,
                     sim_xz_advance(local, outward, place->bulk.radius + SIM_WALL_CLEARANCE),
                     &at)) {
        sim_placement_offer(place, at);
        if (sim_mover_stand(place->markers->scene, &place->bulk, at, &stance)) return;
    }
    if (place->narrowest + SIM_WALL_CLEARANCE < place->bulk.radius &&
        floor_by_box(place, box,
                     sim_xz_advance(local, outward, place->narrowest + SIM_WALL_CLEARANCE), &at))
        sim_placement_offer(place, at);
}

static uint32_t pieces(float half, float spacing) {
    return (uint32_t)sim_min(2 * half / spacing, 4096) + 1;
}

/* The middle of piece `index` of `count`, from -half to half. */
static float middle(float half, uint32_t index, uint32_t count) {
    return half * ((float)(2 * index + 1) / (float)count - 1);
}

/* Whether a body could step on or off a box at a point of its outline. */
static bool is_threshold(const sim_placement *place, const sim_solid *box, sim_xz local,
                         sim_xz outward) {
    sim_vec3 at;
    float top = box->centre.y + box->half.y + box->rise * local.z,
          apart = place->bulk.radius + SIM_WALL_CLEARANCE;
    return floor_by_box(place, box, sim_xz_advance(local, outward, apart), &at) &&
           top - at.y <= place->bulk.step + apart * place->bulk.gradient;
}

/* The markers at its corners serve a short side that is only a wall. */
static void mark_side(sim_placement *place, const sim_solid *box, sim_xz outward) {
    sim_xz centre = {outward.x * box->half.x, outward.z * box->half.z};
    float half = outward.x != 0 ? box->half.z : box->half.x, spacing = place->markers->spacing;
    if (2 * half < spacing && !is_threshold(place, box, centre, outward)) return;
    for (uint32_t i = 0, count = pieces(half, spacing); i < count; i++)
        offer_beside(place, box,
                     sim_xz_advance(centre, sim_xz_right(outward), middle(half, i, count)),
                     outward);
}

static void mark_outline(sim_placement *place, const sim_solid *box) {
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        offer_beside(place, box, (sim_xz){side * box->half.x, box->half.z}, (sim_xz){side, 1});
        offer_beside(place, box, (sim_xz){side * box->half.x, -box->half.z}, (sim_xz){side, -1});
        mark_side(place, box, (sim_xz){side, 0});
        mark_side(place, box, (sim_xz){0, side});
    }
}

static void mark_top(sim_placement *place, const sim_solid *solid) {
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
                sim_placement_offer(place, at);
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
static void offer_roomiest(sim_placement *place, sim_vec3 at, float nudge) {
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
    if (most > 0) sim_placement_offer(place, best);
}

/* A mesh or a leaning shape may have several floors over a point, and each gets a marker. */
static void mark_floors(sim_placement *place, const sim_solid *solid) {
    /* A mesh holds stairs and doorways of its own, and a convex shape one plain top. */
    float spacing = place->markers->spacing / (solid->shape == SIM_SOLID_MESH ? 3 : 1);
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

void sim_mark_solids(sim_placement *place) {
    const sim_waymarkers *markers = place->markers;
    for (uint32_t i = 0; i < markers->scene->solid_count; i++) {
        const sim_solid *solid = &markers->scene->solids[i];
        if (solid->shape == SIM_SOLID_SPHERE || solid->passes & SIM_AGENCY_WALKING ||
            sim_max(solid->half.x, solid->half.z) < LARGE_BOX)
            continue;
        if (solid->shape == SIM_SOLID_CONVEX || solid->shape == SIM_SOLID_MESH)
            mark_floors(place, solid);
        else
            mark_top(place, solid);
        if (solid->shape == SIM_SOLID_BOX && is_wall_like(solid)) mark_outline(place, solid);
    }
}
