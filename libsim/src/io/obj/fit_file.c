#include "base/sized.h"
#include "geometry/fit.h"
#include "io/obj/obj.h"

static sim_fit_part part_of(const sim_fit *fit, const sim_convex *shape) {
    sim_fit_part part = {.size = sizeof part};
    if (shape->form == SIM_FORM_HULL) {
        part.points = shape->polytope->vertices;
        part.point_count = shape->polytope->vertex_count;
        return part;
    }
    part.at = shape->centre;
    part.at.y = sim_fit_round(fit, (double)shape->centre.y - shape->half.y);
    part.sides = sim_vec3_scale(shape->half, 2);
    part.yaw = sim_xz_yaw(sim_xz_of(shape->axes[2]));
    return part;
}

static sim_status fit_in(sim_pool *pool, const sim_fit_def *def, sim_fit_report *report,
                         sim_error *err) {
    sim_bytes bytes;
    sim_triangles mesh;
    sim_fit fit;
    SIM_TRY(sim_os_read_whole(pool, def->path, SIM_MAX_OBJ_BYTES, &bytes, err));
    SIM_TRY(sim_obj_read(pool, def->path, bytes, &mesh, err));
    sim_form form = def->boxes ? SIM_FORM_YAW_BOX : SIM_FORM_HULL;
    SIM_TRY(sim_fit_mesh(&fit, pool, &mesh, form, def->most, err));
    if (report) {
        sim_fit_report full;
        SIM_TRY(sim_fit_measure(&fit, pool, &mesh, &full, err));
        sim_sized_write(report, &full);
    }
    for (uint32_t i = 0; def->receive && i < fit.count; i++) {
        sim_fit_part part = part_of(&fit, &fit.parts[i]);
        def->receive(&part, def->user);
    }
    return SIM_OK;
}

sim_status sim_inspect_fit(const sim_fit_def *def, sim_fit_report *report, sim_error *err) {
    sim_fit_def known = {.size = sizeof known};
    SIM_TRY(sim_sized_read(&known, def, "sim_fit_def", err));
    if (!known.path) return sim_fail(err, SIM_ERR_INVALID, "a fit needs a path");
    if (report) SIM_TRY(sim_sized_check(report, "sim_fit_report", err));
    sim_pool pool = {.allocator = known.allocator};
    sim_status status = fit_in(&pool, &known, report, err);
    sim_pool_release(&pool);
    return status;
}
