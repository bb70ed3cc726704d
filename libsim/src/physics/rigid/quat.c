#include "physics/rigid/quat.h"

#include "physics/rigid/dquat.h"

sim_quat sim_quat_mul(sim_quat a, sim_quat b) {
    return sim_dquat_round(sim_dquat_mul(sim_dquat_of(a), sim_dquat_of(b)));
}

sim_vec3 sim_quat_turn(sim_quat q, sim_vec3 v) {
    return sim_dvec_round(sim_dquat_turn(sim_dquat_of(q), sim_dvec_of(v)));
}

sim_quat sim_quat_between(sim_vec3 from, sim_vec3 to) {
    sim_dvec up = {0, 1, 0};
    return sim_dquat_round(sim_dquat_between(sim_dvec_unit(sim_dvec_of(from), up),
                                             sim_dvec_unit(sim_dvec_of(to), up)));
}

/* Each candidate is the answer times one of its members. The largest is the best conditioned. */
sim_quat sim_quat_from_axes(const sim_vec3 axes[3]) {
    sim_dvec x = sim_dvec_of(axes[0]), y = sim_dvec_of(axes[1]), z = sim_dvec_of(axes[2]);
    sim_dquat q;
    if (x.x + y.y + z.z > 0) {
        q = (sim_dquat){{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z};
    } else if (x.x >= y.y && x.x >= z.z) {
        q = (sim_dquat){{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y};
    } else if (y.y >= z.z) {
        q = (sim_dquat){{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z};
    } else {
        q = (sim_dquat){{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x};
    }
    return sim_dquat_round(sim_dquat_unit(q));
}

void sim_quat_axes(sim_quat q, sim_vec3 axes[3]) {
    sim_dvec exact[3];
    sim_dquat_axes(sim_dquat_of(q), exact);
    for (int i = 0; i < 3; i++) axes[i] = sim_dvec_round(exact[i]);
}
