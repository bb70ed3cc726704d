#include "geometry/fit.h"

#include "geometry/fit_pieces.h"

#include <string.h>

enum { AUTOMATIC_MOST = 32, FEWEST_PIECES = 64, MOST_PIECES = 384 };
static const float automatic_worth = 60, asked_worth = 4; /* cells of waste, times their depth */
static const float thinnest = 0.125f;                     /* cells */

/* A power of ten that is fine beside a cell. */
static double precision_for(const sim_fit_field *field) {
    double precision = 1e-18;
    while (precision < field->cell * 4e-4) precision *= 10;
    return precision;
}

float sim_fit_round(const sim_fit *fit, double metres) {
    return (float)(floor(metres / fit->precision + 0.5) * fit->precision);
}

/* Cells that a volume keeps clear, so that it still covers once it is rounded. */
static float margin_of(const sim_fit *fit, const sim_fit_field *field) {
    double reach = fabs(field->origin[0]) + fabs(field->origin[1]) + fabs(field->origin[2]);
    return (float)((3 * fit->precision + 2 * (double)FLT_EPSILON * reach) / field->cell);
}

static sim_convex box_around(const sim_fit *fit, const sim_fit_field *field, sim_bounds bounds) {
    sim_vec3 middle = sim_vec3_scale(sim_vec3_add(bounds.low, bounds.high), 0.5f);
    sim_vec3 size = sim_vec3_sub(bounds.high, bounds.low);
    double at[3];
    float half[3];
    sim_fit_field_leave(field, middle, at);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float cells = sim_max(sim_fit_along(size, axis) + 2 * margin_of(fit, field), thinnest);
        /* A scenario takes no side under a millimetre. */
        half[axis] = sim_fit_round(fit, sim_max((float)(cells * field->cell), 0.001f)) / 2;
    }
    sim_vec3 centre = {sim_fit_round(fit, at[0]), sim_fit_round(fit, at[1] - half[1]) + half[1],
                       sim_fit_round(fit, at[2])};
    return sim_convex_upright(field->yaw == 0 ? SIM_FORM_AABB : SIM_FORM_YAW_BOX, centre,
                              (sim_vec3){half[0], half[1], half[2]}, field->forward);
}

static sim_status add_hull(sim_fit *fit, sim_pool *pool, const sim_fit_work *work,
                           const sim_vec3 *points, size_t count, sim_error *err) {
    sim_vec3 vertices[SIM_FIT_MOST_VERTICES];
    uint32_t vertex_count =
        sim_fit_wrap(work->pool, points, count, margin_of(fit, &work->field), thinnest, vertices);
    sim_polytope *hull = SIM_ALLOC(pool, sim_polytope, 1);
    if (!hull || work->pool->failed) return sim_fail_memory(err);
    for (uint32_t i = 0; i < vertex_count; i++) {
        double at[3];
        sim_fit_field_leave(&work->field, vertices[i], at);
        vertices[i] = (sim_vec3){sim_fit_round(fit, at[0]), sim_fit_round(fit, at[1]),
                                 sim_fit_round(fit, at[2])};
    }
    SIM_TRY(sim_polytope_hull(hull, pool, vertices, vertex_count, err));
    sim_convex *part = &fit->parts[fit->count++];
    *part = sim_convex_upright(SIM_FORM_HULL, (sim_vec3){0}, (sim_vec3){1, 1, 1}, (sim_xz){0, 1});
    part->polytope = hull;
    return SIM_OK;
}

static size_t gather(const sim_fit_work *work, uint32_t group, sim_vec3 *points) {
    size_t count = 0;
    for (const sim_fit_piece *piece = work->pieces; piece < work->pieces + work->count; piece++) {
        if (piece->group != group) continue;
        memcpy(points + count, piece->corners, piece->corner_count * sizeof *points);
        count += piece->corner_count;
    }
    return count;
}

static sim_status fit_with(sim_fit *fit, sim_pool *pool, sim_fit_work *work,
                           const sim_triangles *mesh, uint32_t most, sim_error *err) {
    if (!sim_fit_field_build(&work->field, work->pool, mesh)) return sim_fail_memory(err);
    sim_fit_cut(work, most == 1 ? 1 : sim_min_u32(FEWEST_PIECES + 2 * most, MOST_PIECES));
    uint32_t groups = sim_fit_join(work, most);
    size_t corner_count = 0;
    for (uint32_t i = 0; i < work->count; i++) corner_count += work->pieces[i].corner_count;
    sim_vec3 *points = SIM_ALLOC(work->pool, sim_vec3, corner_count);
    *fit = (sim_fit){.parts = SIM_ALLOC(pool, sim_convex, groups),
                     .precision = precision_for(&work->field)};
    if (work->pool->failed || !fit->parts) return sim_fail_memory(err);
    for (uint32_t group = 0; group < work->count; group++) {
        size_t count = gather(work, group, points);
        if (count == 0) continue;
        if (work->hulls)
            SIM_TRY(add_hull(fit, pool, work, points, count, err));
        else
            fit->parts[fit->count++] = box_around(fit, &work->field, sim_fit_bounds(points, count));
    }
    return SIM_OK;
}

sim_status sim_fit_mesh(sim_fit *fit, sim_pool *pool, const sim_triangles *mesh, sim_form form,
                        uint32_t most, sim_error *err) {
    if (mesh->count == 0) return sim_fail(err, SIM_ERR_INVALID, "the mesh has no triangles");
    if (most > SIM_FIT_MOST)
        return sim_fail(err, SIM_ERR_INVALID, "expected at most %d volumes, got %u", SIM_FIT_MOST,
                        most);
    sim_pool scratch = {.allocator = pool->allocator};
    sim_fit_work work = {.pool = &scratch,
                         .hulls = form == SIM_FORM_HULL,
                         .worthwhile = most ? asked_worth : automatic_worth};
    sim_status status = fit_with(fit, pool, &work, mesh, most ? most : AUTOMATIC_MOST, err);
    sim_pool_release(&scratch);
    return status;
}
