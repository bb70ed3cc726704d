/* A body against the level, whose pieces do not know of each other. */
#include "physics/rigid/dquat.h"
#include "physics/rigid/manifold.h"
#include "space/pieces.h"

enum { MOST_PIECES = 24 };
static const double FLUSH = 0.002;     /* m by which a seam may stand out */
static const double PARALLEL = 0.9999; /* a cosine */
static const double GENTLE = 0.8;      /* likewise */

typedef struct gathering {
    const sim_core *shape;
    double margin;
    uint32_t count;
    sim_manifold manifolds[MOST_PIECES]; /* the nearest first */
} gathering;

static void keep(gathering *found, const sim_manifold *manifold) {
    uint32_t place = found->count;
    if (found->count < MOST_PIECES) found->count++;
    for (; place > 0 && manifold->points[0].gap < found->manifolds[place - 1].points[0].gap;
         place--)
        if (place < MOST_PIECES) found->manifolds[place] = found->manifolds[place - 1];
    if (place < MOST_PIECES) found->manifolds[place] = *manifold;
}

static sim_gap gap_to_plane(const sim_core *shape, sim_dvec origin, sim_dvec normal) {
    sim_dvec lowest =
        sim_dvec_advance(sim_core_support(shape, sim_dvec_negate(normal)), normal, -shape->radius);
    double width = sim_dvec_dot(sim_dvec_sub(lowest, origin), normal);
    return (sim_gap){normal, sim_dvec_advance(lowest, normal, -width), width};
}

static bool within(const sim_core *triangle, sim_dvec winding, sim_dvec point) {
    sim_dvec offset = sim_dvec_sub(point, triangle->centre);
    double u = sim_dvec_dot(sim_dvec_cross(offset, triangle->axes[2]), winding);
    double v = sim_dvec_dot(sim_dvec_cross(triangle->axes[1], offset), winding);
    return u >= 0 && v >= 0 && u + v <= sim_dvec_length2(winding);
}

/* The ground has only an upper side. Most triangles need no more than their plane. */
static bool gap_to_ground(const gathering *found, const sim_core *triangle, sim_gap *gap) {
    sim_dvec winding = sim_dvec_cross(triangle->axes[1], triangle->axes[2]);
    sim_dvec up = sim_dvec_unit(winding, (sim_dvec){0, 1, 0});
    *gap = gap_to_plane(found->shape, triangle->centre, up);
    if (gap->width > found->margin) return false;
    if (within(triangle, winding, gap->point)) return true;
    return sim_core_gap(found->shape, triangle, found->margin, gap) &&
           sim_dvec_dot(gap->normal, up) > 0;
}

static bool meet_piece(const sim_convex *piece, uint32_t solid, void *context) {
    gathering *found = context;
    sim_core core = sim_core_of(piece, (sim_vec3){0, 0, 0});
    sim_gap gap;
    if (solid == SIM_HIT_TERRAIN ? gap_to_ground(found, &core, &gap)
                                 : sim_core_gap(found->shape, &core, found->margin, &gap)) {
        sim_manifold manifold;
        sim_manifold_spread(found->shape, &core, &gap, found->margin, &manifold);
        keep(found, &manifold);
    }
    return true;
}

static bool lift_if_buried(const sim_terrain *terrain, gathering *found) {
    sim_dvec centre = found->shape->centre;
    sim_xz at = {(float)centre.x, (float)centre.z};
    if (!sim_terrain_covers(terrain, at)) return false;
    double height = sim_terrain_surface(terrain, at).height;
    if (centre.y >= height) return false;
    sim_gap gap = gap_to_plane(found->shape, (sim_dvec){0, height, 0}, (sim_dvec){0, 1, 0});
    keep(found, &(sim_manifold){gap.normal, true, 1, {{gap.point, gap.width}}});
    return true;
}

/* Whether a manifold is only a seam in the surface that another lies on. */
static bool hidden_by(const sim_manifold *manifold, const sim_manifold *cover) {
    double alike = sim_dvec_dot(manifold->normal, cover->normal);
    if (!cover->count || !cover->on_face || alike > (manifold->on_face ? 0.2 : 1 - 1e-12))
        return false;
    for (uint32_t i = 0; i < manifold->count; i++)
        if (sim_dvec_dot(sim_dvec_sub(manifold->points[i].at, cover->points[0].at), cover->normal) >
            FLUSH)
            return false;
    return true;
}

/* A seam's own direction would trip the shape, but its points may be all that holds up the end
 * which lies beyond the cover. */
static void smooth_over(sim_manifold *manifold, const sim_manifold *cover) {
    double alike = sim_dvec_dot(manifold->normal, cover->normal);
    if (alike < GENTLE || manifold->count == 1) manifold->count = 0;
    for (sim_manifold_point *point = manifold->points; point < manifold->points + manifold->count;
         point++) {
        sim_dvec on_shape = sim_dvec_advance(point->at, manifold->normal, point->gap);
        point->gap *= alike;
        point->at = sim_dvec_advance(on_shape, cover->normal, -point->gap);
    }
    manifold->normal = cover->normal;
}

static sim_bounds bounds_of(const sim_core *shape, double margin) {
    sim_dvec reach = {sim_core_support(shape, (sim_dvec){1, 0, 0}).x,
                      sim_core_support(shape, (sim_dvec){0, 1, 0}).y,
                      sim_core_support(shape, (sim_dvec){0, 0, 1}).z};
    double grown = shape->radius + margin;
    reach = sim_dvec_add(sim_dvec_sub(reach, shape->centre), (sim_dvec){grown, grown, grown});
    return (sim_bounds){sim_dvec_round(sim_dvec_sub(shape->centre, reach)),
                        sim_dvec_round(sim_dvec_add(shape->centre, reach))};
}

uint32_t sim_manifolds_of_level(const sim_scene *scene, const sim_core *shape, double margin,
                                sim_manifold manifolds[SIM_LEVEL_MANIFOLDS]) {
    gathering found;
    found.shape = shape;
    found.margin = margin;
    found.count = 0;
    sim_bounds bounds = bounds_of(shape, margin);
    sim_scene_visit_solids(scene, SIM_AGENCY_WALKING, &bounds, meet_piece, &found);
    if (!lift_if_buried(&scene->terrain, &found))
        sim_scene_visit_terrain(scene, &bounds, meet_piece, &found);

    sim_manifold *all = found.manifolds;
    for (uint32_t i = found.count; i-- > 0;)
        for (uint32_t j = 0; j < found.count && all[i].count; j++)
            if (j != i && hidden_by(&all[i], &all[j])) {
                smooth_over(&all[i], &all[j]);
                break;
            }

    uint32_t count = 0;
    for (uint32_t i = 0; i < found.count && count < SIM_LEVEL_MANIFOLDS; i++) {
        if (!all[i].count) continue;
        sim_manifold_point points[MOST_PIECES * SIM_MANIFOLD_POINTS];
        uint32_t gathered = 0;
        for (uint32_t j = i; j < found.count; j++) {
            if (j != i && sim_dvec_dot(all[i].normal, all[j].normal) < PARALLEL) continue;
            for (uint32_t k = 0; k < all[j].count; k++) points[gathered++] = all[j].points[k];
            all[j].count = 0;
        }
        manifolds[count] = all[i];
        sim_manifold_choose(&manifolds[count++], points, gathered);
    }
    return count;
}
