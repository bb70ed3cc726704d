#include "rules/shove.h"

#include "ai/agenda/agenda.h"
#include "ai/detail/travel.h"
#include "physics/tumble.h"

static const float UNFELT = 0.5f; /* m/s */
/* m/s that a body can take on its feet. To lose control is worse for a player. */
static const float CREATURE_BALANCE = 3, PLAYER_BALANCE = 6;
static const float NO_REFUGE = -1e5f; /* m; that of one who fell from where it was put is lower */

static bool can_be_shoved(const sim_entities *entities, uint32_t slot) {
    const sim_life *life = &entities->life[slot];
    uint32_t support = entities->footing[slot].support;
    return sim_species_of(entities, slot)->role != SIM_ROLE_THING && !life->leaving &&
           !life->carrier && !entities->controls[slot].hosted && support != SIM_FELLED &&
           support != SIM_LOST;
}

static float balance_of(const sim_species *species) {
    if (species->role == SIM_ROLE_FOOD) return 0;
    if (species->flies) return UNFELT;
    return species->role == SIM_ROLE_PLAYER ? PLAYER_BALANCE : CREATURE_BALANCE;
}

static sim_vec3 last_footing(const sim_entities *entities, uint32_t slot) {
    const sim_footing *footing = &entities->footing[slot];
    bool has_refuge = footing->support != SIM_STANDING && footing->refuge.y > NO_REFUGE &&
                      !sim_species_of(entities, slot)->flies;
    return has_refuge ? footing->refuge : entities->position[slot];
}

/* False if the list is full of those who have left the world since the last move phase. */
static bool enlist(sim_rules *rules, uint32_t slot) {
    const sim_entities *entities = rules->entities;
    if (entities->footing[slot].shoved) return true;
    uint32_t place = 0, *count = rules->shoved_count;
    while (place < *count && rules->shoved[place].id != entities->id[slot]) place++;
    if (place == entities->state->capacity) return false;
    *count += place == *count;
    rules->shoved[place] = (sim_shoved){entities->id[slot], last_footing(entities, slot)};
    return true;
}

static void throw_off_feet(sim_rules *rules, uint32_t slot, sim_vec3 velocity, sim_id by) {
    sim_entities *entities = rules->entities;
    sim_footing *footing = &entities->footing[slot];
    bool solid = sim_traits_of(entities, slot)->solid, was_down = sim_footing_floored(footing);
    sim_rules_drop(rules, slot);
    *footing = (sim_footing){
        .support = SIM_TUMBLING,
        .climb = velocity.y,
        .refuge = last_footing(entities, slot),
        .heading = entities->facing[slot],
        .tumble = {.velocity = sim_xz_of(velocity),
                   .tilt = was_down || !solid ? footing->tumble.tilt : (sim_xz){0, 0}},
    };
    if (solid && !was_down) sim_rules_raise(rules, SIM_EVENT_KNOCKED_DOWN, slot, by);
}

void sim_rules_shove(sim_rules *rules, uint32_t slot, sim_vec3 impulse, sim_id by) {
    sim_entities *entities = rules->entities;
    if (!can_be_shoved(entities, slot) || !sim_vec3_finite(impulse)) return;
    const sim_species *species = sim_species_of(entities, slot);
    sim_footing *footing = &entities->footing[slot];
    sim_vec3 gained = sim_tumble_limit(sim_vec3_scale(impulse, 1 / species->mass));
    if (footing->support != SIM_TUMBLING && sim_vec3_length(gained) < UNFELT) return;
    sim_vec3 velocity = sim_tumble_limit(sim_vec3_add(sim_tumble_velocity(footing), gained));
    bool falls = sim_footing_floored(footing) || sim_vec3_length(velocity) > balance_of(species);
    if (!falls && footing->support != SIM_STANDING) return; /* only feet can stagger */
    sim_ai_wake(rules->ai, slot);
    if (!enlist(rules, slot)) return;
    if (footing->support == SIM_TUMBLING) footing->climb = velocity.y;
    if (falls && footing->support != SIM_TUMBLING)
        throw_off_feet(rules, slot, velocity, by);
    else
        footing->tumble.velocity = sim_xz_of(velocity);
    footing->shoved = by + 1;
    sim_ai_alert(rules->ai, slot);
}
