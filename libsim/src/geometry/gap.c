#include "geometry/gjk.h"

/* A normal that all but matches a face's becomes exactly that, if it parts them as well. */
static bool snap(const sim_core *a, const sim_core *b, const sim_core *owner, sim_gap *gap) {
    sim_dvec outward = owner == b ? gap->normal : sim_dvec_negate(gap->normal);
    sim_dvec face = sim_core_face(owner, outward);
    if (!(sim_dvec_dot(face, outward) > 1 - 1e-7)) return false;
    sim_dvec normal = owner == b ? face : sim_dvec_negate(face);
    double width = sim_dvec_dot(sim_difference_support(a, b, sim_dvec_negate(normal)).at, normal);
    if (width < gap->width - 1e-6) return false;
    gap->normal = normal;
    return true;
}

static bool search(const sim_core *a, const sim_core *b, double far, sim_gap *gap) {
    sim_simplex simplex;
    if (!sim_gjk(a, b, SIM_TOUCHING, far > SIM_TOUCHING ? far : SIM_TOUCHING, &simplex))
        return false;
    double distance = sim_dvec_length(simplex.nearest.at);
    *gap = distance > SIM_TOUCHING ? (sim_gap){sim_dvec_scale(simplex.nearest.at, 1 / distance),
                                               simplex.nearest.on_b, distance}
                                   : sim_epa(a, b, &simplex);
    if (!snap(a, b, b, gap)) snap(a, b, a, gap);
    return true;
}

bool sim_core_gap(const sim_core *a, const sim_core *b, double margin, sim_gap *gap) {
    double radii = a->radius + b->radius;
    if (!search(a, b, radii + margin + SIM_TOUCHING, gap)) return false;
    gap->width -= radii;
    gap->point = sim_dvec_advance(gap->point, gap->normal, b->radius);
    return gap->width <= margin + SIM_TOUCHING;
}

bool sim_core_overlap(const sim_core *a, const sim_core *b) {
    double reach = a->radius + b->radius + SIM_TOUCHING;
    sim_simplex simplex;
    return sim_gjk(a, b, reach, reach, &simplex);
}
