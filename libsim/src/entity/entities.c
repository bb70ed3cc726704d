#include "entity/entities.h"

#include "base/sorted.h"
#include "entity/arms.h"

#include <string.h>

/* Open addressing with linear probing, at most half full. An id of 0 is an empty entry. */
typedef struct sim_id_entry {
    sim_id id;
    uint32_t slot;
} sim_id_entry;

sim_status sim_entities_init(sim_entities *entities, sim_state *state, const sim_catalog *catalog,
                             uint64_t seed, sim_error *err) {
    *entities = (sim_entities){.catalog = catalog, .state = state, .index_bits = 4};
    sim_state_open_annex(state);
    entities->clock =
        SIM_GLOBAL(state, sim_clock, 1, "world", "tick:u entities:u last_id:u seed:u2");
    entities->census =
        SIM_TALLY(state, sim_headcount, catalog->species_count, "census", "alive:u ever:u");
    entities->id = SIM_COLUMN(state, sim_id, "id", ":u");
    entities->species = SIM_COLUMN(state, uint32_t, "species", ":u");
    entities->group = SIM_COLUMN(state, uint32_t, "group", ":u");
    entities->position = SIM_COLUMN(state, sim_vec3, "position", "x:f y:f z:f");
    entities->last_position = SIM_COLUMN(state, sim_vec3, "last_position", "x:f y:f z:f");
    entities->facing = SIM_COLUMN(state, sim_xz, "facing", "x:f z:f");
    entities->footing = SIM_COLUMN(state, sim_footing, "footing",
                                   "gradient:f2 support:u climb:f refuge:f3 heading:f2 "
                                   "landing:f3 pace:f seconds:f shoved:u");
    entities->life =
        SIM_COLUMN(state, sim_life, "life",
                   "health:f since:u starves_at:u hurt_at:u armed_at:u "
                   "attacked_at:u kit:u eats_until:u reels_until:u braces_until:u fertile:u "
                   "carrying:u carrier:u site:u leaving:u gait:f "
                   "burns_until:u burn_damage:f lit_by:u");
    entities->places = SIM_COLUMN(state, sim_places, "places", "home:f3 goal:f3 has_goal:u");
    entities->controls =
        SIM_COLUMN(state, sim_controls, "controls",
                   "right:f forward:f pitch:f aim:f2 fire:u jump:u gait:u "
                   "struck:u struck_by:u struck_for:f hosted:u was_at:f3 asks:u kicks_at:u "
                   "busy_at:u");
    entities->detail = SIM_COLUMN(state, uint32_t, "detail", ":u");
    sim_arms_init(entities);
    while (1u << entities->index_bits < 2 * state->capacity) entities->index_bits++;
    entities->index = SIM_ALLOC(state->pool, sim_id_entry, (size_t)1 << entities->index_bits);
    sim_roster_init(&entities->roster, state->pool, state->capacity);
    if (state->pool->failed) return sim_fail_memory(err);
    entities->clock->seed_low = (uint32_t)seed;
    entities->clock->seed_high = (uint32_t)(seed >> 32);
    return SIM_OK;
}

static uint32_t home_of(const sim_entities *entities, sim_id id) {
    return id * 0x9e3779b1u >> (32 - entities->index_bits);
}

/* The id's entry, or the empty one where it would go. */
static sim_id_entry *entry_of(const sim_entities *entities, sim_id id) {
    uint32_t mask = (1u << entities->index_bits) - 1, at = home_of(entities, id);
    while (entities->index[at].id != 0 && entities->index[at].id != id) at = (at + 1) & mask;
    return &entities->index[at];
}

static void index_slot(sim_entities *entities, uint32_t slot) {
    *entry_of(entities, entities->id[slot]) = (sim_id_entry){entities->id[slot], slot};
}

/* Closes the hole, so that probes need no markers of deleted entries. */
static void unindex(sim_entities *entities, sim_id id) {
    sim_id_entry *index = entities->index;
    uint32_t mask = (1u << entities->index_bits) - 1;
    uint32_t hole = (uint32_t)(entry_of(entities, id) - index);
    for (uint32_t at = (hole + 1) & mask; index[at].id != 0; at = (at + 1) & mask) {
        if (((at - home_of(entities, index[at].id)) & mask) < ((at - hole) & mask)) continue;
        index[hole] = index[at];
        hole = at;
    }
    index[hole].id = 0;
}

uint32_t sim_entities_find(const sim_entities *entities, sim_id id) {
    const sim_id_entry *entry = entry_of(entities, id);
    return entry->id != 0 ? entry->slot : SIM_NONE;
}

static void house(sim_entities *entities, uint32_t slot) {
    bool minded = sim_is_minded(entities, slot);
    sim_state_house(entities->state, slot, minded);
    if (minded) entities->minded_end = sim_max_u32(entities->minded_end, slot + 1);
}

