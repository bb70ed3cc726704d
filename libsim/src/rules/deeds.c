/* Judges and carries out what creatures attempt: feeding, carrying and breeding. */
#include "ai/agenda/agenda.h"
#include "base/heap.h"
#include "entity/arms.h"
#include "rules/rules.h"

enum { LAYING_TRIES = 12 };

/* The slot of a target that is there, free and in reach, or SIM_NONE. */
static uint32_t within_reach(const sim_entities *entities, uint32_t slot, sim_id target) {
    uint32_t other = sim_entities_find(entities, target);
    if (other == SIM_NONE || entities->life[other].leaving || entities->life[other].carrier)
        return SIM_NONE;
    const sim_species *species = sim_species_of(entities, slot);
    float reach = species->radius + sim_species_of(entities, other)->radius + species->reach;
    return sim_route_is_there(&sim_traits_of(entities, slot)->profile, entities->position[slot],
                              entities->position[other], reach + 0.01f)
               ? other
               : SIM_NONE;
}

static uint32_t food_within_reach(const sim_entities *entities, uint32_t slot, sim_id target) {
    uint32_t item = within_reach(entities, slot, target);
    return item != SIM_NONE && sim_species_of(entities, item)->role == SIM_ROLE_FOOD ? item
                                                                                     : SIM_NONE;
}

/* It knows where the item went, so it will not be surprised to see the place empty. */
static void forget_taken(const sim_rules *rules, uint32_t slot, sim_id item) {
    sim_recall recall = sim_ai_recall(rules->ai, slot);
    sim_memory *memory = sim_recall_find(&recall, item);
    if (memory) sim_memory_forget(memory);
}

static bool eat(sim_rules *rules, uint32_t slot, sim_id target) {
    sim_entities *entities = rules->entities;
    uint32_t item = food_within_reach(entities, slot, target);
    if (item == SIM_NONE) return false;
    sim_life *life = &entities->life[slot];
    if (life->starves_at != 0) {
        uint32_t tick = entities->clock->tick;
        uint32_t left = life->starves_at - sim_min_u32(tick, life->starves_at);
        left += sim_ticks_of(entities->catalog, sim_species_of(entities, item)->nutrition);
        life->starves_at = tick + sim_min_u32(left, sim_traits_of(entities, slot)->starve_ticks);
    }
    sim_rules_raise(rules, SIM_EVENT_ATE, slot, target);
    forget_taken(rules, slot, target);
    sim_rules_dismiss(rules, item);
    return true;
}

static bool pick_up(sim_rules *rules, uint32_t slot, sim_id target) {
    sim_entities *entities = rules->entities;
    uint32_t item = food_within_reach(entities, slot, target);
    if (item == SIM_NONE || entities->life[slot].carrying || item == slot) return false;
    entities->life[slot].carrying = target;
    entities->life[item].carrier = entities->id[slot];
    sim_entities_stir(entities, item);
    sim_rules_raise(rules, SIM_EVENT_PICKED_UP, slot, target);
    forget_taken(rules, slot, target);
    return true;
}

static bool mate(sim_rules *rules, uint32_t slot, sim_id target) {
    uint32_t partner = within_reach(rules->entities, slot, target);
    if (partner == SIM_NONE) return false;
    rules->entities->life[partner].fertile = 1;
    sim_ai_alert(rules->ai, partner);
    sim_rules_raise(rules, SIM_EVENT_MATED, slot, target);
    return true;
}

static bool place_to_lay(const sim_rules *rules, uint32_t slot, uint32_t species, sim_vec3 *place) {
    const sim_entities *entities = rules->entities;
    const sim_scene *scene = rules->ai->in.scene;
    sim_profile young = sim_profile_any_way(&entities->catalog->traits[species].profile);
    const sim_profile *body = &young;
    sim_random random = sim_entities_random(entities, entities->id[slot], SIM_FOR_RULES);
    float touching = sim_species_of(entities, slot)->radius + body->radius;
    for (int i = 0; i < LAYING_TRIES; i++) {
        sim_xz direction = sim_xz_from_yaw(sim_random_range(&random, 0, 2 * (float)SIM_PI));
        float distance = touching + sim_random_range(&random, 0.2f, 1.5f);
        /* Walking there keeps it on this side of any wall. */
        sim_stance stance =
            sim_mover_walk(scene, body, (sim_stance){.at = entities->position[slot]},
                           sim_xz_scale(direction, distance));
        *place = stance.at;
        if (sim_mover_stand(scene, body, *place, &stance) &&
            sim_rules_has_room(rules, species, *place, SIM_NONE))
            return true;
    }
    return false;
}

