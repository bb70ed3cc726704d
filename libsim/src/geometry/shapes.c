#include "geometry/shapes.h"

#include "base/sized.h"
#include "geometry/dvec.h"

static const float LIMIT = 1e6f; /* m, and radians */

struct sim_hull {
    sim_polytope polytope;
    sim_pool pool;
};

static sim_status check_number(const char *name, float value, float least, sim_error *err) {
    if (value >= least && value <= LIMIT) return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "%s: expected %g to %g, got %g", name, least, LIMIT,
                    value);
}

static sim_status check_vector(const char *name, sim_vec3 value, float least, sim_error *err) {
    SIM_TRY(check_number(name, value.x, least, err));
    SIM_TRY(check_number(name, value.y, least, err));
    return check_number(name, value.z, least, err);
}

static sim_status no_room(sim_error *err) {
    return sim_fail(err, SIM_ERR_INVALID, "the result is NULL, or its size is not set");
}

sim_status sim_hull_create(const sim_vec3 *points, uint32_t count, uint32_t k,
                           const sim_allocator *allocator, sim_hull **out, sim_error *err) {
    if (!out) return no_room(err);
    *out = NULL;
    for (uint32_t i = 0; points && i < count; i++)
        SIM_TRY(check_vector("points", points[i], -LIMIT, err));
    sim_pool pool = {.allocator = allocator ? *allocator : (sim_allocator){0}};
    sim_hull *hull = SIM_ALLOC(&pool, sim_hull, 1);
    if (!hull) return sim_fail_memory(err);
    sim_status status = k ? sim_polytope_kdop(&hull->polytope, &pool, k, points, count, err)
                          : sim_polytope_hull(&hull->polytope, &pool, points, count, err);
    hull->pool = pool;
    if (status == SIM_OK)
        *out = hull;
    else
        sim_hull_destroy(hull);
    return status;
}

void sim_hull_destroy(sim_hull *hull) {
    if (hull) sim_pool_release(&hull->pool);
}

static const sim_shape_def DEFAULTS = {
    .size = sizeof(sim_shape_def), .radius = 0.5f, .height = 1, .extent = {1, 1, 1}};

void sim_shape_def_init(sim_shape_def *def, size_t size) {
    sim_sized_init(def, size, &DEFAULTS);
}

static sim_status unposed(sim_convex *shape, const sim_shape_def *def, sim_error *err) {
    *shape = sim_convex_sphere((sim_vec3){0, 0, 0}, def->radius);
    switch (def->kind) {
    case SIM_SHAPE_SPHERE: return check_number("radius", def->radius, 0, err);
    case SIM_SHAPE_CAPSULE:
    case SIM_SHAPE_CYLINDER:
        shape->form = def->kind == SIM_SHAPE_CAPSULE ? SIM_FORM_CAPSULE : SIM_FORM_CYLINDER;
        shape->half.y = def->height / 2;
        SIM_TRY(check_number("radius", def->radius, 0, err));
        return check_number("height", def->height,
                            def->kind == SIM_SHAPE_CAPSULE ? 2 * def->radius : 0, err);
    case SIM_SHAPE_BOX:
    case SIM_SHAPE_QUAD: {
        sim_vec3 extent = {def->extent.x, def->extent.y,
                           def->kind == SIM_SHAPE_BOX ? def->extent.z : 0};
        shape->form = def->kind == SIM_SHAPE_BOX ? SIM_FORM_AABB : SIM_FORM_QUAD;
        shape->half = sim_vec3_scale(extent, 0.5f);
        return check_vector("extent", extent, 0, err);
    }
    case SIM_SHAPE_HULL:
        if (!def->hull) return sim_fail(err, SIM_ERR_INVALID, "hull: SIM_SHAPE_HULL needs one");
        shape->polytope = &def->hull->polytope;
        shape->form = shape->polytope->k ? SIM_FORM_KDOP : SIM_FORM_HULL;
        shape->half = (sim_vec3){1, 1, 1};
        return SIM_OK;
    }
    return sim_fail(err, SIM_ERR_INVALID, "kind: %d is no kind of shape", (int)def->kind);
}

sim_status sim_convex_from_def(sim_convex *out, const sim_shape_def *def, sim_error *err) {
    sim_shape_def full = DEFAULTS;
    SIM_TRY(sim_sized_read(&full, def, "sim_shape_def", err));
    SIM_TRY(check_vector("centre", full.centre, -LIMIT, err));
    SIM_TRY(check_vector("yaw, pitch and roll", (sim_vec3){full.yaw, full.pitch, full.roll}, -LIMIT,
                         err));
    SIM_TRY(unposed(out, &full, err));
    if (full.yaw == 0 && full.pitch == 0 && full.roll == 0) {
        out->centre = full.centre;
    } else {
        sim_frame pose = sim_frame_make(full.centre, full.yaw, full.pitch, full.roll, 1);
        *out = sim_convex_within(&pose, out);
    }
    return SIM_OK;
}

