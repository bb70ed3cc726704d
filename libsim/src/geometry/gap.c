#include "geometry/forms.h"
#include "geometry/gjk.h"

/* A normal that all but matches a face's becomes exactly that, if it parts them as well. Round a
 * cylinder many normals can tie, more than EPA has room to try, so there any better one is taken.
 */
static void snap(const sim_core *a, const sim_core *b, const sim_core *owner, sim_gap *gap) {
    sim_dvec outward = owner == b ? gap->normal : sim_dvec_negate(gap->normal);
    sim_dvec face = sim_core_face(owner, outward);
    double alike = owner->kind == SIM_CORE_CYLINDER && gap->width < 0 ? 0.5 : 1 - 1e-7;
    if (!(sim_dvec_dot(face, outward) > alike)) return;
    sim_dvec normal = owner == b ? face : sim_dvec_negate(face);
    double width = sim_dvec_dot(sim_difference_support(a, b, sim_dvec_negate(normal)).at, normal);
    double shift = sim_dvec_length(sim_dvec_sub(normal, gap->normal)) * fabs(width);
    bool better = width < 0 && width > gap->width + 1e-7;
    if (!better && (width < gap->width - 1e-6 || shift > 1e-5)) return;
    gap->normal = normal;
    if (better) *gap = (sim_gap){normal, sim_last_point(a, b, normal, -width), width};
}

static bool search(const sim_core *a, const sim_core *b, double far, sim_gap *gap) {
    sim_simplex simplex;
    if (!sim_gjk(a, b, SIM_TOUCHING, far > SIM_TOUCHING ? far : SIM_TOUCHING, &simplex))
        return false;
    double distance = sim_dvec_length(simplex.nearest.at);
    *gap = distance > SIM_TOUCHING ? (sim_gap){sim_dvec_scale(simplex.nearest.at, 1 / distance),
                                               simplex.nearest.on_b, distance}
                                   : sim_epa(a, b, &simplex);
    snap(a, b, a, gap);
    snap(a, b, b, gap);
    return true;
}

/* The simpler kind goes first. */
static bool solve_in_order(const sim_core *a, const sim_core *b, sim_gap *gap) {
    if (a->kind == SIM_CORE_POINT) return sim_gap_from_point(a->centre, b, gap);
    return sim_gap_upright(a, b, gap) ||
           (a->kind == SIM_CORE_SEGMENT && sim_gap_from_segment(a, b, gap));
}

static bool solve(const sim_core *a, const sim_core *b, sim_gap *gap) {
    if (a->kind <= b->kind) return solve_in_order(a, b, gap);
    if (!solve_in_order(b, a, gap)) return false;
    *gap = sim_gap_reverse(*gap);
    return true;
}

bool sim_core_gap(const sim_core *a, const sim_core *b, double margin, sim_gap *gap) {
    double radii = a->radius + b->radius;
    double far = radii + margin + SIM_TOUCHING;
    if (solve(a, b, gap) ? !(gap->width <= far) : !search(a, b, far, gap)) return false;
    gap->width -= radii;
    gap->point = sim_dvec_advance(gap->point, gap->normal, b->radius);
    return margin >= 0 || gap->width <= margin;
}

bool sim_core_overlap(const sim_core *a, const sim_core *b) {
    double reach = a->radius + b->radius + SIM_TOUCHING;
    sim_gap gap;
    if (solve(a, b, &gap)) return gap.width <= reach;
    sim_simplex simplex;
    return sim_gjk(a, b, reach, reach, &simplex);
}
