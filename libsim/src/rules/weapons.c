/* Using a weapon: whether it is ready, and where it points. */
#include "base/exponential.h"
#include "entity/arms.h"
#include "physics/ballistics/aim.h"
#include "rules/cameras.h"
#include "rules/melee.h"
#include "rules/shots.h"

static sim_segment crosshair_of(const sim_rules *rules, uint32_t slot, const sim_weapon *weapon) {
    const float nearest = 10; /* m; a shorter ray would swing the aim across to the camera's line */
    return sim_cameras_crosshair(rules, slot, sim_max(weapon ? weapon->range : 0, nearest));
}

sim_vec3 sim_rules_aim_point(const sim_rules *rules, uint32_t slot) {
    sim_segment ray = crosshair_of(rules, slot, sim_arms_in_hand(rules->entities, slot));
    return sim_targets_peek(rules, ray, rules->entities->id[slot]).point;
}

/* Turns a direction by angles in radians. `facing` says which way is right for an upright one. */
static sim_vec3 deflect(sim_vec3 direction, sim_xz facing, float right, float up) {
    if (right == 0 && up == 0) return direction;
    sim_xz level = sim_xz_right(sim_xz_unit(sim_xz_of(direction), facing));
    sim_vec3 rightward = {level.x, 0, level.z}, upward = sim_vec3_cross(rightward, direction);
    sim_xz aside = sim_xz_from_yaw(right), lift = sim_xz_from_yaw(up);
    sim_vec3 turned = sim_vec3_advance(sim_vec3_scale(direction, aside.z), rightward, aside.x);
    return sim_vec3_advance(sim_vec3_scale(turned, lift.z), upward, lift.x);
}

/* Along the crosshair or the way that it looks, which is its line of sight. */
static sim_vec3 sighted_aim(sim_rules *rules, uint32_t slot, const sim_weapon *weapon,
                            sim_vec3 from) {
    const sim_entities *entities = rules->entities;
    if (sim_has_camera(rules, slot)) {
        sim_segment ray = crosshair_of(rules, slot, weapon);
        sim_vec3 forward = sim_cameras_pose(rules, slot).forward;
        if (weapon->arc > 0) return forward;
        sim_vec3 mark = sim_targets_first(rules, ray, entities->id[slot]).point;
        return sim_vec3_unit(sim_vec3_sub(mark, from), forward);
    }
    sim_xz pitch = sim_xz_from_yaw(entities->controls[slot].pitch), facing = entities->facing[slot];
    return (sim_vec3){facing.x * pitch.z, pitch.x, facing.z * pitch.z};
}

/* Of length 1. At a target, it is for where that was last seen, and allows for drop and wind. */
static sim_vec3 aim_of(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 from,
                       sim_id target) {
    const sim_entities *entities = rules->entities;
    sim_xz facing = entities->facing[slot];
    sim_recall recall = sim_ai_recall(rules->ai, slot);
    const sim_memory *memory = target ? sim_recall_find(&recall, target) : NULL;
    if (!memory)
        return deflect(sighted_aim(rules, slot, weapon, from), facing, 0, weapon->elevation);
    sim_vec3 mark = sim_sight_point(memory->at, &entities->catalog->species[memory->species]);
    sim_firing_solution solution;
    if (weapon->kind == SIM_WEAPON_PROJECTILE &&
        sim_aim_solve(&weapon->round, &rules->shots->plan->air, from, mark, (sim_vec3){0, 0, 0},
                      &solution))
        return solution.direction;
    return sim_vec3_unit(sim_vec3_sub(mark, from), (sim_vec3){facing.x, 0, facing.z});
}

/* Two normal deviates (Box and Muller), each with the standard deviation `spread`. */
static sim_xz scatter(sim_random *random, float spread) {
    if (spread == 0) return (sim_xz){0, 0};
    float radius = sqrtf(sim_max((float)(-2 * sim_log(1 - sim_random_unit(random))), 0));
    float bearing = sim_random_range(random, -(float)SIM_PI, (float)SIM_PI);
    return sim_xz_scale(sim_xz_from_yaw(bearing), spread * radius);
}

/* A shot starts on the shooter's axis, so no wall is ever between her and its start. */
static void shoot(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_id target) {
    const float sway = 0.3f; /* the most that recoil goes sideways, as a share of its rise */
    sim_entities *entities = rules->entities;
    sim_vec3 from = sim_vec3_raise(entities->position[slot], weapon->height);
    sim_random random = sim_entities_random(entities, entities->id[slot], SIM_FOR_SHOOTING);
    sim_recoil recoil = sim_arms_recoil(entities, slot);
    sim_xz error = scatter(&random, weapon->spread);
    sim_vec3 direction = deflect(aim_of(rules, slot, weapon, from, target), entities->facing[slot],
                                 recoil.right + error.x, recoil.up + error.z);
    if (weapon->recoil > 0) {
        float aside = sim_random_range(&random, -sway, sway) * weapon->recoil;
        sim_arms_add_recoil(entities, slot, (sim_recoil){aside, weapon->recoil}, weapon->recovery);
    }
    sim_events_add(rules->events, entities,
                   (sim_happening){.event = SIM_EVENT_FIRED,
                                   .who = sim_party_at(rules->events, entities, slot),
                                   .target = {0, SIM_NONE, NULL},
                                   .position = entities->position[slot],
                                   .has_point = true,
                                   .point = from,
                                   .normal = direction});
    sim_shots_fire(rules, slot, weapon, from, direction);
}

void sim_rules_tend_arms(sim_rules *rules, uint32_t slot) {
    if (sim_arms_finish_reload(rules->entities, slot))
        sim_rules_raise(rules, SIM_EVENT_RELOADED, slot, 0);
}

void sim_rules_attack(sim_rules *rules, uint32_t slot, sim_id target) {
    sim_rules_attack_with(rules, slot, sim_arms_held(rules->entities, slot), target);
}

void sim_rules_attack_with(sim_rules *rules, uint32_t slot, uint32_t place, sim_id target) {
    sim_entities *entities = rules->entities;
    sim_life *life = &entities->life[slot];
    uint32_t tick = entities->clock->tick;
    sim_rules_tend_arms(rules, slot);
    if (place >= sim_arms_count(entities, slot) || tick < life->armed_at) return;
    const sim_weapon *weapon = sim_arms_weapon(entities, slot, place);
    if (weapon->kind == SIM_WEAPON_PROJECTILE && !sim_shots_have_room(rules->shots)) return;
    if (life->kit) sim_entities_stir(entities, slot); /* a reload may start */
    if (!sim_arms_spend(entities, slot, place)) return;
    life->armed_at = tick + sim_ticks_of(entities->catalog, weapon->cooldown);
    life->attacked_at = tick + 1;
    sim_sounds_emit(rules->sounds, slot, weapon->loudness);
    if (weapon->kind != SIM_WEAPON_MELEE) {
        shoot(rules, slot, weapon, target);
    } else if (target && weapon->arc == 0) {
        sim_melee_strike(rules, slot, weapon, target);
    } else {
        sim_vec3 hand = sim_vec3_raise(entities->position[slot], weapon->height);
        sim_melee_swing(rules, slot, weapon, aim_of(rules, slot, weapon, hand, target));
    }
}
