/* Picks the cheapest test that fits a pair. */
#include "geometry/forms.h"

static bool is_square_box(const sim_convex *shape) {
    unsigned boxes =
        1u << SIM_FORM_AABB | 1u << SIM_FORM_YAW_BOX | 1u << SIM_FORM_BOX | 1u << SIM_FORM_QUAD;
    return (boxes >> shape->form & 1) && shape->rise == 0;
}

static bool is_upright_box(const sim_convex *shape) {
    return shape->form == SIM_FORM_AABB || shape->form == SIM_FORM_YAW_BOX;
}

/* k-DOPs of one kind that are turned alike share their slabs. A gap in one parts them, though
 * without one they may still be apart. */
static bool slabs_part(const sim_convex *a, const sim_convex *b, float margin) {
    if (a->form != SIM_FORM_KDOP || b->form != SIM_FORM_KDOP || a->polytope->k != b->polytope->k ||
        !sim_vec3_same(a->axes[0], b->axes[0]) || !sim_vec3_same(a->axes[1], b->axes[1]))
        return false;
    sim_core pose = sim_core_of(b, a->centre);
    sim_dvec offset = sim_core_inward(&pose, pose.centre);
    double clear = margin + 4 * FLT_EPSILON * sim_dvec_length(offset) + SIM_TOUCHING;
    const sim_plane *of_a = a->polytope->planes, *of_b = b->polytope->planes;
    for (uint32_t i = 0; i < a->polytope->k; i++) /* opposite planes are neighbours */
        if (sim_dvec_dot(offset, sim_dvec_of(of_a[i].normal)) - (double)of_a[i].offset * a->half.x -
                (double)of_b[i ^ 1].offset * b->half.x >
            clear)
            return true;
    return false;
}

/* Not inlined, so that the box tests do not pay for the cores' room on the stack. */
__attribute__((noinline)) static bool cores_overlap(const sim_convex *a, const sim_convex *b) {
    if (slabs_part(a, b, 0)) return false;
    sim_core first = sim_core_of(a, a->centre), second = sim_core_of(b, a->centre);
    return sim_core_overlap(&first, &second);
}

__attribute__((noinline)) static bool cores_contact(const sim_convex *a, const sim_convex *b,
                                                    float margin, sim_touch *touch) {
    if (slabs_part(a, b, margin)) return false;
    sim_core first = sim_core_of(a, a->centre), second = sim_core_of(b, a->centre);
    sim_gap gap;
    if (!sim_core_gap(&first, &second, margin, &gap)) return false;
    *touch = sim_gap_touch(&gap, a->centre);
    return true;
}

bool sim_convex_overlap(const sim_convex *a, const sim_convex *b) {
    if (!is_square_box(a) || !is_square_box(b)) return cores_overlap(a, b);
    if (a->form == SIM_FORM_AABB && b->form == SIM_FORM_AABB)
        return fabsf(a->centre.x - b->centre.x) <= a->half.x + b->half.x &&
               fabsf(a->centre.z - b->centre.z) <= a->half.z + b->half.z &&
               fabsf(a->centre.y - b->centre.y) <= a->half.y + b->half.y;
    return is_upright_box(a) && is_upright_box(b) ? sim_yaw_boxes_overlap(a, b)
                                                  : sim_boxes_overlap(a, b);
}

static sim_verdict boxes_contact(const sim_convex *a, const sim_convex *b, float margin,
                                 sim_touch *touch) {
    if (!is_upright_box(a) || !is_upright_box(b)) return sim_boxes_contact(a, b, margin, touch);
    if (a->form == SIM_FORM_AABB && b->form == SIM_FORM_AABB)
        return sim_aabbs_contact(a, b, margin, touch);
    return margin > 0 || sim_yaw_boxes_overlap(a, b) ? SIM_DECLINED : SIM_APART;
}

bool sim_convex_contact(const sim_convex *a, const sim_convex *b, float margin, sim_touch *touch) {
    sim_verdict verdict =
        is_square_box(a) && is_square_box(b) ? boxes_contact(a, b, margin, touch) : SIM_DECLINED;
    return verdict == SIM_DECLINED ? cores_contact(a, b, margin, touch) : verdict == SIM_MET;
}
