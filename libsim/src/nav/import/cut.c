/* Takes the outlines of solids, widened by a body, out of the polygons that they stand on. */
#include "nav/import/import.h"
#include "nav/import/patchwork.h"

#include <string.h>

enum { MOST_SIDES = 16 };
/* m. A cut this near a corner goes through it, which leaves no sliver. */
static const double SNAP = 0.005;
/* m by which the heights of two cut edges may drift apart, as polygons are not quite flat. */
static const float DRIFT = 0.1f;

/* Holds the points of the map whose dot product with `outward` is at most `offset`. */
typedef struct side {
    sim_dxz outward;
    double offset;
} side;

/* Where one convex shape keeps a body's axis out. */
typedef struct stencil {
    side sides[MOST_SIDES];
    uint32_t count;
    float bottom, top; /* m, of the shape */
    sim_bounds reach;  /* of the floors that it may stop a body on */
} stencil;

/* A run of the cutting's corners. */
typedef struct piece {
    size_t first;
    uint32_t count;
} piece;

typedef struct cutting {
    sim_patchwork work;
    const sim_navmesh *whole;
    sim_profile body;
    stencil *stencils;
    sim_corner *corners;
    piece *pieces; /* what is left of one polygon; some are empty */
    size_t stencil_count, corner_count, piece_count;
    size_t stencil_capacity, corner_capacity, piece_capacity;
} cutting;

static double extent_along(const sim_convex *shape, sim_xz way) {
    sim_vec3 farthest = sim_convex_support(shape, (sim_vec3){way.x, 0, way.z});
    return (double)way.x * farthest.x + (double)way.z * farthest.z;
}

/* Of the directions square to a shape's own edges or faces, the one in which it is thinnest. */
static sim_xz thinnest_way(const sim_convex *shape) {
    const sim_vec3 *axes = shape->axes;
    uint32_t planes = shape->polytope ? shape->polytope->plane_count : 0;
    sim_xz best = {0, 1};
    double least = DBL_MAX;
    for (uint32_t i = 0; i < 4 + planes; i++) {
        sim_xz way = sim_xz_right(i < 3 ? sim_xz_of(axes[i]) : sim_xz_between(axes[1], axes[2]));
        if (i >= 4) {
            sim_vec3 normal = shape->polytope->planes[i - 4].normal;
            way = sim_xz_advance(sim_xz_scale(sim_xz_of(axes[0]), normal.x), sim_xz_of(axes[1]),
                                 normal.y);
            way = sim_xz_advance(way, sim_xz_of(axes[2]), normal.z);
        }
        way = sim_xz_unit(way, best);
        double width = extent_along(shape, way) + extent_along(shape, sim_xz_scale(way, -1));
        if (width >= least) continue;
        least = width;
        best = way;
    }
    return best;
}

static bool add_stencil(cutting *job, const sim_convex *shape) {
    /* Sixteenths of a turn. The square sides come first, so that the long cuts are the tidy ones.
     */
    static const uint8_t turns[MOST_SIDES] = {0, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15};
    static const sim_xz quarter[4] = {
        {0, 1}, {0.38268343f, 0.92387953f}, {0.70710678f, 0.70710678f}, {0.92387953f, 0.38268343f}};
    if (!SIM_RESERVE(&job->work.pool, job->stencils, job->stencil_capacity, job->stencil_count + 1))
        return false;
    float margin = sim_profile_girth(&job->body) + 2 * (float)SNAP;
    sim_bounds bounds = sim_convex_bounds(shape);
    bool square = shape->form == SIM_FORM_AABB || shape->form == SIM_FORM_YAW_BOX;
    stencil *made = &job->stencils[job->stencil_count++];
    *made = (stencil){.count = square ? MOST_SIDES / 2 : MOST_SIDES,
                      .bottom = bounds.low.y,
                      .top = bounds.high.y,
                      .reach = sim_bounds_grow(bounds, (sim_vec3){margin, 0, margin})};
    made->reach.low.y -= job->body.height + margin * job->body.gradient + job->body.step;
    sim_xz thinnest = thinnest_way(shape);
    for (uint32_t i = 0; i < made->count; i++) {
        sim_xz way = sim_xz_turn(thinnest, quarter[turns[i] % 4]);
        for (int turn = 0; turn < turns[i] / 4; turn++) way = sim_xz_right(way);
        made->sides[i] = (side){{way.x, way.z}, extent_along(shape, way) + margin};
    }
    return true;
}

static bool add_solid(cutting *job, const sim_solid *solid) {
    bool is_mesh = solid->shape == SIM_SOLID_MESH;
    for (uint32_t i = 0; i < (is_mesh ? solid->mesh->triangles.count : 1); i++) {
        sim_convex shape = is_mesh ? sim_mesh_triangle(solid->mesh, i) : sim_solid_convex(solid);
        if (!add_stencil(job, &shape)) return false;
    }
    return true;
}

