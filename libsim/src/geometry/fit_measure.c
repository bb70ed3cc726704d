/* How tight a fit is. */
#include "geometry/dvec.h"
#include "geometry/fit.h"
#include "geometry/fit_field.h"

#include <string.h>

enum { SAMPLES = 8000 /* about, over all the parts' faces */ };

static uint64_t edge_hash(sim_vec3 from, sim_vec3 to) {
    const float values[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    uint64_t hash = 0;
    for (size_t i = 0; i < SIM_COUNT(values); i++) {
        float value = values[i] + 0.0f; /* -0 becomes 0 */
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15u + 1;
    }
    return hash ^ hash >> 32;
}

/* A mesh is closed if each edge is run as often one way as the other. The edges' hashes then
 * cancel, also across seams where vertices are doubled. */
static void measure_mesh(const sim_triangles *mesh, sim_fit_report *report) {
    sim_vec3 apex = mesh->vertices[mesh->indices[0]];
    uint64_t unmatched = 0;
    double volume = 0;
    for (size_t i = 0; i < mesh->count; i++) {
        sim_vec3 c[3];
        sim_fit_corners(mesh, i, c);
        for (int k = 0; k < 3; k++)
            unmatched += edge_hash(c[k], c[(k + 1) % 3]) - edge_hash(c[(k + 1) % 3], c[k]);
        sim_dvec normal =
            sim_dvec_cross(sim_dvec_between(c[0], c[1]), sim_dvec_between(c[0], c[2]));
        volume += sim_dvec_dot(normal, sim_dvec_between(apex, c[0])) / 6;
    }
    report->closed = unmatched == 0;
    report->mesh_volume = report->closed ? fabs(volume) : 0;
}

static double distance2_to_edge(sim_dvec from, sim_dvec to) {
    sim_dvec along = sim_dvec_sub(to, from);
    double share = sim_dclamp(-sim_dvec_dot(from, along) / sim_dvec_length2(along), 0, 1);
    return sim_dvec_length2(sim_dvec_advance(from, along, share));
}

static float distance_to_triangle(sim_vec3 point, const sim_vec3 corners[3]) {
    sim_dvec c[3];
    for (int i = 0; i < 3; i++) c[i] = sim_dvec_between(point, corners[i]);
    sim_dvec normal = sim_dvec_cross(sim_dvec_sub(c[1], c[0]), sim_dvec_sub(c[2], c[0]));
    double least = DBL_MAX;
    for (int i = 0; i < 3; i++) {
        if (sim_dvec_dot(sim_dvec_cross(c[i], c[(i + 1) % 3]), normal) > 0) continue;
        double distance2 = distance2_to_edge(c[i], c[(i + 1) % 3]);
        if (distance2 < least) least = distance2;
    }
    if (least < DBL_MAX) return (float)sqrt(least);
    return (float)(fabs(sim_dvec_dot(c[0], normal)) / sim_dvec_length(normal));
}

typedef struct survey {
    const sim_fit *fit;
    sim_bounds *bounds; /* of each part */
    sim_fit_field field;
    sim_mesh mesh;    /* in cells */
    float step;       /* m between samples; 0 while only the area is wanted */
    sim_vec3 outward; /* from the face being sampled to just outside it */
    uint32_t part;
    double area, sum, largest;
} survey;

/* In cells, as the point is. */
static float distance_to_mesh(const survey *all, sim_vec3 point) {
    float least = fabsf(sim_fit_field_distance(&all->field, point)) + 1;
    sim_bounds near = sim_bounds_grow((sim_bounds){point, point}, (sim_vec3){least, least, least});
    for (uint32_t cursor = 0, index; sim_bvh_next_in(&all->mesh.tree, &cursor, &near, &index);) {
        sim_vec3 corners[3];
        sim_fit_corners(&all->mesh.triangles, index, corners);
        least = sim_min(distance_to_triangle(point, corners), least);
        near = sim_bounds_grow((sim_bounds){point, point}, (sim_vec3){least, least, least});
    }
    return least;
}

static bool is_covered(const survey *all, sim_vec3 point, uint32_t except) {
    for (uint32_t i = 0; i < all->fit->count; i++)
        if (i != except && sim_bounds_overlap(&all->bounds[i], &(sim_bounds){point, point}) &&
            sim_convex_contains(&all->fit->parts[i], point))
            return true;
    return false;
}

static void measure_gap(sim_vec3 point, float area, void *user) {
    survey *all = user;
    if (is_covered(all, sim_vec3_add(point, all->outward), all->part)) return;
    sim_vec3 cells = sim_fit_field_enter(&all->field, point);
    if (sim_fit_field_distance(&all->field, cells) < -1) return; /* deep inside the mesh */
    double gap = distance_to_mesh(all, cells) * all->field.cell;
    all->area += area;
    all->sum += gap * area;
    if (gap > all->largest) all->largest = gap;
}

static void visit_face(survey *all, const sim_vec3 corners[3]) {
    sim_dvec normal = sim_dvec_cross(sim_dvec_between(corners[0], corners[1]),
                                     sim_dvec_between(corners[0], corners[2]));
    if (all->step == 0) {
        all->area += sim_dvec_length(normal) / 2;
        return;
    }
    normal = sim_dvec_unit(normal, (sim_dvec){0, 1, 0});
    all->outward = sim_dvec_round(sim_dvec_scale(normal, all->field.cell / 20));
    sim_fit_sample(corners, all->step, measure_gap, all);
    for (int i = 0; i < 3; i++) measure_gap(corners[i], 0, all);
}

static void visit_box(survey *all, const sim_convex *box) {
    for (uint32_t face = 0; face < 6; face++) {
        sim_vec3 arms[3];
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t axis = (face + i) % 3;
            float sign = face >= 3 && i < 2 ? -1 : 1;
            arms[i] = sim_vec3_scale(box->axes[axis], sign * sim_fit_along(box->half, axis));
        }
        sim_vec3 middle = sim_vec3_add(box->centre, arms[0]);
        sim_vec3 a = sim_vec3_add(arms[1], arms[2]), b = sim_vec3_sub(arms[2], arms[1]);
        visit_face(all, (sim_vec3[]){sim_vec3_add(middle, a), sim_vec3_add(middle, b),
                                     sim_vec3_sub(middle, a)});
        visit_face(all, (sim_vec3[]){sim_vec3_sub(middle, a), sim_vec3_sub(middle, b),
                                     sim_vec3_add(middle, a)});
    }
}

