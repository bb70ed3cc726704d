/* A rigid body and a creature meet as two masses. What the body brings to it hurts, and then the
 * creature is kept out of it. */
#include "base/heap.h"
#include "rules/damage.h"
#include "rules/machinery/machinery.h"
#include "rules/shots.h"
#include "rules/shove.h"

static const float HARMLESS = 2;    /* m/s */
static const float BOUNCE = 0.2f;   /* so that what is thrown gets ahead of the body */
static const float GRIP = 0.6f;     /* of its weight, with which a creature can push */
static const float OVERHEAD = 0.7f; /* the sine above which a blow pins it to the ground */
static const float EDGING = 0.3f;  /* m at most that it is moved aside in a tick, besides its own */
static const float TOUCH = 0.005f; /* m of overlap that are let be */

typedef struct meeting {
    sim_rules *rules;
    uint32_t index, slot;
    sim_rigid_body *body;
    sim_touch touch; /* its normal is from the body toward the creature */
} meeting;

static sim_convex shape_of(const sim_entities *entities, uint32_t slot) {
    const sim_species *species = sim_species_of(entities, slot);
    return sim_convex_upright(
        SIM_FORM_CYLINDER, sim_vec3_raise(entities->position[slot], species->height / 2),
        (sim_vec3){species->radius, species->height / 2, species->radius}, (sim_xz){0, 1});
}

/* Where they first touched on the body's way here, so that a fast one passes through nobody. */
static bool find_touch(meeting *self) {
    sim_convex body = sim_rigid_shape(self->body);
    sim_convex creature = shape_of(self->rules->entities, self->slot);
    sim_vec3 moved = sim_vec3_sub(body.centre, self->rules->machinery->came_from[self->index]);
    if (sim_vec3_dot(moved, moved) == 0)
        return sim_convex_contact(&creature, &body, 0, &self->touch);
    creature.centre = sim_vec3_add(creature.centre, moved);
    float fraction;
    return sim_convex_sweep(&creature, sim_vec3_scale(moved, -1), &body, &fraction, &self->touch);
}

/* 1/kg with which a body gives way at a point. */
static float yield_of(sim_rigid_body body, const sim_touch *touch) {
    body.velocity = body.spin = (sim_vec3){0, 0, 0};
    sim_rigid_push(&body, touch->point, touch->normal);
    return sim_vec3_dot(sim_rigid_velocity_at(&body, touch->point), touch->normal);
}

static void crush(const meeting *self, float joules, sim_vec3 impulse) {
    sim_rules *rules = self->rules;
    const sim_machinery *all = rules->machinery;
    uint32_t owner = sim_machinery_owner(all, self->index);
    const sim_body_role *role = &all->plan->roles[owner];
    sim_blow blow = {.victim = self->slot,
                     .attacker = all->handling[owner].by,
                     .amount = role->crush * joules,
                     .point = self->touch.point,
                     .impulse = impulse,
                     .kind = SIM_BLOW_QUIET};
    if (blow.attacker == rules->entities->id[self->slot]) blow.attacker = 0;
    if (blow.amount > 0)
        sim_events_add(rules->events, rules->entities,
                       (sim_happening){.event = SIM_EVENT_CRUSHED,
                                       .who = {0, SIM_NONE, role->name},
                                       .target = {rules->entities->id[self->slot], SIM_NONE, NULL},
                                       .position = self->body->at,
                                       .has_point = true,
                                       .point = blow.point,
                                       .normal = self->touch.normal,
                                       .damage = blow.amount});
    sim_rules_hurt(rules, &blow);
}