static double beyond_side(side edge, sim_vec3 at) {
    return edge.outward.x * at.x + edge.outward.z * at.z - edge.offset;
}

/* As beyond_side, but 0 at a corner that the cut goes through. That is only ever the nearer end of
 * an edge that it crosses, or the two parts would overlap. */
static double beyond_cut(const sim_corner *corners, uint32_t count, uint32_t corner, side edge) {
    double here = beyond_side(edge, corners[corner].at);
    if (fabs(here) > SNAP) return here;
    double before = beyond_side(edge, corners[(corner + count - 1) % count].at);
    double after = beyond_side(edge, corners[(corner + 1) % count].at);
    bool nearer = (here * before < 0 && fabs(here) < fabs(before)) ||
                  (here * after < 0 && fabs(here) <= fabs(after));
    return nearer ? 0 : here;
}

static sim_vec3 crossing(sim_vec3 a, sim_vec3 b, side edge) {
    double from = beyond_side(edge, a);
    sim_dxz along = sim_dxz_between(a, b);
    double share = -from / sim_dxz_dot(edge.outward, along);
    return (sim_vec3){(float)(a.x + share * along.x), (float)(a.y + share * ((double)b.y - a.y)),
                      (float)(a.z + share * along.z)};
}

/* The part of a piece outside a side (`sign` 1) or inside it (-1). It may be empty. */
static piece clip(cutting *job, piece whole, side edge, double sign) {
    piece part = {job->corner_count, 0};
    bool keeps = false, loses = false;
    for (uint32_t i = 0; i < whole.count; i++) {
        double kept = sign * beyond_side(edge, job->corners[whole.first + i].at);
        keeps |= kept > SNAP;
        loses |= kept < -SNAP;
    }
    if (keeps && !loses) return whole;
    if (!keeps || !SIM_RESERVE(&job->work.pool, job->corners, job->corner_capacity,
                               job->corner_count + 2 * (size_t)whole.count))
        return part;
    sim_corner *out = job->corners + part.first;
    const sim_corner *in = job->corners + whole.first;
    for (uint32_t i = 0; i < whole.count; i++) {
        uint32_t after = (i + 1) % whole.count;
        sim_corner a = in[i];
        sim_vec3 b = in[after].at;
        double here = sign * beyond_cut(in, whole.count, i, edge);
        double next = sign * beyond_cut(in, whole.count, after, edge);
        /* The edge along the cut is open, which any `beyond` but SIM_NO_POLYGON says. */
        if (here >= 0) out[part.count++] = (sim_corner){a.at, here == 0 && next < 0 ? 0 : a.beyond};
        if (here * next < 0)
            out[part.count++] = (sim_corner){crossing(a.at, b, edge), here > 0 ? 0 : a.beyond};
    }
    job->corner_count += part.count;
    return part;
}

static sim_bounds bounds_of(const sim_corner *corners, uint32_t count) {
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) bounds = sim_bounds_with(bounds, corners[i].at);
    return bounds;
}

/* A body steps onto what is low, and passes under what is high. */
static bool stops_on(cutting *job, const stencil *shape, piece floor) {
    size_t used = job->corner_count;
    for (uint32_t i = 0; i < shape->count; i++) floor = clip(job, floor, shape->sides[i], -1);
    sim_bounds under = bounds_of(job->corners + floor.first, floor.count);
    job->corner_count = used;
    /* On a slope the body rests on the rim of its base. */
    float lift =
        sim_min(under.high.y - under.low.y, sim_profile_girth(&job->body) * job->body.gradient);
    return floor.count > 0 && shape->top > under.low.y + job->body.step &&
           shape->bottom < under.high.y + lift + job->body.height;
}

static void keep_piece(cutting *job, piece kept) {
    if (kept.count > 0 &&
        SIM_RESERVE(&job->work.pool, job->pieces, job->piece_capacity, job->piece_count + 1))
        job->pieces[job->piece_count++] = kept;
}

/* Leaves what remains of a polygon in `pieces`. False if that is all of it, or out of memory. */
static bool cut_polygon(cutting *job, const sim_bvh *stencils, uint32_t polygon) {
    const sim_corner *corners = job->whole->corners + job->whole->first_corner[polygon];
    uint32_t count = job->whole->first_corner[polygon + 1] - job->whole->first_corner[polygon];
    if (!SIM_RESERVE(&job->work.pool, job->corners, job->corner_capacity, count)) return false;
    memcpy(job->corners, corners, count * sizeof *corners);
    job->corner_count = count;
    job->piece_count = 0;
    keep_piece(job, (piece){0, count});
    sim_bounds bounds = bounds_of(corners, count);
    bool cut = false;
    for (uint32_t cursor = 0, index; sim_bvh_next_in(stencils, &cursor, &bounds, &index);) {
        const stencil *shape = &job->stencils[index];
        for (size_t i = 0, before = job->piece_count; i < before; i++) {
            piece rest = job->pieces[i];
            if (rest.count == 0 || !stops_on(job, shape, rest)) continue;
            cut = true;
            job->pieces[i].count = 0;
            for (uint32_t j = 0; j < shape->count; j++) {
                keep_piece(job, clip(job, rest, shape->sides[j], 1));
                rest = clip(job, rest, shape->sides[j], -1);
            }
        }
    }
    return cut;
}

