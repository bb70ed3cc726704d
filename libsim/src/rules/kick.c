#include "rules/kick.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/levels.h"
#include "rules/damage.h"
#include "rules/machinery/machinery.h"
#include "rules/ragdolls/pool.h"
#include "rules/shove.h"

static const float BELOW_FEET = 0.5f;   /* m that her foot reaches down, besides any slope */
static const float FANNING = 0.6f;      /* of the way from where she faces to where a thing lies */
static const float PITCH_SHARE = 0.5f;  /* of her pitch that adds to the lift */
static const float STEEPEST = 1.48353f; /* radians */
/* Two throws within REELING, and it braces for BRACING, so that kicks cannot keep anyone down. */
static const float REELING = 4, BRACING = 7; /* s */
static const float BRACED_SPEED = 2;         /* m/s; less than anyone's balance */

typedef struct swing {
    sim_rules *rules;
    uint32_t slot;
    const sim_kick *kick;
    float cos_half_arc;
    uint64_t next; /* the target with the lowest id above `done`, as id and slot */
    sim_id done;
} swing;

static bool is_in_arc(const swing *self, sim_vec3 there, const sim_profile *other) {
    const sim_entities *entities = self->rules->entities;
    const sim_profile *own = &sim_traits_of(entities, self->slot)->profile;
    sim_vec3 here = entities->position[self->slot];
    sim_xz offset = sim_xz_between(here, there);
    float apart = sim_xz_length(offset), rise = there.y - here.y;
    if (apart > sim_profile_girth(own) + self->kick->reach + sim_profile_girth(other) ||
        rise > own->height || rise + other->height < -BELOW_FEET - apart * own->gradient / 2)
        return false;
    bool underfoot = apart < own->radius;
    return underfoot ||
           sim_xz_dot(offset, entities->facing[self->slot]) >= apart * self->cos_half_arc - 1e-4f;
}

static sim_vec3 middle_of(const sim_entities *entities, uint32_t slot) {
    const sim_ragdoll *ragdoll = sim_ragdoll_of(entities, slot);
    if (ragdoll) return sim_ragdoll_bodies(entities->ragdolls, ragdoll)->at;
    return sim_vec3_raise(entities->position[slot], sim_species_of(entities, slot)->height / 2);
}

static bool is_in_the_open(const swing *self, sim_vec3 point) {
    const sim_ai_setting *in = &self->rules->ai->in;
    sim_segment leg = {middle_of(in->entities, self->slot), point};
    return !sim_rays_meet_solid(in->rays, sim_scene_filter(in->scene, SIM_AGENCY_WALKING), leg);
}

static void consider(swing *self, uint32_t target) {
    const sim_entities *entities = self->rules->entities;
    uint64_t key = (uint64_t)entities->id[target] << 32 | target;
    if (target == self->slot || entities->id[target] <= self->done || key >= self->next ||
        sim_species_of(entities, target)->role == SIM_ROLE_THING ||
        entities->life[target].leaving || entities->life[target].carrier ||
        !is_in_arc(self, entities->position[target], &sim_traits_of(entities, target)->profile))
        return;
    if (is_in_the_open(self, middle_of(entities, target))) self->next = key;
}

/* Sought afresh for each, as a kick may kill, and make others drop what they carry. */
static uint32_t next_target(swing *self, float range) {
    const sim_ai *ai = self->rules->ai;
    const sim_catalog *catalog = self->rules->entities->catalog;
    self->next = UINT64_MAX;
    sim_slots lively = sim_agenda_lively(ai);
    for (uint32_t i = 0; i < lively.count; i++) consider(self, lively.slots[i]);
    sim_point_walk near = sim_ai_dozers_near(ai, self->rules->entities->position[self->slot], range,
                                             catalog->bodies | catalog->food);
    for (uint32_t slot; (slot = sim_point_walk_next(&near)) != SIM_NONE;) consider(self, slot);
    self->done = (sim_id)(self->next >> 32);
    return (uint32_t)self->next;
}

/* Her foot and the target meet as two masses, so what is heavy goes slowly. A run-up adds to it. */
static sim_vec3 impulse_on(const swing *self, sim_vec3 there, float other) {
    const sim_entities *entities = self->rules->entities;
    sim_vec3 here = entities->position[self->slot];
    sim_xz facing = entities->facing[self->slot];
    sim_xz toward = sim_xz_unit(sim_xz_between(here, there), facing);
    sim_xz way = toward;
    if (sim_xz_dot(toward, facing) > 0)
        way = sim_xz_unit(sim_xz_advance(sim_xz_scale(facing, 1 - FANNING), toward, FANNING), way);
    float run_up = sim_xz_dot(sim_xz_between(entities->last_position[self->slot], here), way);
    run_up = sim_clamp(run_up, 0, sim_traits_of(entities, self->slot)->run_stride);
    float speed = self->kick->speed + run_up * (float)entities->catalog->tick_rate;

    float slope = sim_atan2(sim_xz_dot(entities->footing[self->slot].gradient, way), 1);
    float lift =
        self->kick->lift + PITCH_SHARE * entities->controls[self->slot].pitch + sim_max(slope, 0);
    sim_xz tilt = sim_xz_from_yaw(sim_clamp(lift, 0, STEEPEST));
    float own = sim_species_of(entities, self->slot)->mass;
    return sim_vec3_scale((sim_vec3){way.x * tilt.z, tilt.x, way.z * tilt.z},
                          speed * (own * other / (own + other)));
}

