#include "space/pieces.h"

static const float STRETCH = 4;   /* m that a sweep covers with one set of bounds */
static const float SEAM = 0.001f; /* m within which triangles count as joined */

static bool visit_mesh(const sim_mesh *mesh, uint32_t solid, const sim_bounds *bounds,
                       sim_piece_fn *visit, void *context) {
    for (uint32_t cursor = 0, index; sim_bvh_next_in(&mesh->tree, &cursor, bounds, &index);) {
        sim_convex triangle = sim_mesh_triangle(mesh, index);
        if (!visit(&triangle, solid, context)) return false;
    }
    return true;
}

bool sim_scene_visit_solids(const sim_scene *scene, uint32_t agencies, const sim_bounds *bounds,
                            sim_piece_fn *visit, void *context) {
    sim_filter filter = sim_scene_filter(scene, agencies);
    for (uint32_t cursor = 0, index; sim_bvh_next_in(&scene->tree, &cursor, bounds, &index);) {
        const sim_solid *solid = &scene->solids[index];
        if (!sim_solid_stops(solid, &filter)) continue;
        if (solid->shape == SIM_SOLID_MESH) {
            if (!visit_mesh(solid->mesh, index, bounds, visit, context)) return false;
            continue;
        }
        sim_convex piece = sim_solid_convex(solid);
        if (!visit(&piece, index, context)) return false;
    }
    return true;
}

static sim_vec3 sample_at(const sim_terrain *terrain, uint32_t column, uint32_t row) {
    return (sim_vec3){(float)column / terrain->cells_per_metre.x,
                      terrain->heights[(size_t)row * terrain->columns + column],
                      (float)row / terrain->cells_per_metre.z};
}

bool sim_scene_visit_terrain(const sim_scene *scene, const sim_bounds *bounds, sim_piece_fn *visit,
                             void *context) {
    const sim_terrain *terrain = &scene->terrain;
    if (!terrain->heights || bounds->high.x < 0 || bounds->high.z < 0 ||
        bounds->low.x > terrain->extent.x || bounds->low.z > terrain->extent.z)
        return true;
    sim_xz scale = terrain->cells_per_metre;
    uint32_t first_x = sim_cell_index(bounds->low.x * scale.x, terrain->columns - 1);
    uint32_t last_x = sim_cell_index(bounds->high.x * scale.x, terrain->columns - 1);
    uint32_t last_z = sim_cell_index(bounds->high.z * scale.z, terrain->rows - 1);
    for (uint32_t z = sim_cell_index(bounds->low.z * scale.z, terrain->rows - 1); z <= last_z;
         z++) {
        for (uint32_t x = first_x; x <= last_x; x++) {
            sim_vec3 a = sample_at(terrain, x, z), b = sample_at(terrain, x + 1, z);
            sim_vec3 c = sample_at(terrain, x + 1, z + 1), d = sample_at(terrain, x, z + 1);
            if (sim_max(sim_max(a.y, b.y), sim_max(c.y, d.y)) < bounds->low.y) continue;
            sim_convex halves[2] = {sim_convex_triangle(a, c, b), sim_convex_triangle(a, d, c)};
            if (!visit(&halves[0], SIM_HIT_TERRAIN, context) ||
                !visit(&halves[1], SIM_HIT_TERRAIN, context))
                return false;
        }
    }
    return true;
}

/* `solid` may be SIM_HIT_TERRAIN. */
static void visit_one(const sim_scene *scene, uint32_t solid, const sim_bounds *bounds,
                      sim_piece_fn *visit, void *context) {
    if (solid == SIM_HIT_TERRAIN) {
        sim_scene_visit_terrain(scene, bounds, visit, context);
    } else if (scene->solids[solid].shape == SIM_SOLID_MESH) {
        visit_mesh(scene->solids[solid].mesh, solid, bounds, visit, context);
    } else {
        sim_convex piece = sim_solid_convex(&scene->solids[solid]);
        visit(&piece, solid, context);
    }
}

/* The triangles round a contact with one of them. */
typedef struct fan {
    sim_touch touch;
    sim_vec3 viewpoint; /* faces are turned toward it */
    float top;          /* m that the touched triangle reaches along the normal */
    float rounding;     /* m */
    bool buried;        /* another triangle reaches farther, so the edge is no outer one */
    sim_vec3 face;      /* the normal of theirs that is nearest to the contact's */
} fan;

static float reach_along(const sim_convex *triangle, const sim_touch *touch) {
    float most = sim_max(sim_vec3_dot(triangle->axes[1], touch->normal),
                         sim_vec3_dot(triangle->axes[2], touch->normal));
    return sim_vec3_dot(sim_vec3_sub(triangle->centre, touch->point), touch->normal) +
           sim_max(most, 0);
}

static bool join_fan(const sim_convex *triangle, uint32_t solid, void *context) {
    (void)solid;
    fan *round = context;
    sim_convex spot = sim_convex_sphere(round->touch.point, SEAM + round->rounding);
    if (!sim_convex_overlap(&spot, triangle)) return true;
    float size = sim_vec3_length(triangle->axes[1]) + sim_vec3_length(triangle->axes[2]);
    round->buried |=
        reach_along(triangle, &round->touch) > round->top + round->rounding + 1e-5f * size;
    sim_vec3 face =
        sim_vec3_unit(sim_vec3_cross(triangle->axes[1], triangle->axes[2]), round->face);
    if (sim_vec3_dot(face, sim_vec3_sub(round->viewpoint, round->touch.point)) < 0)
        face = sim_vec3_scale(face, -1);
    if (sim_vec3_dot(face, round->touch.normal) > sim_vec3_dot(round->face, round->touch.normal) ||
        sim_vec3_dot(round->face, round->face) == 0)
        round->face = face;
    return true;
}