sim_status sim_shape_contains(const sim_shape_def *shape, sim_vec3 point, bool *inside,
                              sim_error *err) {
    if (!inside) return no_room(err);
    *inside = false;
    sim_convex convex;
    SIM_TRY(sim_convex_from_def(&convex, shape, err));
    SIM_TRY(check_vector("point", point, -LIMIT, err));
    *inside = sim_convex_contains(&convex, point);
    return SIM_OK;
}

sim_status sim_shape_overlap(const sim_shape_def *a, const sim_shape_def *b, bool *meet,
                             sim_error *err) {
    if (!meet) return no_room(err);
    *meet = false;
    sim_convex first, second;
    SIM_TRY(sim_convex_from_def(&first, a, err));
    SIM_TRY(sim_convex_from_def(&second, b, err));
    *meet = sim_convex_overlap(&first, &second);
    return SIM_OK;
}

static sim_status report_miss(sim_contact *contact, sim_error *err) {
    SIM_TRY(sim_sized_check(contact, "sim_contact", err));
    sim_sized_write(contact, &(sim_contact){.size = sizeof(sim_contact)});
    return SIM_OK;
}

static void report_hit(sim_contact *contact, const sim_touch *touch, double distance) {
    sim_sized_write(contact, &(sim_contact){sizeof(sim_contact), true, touch->point, touch->normal,
                                            touch->depth, (float)distance});
}

sim_status sim_shape_contact(const sim_shape_def *a, const sim_shape_def *b, float margin,
                             sim_contact *contact, sim_error *err) {
    SIM_TRY(report_miss(contact, err));
    sim_convex first, second;
    SIM_TRY(sim_convex_from_def(&first, a, err));
    SIM_TRY(sim_convex_from_def(&second, b, err));
    SIM_TRY(check_number("margin", margin, 0, err));
    sim_touch touch;
    if (sim_convex_contact(&first, &second, margin, &touch)) report_hit(contact, &touch, 0);
    return SIM_OK;
}

static void cast(const sim_convex *convex, sim_vec3 from, sim_vec3 to, sim_contact *contact) {
    float fraction;
    sim_touch touch = {0};
    if (!sim_convex_cast(convex, (sim_segment){from, to}, &fraction, &touch.normal)) return;
    sim_dvec along = sim_dvec_between(from, to);
    touch.point = sim_dvec_round(sim_dvec_advance(sim_dvec_of(from), along, fraction));
    report_hit(contact, &touch, fraction * sim_dvec_length(along));
}

sim_status sim_shape_cast(const sim_shape_def *shape, sim_vec3 from, sim_vec3 to,
                          sim_contact *contact, sim_error *err) {
    SIM_TRY(report_miss(contact, err));
    sim_convex convex;
    SIM_TRY(sim_convex_from_def(&convex, shape, err));
    SIM_TRY(check_vector("from", from, -LIMIT, err));
    SIM_TRY(check_vector("to", to, -LIMIT, err));
    cast(&convex, from, to, contact);
    return SIM_OK;
}

sim_status sim_shape_ray(const sim_shape_def *shape, sim_vec3 from, sim_vec3 direction,
                         sim_contact *contact, sim_error *err) {
    static const double BEYOND_ALL = 0x1p30; /* m */
    SIM_TRY(report_miss(contact, err));
    sim_convex convex;
    SIM_TRY(sim_convex_from_def(&convex, shape, err));
    SIM_TRY(check_vector("from", from, -LIMIT, err));
    double length = sim_dvec_length(sim_dvec_of(direction));
    if (!(length > 0 && isfinite(length)))
        return sim_fail(err, SIM_ERR_INVALID, "direction: expected a finite vector other than 0");
    sim_dvec to = sim_dvec_advance(sim_dvec_of(from), sim_dvec_of(direction), BEYOND_ALL / length);
    cast(&convex, from, sim_dvec_round(to), contact);
    return SIM_OK;
}

sim_status sim_shape_sweep(const sim_shape_def *a, sim_vec3 by, const sim_shape_def *b,
                           sim_contact *contact, sim_error *err) {
    SIM_TRY(report_miss(contact, err));
    sim_convex first, second;
    SIM_TRY(sim_convex_from_def(&first, a, err));
    SIM_TRY(sim_convex_from_def(&second, b, err));
    SIM_TRY(check_vector("by", by, -LIMIT, err));
    float fraction;
    sim_touch touch;
    if (sim_convex_sweep(&first, by, &second, &fraction, &touch))
        report_hit(contact, &touch, fraction * sim_dvec_length(sim_dvec_of(by)));
    return SIM_OK;
}