static void visit_parts(survey *all) {
    all->area = 0;
    for (all->part = 0; all->part < all->fit->count; all->part++) {
        const sim_convex *part = &all->fit->parts[all->part];
        const sim_polytope *hull = part->polytope;
        if (!hull) visit_box(all, part);
        for (size_t i = 0; hull && i < hull->triangle_count; i++) {
            sim_vec3 corners[3];
            sim_fit_corners(
                &(sim_triangles){.vertices = hull->vertices, .indices = hull->triangles}, i,
                corners);
            visit_face(all, corners);
        }
    }
}

static bool measure_in(sim_pool *scratch, const sim_fit *fit, const sim_triangles *mesh,
                       sim_fit_report *report) {
    survey all = {.fit = fit, .bounds = SIM_ALLOC(scratch, sim_bounds, fit->count)};
    bool *seen = SIM_ALLOC(scratch, bool, mesh->vertex_count);
    sim_frame unmoved = sim_frame_make((sim_vec3){0}, 0, 0, 0, 1);
    if (!all.bounds || !seen || !sim_fit_field_build(&all.field, scratch, mesh) ||
        !sim_mesh_build(&all.mesh, scratch, &all.field.mesh, &unmoved))
        return false;
    for (uint32_t i = 0; i < fit->count; i++) {
        const sim_convex *part = &fit->parts[i];
        all.bounds[i] = sim_convex_bounds(part);
        report->volume += part->polytope ? sim_polytope_volume(part->polytope)
                                         : 8.0 * part->half.x * part->half.y * part->half.z;
    }
    for (size_t i = 0; i < 3 * (size_t)mesh->count; i++) {
        if (seen[mesh->indices[i]]) continue;
        seen[mesh->indices[i]] = true;
        report->vertices++;
        report->covered += is_covered(&all, mesh->vertices[mesh->indices[i]], UINT32_MAX);
    }
    visit_parts(&all);
    all.step = (float)sqrt(all.area / SAMPLES);
    visit_parts(&all);
    report->largest_gap = all.largest;
    report->mean_gap = all.area > 0 ? all.sum / all.area : 0;
    return true;
}

sim_status sim_fit_measure(const sim_fit *fit, sim_pool *pool, const sim_triangles *mesh,
                           sim_fit_report *report, sim_error *err) {
    *report = (sim_fit_report){.size = sizeof *report, .triangles = mesh->count};
    measure_mesh(mesh, report);
    sim_pool scratch = {.allocator = pool->allocator};
    bool measured = measure_in(&scratch, fit, mesh, report);
    sim_pool_release(&scratch);
    return measured ? SIM_OK : sim_fail_memory(err);
}
