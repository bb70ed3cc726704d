#include "rules/machinery/machinery.h"

static const float ABYSS = -16384; /* m; what falls so far stops, and costs no more */
static const float NEAR = 0.1f;    /* m */

void sim_machinery_init(sim_rules *rules, const sim_machinery_plan *plan) {
    sim_state *state = rules->entities->state;
    sim_machinery *all = plan ? SIM_ALLOC(state->pool, sim_machinery, 1) : NULL;
    if (!all) return;
    all->plan = plan;
    all->count = plan->body_count;
    all->bodies = SIM_GLOBAL(state, sim_rigid_body, all->count, "bodies", SIM_RIGID_BODY_LAYOUT);
    all->handling =
        SIM_GLOBAL(state, sim_body_handling, all->count, "body_handling", "by:u let_go:u");
    all->solver = sim_rigid_solver_create(state->pool, all->count, plan->joint_count);
    all->reaches = SIM_ALLOC(state->pool, float, all->count);
    all->came_from = SIM_ALLOC(state->pool, sim_vec3, all->count);
    all->hindrances = SIM_ALLOC(state->pool, sim_hindrance, all->count);
    if (state->pool->failed) return;
    for (uint32_t i = 0; i < all->count; i++) {
        all->bodies[i] = plan->bodies[i];
        all->reaches[i] = sim_rigid_reach(&plan->bodies[i]);
    }
    rules->machinery = all;
}

void sim_machinery_release(sim_machinery *all, uint32_t body, sim_id by) {
    if (all->bodies[body].rest == SIM_RIGID_HELD) all->handling[body] = (sim_body_handling){by, 1};
}

/* A chain is held only while both its ends are. */
static void let_go(sim_rules *rules, uint32_t body, sim_id by) {
    sim_machinery *all = rules->machinery;
    const sim_body_role *roles = all->plan->roles;
    all->handling[body] = (sim_body_handling){by, 0};
    for (uint32_t i = 0; i < all->count; i++) {
        if (i != body &&
            !(roles[i].is_link && (roles[i].ends[0] == body || roles[i].ends[1] == body)))
            continue;
        all->bodies[i].rest = SIM_RIGID_AWAKE;
        all->bodies[i].calm = 0;
    }
    all->bodies[body].velocity = all->plan->bodies[body].velocity;
    sim_events_raise_for_level(rules->events, rules->entities, SIM_EVENT_RELEASED, roles[body].name,
                               all->bodies[body].at, by);
}

void sim_machinery_strike(sim_rules *rules, uint32_t body, sim_vec3 point, sim_vec3 impulse,
                          sim_id by) {
    sim_machinery *all = rules->machinery;
    const sim_body_role *roles = all->plan->roles;
    for (int i = 0; i < 2; i++) {
        uint32_t end = roles[body].is_link ? roles[body].ends[i] : body;
        if (end != SIM_RIGID_WORLD && roles[end].hold == SIM_HOLD_HIT &&
            all->bodies[end].rest == SIM_RIGID_HELD)
            let_go(rules, end, by);
    }
    if (all->bodies[body].rest == SIM_RIGID_HELD) return;
    all->handling[sim_machinery_owner(all, body)].by = by;
    sim_rigid_push(&all->bodies[body], point, impulse);
}

bool sim_machinery_cast(const sim_machinery *all, sim_segment line, uint32_t *body, float *fraction,
                        sim_vec3 *normal) {
    bool found = false;
    for (uint32_t i = 0, only; all && i < all->count; i++) {
        float entry;
        sim_vec3 outward;
        if (!all->plan->roles[i].stops_bullets ||
            !sim_rigid_cast(&all->bodies[i], 1, line, &only, &entry, &outward) ||
            (found && entry >= *fraction))
            continue;
        found = true;
        *body = i;
        *fraction = entry;
        *normal = outward;
    }
    return found;
}

float sim_machinery_thickness(const sim_machinery *all, uint32_t body, sim_vec3 entry,
                              sim_vec3 heading) {
    float span = 2 * sim_rigid_reach(&all->bodies[body]) + NEAR, fraction = 1;
    uint32_t only;
    sim_rigid_cast(&all->bodies[body], 1,
                   (sim_segment){sim_vec3_advance(entry, heading, span), entry}, &only, &fraction,
                   NULL);
    return span * (1 - fraction);
}

bool sim_machinery_in_arc(const sim_rules *rules, uint32_t body, sim_vec3 from, sim_xz ahead,
                          float arc, float reach, sim_vec3 *point) {
    sim_convex shape = sim_rigid_shape(&rules->machinery->bodies[body]);
    sim_convex probe = sim_convex_sphere(from, 0);
    sim_touch touch;
    if (!sim_convex_contact(&probe, &shape, reach, &touch)) return false;
    *point = touch.point;
    const sim_ai_setting *in = &rules->ai->in;
    sim_xz toward = sim_xz_unit(sim_xz_between(from, touch.point), ahead);
    return sim_xz_dot(toward, ahead) >= sim_xz_from_yaw(arc / 2).z &&
           !sim_rays_meet_solid(
               in->rays, sim_scene_filter(in->scene, SIM_AGENCY_WALKING),
               (sim_segment){from, sim_vec3_advance(touch.point, touch.normal, NEAR)});
}

void sim_machinery_wake_in(const sim_machinery *all, const sim_bounds *box) {
    for (uint32_t i = 0; all && i < all->count; i++) {
        sim_convex shape = sim_rigid_shape(&all->bodies[i]);
        sim_bounds round = sim_bounds_grow(sim_convex_bounds(&shape), (sim_vec3){NEAR, NEAR, NEAR});
        if (sim_bounds_overlap(&round, box)) sim_rigid_wake(&all->bodies[i]);
    }
}

void sim_machinery_advance(sim_rules *rules) {
    sim_machinery *all = rules->machinery;
    if (!all) return;
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->handling[i].let_go) let_go(rules, i, all->handling[i].by);
        all->came_from[i] = all->bodies[i].at;
    }
    sim_assembly assembly = {.bodies = all->bodies,
                             .joints = all->plan->joints,
                             .body_count = all->count,
                             .joint_count = all->plan->joint_count,
                             .gravity = SIM_GRAVITY};
    sim_rigid_step(all->solver, &assembly, rules->ai->in.scene,
                   1 / (float)rules->entities->catalog->tick_rate);
    for (uint32_t i = 0; i < all->count; i++) {
        sim_rigid_body *body = &all->bodies[i];
        if (body->at.y >= ABYSS) {
            sim_machinery_meet_creatures(rules, i);
            continue;
        }
        body->rest = SIM_RIGID_ASLEEP;
        body->velocity = body->spin = (sim_vec3){0, 0, 0};
    }
}
