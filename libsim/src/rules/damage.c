#include "rules/damage.h"

#include "rules/ragdolls/ragdolls.h"
#include "rules/shove.h"

static void raise_hit(sim_rules *rules, const sim_blow *blow, uint32_t attacker, float damage) {
    const sim_entities *entities = rules->entities;
    bool present = attacker != SIM_NONE;
    if (!present && !blow->absent) return;
    sim_events_add(
        rules->events, entities,
        (sim_happening){
            .event = SIM_EVENT_HIT,
            .who = present ? sim_party_at(rules->events, entities, attacker) : *blow->absent,
            .target = {entities->id[blow->victim], SIM_NONE, NULL},
            .position = present ? entities->position[attacker] : blow->point,
            .limb = blow->limb ? blow->limb->name : NULL,
            .has_point = true,
            .point = blow->point,
            .damage = damage,
        });
}

/* All that follows the loss of health. */
static void react(sim_rules *rules, const sim_blow *blow, float damage) {
    uint32_t attacker = sim_entities_find(rules->entities, blow->attacker);
    if (blow->kind == SIM_BLOW_HIT) raise_hit(rules, blow, attacker, damage);
    if (rules->entities->life[blow->victim].health == 0)
        sim_rules_kill(rules, blow->victim, blow->attacker);
    else if (blow->kind != SIM_BLOW_BURN)
        sim_ai_feel_blow(rules->ai, blow->victim, attacker);
    if (!sim_ragdolls_take_blow(rules, blow->victim, blow->attacker, blow->point, blow->impulse))
        sim_rules_shove(rules, blow->victim, blow->impulse, blow->attacker);
}

void sim_rules_hurt(sim_rules *rules, const sim_blow *blow) {
    sim_entities *entities = rules->entities;
    sim_life *life = &entities->life[blow->victim];
    if (life->leaving || life->health == 0 || !sim_traits_of(entities, blow->victim)->solid) return;
    float damage = blow->amount * (blow->limb ? blow->limb->damage : 1);
    life->health = sim_max(life->health - damage, 0);
    if (blow->kind != SIM_BLOW_BURN) life->hurt_at = entities->clock->tick + 1;
    if (blow->kind != SIM_BLOW_HOSTS) {
        react(rules, blow, damage);
        return;
    }
    sim_controls *controls = &entities->controls[blow->victim];
    controls->struck = 1;
    controls->struck_by = blow->attacker;
    controls->struck_for += damage;
}

void sim_rules_report_blow(sim_rules *rules, uint32_t slot) {
    const sim_entities *entities = rules->entities;
    sim_controls *controls = &entities->controls[slot];
    sim_blow blow = {.victim = slot,
                     .attacker = controls->struck_by,
                     .amount = controls->struck_for,
                     .point = sim_vec3_raise(entities->position[slot],
                                             sim_species_of(entities, slot)->height / 2)};
    controls->struck = controls->struck_by = 0;
    controls->struck_for = 0;
    react(rules, &blow, blow.amount);
}
