/* Floods out from an awake body through joints and near contacts, waking what it finds. */
#include "physics/rigid/manifold.h"
#include "physics/rigid/solver.h"

static const uint32_t NONE = UINT32_MAX;
static const float NEAR = 0.02f; /* m within which still bodies have a contact */

static float travel_of(const sim_rigid_body *body, float gravity, float seconds) {
    if (body->rest != SIM_RIGID_AWAKE) return 0;
    float reach = body->form == SIM_FORM_SPHERE ? 0 : sim_rigid_reach(body);
    return (sim_vec3_length(body->velocity) + fabsf(gravity) * seconds) * seconds +
           reach * sim_min(sim_vec3_length(body->spin) * seconds, 2);
}

static sim_core core_of(const sim_rigid_body *body) {
    sim_convex shape = {.form = body->form, .half = body->half};
    sim_core core = sim_core_of(&shape, shape.centre);
    core.centre = sim_rigid_place(body);
    sim_dquat_axes(sim_dquat_of(body->turn), core.axes);
    return core;
}

static bool patch_of(const sim_rigid_body *a, const sim_rigid_body *b, float margin,
                     sim_manifold *manifold) {
    float reach = sim_rigid_reach(a) + sim_rigid_reach(b) + margin;
    if (sim_vec3_distance2(a->at, b->at) > reach * reach || (a->group && a->group == b->group))
        return false;
    sim_core of_a = core_of(a), of_b = core_of(b);
    return sim_manifold_between(&of_a, &of_b, margin, manifold);
}

static void wake_near_others(const sim_assembly *assembly, float seconds) {
    for (uint32_t k = 0; k < assembly->other_count; k++) {
        const sim_rigid_body *other = &assembly->others[k];
        if (other->rest != SIM_RIGID_AWAKE || other->calm > 0) continue;
        float margin = NEAR + travel_of(other, 0, seconds);
        for (uint32_t i = 0; i < assembly->body_count; i++) {
            sim_rigid_body *body = &assembly->bodies[i];
            sim_manifold manifold;
            if (body->rest == SIM_RIGID_ASLEEP && patch_of(body, other, margin, &manifold))
                body->rest = SIM_RIGID_AWAKE;
        }
    }
}

bool sim_islands_begin(sim_rigid_solver *solver, const sim_assembly *assembly, float seconds) {
    wake_near_others(assembly, seconds);
    bool awake = false;
    for (uint32_t i = 0; i < assembly->body_count; i++)
        awake |= assembly->bodies[i].rest == SIM_RIGID_AWAKE;
    if (!awake) return false;
    for (uint32_t i = 0; i < assembly->body_count; i++) {
        const sim_rigid_body *body = &assembly->bodies[i];
        solver->visits[i] = (sim_rigid_visit){.at = body->at,
                                              .reach = sim_rigid_reach(body),
                                              .travel = travel_of(body, assembly->gravity, seconds),
                                              .first_end = NONE};
    }
    for (uint32_t end = 2 * assembly->joint_count; end-- > 0;) {
        const sim_joint *joint = &assembly->joints[end / 2];
        uint32_t body = end % 2 ? joint->b : joint->a;
        if (body == SIM_RIGID_WORLD) continue;
        solver->next_end[end] = solver->visits[body].first_end;
        solver->visits[body].first_end = end;
    }
    return true;
}

static bool is_fixed(const sim_assembly *assembly, uint32_t body) {
    return body == SIM_RIGID_WORLD || assembly->bodies[body].rest == SIM_RIGID_HELD;
}

static sim_mass *enlist(sim_rigid_solver *solver, const sim_assembly *assembly, uint32_t index) {
    if (is_fixed(assembly, index)) return solver->masses;
    sim_rigid_visit *visit = &solver->visits[index];
    if (visit->slot) return &solver->masses[visit->slot];
    visit->slot = solver->mass_count++;
    sim_rigid_body *body = &assembly->bodies[index];
    sim_mass *mass = &solver->masses[visit->slot];
    *mass = (sim_mass){.velocity = sim_dvec_of(body->velocity),
                       .spin = sim_dvec_of(body->spin),
                       .at = sim_rigid_place(body),
                       .turn = sim_dquat_of(body->turn),
                       .carry = {.w = 1},
                       .lightness = 1 / (double)body->mass,
                       .nimbleness = sim_dvec_over((sim_dvec){1, 1, 1}, sim_dvec_of(body->inertia)),
                       .body = body};
    sim_dquat_axes(mass->turn, mass->axes);
    mass->first_axis = mass->axes[1];
    return mass;
}