static void collide(const meeting *self) {
    const sim_entities *entities = self->rules->entities;
    if (self->body->rest == SIM_RIGID_HELD) return;
    float rate = (float)entities->catalog->tick_rate;
    sim_vec3 normal = self->touch.normal;
    sim_vec3 stride =
        sim_vec3_sub(entities->position[self->slot], entities->last_position[self->slot]);
    float coming = sim_vec3_dot(sim_rigid_velocity_at(self->body, self->touch.point), normal);
    float closing = coming - sim_vec3_dot(stride, normal) * rate;
    if (closing <= 0) return;

    float own = sim_species_of(entities, self->slot)->mass;
    float yield = yield_of(*self->body, &self->touch), shared = 1 / (yield + 1 / own);
    float brought = sim_clamp(coming, 0, closing); /* m/s; the rest is the creature's own doing */
    if (brought <= HARMLESS) brought = 0; /* it only leans, and the creature stands its ground */
    float thrown = shared * brought * (1 + BOUNCE);
    float pushed = sim_min(shared * (closing - brought), GRIP * own * SIM_GRAVITY / rate);
    sim_rigid_push(self->body, self->touch.point, sim_vec3_scale(normal, -(thrown + pushed)));
    if (brought == 0) return;
    bool pinned = normal.y < -OVERHEAD && sim_footing_grounded(&entities->footing[self->slot]);
    crush(self, (pinned ? 1 / yield : shared) * (brought * brought - HARMLESS * HARMLESS) / 2,
          sim_vec3_scale(normal, thrown));
}

/* By the mover, so never through a wall or off a ledge. */
static void keep_out(const meeting *self) {
    sim_entities *entities = self->rules->entities;
    uint32_t slot = self->slot;
    sim_footing *footing = &entities->footing[slot];
    if (!sim_is_target(entities, slot) || footing->support != SIM_STANDING ||
        entities->controls[slot].hosted || self->rules->machinery->plan->roles[self->index].is_link)
        return;
    sim_convex body = sim_rigid_shape(self->body), creature = shape_of(entities, slot);
    sim_touch touch;
    if (!sim_convex_contact(&creature, &body, 0, &touch) || touch.depth <= TOUCH) return;
    sim_vec3 at = entities->position[slot];
    sim_xz flat = sim_xz_of(touch.normal);
    sim_xz away = sim_xz_unit(flat, sim_xz_unit(sim_xz_between(body.centre, at), (sim_xz){1, 0}));
    float distance = sim_min(touch.depth / sim_max(sim_xz_length(flat), 0.1f),
                             EDGING + sqrtf(sim_xz_distance2(entities->last_position[slot], at)));
    sim_profile profile = sim_body_of(entities, slot);
    sim_stance stance =
        sim_mover_walk(self->rules->ai->in.scene, &profile, (sim_stance){at, footing->gradient},
                       sim_xz_scale(away, distance));
    /* Being stopped shortens its own move. Being carried along is none of it. */
    sim_vec3 *last = &entities->last_position[slot];
    if (sim_xz_distance2(*last, stance.at) > sim_xz_distance2(*last, at))
        *last = sim_vec3_add(*last, sim_vec3_sub(stance.at, at));
    entities->position[slot] = stance.at;
    footing->gradient = stance.gradient;
    sim_entities_stir(entities, slot);
}

void sim_machinery_meet_creatures(sim_rules *rules, uint32_t index) {
    const sim_entities *entities = rules->entities;
    sim_rigid_body *body = &rules->machinery->bodies[index];
    sim_segment path = {rules->machinery->came_from[index], body->at};
    sim_slots near = sim_targets_near(rules, path, sim_rigid_reach(body));
    uint64_t *by_id = rules->shots->targets.ranks;
    size_t count = 0;
    for (uint32_t i = 0; i < near.count; i++)
        sim_heap_push(by_id, &count, (uint64_t)entities->id[near.slots[i]] << 32 | near.slots[i]);
    while (count > 0) {
        meeting self = {rules, index, (uint32_t)sim_heap_pop(by_id, &count), .body = body};
        /* The solver brings a body and a ragdoll together. */
        if (entities->footing[self.slot].support == SIM_FELLED || !find_touch(&self)) continue;
        collide(&self);
        keep_out(&self);
    }
}
