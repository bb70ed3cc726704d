#include "rules/pickups.h"

#include "ai/agenda/agenda.h"
#include "base/heap.h"
#include "entity/arms.h"

static const float GRASP = 0.3f; /* m beyond her body, each way */

static bool touches(const sim_entities *entities, uint32_t player, uint32_t item) {
    return sim_species_in(entities->catalog->pickups, entities->species[item]) &&
           !entities->life[item].leaving &&
           sim_bodies_overlap(entities->position[player], &sim_traits_of(entities, player)->profile,
                              entities->position[item],
                              &sim_traits_of(entities, item)->profile) > -GRASP;
}

static bool is_within_grasp(const sim_rules *rules, uint32_t player, uint32_t item) {
    const sim_entities *entities = rules->entities;
    if (!touches(entities, player, item)) return false;
    const sim_ai_setting *in = &rules->ai->in;
    sim_segment arm = {
        sim_vec3_raise(entities->position[player], sim_species_of(entities, player)->height / 2),
        sim_vec3_raise(entities->position[item], sim_species_of(entities, item)->height / 2)};
    return !sim_rays_meet_solid(in->rays, sim_scene_filter(in->scene, SIM_AGENCY_WALKING), arm);
}

/* False if none of it is of any use to her. */
static bool bestow(sim_entities *entities, uint32_t player, const sim_gift *gift) {
    sim_life *life = &entities->life[player];
    float whole = sim_species_of(entities, player)->health;
    bool used = gift->health > 0 && life->health < whole;
    if (used) life->health = sim_min(life->health + gift->health, whole);
    uint32_t place = SIM_NONE;
    if (gift->weapon != SIM_NONE) {
        used |= sim_arms_add_weapon(entities, player, gift->weapon);
        place = sim_arms_find(entities, player, gift->weapon);
        if (place == SIM_NONE) return used; /* her hands are full */
    }
    if (gift->ammo > 0) used |= sim_arms_add_ammo(entities, player, place, gift->ammo);
    return used;
}

static uint64_t key_of(const sim_entities *entities, uint32_t slot) {
    return (uint64_t)entities->id[slot] << 32 | slot;
}

/* `heap` has room for every pick-up. */
static void collect(sim_rules *rules, uint32_t player, uint64_t *heap) {
    sim_entities *entities = rules->entities;
    const sim_catalog *catalog = entities->catalog;
    size_t count = 0;
    sim_slots lively = sim_agenda_lively(rules->ai);
    if (catalog->pickups & ~rules->ai->agenda->inert) /* one that hums, say */
        for (uint32_t i = 0; i < lively.count; i++)
            if (is_within_grasp(rules, player, lively.slots[i]))
                sim_heap_push(heap, &count, key_of(entities, lively.slots[i]));
    float range = sim_profile_girth(&sim_traits_of(entities, player)->profile) + GRASP +
                  sim_catalog_widest(catalog, catalog->pickups);
    sim_point_walk near =
        sim_ai_dozers_near(rules->ai, entities->position[player], range, catalog->pickups);
    for (uint32_t item; (item = sim_point_walk_next(&near)) != SIM_NONE;)
        if (is_within_grasp(rules, player, item))
            sim_heap_push(heap, &count, key_of(entities, item));
    while (count > 0) {
        uint32_t item = (uint32_t)sim_heap_pop(heap, &count);
        if (!bestow(entities, player, &sim_species_of(entities, item)->gives)) continue;
        sim_rules_raise(rules, SIM_EVENT_TOOK, player, entities->id[item]);
        sim_recall recall = sim_ai_recall(rules->ai, player);
        sim_memory *memory = sim_recall_find(&recall, entities->id[item]);
        if (memory) sim_memory_forget(memory);
        sim_rules_dismiss(rules, item);
    }
}

static uint32_t headcount(const sim_entities *entities, sim_species_set species) {
    uint32_t count = 0;
    for (; species; species &= species - 1)
        count += entities->census[__builtin_ctzll(species)].alive;
    return count;
}

void sim_pickups_collect(sim_rules *rules) {
    const sim_entities *entities = rules->entities;
    if (headcount(entities, entities->catalog->pickups) == 0) return;
    sim_species_set species = rules->ai->agenda->players;
    uint32_t players = headcount(entities, species);
    size_t count = 0;
    sim_slots lively = sim_agenda_lively(rules->ai);
    for (uint32_t i = 0; i < lively.count && count < players; i++)
        if (sim_species_in(species, entities->species[lively.slots[i]]))
            sim_heap_push(rules->doers, &count, key_of(entities, lively.slots[i]));
    while (count > 0) {
        uint32_t player = (uint32_t)sim_heap_pop(rules->doers, &count);
        if (!entities->life[player].leaving && entities->life[player].health > 0)
            collect(rules, player, rules->doers + players);
    }
}