static uint32_t far_body(const sim_assembly *assembly, uint32_t end) {
    const sim_joint *joint = &assembly->joints[end / 2];
    return end % 2 ? joint->a : joint->b;
}

static bool share_pivot(const sim_rigid_solver *solver, const sim_assembly *assembly, uint32_t a,
                        uint32_t b) {
    for (uint32_t end = solver->visits[a].first_end; end != NONE; end = solver->next_end[end])
        if (far_body(assembly, end) == b && sim_joint_is_pivot(&assembly->joints[end / 2]))
            return true;
    return false;
}

static double core_radius(const sim_rigid_body *body) {
    return body->form == SIM_FORM_SPHERE || body->form == SIM_FORM_CAPSULE ? body->half.x : 0;
}

static double rolling_arm(const sim_rigid_body *body) {
    return body->form == SIM_FORM_BOX ? 0 : body->rolling * body->half.x;
}

/* `met` is the body behind `b`, or NULL for the level. */
static void add_contacts(sim_rigid_solver *solver, const sim_manifold *manifold, sim_mass *a,
                         sim_mass *b, const sim_rigid_body *met) {
    const sim_rigid_body *body = a->body, *other = met ? met : body;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const sim_manifold_point *point = &manifold->points[i];
        sim_rigid_contact *contact = &solver->contacts[solver->contact_count++];
        *contact = (sim_rigid_contact){.a = a,
                                       .b = b,
                                       .normal = manifold->normal,
                                       .radius_a = core_radius(body),
                                       .radius_b = b->body ? core_radius(other) : 0,
                                       .friction = sqrtf(body->friction * other->friction),
                                       .bounce = sim_max(body->bounce, other->bounce),
                                       .rolling = sim_dmax(rolling_arm(body), rolling_arm(other))};
        contact->arm_a = sim_dvec_advance(sim_dvec_sub(point->at, a->at), manifold->normal,
                                          point->gap + contact->radius_a);
        contact->arm_b =
            sim_dvec_advance(sim_dvec_sub(point->at, b->at), manifold->normal, -contact->radius_b);
        if (met && !b->body && met->rest == SIM_RIGID_AWAKE)
            contact->drift = sim_dvec_of(sim_rigid_velocity_at(met, sim_dvec_round(point->at)));
    }
}

/* The level's share of the contacts is kept for it, so that nothing falls through. */
static bool has_room(const sim_rigid_solver *solver) {
    return solver->contact_count + SIM_MANIFOLD_POINTS <= solver->contact_capacity / 2;
}

static void meet_bodies(sim_rigid_solver *solver, const sim_assembly *assembly, sim_mass *mass,
                        float seconds) {
    uint32_t index = (uint32_t)(mass->body - assembly->bodies);
    sim_rigid_visit *own = &solver->visits[index];
    own->met = true;
    sim_manifold manifold;
    for (uint32_t i = 0; i < assembly->body_count; i++) {
        sim_rigid_visit *visit = &solver->visits[i];
        float margin = NEAR + own->travel + visit->travel;
        float reach = own->reach + visit->reach + margin;
        if (visit->met || sim_vec3_distance2(own->at, visit->at) > reach * reach ||
            share_pivot(solver, assembly, index, i) ||
            !patch_of(mass->body, &assembly->bodies[i], margin, &manifold))
            continue;
        sim_mass *other = enlist(solver, assembly, i);
        if (has_room(solver)) add_contacts(solver, &manifold, mass, other, &assembly->bodies[i]);
        /* What is struck may move as far as what strikes it. */
        if (other->body) own->travel = visit->travel = sim_max(own->travel, visit->travel);
    }
    for (uint32_t i = 0; i < assembly->other_count && has_room(solver); i++) {
        const sim_rigid_body *other = &assembly->others[i];
        float travel = travel_of(other, 0, seconds);
        if (!patch_of(mass->body, other, NEAR + own->travel + travel, &manifold)) continue;
        add_contacts(solver, &manifold, mass, solver->masses, other);
        own->travel = sim_max(own->travel, travel);
    }
}