sim_slots sim_entities_minded_roll(sim_entities *entities, sim_roll roll) {
    uint32_t end = sim_min_u32(entities->minded_end, entities->clock->count);
    while (end > 0 && !sim_is_minded(entities, end - 1)) end--;
    entities->minded_end = end;
    sim_slots all = sim_entities_roll(entities, roll);
    all.count = sim_sorted_first_from(all.slots, all.count, sizeof *all.slots, 0, end);
    return all;
}

void sim_entities_reindex(sim_entities *entities) {
    entities->roster.stirred.everyone = true;
    memset(entities->index, 0, sizeof(sim_id_entry) << entities->index_bits);
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        index_slot(entities, slot);
        house(entities, slot);
    }
}

static void join_species(sim_entities *entities, uint32_t slot, uint32_t species, float health,
                         float hunger) {
    sim_entities_stir(entities, slot);
    entities->species[slot] = species;
    house(entities, slot);
    entities->census[species].alive++;
    entities->census[species].ever++;
    entities->life[slot].health = health * entities->catalog->species[species].health;
    entities->life[slot].since = entities->clock->tick;
    entities->last_position[slot] = entities->position[slot];
    sim_footing *footing = &entities->footing[slot];
    if (sim_traits_of(entities, slot)->profile.flies)
        *footing = (sim_footing){.gradient = footing->gradient, .support = SIM_ALOFT};
    else if (sim_footing_adrift(footing)) /* the leap was proved for the body that it had */
        *footing = (sim_footing){.support = SIM_LOST, .refuge = footing->refuge};
    else
        *footing = (sim_footing){.gradient = footing->gradient, .support = SIM_STANDING};
    sim_entities_set_hunger(entities, slot, hunger);
    sim_arms_equip(entities, slot);
}

uint32_t sim_entities_add(sim_entities *entities, uint32_t species, sim_vec3 at) {
    sim_clock *clock = entities->clock;
    if (clock->count == entities->state->capacity || clock->last_id == UINT32_MAX ||
        !sim_arms_can_equip(entities, species))
        return SIM_NONE;
    uint32_t slot = clock->count++;
    sim_state_clear_slot(entities->state, slot);
    entities->id[slot] = ++clock->last_id;
    entities->group[slot] = SIM_NONE;
    entities->position[slot] = entities->places[slot].home = at;
    entities->facing[slot].z = 1;
    entities->life[slot].site = SIM_NONE;
    join_species(entities, slot, species, 1, 0);
    index_slot(entities, slot);
    sim_roster_rank(&entities->roster, slot, SIM_ROLL_FULL);
    return slot;
}

/* `to` is vacant, and may be `from` itself, which is left vacant. */
static void relocate(sim_entities *entities, uint32_t to, uint32_t from) {
    sim_roster_remove(&entities->roster, to, from);
    sim_entities_stir(entities, to);
    sim_entities_stir(entities, from);
    if (to == from) return;
    sim_state_move_slot(entities->state, to, from);
    index_slot(entities, to);
    if (sim_is_minded(entities, to))
        entities->minded_end = sim_max_u32(entities->minded_end, to + 1);
}

void sim_entities_remove(sim_entities *entities, uint32_t slot) {
    entities->census[entities->species[slot]].alive--;
    sim_arms_release(entities, slot);
    sim_state_house(entities->state, slot, false);
    unindex(entities, entities->id[slot]);
    relocate(entities, slot, --entities->clock->count);
}

void sim_entities_swap(sim_entities *entities, uint32_t a, uint32_t b) {
    uint32_t spare = entities->clock->count;
    relocate(entities, spare, a);
    relocate(entities, a, b);
    relocate(entities, b, spare);
    if (sim_is_minded(entities, a) && sim_is_minded(entities, b))
        sim_state_trade_rows(entities->state, a, b);
}

void sim_entities_change_species(sim_entities *entities, uint32_t slot, uint32_t species) {
    entities->census[entities->species[slot]].alive--;
    sim_state_house(entities->state, slot, false);
    join_species(entities, slot, species,
                 entities->life[slot].health / sim_species_of(entities, slot)->health,
                 sim_entities_hunger(entities, slot));
}

float sim_entities_hunger(const sim_entities *entities, uint32_t slot) {
    uint32_t starves_at = entities->life[slot].starves_at, tick = entities->clock->tick;
    if (starves_at == 0) return 0;
    if (starves_at <= tick) return 1;
    return 1 - (float)(starves_at - tick) / (float)sim_traits_of(entities, slot)->starve_ticks;
}

void sim_entities_set_hunger(sim_entities *entities, uint32_t slot, float hunger) {
    uint32_t span = sim_traits_of(entities, slot)->starve_ticks;
    uint32_t left = (uint32_t)((double)span * (1 - (double)hunger) + 0.5);
    entities->life[slot].starves_at = span ? entities->clock->tick + sim_max_u32(left, 1) : 0;
}