static bool lay(sim_rules *rules, uint32_t slot, uint32_t species) {
    sim_entities *entities = rules->entities;
    sim_vec3 place;
    if (!entities->life[slot].fertile || !place_to_lay(rules, slot, species, &place)) return false;
    uint32_t young = sim_rules_spawn(rules, species, place);
    entities->life[slot].fertile = 0;
    if (young == SIM_NONE) {
        sim_rules_raise(rules, SIM_EVENT_WORLD_FULL, slot, 0);
        return false;
    }
    entities->places[young].home = entities->places[slot].home;
    entities->facing[young] = entities->facing[slot];
    sim_rules_raise(rules, SIM_EVENT_LAID, slot, entities->id[young]);
    return true;
}

static bool become(sim_rules *rules, uint32_t slot, uint32_t species, uint32_t event) {
    sim_entities *entities = rules->entities;
    sim_stance stance;
    sim_profile body =
        sim_profile_facing(&entities->catalog->traits[species].profile, entities->facing[slot]);
    if (!sim_mover_stand(rules->ai->in.scene, &body, entities->position[slot], &stance) ||
        !sim_rules_has_room(rules, species, stance.at, slot))
        return false;
    sim_rules_drop(rules, slot);
    entities->position[slot] = stance.at;
    sim_entities_change_species(entities, slot, species);
    sim_ai_awaken(rules->ai, slot);
    if (event != SIM_NONE) sim_rules_raise(rules, event, slot, 0);
    return true;
}

static void do_deed(sim_rules *rules, uint32_t slot, sim_deed deed) {
    bool done = false;
    switch ((sim_deed_kind)deed.kind) {
    case SIM_DEED_EMIT: sim_rules_raise(rules, deed.what, slot, deed.target); return;
    case SIM_DEED_REACH:
        sim_events_raise_reached(rules->events, rules->entities, slot,
                                 sim_waymarkers_placed(rules->ai->in.markers, deed.what)->name);
        return;
    case SIM_DEED_DROP: sim_rules_drop(rules, slot); return;
    case SIM_DEED_ATTACK:
        sim_arms_wield(rules->entities, slot, deed.what);
        sim_rules_attack_with(rules, slot, deed.what, deed.target);
        return;
    case SIM_DEED_VANISH: sim_rules_dismiss(rules, slot); return;
    case SIM_DEED_EAT: done = eat(rules, slot, deed.target); break;
    case SIM_DEED_PICK_UP: done = pick_up(rules, slot, deed.target); break;
    case SIM_DEED_MATE: done = mate(rules, slot, deed.target); break;
    case SIM_DEED_LAY: done = lay(rules, slot, deed.what); break;
    case SIM_DEED_BECOME: done = become(rules, slot, deed.what, deed.target); break;
    }
    rules->deeds->verdict[slot] = done ? SIM_RULING_DONE : SIM_RULING_REFUSED;
    sim_ai_alert(rules->ai, slot);
}

void sim_rules_do_deeds(sim_rules *rules) {
    const sim_entities *entities = rules->entities;
    uint8_t *counts = rules->deeds->count;
    size_t doers = 0;
    for (uint32_t i = 0; i < *rules->deeds->taken; i++) {
        uint32_t slot = rules->deeds->posters[i];
        sim_heap_push(rules->doers, &doers, (uint64_t)entities->id[slot] << 32 | slot);
    }
    while (doers > 0) {
        uint32_t slot = (uint32_t)sim_heap_pop(rules->doers, &doers);
        for (uint32_t i = 0; i < counts[slot]; i++) {
            sim_deed deed = *sim_deeds_at(rules->deeds, slot, i);
            if (deed.kind == SIM_DEED_EMIT || deed.kind == SIM_DEED_REACH ||
                !entities->life[slot].leaving)
                do_deed(rules, slot, deed);
        }
        counts[slot] = 0;
    }
    sim_pool_spent(entities->state->pool, rules->deeds->pieces,
                   *rules->deeds->taken * sizeof *rules->deeds->pieces);
    *rules->deeds->taken = 0;
}
