#include "rules/melee.h"

#include "ai/detail/travel.h"
#include "rules/body.h"
#include "rules/damage.h"
#include "rules/machinery/machinery.h"
#include "rules/shots.h"

static sim_vec3 middle_of(const sim_entities *entities, uint32_t slot) {
    return sim_vec3_raise(entities->position[slot], sim_species_of(entities, slot)->height / 2);
}

/* Where a blow starts: on its axis, and no higher than it is tall. */
static sim_vec3 hand_of(const sim_entities *entities, uint32_t slot, const sim_weapon *weapon) {
    return sim_vec3_raise(entities->position[slot],
                          sim_min(weapon->height, sim_species_of(entities, slot)->height));
}

/* The point of a body's axis that is nearest to a height, but for its very top and bottom. */
static sim_vec3 mark_on(const sim_entities *entities, uint32_t victim, float y) {
    sim_vec3 at = entities->position[victim];
    float height = sim_species_of(entities, victim)->height;
    at.y = sim_clamp(y, at.y + 0.1f * height, at.y + 0.9f * height);
    return at;
}

static bool is_clear(const sim_rules *rules, sim_segment line) {
    return sim_targets_in_level(rules, line).kind == SIM_MET_NOTHING;
}

static void hurt(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_blow blow,
                 sim_vec3 heading) {
    blow.attacker = rules->entities->id[slot];
    blow.amount = weapon->damage;
    blow.impulse = sim_vec3_scale(heading, weapon->impulse);
    sim_rules_hurt(rules, &blow);
}

/* On the first limb that lies toward `mark`. One that would pass between limbs lands all the same.
 */
static void land(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, uint32_t victim,
                 sim_vec3 mark) {
    const sim_entities *entities = rules->entities;
    sim_segment line = {hand_of(entities, slot, weapon), mark};
    sim_blow blow = {.victim = victim, .point = mark};
    sim_body_hit hit;
    if (sim_body_cast(entities, victim, line, SIM_AGENCY_BULLETS, &hit)) {
        blow.limb = hit.part;
        blow.point = sim_segment_at(line, hit.fraction);
    }
    sim_xz away = sim_xz_unit(sim_xz_between(line.from, mark), entities->facing[slot]);
    hurt(rules, slot, weapon, blow, (sim_vec3){away.x, 0, away.z});
}

void sim_melee_strike(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_id target) {
    const sim_entities *entities = rules->entities;
    uint32_t victim = sim_entities_find(entities, target);
    if (victim == SIM_NONE || !sim_is_target(entities, victim)) return;
    sim_ai_wake(rules->ai, victim);
    const sim_species *own = sim_species_of(entities, slot);
    const sim_species *other = sim_species_of(entities, victim);
    sim_vec3 at = entities->position[victim];
    if (own->flies) /* it reaches any part of the body */
        at.y = sim_clamp(entities->position[slot].y, at.y, at.y + other->height);
    if (sim_route_is_there(&sim_traits_of(entities, slot)->profile, entities->position[slot], at,
                           own->radius + other->radius + weapon->range) &&
        is_clear(rules, (sim_segment){middle_of(entities, slot), middle_of(entities, victim)}))
        land(rules, slot, weapon, victim,
             mark_on(entities, victim, hand_of(entities, slot, weapon).y));
}

static void thrust(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 aim) {
    const sim_entities *entities = rules->entities;
    sim_vec3 hand = hand_of(entities, slot, weapon);
    float reach = sim_species_of(entities, slot)->radius + weapon->range;
    sim_shot_contact met = sim_targets_first(
        rules, (sim_segment){hand, sim_vec3_advance(hand, aim, reach)}, entities->id[slot]);
    if (met.kind == SIM_MET_RIGID)
        sim_machinery_strike(rules, met.index, met.point, sim_vec3_scale(aim, weapon->impulse),
                             entities->id[slot]);
    if (met.kind == SIM_MET_BODY)
        hurt(rules, slot, weapon,
             (sim_blow){.victim = met.index, .limb = met.limb, .point = met.point}, aim);
}

/* Whether any of a body is in the arc, and in reach. */
static bool is_in_arc(const sim_entities *entities, uint32_t victim, sim_vec3 hand, sim_xz ahead,
                      float arc, float reach) {
    const sim_species *species = sim_species_of(entities, victim);
    sim_vec3 feet = entities->position[victim];
    sim_xz offset = sim_xz_between(hand, feet);
    float distance = sim_xz_length(offset), gap = sim_max(distance - species->radius, 0);
    float rise = sim_clamp(hand.y, feet.y, feet.y + species->height) - hand.y;
    if (gap * gap + rise * rise > reach * reach) return false;
    if (gap == 0) return true;
    float off = sim_atan2(sim_xz_dot(offset, sim_xz_right(ahead)), sim_xz_dot(offset, ahead));
    float width = sim_atan2(species->radius, sqrtf(gap * (distance + species->radius)));
    return fabsf(off) <= arc / 2 + width;
}

static void sweep(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 aim) {
    const sim_entities *entities = rules->entities;
    sim_vec3 hand = hand_of(entities, slot, weapon);
    sim_xz ahead = sim_xz_unit(sim_xz_of(aim), entities->facing[slot]);
    float reach = sim_species_of(entities, slot)->radius + weapon->range;
    float slope = aim.y / sim_max(sim_xz_length(sim_xz_of(aim)), 0.01f);
    sim_slots near = sim_targets_near(rules, (sim_segment){hand, hand}, reach);
    uint64_t *by_id = rules->shots->targets.ranks;
    size_t count = 0;
    for (uint32_t i = 0; i < near.count; i++)
        if (near.slots[i] != slot &&
            is_in_arc(entities, near.slots[i], hand, ahead, weapon->arc, reach))
            sim_heap_push(by_id, &count,
                          (uint64_t)entities->id[near.slots[i]] << 32 | near.slots[i]);
    while (count > 0) {
        uint32_t victim = (uint32_t)sim_heap_pop(by_id, &count);
        float distance = sqrtf(sim_xz_distance2(hand, entities->position[victim]));
        sim_vec3 mark = mark_on(entities, victim, hand.y + slope * distance);
        if (is_clear(rules, (sim_segment){hand, mark})) land(rules, slot, weapon, victim, mark);
    }
    sim_vec3 point;
    for (uint32_t i = 0; rules->machinery && i < rules->machinery->count; i++)
        if (sim_machinery_in_arc(rules, i, hand, ahead, weapon->arc, reach, &point))
            sim_machinery_strike(rules, i, point, sim_vec3_scale(aim, weapon->impulse),
                                 entities->id[slot]);
}

void sim_melee_swing(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 aim) {
    if (weapon->arc > 0)
        sweep(rules, slot, weapon, aim);
    else
        thrust(rules, slot, weapon, aim);
}
