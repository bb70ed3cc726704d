/* A rigid body and a creature meet as two masses. What the body brings to it hurts. */
#include "base/heap.h"
#include "rules/damage.h"
#include "rules/machinery/machinery.h"
#include "rules/shots.h"

static const float HARMLESS = 2;    /* m/s */
static const float BOUNCE = 0.2f;   /* so that what is thrown gets ahead of the body */
static const float GRIP = 0.6f;     /* of its weight, with which a creature can push */
static const float OVERHEAD = 0.7f; /* the sine above which a blow pins it to the ground */
static const float STILL = 0.05f;   /* m/s */
static const float CREEPING = 0.5f; /* m/s below which walkers go round a body */
static const float GIVE = 0.05f;    /* m that a creature can press into a body */
static const float PRESSED = 0.01f; /* m from which it pushes */
static const float LEVEL = 0.3f;    /* the cosine below which a contact is overhead or underfoot */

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

/* With its feet, against a body that comes slowly, or one that it has walked into and can shift. */
static void lean(const meeting *self, float coming, float yield) {
    const sim_entities *entities = self->rules->entities;
    const sim_rigid_body *body = self->body;
    float rate = (float)entities->catalog->tick_rate;
    float grip = GRIP * sim_species_of(entities, self->slot)->mass;
    sim_convex shape = sim_rigid_shape(body), creature = shape_of(entities, self->slot);
    sim_touch now;
    if (grip * yield > body->friction && sim_convex_contact(&creature, &shape, 0, &now) &&
        now.depth > PRESSED && sim_xz_length(sim_xz_of(now.normal)) > LEVEL)
        coming += sim_traits_of(entities, self->slot)->stride * rate;
    float impulse = sim_min(coming / yield, grip * SIM_GRAVITY / rate);
    if (coming > STILL)
        sim_rigid_push(self->body, self->touch.point, sim_vec3_scale(self->touch.normal, -impulse));
}

static void collide(const meeting *self) {
    const sim_entities *entities = self->rules->entities;
    if (self->body->rest == SIM_RIGID_HELD) return;
    sim_vec3 normal = self->touch.normal;
    sim_vec3 stride =
        sim_vec3_sub(entities->position[self->slot], entities->last_position[self->slot]);
    float fleeing = sim_vec3_dot(stride, normal) * (float)entities->catalog->tick_rate;
    float coming = sim_vec3_dot(sim_rigid_velocity_at(self->body, self->touch.point), normal) -
                   sim_max(fleeing, 0);
    float yield = yield_of(*self->body, &self->touch);
    if (coming <= HARMLESS) {
        lean(self, coming, yield);
        return;
    }
    float shared = 1 / (yield + 1 / sim_species_of(entities, self->slot)->mass);
    sim_vec3 impulse = sim_vec3_scale(normal, shared * coming * (1 + BOUNCE));
    sim_rigid_push(self->body, self->touch.point, sim_vec3_scale(impulse, -1));
    bool pinned = normal.y < -OVERHEAD && sim_footing_grounded(&entities->footing[self->slot]);
    crush(self, (pinned ? 1 / yield : shared) * (coming * coming - HARMLESS * HARMLESS) / 2,
          impulse);
}

void sim_machinery_meet_creatures(sim_rules *rules, uint32_t index) {
    const sim_entities *entities = rules->entities;
    sim_rigid_body *body = &rules->machinery->bodies[index];
    sim_segment path = {rules->machinery->came_from[index], body->at};
    sim_slots near = sim_targets_near(rules, path, rules->machinery->reaches[index]);
    uint64_t *by_id = rules->shots->targets.ranks;
    size_t count = 0;
    for (uint32_t i = 0; i < near.count; i++)
        sim_heap_push(by_id, &count, (uint64_t)entities->id[near.slots[i]] << 32 | near.slots[i]);
    while (count > 0) {
        meeting self = {rules, index, (uint32_t)sim_heap_pop(by_id, &count), .body = body};
        /* The solver brings a body and a ragdoll together. */
        if (entities->footing[self.slot].support == SIM_FELLED || !find_touch(&self)) continue;
        collide(&self);
    }
}

sim_bounds sim_machinery_bounds(const sim_machinery *all) {
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (uint32_t i = 0; all && i < all->count; i++) {
        sim_vec3 at = all->bodies[i].at;
        float reach = all->reaches[i];
        bounds = sim_bounds_join(
            bounds, sim_bounds_grow((sim_bounds){at, at}, (sim_vec3){reach, reach, reach}));
    }
    return bounds;
}

sim_hindrances sim_machinery_hindrances(const sim_machinery *all) {
    if (!all) return (sim_hindrances){0};
    sim_hindrances found = {.each = all->hindrances, .bounds = sim_machinery_bounds(all)};
    for (uint32_t i = 0; i < all->count; i++) {
        const sim_rigid_body *body = &all->bodies[i];
        bool held = body->rest == SIM_RIGID_HELD;
        if (all->plan->roles[i].is_link || (!held && sim_vec3_length(body->velocity) > CREEPING))
            continue;
        all->hindrances[found.count++] =
            (sim_hindrance){sim_rigid_shape(body), all->reaches[i],
                            held ? FLT_MAX : body->mass * body->friction / GRIP};
    }
    return found;
}

uint32_t sim_machinery_limits(const sim_rules *rules, const sim_bounds *bounds, uint32_t slot,
                              sim_limit *limits, uint32_t most) {
    const sim_machinery *all = rules->machinery;
    const sim_traits *traits = sim_traits_of(rules->entities, slot);
    sim_convex creature = shape_of(rules->entities, slot);
    float own = sim_vec3_length(creature.half) + traits->run_stride;
    sim_bounds near =
        sim_bounds_grow((sim_bounds){creature.centre, creature.centre}, (sim_vec3){own, own, own});
    if (!traits->solid || !sim_bounds_overlap(&near, bounds)) return 0;
    float stepped = sim_min(traits->profile.step, creature.half.y) / 2;
    creature.centre.y += stepped;
    creature.half.y -= stepped;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->count && count < most; i++) {
        float reach = own + all->reaches[i];
        if (sim_vec3_distance2(creature.centre, all->bodies[i].at) > reach * reach ||
            all->plan->roles[i].is_link)
            continue;
        sim_convex body = sim_rigid_shape(&all->bodies[i]);
        sim_touch touch;
        if (!sim_convex_contact(&body, &creature, traits->run_stride, &touch)) continue;
        sim_xz toward = sim_xz_of(touch.normal);
        float flat = sim_xz_length(toward);
        if (flat > LEVEL) {
            limits[count++] =
                (sim_limit){sim_xz_scale(toward, 1 / flat), (GIVE - touch.depth) / flat};
        } else if (touch.depth > GIVE) { /* it has come down into it, and makes for the edge */
            toward = sim_xz_unit(sim_xz_between(creature.centre, body.centre), (sim_xz){1, 0});
            limits[count++] = (sim_limit){toward, -traits->run_stride};
        }
    }
    return count;
}