/* One who braces gives a little ground if it stands, and none if it is down. */
static sim_vec3 braced_against(const sim_entities *entities, uint32_t slot, sim_vec3 impulse) {
    if (entities->footing[slot].support != SIM_STANDING) return (sim_vec3){0, 0, 0};
    float most = BRACED_SPEED * sim_species_of(entities, slot)->mass;
    impulse.y = 0;
    return sim_vec3_scale(impulse, most / sim_max(sim_vec3_length(impulse), most));
}

static void note_throw(const sim_entities *entities, uint32_t slot) {
    sim_life *life = &entities->life[slot];
    uint32_t tick = entities->clock->tick;
    if (!sim_traits_of(entities, slot)->solid || !sim_footing_floored(&entities->footing[slot]))
        return;
    if (tick < life->reels_until)
        life->braces_until = tick + sim_ticks_of(entities->catalog, BRACING);
    life->reels_until = tick + sim_ticks_of(entities->catalog, REELING);
}

static void strike(const swing *self, uint32_t target) {
    sim_rules *rules = self->rules;
    const sim_entities *entities = rules->entities;
    sim_vec3 impulse =
        impulse_on(self, entities->position[target], sim_species_of(entities, target)->mass);
    sim_id kicker = entities->id[self->slot];
    sim_rules_raise(rules, SIM_EVENT_KICKED, self->slot, entities->id[target]);
    /* The living tumble whole, however hard it is; what is limp takes the blow as a ragdoll. */
    bool kills = sim_traits_of(entities, target)->solid &&
                 entities->life[target].health <= self->kick->damage;
    bool limp = kills || entities->footing[target].support == SIM_FELLED;
    bool braces = !kills && entities->clock->tick < entities->life[target].braces_until;
    if (braces) impulse = braced_against(entities, target, impulse);
    sim_rules_hurt(rules, &(sim_blow){.victim = target,
                                      .attacker = kicker,
                                      .amount = self->kick->damage,
                                      .point = middle_of(entities, target),
                                      .impulse = limp ? impulse : (sim_vec3){0, 0, 0},
                                      .kind = SIM_BLOW_QUIET});
    if (!limp) sim_rules_shove(rules, target, impulse, kicker);
    if (!braces) note_throw(entities, target);
}

/* Through its centre, as a foot follows what it kicks and does not just spin it. */
static void strike_rigid(const swing *self, float range) {
    sim_rules *rules = self->rules;
    const sim_entities *entities = rules->entities;
    sim_vec3 knee = sim_vec3_raise(entities->position[self->slot],
                                   sim_species_of(entities, self->slot)->height / 4),
             point;
    for (uint32_t i = 0; rules->machinery && i < rules->machinery->count; i++) {
        const sim_rigid_body *body = &rules->machinery->bodies[i];
        if (!sim_machinery_in_arc(rules, i, knee, entities->facing[self->slot], self->kick->arc,
                                  range, &point))
            continue;
        sim_events_add(
            rules->events, entities,
            (sim_happening){.event = SIM_EVENT_KICKED,
                            .who = sim_party_at(rules->events, entities, self->slot),
                            .target = {0, SIM_NONE, rules->machinery->plan->roles[i].name},
                            .position = entities->position[self->slot]});
        sim_machinery_strike(rules, i, body->at, impulse_on(self, point, body->mass),
                             entities->id[self->slot]);
    }
}

static void strike_the_dead(const swing *self) {
    const sim_ragdolls *all = self->rules->entities->ragdolls;
    for (uint32_t i = 0; all && i < all->used->ragdolls; i++) {
        const sim_ragdoll *ragdoll = &all->each[i];
        if (ragdoll->stage != SIM_RAGDOLL_DEAD) continue;
        const sim_rig *rig = sim_ragdoll_rig(all, ragdoll);
        sim_rigid_body *bodies = sim_ragdoll_bodies(all, ragdoll);
        sim_bulk bulk = sim_ragdoll_bulk(rig, bodies);
        sim_vec3 base = {bulk.centre.x, ragdoll->bounds.low.y, bulk.centre.z};
        if (is_in_arc(self, base, &all->catalog->traits[ragdoll->species].profile) &&
            is_in_the_open(self, bodies->at))
            sim_ragdoll_strike(rig, bodies, bodies->at, impulse_on(self, base, bulk.mass));
    }
}

void sim_rules_kick(sim_rules *rules, uint32_t slot) {
    sim_entities *entities = rules->entities;
    const sim_catalog *catalog = entities->catalog;
    const sim_kick *kick = &sim_species_of(entities, slot)->kick;
    sim_controls *controls = &entities->controls[slot];
    uint32_t tick = entities->clock->tick;
    if (kick->reach == 0 || tick < controls->kicks_at ||
        sim_footing_floored(&entities->footing[slot]))
        return;
    controls->kicks_at = tick + sim_ticks_of(catalog, kick->cooldown);
    float range = sim_profile_girth(&sim_traits_of(entities, slot)->profile) + kick->reach;
    sim_vec3 at = entities->position[slot];
    sim_detail_promote(rules->ai, (sim_segment){at, at}, range);
    swing self = {rules, slot, kick, .cos_half_arc = sim_xz_from_yaw(kick->arc / 2).z};
    strike_rigid(&self, range);
    strike_the_dead(&self); /* first, so that those whom it kills are not struck twice */
    range += sim_catalog_widest(catalog, catalog->bodies | catalog->food);
    for (uint32_t target; (target = next_target(&self, range)) != SIM_NONE;) strike(&self, target);
}
