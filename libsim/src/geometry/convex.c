#include "geometry/core.h"

bool sim_convex_overlap(const sim_convex *a, const sim_convex *b) {
    sim_core first = sim_core_of(a, a->centre), second = sim_core_of(b, a->centre);
    return sim_core_overlap(&first, &second);
}

bool sim_convex_contact(const sim_convex *a, const sim_convex *b, float margin, sim_touch *touch) {
    sim_core first = sim_core_of(a, a->centre), second = sim_core_of(b, a->centre);
    sim_gap gap;
    if (!sim_core_gap(&first, &second, margin, &gap)) return false;
    *touch = sim_gap_touch(&gap, a->centre);
    return true;
}