/* A triangle alone does not know that its edge lies within a surface, and gives a normal that leans
 * over it. This puts a face's in its place, unless the shape is moving out of that face. */
static void smooth_edge(const sim_scene *scene, const sim_convex *shape, sim_vec3 by,
                        const sim_convex *piece, sim_sweep_hit *hit) {
    if (piece->form != SIM_FORM_TRIANGLE) return;
    sim_touch *touch = &hit->touch;
    fan round = {.touch = *touch,
                 .viewpoint = sim_vec3_advance(shape->centre, by, hit->fraction),
                 .top = reach_along(piece, touch),
                 .rounding = 2 * FLT_EPSILON * sim_vec3_length(touch->point)};
    float reach = SEAM + round.rounding;
    sim_bounds bounds =
        sim_bounds_grow((sim_bounds){touch->point, touch->point}, (sim_vec3){reach, reach, reach});
    visit_one(scene, hit->solid, &bounds, join_fan, &round);
    if (!round.buried || sim_vec3_dot(round.face, round.face) == 0) return;
    if (touch->depth > 0) {
        sim_vec3 lowest = sim_convex_support(shape, sim_vec3_scale(round.face, -1));
        touch->depth = sim_vec3_dot(sim_vec3_sub(touch->point, lowest), round.face);
    } else if (sim_vec3_dot(round.face, by) > 0) {
        return;
    }
    touch->normal = round.face;
}

typedef struct sweeping {
    const sim_convex *shape;
    sim_vec3 by;
    sim_sweep_hit first;
    sim_convex piece; /* of `first` */
} sweeping;

/* Keeps the earlier hit, and of two at once the deeper. */
static void offer(sweeping *sweep, const sim_sweep_hit *hit, const sim_convex *piece) {
    if (hit->fraction > sweep->first.fraction ||
        (hit->fraction == sweep->first.fraction && hit->touch.depth <= sweep->first.touch.depth))
        return;
    sweep->first = *hit;
    sweep->piece = *piece;
}

static bool sweep_piece(const sim_convex *piece, uint32_t solid, void *context) {
    sweeping *sweep = context;
    sim_sweep_hit hit = {.solid = solid};
    if (sim_convex_sweep(sweep->shape, sweep->by, piece, &hit.fraction, &hit.touch))
        offer(sweep, &hit, piece);
    return true;
}

static bool touch_piece(const sim_convex *piece, uint32_t solid, void *context) {
    sweeping *sweep = context;
    sim_sweep_hit hit = {.solid = solid};
    if (sim_convex_contact(sweep->shape, piece, 0, &hit.touch)) offer(sweep, &hit, piece);
    return true;
}

static bool starts_buried(const sim_terrain *terrain, const sim_convex *shape, sim_sweep_hit *hit) {
    sim_vec3 at = shape->centre;
    if (!sim_terrain_covers(terrain, sim_xz_of(at))) return false;
    float ground = sim_terrain_surface(terrain, sim_xz_of(at)).height;
    if (at.y >= ground) return false;
    *hit =
        (sim_sweep_hit){0,
                        {{0, 1, 0}, {at.x, ground, at.z}, ground - sim_convex_bounds(shape).low.y},
                        SIM_HIT_TERRAIN};
    return true;
}

bool sim_scene_sweep(const sim_scene *scene, uint32_t agencies, const sim_convex *shape,
                     sim_vec3 by, sim_sweep_hit *hit) {
    if (starts_buried(&scene->terrain, shape, hit)) return true;
    sweeping sweep = {shape, by, .first.fraction = 2};
    sim_bounds start = sim_bounds_grow(sim_convex_bounds(shape), (sim_vec3){0.01f, 0.01f, 0.01f});
    uint32_t stretches = (uint32_t)sim_clamp(sim_vec3_length(by) / STRETCH, 0, 1e4f) + 1;
    for (uint32_t i = 0; i < stretches && sweep.first.fraction * (float)stretches >= (float)i;
         i++) {
        sim_bounds bounds = SIM_NO_BOUNDS;
        for (uint32_t end = i; end <= i + 1; end++) {
            sim_vec3 moved = sim_vec3_scale(by, (float)end / (float)stretches);
            bounds = sim_bounds_join(bounds, (sim_bounds){sim_vec3_add(start.low, moved),
                                                          sim_vec3_add(start.high, moved)});
        }
        sim_scene_visit_solids(scene, agencies, &bounds, sweep_piece, &sweep);
        sim_scene_visit_terrain(scene, &bounds, sweep_piece, &sweep);
    }
    smooth_edge(scene, shape, by, &sweep.piece, &sweep.first);
    *hit = sweep.first;
    return sweep.first.fraction <= 1;
}

bool sim_scene_touch(const sim_scene *scene, uint32_t agencies, uint32_t solid,
                     const sim_convex *shape, sim_touch *touch) {
    sweeping still = {.shape = shape, .first.fraction = 2};
    sim_filter filter = sim_scene_filter(scene, agencies);
    if (solid != SIM_HIT_TERRAIN && !sim_solid_stops(&scene->solids[solid], &filter)) return false;
    if (solid != SIM_HIT_TERRAIN || !starts_buried(&scene->terrain, shape, &still.first)) {
        sim_bounds bounds = sim_convex_bounds(shape);
        visit_one(scene, solid, &bounds, touch_piece, &still);
        smooth_edge(scene, shape, still.by, &still.piece, &still.first);
    }
    *touch = still.first.touch;
    return still.first.fraction == 0;
}
