/* Closed forms for common pairs. Each may decline a pair, which then goes to GJK and EPA. */
#ifndef SIM_GEOMETRY_FORMS_H
#define SIM_GEOMETRY_FORMS_H

#include "geometry/core.h"

/* These measure between cores, leaving out their radii, and return false to decline. */
bool sim_gap_from_point(sim_dvec point, const sim_core *b, sim_gap *gap);
bool sim_gap_from_segment(const sim_core *a, const sim_core *b, sim_gap *gap);
/* Capsules, cylinders and boxes that stand upright. If `a` is a box, so must `b` be. */
bool sim_gap_upright(const sim_core *a, const sim_core *b, sim_gap *gap);

/* The same gap as seen from the other shape. */
static inline sim_gap sim_gap_reverse(sim_gap gap) {
    return (sim_gap){sim_dvec_negate(gap.normal),
                     sim_dvec_advance(gap.point, gap.normal, gap.width), gap.width};
}

/* The rest take boxes with no rise, and quads. */
bool sim_yaw_boxes_overlap(const sim_convex *a, const sim_convex *b);
bool sim_boxes_overlap(const sim_convex *a, const sim_convex *b);

typedef enum sim_verdict { SIM_APART, SIM_MET, SIM_DECLINED } sim_verdict;

sim_verdict sim_aabbs_contact(const sim_convex *a, const sim_convex *b, float margin,
                              sim_touch *touch);
sim_verdict sim_boxes_contact(const sim_convex *a, const sim_convex *b, float margin,
                              sim_touch *touch);

#endif
