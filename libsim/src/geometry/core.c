#include "geometry/core.h"

static sim_dvec farthest_vertex(const sim_polytope *polytope, sim_dvec direction) {
    uint32_t best = 0;
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < polytope->vertex_count; i++) {
        double reach = sim_dvec_dot(sim_dvec_of(polytope->vertices[i]), direction);
        best = reach > most ? i : best;
        most = reach > most ? reach : most;
    }
    return sim_dvec_of(polytope->vertices[best]);
}

static double toward(double direction, double half) {
    return direction < 0 ? -half : half;
}

sim_dvec sim_core_support(const sim_core *core, sim_dvec direction) {
    if (core->kind == SIM_CORE_POINT) return core->centre;
    if (core->kind == SIM_CORE_SEGMENT)
        return sim_dvec_advance(core->centre, core->axes[1],
                                toward(sim_dvec_dot(direction, core->axes[1]), core->half.y));
    sim_dvec along = sim_core_inward(core, direction), half = core->half, local;
    if (core->kind == SIM_CORE_TRIANGLE) {
        int best = along.x >= along.y && along.x >= along.z ? 0 : along.y >= along.z ? 1 : 2;
        return sim_dvec_add(core->centre, core->axes[best]);
    }
    if (core->kind == SIM_CORE_BOX) {
        local =
            (sim_dvec){toward(along.x, half.x), toward(along.y, half.y), toward(along.z, half.z)};
    } else if (core->kind == SIM_CORE_CYLINDER) {
        sim_dvec rim = sim_dvec_unit((sim_dvec){along.x, 0, along.z}, (sim_dvec){1, 0, 0});
        local = (sim_dvec){rim.x * half.x, toward(along.y, half.y), rim.z * half.x};
    } else {
        local = sim_dvec_scale(farthest_vertex(core->polytope, along), half.x);
    }
    return sim_dvec_add(core->centre, sim_core_outward(core, local));
}

static sim_dvec facing(sim_dvec normal, sim_dvec direction) {
    return sim_dvec_dot(normal, direction) < 0 ? sim_dvec_negate(normal) : normal;
}

static sim_dvec box_face(const sim_core *box, sim_dvec direction) {
    sim_dvec normals[3] = {box->axes[0], box->axes[1], box->axes[2]};
    if (box->sheared) {
        normals[1] = sim_dvec_unit(sim_dvec_cross(box->axes[2], box->axes[0]), box->axes[1]);
        normals[2] = sim_dvec_cross(box->axes[0], box->axes[1]);
    }
    int best = 0;
    for (int i = 1; i < 3; i++)
        if (fabs(sim_dvec_dot(normals[i], direction)) >
            fabs(sim_dvec_dot(normals[best], direction)))
            best = i;
    return facing(normals[best], direction);
}

static sim_dvec polytope_face(const sim_core *core, sim_dvec direction) {
    sim_dvec along = sim_core_inward(core, direction), best = {0, 0, 0};
    double most = 0;
    for (uint32_t i = 0; i < core->polytope->plane_count; i++) {
        sim_dvec normal = sim_dvec_of(core->polytope->planes[i].normal);
        double agreement = sim_dvec_dot(normal, along);
        if (agreement > most) {
            most = agreement;
            best = normal;
        }
    }
    return sim_core_outward(core, best);
}

static sim_dvec cylinder_face(const sim_core *cylinder, sim_dvec direction) {
    double along = sim_dvec_dot(direction, cylinder->axes[1]);
    if (2 * along * along > sim_dvec_length2(direction)) return cylinder->axes[1];
    return sim_dvec_advance(direction, cylinder->axes[1], -along);
}

sim_dvec sim_core_face(const sim_core *core, sim_dvec direction) {
    sim_dvec face = {0, 0, 0};
    if (core->kind == SIM_CORE_BOX)
        face = box_face(core, direction);
    else if (core->kind == SIM_CORE_POLYTOPE)
        face = polytope_face(core, direction);
    else if (core->kind == SIM_CORE_CYLINDER)
        face = cylinder_face(core, direction);
    else if (core->kind == SIM_CORE_TRIANGLE)
        face = sim_dvec_cross(sim_dvec_sub(core->axes[1], core->axes[0]),
                              sim_dvec_sub(core->axes[2], core->axes[0]));
    return facing(sim_dvec_unit(face, (sim_dvec){0, 0, 0}), direction);
}

sim_vec3 sim_convex_support(const sim_convex *shape, sim_vec3 direction) {
    sim_core core = sim_core_of(shape, (sim_vec3){0, 0, 0});
    sim_dvec way = sim_dvec_unit(sim_dvec_of(direction), (sim_dvec){0, 1, 0});
    return sim_dvec_round(sim_dvec_advance(sim_core_support(&core, way), way, core.radius));
}

/* Rounding is monotonic, so the bounds of shapes that meet also meet. */
static sim_bounds bounds_from(const sim_core *core, sim_dvec low, sim_dvec high) {
    return (sim_bounds){sim_dvec_round(sim_dvec_add(core->centre, low)),
                        sim_dvec_round(sim_dvec_add(core->centre, high))};
}

static sim_bounds corner_bounds(const sim_core *core) {
    bool triangle = core->kind == SIM_CORE_TRIANGLE;
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (uint32_t i = 0; i < (triangle ? 3 : core->polytope->vertex_count); i++) {
        sim_dvec corner =
            triangle
                ? core->axes[i]
                : sim_core_outward(
                      core, sim_dvec_scale(sim_dvec_of(core->polytope->vertices[i]), core->half.x));
        bounds = sim_bounds_join(bounds, bounds_from(core, corner, corner));
    }
    return bounds;
}

/* How far it reaches along a direction whose parts along its own axes are x, y and z. */
static double reach_along(const sim_core *core, double x, double y, double z) {
    double sideways = core->kind == SIM_CORE_CYLINDER
                          ? sqrt(x * x + z * z) * core->half.x
                          : fabs(x) * core->half.x + fabs(z) * core->half.z;
    return sideways + fabs(y) * core->half.y + core->radius;
}

sim_bounds sim_convex_bounds(const sim_convex *shape) {
    sim_core core = sim_core_of(shape, (sim_vec3){0, 0, 0});
    if (core.kind == SIM_CORE_TRIANGLE || core.kind == SIM_CORE_POLYTOPE)
        return corner_bounds(&core);
    const sim_dvec *axes = core.axes;
    sim_dvec reach = {reach_along(&core, axes[0].x, axes[1].x, axes[2].x),
                      reach_along(&core, axes[0].y, axes[1].y, axes[2].y),
                      reach_along(&core, axes[0].z, axes[1].z, axes[2].z)};
    return bounds_from(&core, sim_dvec_negate(reach), reach);
}
