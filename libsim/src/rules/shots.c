#include "rules/shots.h"

#include "rules/impacts.h"
#include "rules/ragdolls/ragdolls.h"

void sim_shots_init(sim_rules *rules, const sim_shot_plan *plan) {
    sim_state *state = rules->entities->state;
    sim_shots *shots = rules->shots = SIM_ALLOC(state->pool, sim_shots, 1);
    if (!shots) return;
    shots->plan = plan;
    sim_targets_init(&shots->targets, rules->ai);
    shots->counts = SIM_GLOBAL(state, struct sim_shot_counts, 1, "shots", "flying:u launched:u");
    if (!shots->counts) return;
    shots->projectiles =
        SIM_LIST(state, sim_projectile, plan->capacity, &shots->counts->flying, "projectiles",
                 "at:f3 velocity:f3 age:f drift:f tumbling:u serial:u weapon:u shooter:u "
                 "species:u group:u leaving:u impacts:u flown:f");
}

void sim_shots_fire(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 from,
                    sim_vec3 direction) {
    const sim_entities *entities = rules->entities;
    sim_shots *shots = rules->shots;
    sim_id shooter = entities->id[slot];
    if (weapon->kind == SIM_WEAPON_PROJECTILE) {
        shots->projectiles[shots->counts->flying++] = (sim_projectile){
            .flight = sim_flight_launch(&weapon->round, &shots->plan->air, from, direction),
            .serial = ++shots->counts->launched,
            .weapon = (uint32_t)(weapon - entities->catalog->weapons),
            .shooter = shooter,
            .species = entities->species[slot],
            .group = entities->group[slot],
            .leaving = shooter};
        return;
    }
    sim_segment line = {from, sim_vec3_advance(from, direction, weapon->range)};
    sim_shot_contact contact = sim_targets_first(rules, line, shooter);
    sim_shot shot = {weapon, sim_party_at(rules->events, entities, slot)};
    sim_ragdolls_shoot(rules, (sim_segment){from, contact.point}, weapon->impulse);
    if (contact.kind != SIM_MET_NOTHING) sim_impacts_stop(rules, &shot, &contact, direction);
}

/* Once it is well away from the body that it left, it may come back and hit it. */
static void note_leaving(const sim_rules *rules, sim_projectile *projectile) {
    if (!projectile->leaving) return;
    uint32_t slot = sim_entities_find(rules->entities, projectile->leaving);
    if (slot == SIM_NONE || sim_vec3_distance(rules->entities->position[slot],
                                              projectile->flight.at) > rules->shots->targets.reach)
        projectile->leaving = 0;
}

/* False once its flight is over. */
static bool fly(sim_rules *rules, sim_projectile *projectile, float seconds) {
    const sim_weapon *weapon = &rules->entities->catalog->weapons[projectile->weapon];
    const char *name =
        projectile->group == SIM_NONE ? NULL : rules->events->group_names[projectile->group];
    sim_shot shot = {weapon, {projectile->shooter, projectile->species, name}};
    sim_flight *flight = &projectile->flight;
    for (float left = sim_min(seconds, weapon->lifetime - flight->age); left > 0;) {
        note_leaving(rules, projectile);
        sim_flight before = *flight;
        float took = sim_flight_step(&weapon->round, &rules->shots->plan->air, flight, left);
        sim_segment line = {before.at, flight->at};
        float length = sim_vec3_distance(line.from, line.to), share = 1;
        float range_left = sim_max(weapon->range - projectile->flown, 0);
        if (length > range_left) {
            share = range_left / length;
            line.to = sim_segment_at(line, share);
        }
        sim_shot_contact contact = sim_targets_first(rules, line, projectile->leaving);
        sim_ragdolls_shoot(rules, (sim_segment){line.from, contact.point}, weapon->impulse);
        if (contact.kind == SIM_MET_NOTHING) {
            if (share < 1) return false;
        } else {
            share *= contact.fraction;
            *flight = sim_flight_between(&before, flight, share);
            if (!sim_impacts_meet(rules, &shot, projectile, contact)) return false;
            projectile->flown += sim_vec3_distance(contact.point, flight->at);
        }
        projectile->flown += share * length;
        left -= share * took;
    }
    return flight->age < weapon->lifetime - 1e-4f;
}

void sim_shots_fly(sim_rules *rules) {
    sim_shots *shots = rules->shots;
    float seconds = 1 / (float)rules->entities->catalog->tick_rate;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shots->counts->flying; i++)
        if (fly(rules, &shots->projectiles[i], seconds))
            shots->projectiles[kept++] = shots->projectiles[i];
    shots->counts->flying = kept;
}
