/* What a viewer needs to draw weapons, projectiles and impacts. */
#include "entity/arms.h"
#include "rules/shots.h"
#include "world/world.h"

#include <islesim/inspect.h>

bool sim_inspect_weapon(const sim_world *world, sim_id id, size_t index, sim_weapon_info *info) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE || index >= sim_arms_count(entities, slot)) return false;
    const sim_weapon *weapon = sim_arms_weapon(entities, slot, (uint32_t)index);
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    sim_arm arm = sim_arms_at(entities, slot, (uint32_t)index);
    *info = (sim_weapon_info){.name = weapon->name,
                              .melee = weapon->kind == SIM_WEAPON_MELEE,
                              .in_hand = index == sim_arms_held(entities, slot),
                              .range = weapon->range,
                              .magazine = weapon->magazine,
                              .loaded = arm.loaded,
                              .carried = arm.carried};
    if (!info->in_hand || !kit) return true;
    sim_recoil recoil = sim_arms_recoil(entities, slot);
    info->recoil_right = recoil.right;
    info->recoil_up = recoil.up;
    if (kit->reloaded_at > entities->clock->tick)
        info->reload_left =
            (float)(kit->reloaded_at - entities->clock->tick) / (float)entities->catalog->tick_rate;
    return true;
}

bool sim_inspect_projectile(const sim_world *world, size_t index, sim_projectile_info *info) {
    const sim_shots *shots = world->rules.shots;
    if (index >= shots->counts->flying) return false;
    const sim_projectile *projectile = &shots->projectiles[index];
    const sim_weapon *weapon = &world->level->catalog.weapons[projectile->weapon];
    *info = (sim_projectile_info){.serial = projectile->serial,
                                  .shooter = projectile->shooter,
                                  .weapon = weapon->name,
                                  .position = projectile->flight.at,
                                  .velocity = projectile->flight.velocity,
                                  .diameter = weapon->round.diameter,
                                  .tumbling = projectile->flight.tumbling};
    return true;
}

bool sim_inspect_impact(const sim_world *world, size_t event, sim_impact_info *info) {
    if (event >= world->events.count) return false;
    sim_happening happening = sim_events_at(&world->events, event);
    if (!happening.has_point) return false;
    *info =
        (sim_impact_info){happening.point, happening.normal, happening.damage, happening.material};
    return true;
}