static void follow_joints(sim_rigid_solver *solver, const sim_assembly *assembly, uint32_t index) {
    for (uint32_t end = solver->visits[index].first_end; end != NONE; end = solver->next_end[end]) {
        uint32_t far = far_body(assembly, end), joint = end / 2;
        enlist(solver, assembly, far);
        if (end % 2 == 0 && !is_fixed(assembly, far)) continue; /* its other end lists it */
        uint32_t place = solver->tie_count++;
        for (; place > 0 && solver->order[place - 1] > joint; place--)
            solver->order[place] = solver->order[place - 1];
        solver->order[place] = joint;
    }
}

static sim_tie make_tie(sim_rigid_solver *solver, const sim_assembly *assembly,
                        const sim_joint *joint) {
    sim_tie tie = {.joint = joint,
                   .anchor_a = sim_dvec_of(joint->anchor_a),
                   .anchor_b = sim_dvec_of(joint->anchor_b),
                   .frame_a = sim_dquat_of(joint->frame_a),
                   .frame_b = sim_dquat_of(joint->frame_b)};
    tie.a = enlist(solver, assembly, joint->a);
    tie.b = enlist(solver, assembly, joint->b);
    if (!tie.a->body) {
        tie.anchor_a = sim_joint_point(assembly->bodies, joint->a, joint->anchor_a);
        tie.frame_a = sim_joint_frame(assembly->bodies, joint->a, joint->frame_a);
    }
    if (!tie.b->body) {
        tie.anchor_b = sim_joint_point(assembly->bodies, joint->b, joint->anchor_b);
        tie.frame_b = sim_joint_frame(assembly->bodies, joint->b, joint->frame_b);
    }
    return tie;
}

/* A pivot on the world holds what is beside it. A contact there, as between a chain and its beam,
 * could only fight it, and sweeps would never settle that. */
static void clear_pivots(const sim_rigid_solver *solver, const sim_assembly *assembly,
                         uint32_t index, sim_manifold *manifold) {
    const sim_rigid_body *body = &assembly->bodies[index];
    double near = (double)NEAR + 2 * (body->form == SIM_FORM_CAPSULE ? core_radius(body) : 0);
    for (uint32_t end = solver->visits[index].first_end; end != NONE; end = solver->next_end[end]) {
        const sim_joint *joint = &assembly->joints[end / 2];
        if (joint->a != SIM_RIGID_WORLD || !sim_joint_is_pivot(joint)) continue;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < manifold->count; i++)
            if (sim_dvec_length(
                    sim_dvec_sub(manifold->points[i].at, sim_dvec_of(joint->anchor_a))) > near)
                manifold->points[kept++] = manifold->points[i];
        manifold->count = kept;
    }
}

void sim_island_gather(sim_rigid_solver *solver, const sim_assembly *assembly,
                       const sim_scene *scene, uint32_t seed, float seconds) {
    solver->masses[0] =
        (sim_mass){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .turn = {.w = 1}, .carry = {.w = 1}};
    solver->mass_count = 1;
    solver->tie_count = solver->contact_count = 0;
    enlist(solver, assembly, seed);
    for (uint32_t i = 1; i < solver->mass_count; i++) {
        follow_joints(solver, assembly, (uint32_t)(solver->masses[i].body - assembly->bodies));
        meet_bodies(solver, assembly, &solver->masses[i], seconds);
    }
    for (uint32_t i = 0; i < solver->tie_count; i++)
        solver->ties[i] = make_tie(solver, assembly, &assembly->joints[solver->order[i]]);
    for (uint32_t i = 1; scene && i < solver->mass_count; i++) {
        sim_mass *mass = &solver->masses[i];
        sim_core core = core_of(mass->body);
        sim_manifold manifolds[SIM_LEVEL_MANIFOLDS];
        uint32_t index = (uint32_t)(mass->body - assembly->bodies);
        float margin = NEAR + solver->visits[index].travel;
        uint32_t count = sim_manifolds_of_level(scene, &core, margin, manifolds);
        for (uint32_t k = 0; k < count; k++) {
            clear_pivots(solver, assembly, index, &manifolds[k]);
            add_contacts(solver, &manifolds[k], mass, solver->masses, NULL);
        }
    }
}