/* Joins a polygon that is kept to those of its neighbours that are kept and came before it. */
static void rejoin(cutting *job, uint32_t polygon, const uint32_t *patch_of) {
    const sim_navmesh *whole = job->whole;
    sim_patchwork *work = &job->work;
    uint32_t own = work->patches[patch_of[polygon]].hem;
    for (uint32_t i = whole->first_corner[polygon]; i < whole->first_corner[polygon + 1];
         i++, own++) {
        uint32_t beyond = whole->corners[i].beyond;
        if (beyond >= polygon || patch_of[beyond] == SIM_NO_POLYGON) continue;
        sim_import_patch other = work->patches[patch_of[beyond]];
        for (uint32_t hem = other.hem; hem < other.hem + other.count; hem++)
            if (work->hems[hem].twin == SIM_HEM_OPEN &&
                sim_map_same(work->hems[hem].at, sim_hem_end(work, own)) &&
                sim_map_same(work->hems[own].at, sim_hem_end(work, hem))) {
                work->hems[hem].twin = own;
                work->hems[own].twin = hem;
            }
    }
}

static bool add_patch(cutting *job, uint32_t polygon, const sim_corner *corners, uint32_t count,
                      bool settled) {
    if (!sim_patchwork_add(&job->work, corners, count, settled)) return false;
    job->work.patches[job->work.patch_count - 1].on_terrain = job->whole->on_terrain[polygon];
    return true;
}

/* The polygons that stay whole come first, so that it is the pieces that are welded to them. */
static bool cut_all(cutting *job) {
    const sim_navmesh *whole = job->whole;
    sim_pool *scratch = &job->work.pool;
    sim_bounds *reaches = SIM_ALLOC(scratch, sim_bounds, job->stencil_count);
    uint32_t *patch_of = SIM_ALLOC(scratch, uint32_t, whole->polygon_count);
    if (!reaches || !patch_of) return false;
    for (size_t i = 0; i < job->stencil_count; i++) reaches[i] = job->stencils[i].reach;
    sim_bvh tree = {0};
    if (job->stencil_count && !sim_bvh_build(&tree, scratch, reaches, (uint32_t)job->stencil_count))
        return false;
    for (uint32_t polygon = 0; polygon < whole->polygon_count; polygon++) {
        patch_of[polygon] =
            cut_polygon(job, &tree, polygon) ? SIM_NO_POLYGON : job->work.patch_count;
        if (patch_of[polygon] == SIM_NO_POLYGON) continue;
        uint32_t first = whole->first_corner[polygon];
        if (!add_patch(job, polygon, whole->corners + first,
                       whole->first_corner[polygon + 1] - first, true))
            return false;
        rejoin(job, polygon, patch_of);
    }
    for (uint32_t polygon = 0; polygon < whole->polygon_count; polygon++) {
        if (patch_of[polygon] != SIM_NO_POLYGON || !cut_polygon(job, &tree, polygon)) continue;
        for (const piece *part = job->pieces; part < job->pieces + job->piece_count; part++)
            if (part->count &&
                !add_patch(job, polygon, job->corners + part->first, part->count, false))
                return false;
    }
    return !scratch->failed;
}

/* m by which rounding may have put pieces apart. To weld any more would move walls. */
static float rounding_in(const sim_patchwork *work) {
    float farthest = 1;
    for (const sim_hem *hem = work->hems; hem < work->hems + work->hem_count; hem++)
        farthest = sim_max(farthest, sim_max(fabsf(hem->at.x), fabsf(hem->at.z)));
    return sim_min(3 * FLT_EPSILON * farthest, SIM_WELD);
}

sim_status sim_navmesh_cut(sim_navmesh *mesh, sim_pool *pool, const sim_navmesh *whole,
                           const sim_mesh_recipe *recipe, const uint32_t *solids,
                           uint32_t solid_count, sim_error *err) {
    cutting job = {
        .work = {.pool = {.allocator = pool->allocator}}, .whole = whole, .body = recipe->profile};
    sim_filter filter = sim_scene_filter(recipe->scene, SIM_AGENCY_WALKING);
    bool made = true;
    for (uint32_t i = 0; made && i < solid_count; i++) {
        const sim_solid *solid = &recipe->scene->solids[solids[i]];
        if (sim_solid_stops(solid, &filter)) made = add_solid(&job, solid);
    }
    made = made && cut_all(&job) &&
           sim_patchwork_stitch(&job.work, rounding_in(&job.work), job.body.step + DRIFT) &&
           sim_patchwork_reshape(&job.work) && sim_patchwork_finish(&job.work, mesh, pool);
    sim_pool_release(&job.work.pool);
    return made ? SIM_OK : sim_fail_memory(err);
}
