#include "entity/arms.h"

/* Kits are handed out from a list of those given back, and then from those never used. */
typedef struct sim_armoury {
    uint32_t first_free, used;
} sim_armoury;

void sim_arms_init(sim_entities *entities) {
    sim_state *state = entities->state;
    entities->kit_count = sim_min_u32(entities->catalog->most_kits, state->capacity);
    entities->armoury = SIM_GLOBAL(state, sim_armoury, 1, "armoury", "first_free:u used:u");
    entities->kits = SIM_GLOBAL(state, sim_arms_kit, entities->kit_count, "kits",
                                "count:u held:u reloaded_at:u fired_at:u recoil:f2 recovery:f "
                                "next_free:u arms:u12");
}

static bool has_spare_kit(const sim_entities *entities) {
    return entities->armoury->first_free || entities->armoury->used < entities->kit_count;
}

bool sim_arms_can_equip(const sim_entities *entities, uint32_t species) {
    return !sim_species_in(entities->catalog->kitted, species) || has_spare_kit(entities);
}

static sim_arm new_arm(const sim_catalog *catalog, uint32_t weapon) {
    return (sim_arm){weapon, catalog->weapons[weapon].magazine, catalog->weapons[weapon].ammo};
}

void sim_arms_equip(sim_entities *entities, uint32_t slot) {
    sim_arms_release(entities, slot);
    if (!sim_species_in(entities->catalog->kitted, entities->species[slot]) ||
        !has_spare_kit(entities))
        return;
    sim_armoury *armoury = entities->armoury;
    entities->life[slot].kit = armoury->first_free ? armoury->first_free : ++armoury->used;
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    armoury->first_free = kit->next_free;
    const sim_species *species = sim_species_of(entities, slot);
    *kit = (sim_arms_kit){.count = species->weapon_count};
    for (uint32_t i = 0; i < kit->count; i++)
        kit->arms[i] = new_arm(entities->catalog, species->weapons[i]);
}

void sim_arms_release(sim_entities *entities, uint32_t slot) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit) return;
    *kit = (sim_arms_kit){.next_free = entities->armoury->first_free};
    entities->armoury->first_free = entities->life[slot].kit;
    entities->life[slot].kit = 0;
}

uint32_t sim_arms_count(const sim_entities *entities, uint32_t slot) {
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    return kit ? kit->count : sim_species_of(entities, slot)->weapon_count;
}

sim_arm sim_arms_at(const sim_entities *entities, uint32_t slot, uint32_t place) {
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (kit) return kit->arms[place];
    return new_arm(entities->catalog, sim_species_of(entities, slot)->weapons[place]);
}

const sim_weapon *sim_arms_weapon(const sim_entities *entities, uint32_t slot, uint32_t place) {
    return &entities->catalog->weapons[sim_arms_at(entities, slot, place).weapon];
}

uint32_t sim_arms_held(const sim_entities *entities, uint32_t slot) {
    if (sim_arms_count(entities, slot) == 0) return SIM_NONE;
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    return kit ? kit->held : 0;
}

uint32_t sim_arms_find(const sim_entities *entities, uint32_t slot, uint32_t weapon) {
    for (uint32_t place = 0; place < sim_arms_count(entities, slot); place++)
        if (sim_arms_at(entities, slot, place).weapon == weapon) return place;
    return SIM_NONE;
}

uint32_t sim_arms_melee(const sim_entities *entities, uint32_t slot) {
    const sim_weapon *held = sim_arms_in_hand(entities, slot);
    if (held && held->kind == SIM_WEAPON_MELEE) return sim_arms_held(entities, slot);
    for (uint32_t place = 0; place < sim_arms_count(entities, slot); place++)
        if (sim_arms_weapon(entities, slot, place)->kind == SIM_WEAPON_MELEE) return place;
    return SIM_NONE;
}

const sim_weapon *sim_arms_in_hand(const sim_entities *entities, uint32_t slot) {
    uint32_t held = sim_arms_held(entities, slot);
    return held == SIM_NONE ? NULL : sim_arms_weapon(entities, slot, held);
}

sim_recoil sim_arms_recoil(const sim_entities *entities, uint32_t slot) {
    const float settled = 12; /* halvings after which none is left */
    const sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit || kit->recovery == 0) return (sim_recoil){0, 0};
    float halvings = (float)(entities->clock->tick - kit->fired_at) / kit->recovery;
    if (halvings >= settled) return (sim_recoil){0, 0};
    float whole = floorf(halvings); /* it falls in a straight line between halvings */
    float left = (1 - (halvings - whole) / 2) / (float)(1u << (uint32_t)whole);
    return (sim_recoil){kit->recoil.right * left, kit->recoil.up * left};
}

void sim_arms_add_recoil(sim_entities *entities, uint32_t slot, sim_recoil jolt, float recovery) {
    const float most = 0.7f; /* radians; no rate of fire turns the muzzle round */
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit) return;
    sim_recoil left = sim_arms_recoil(entities, slot);
    kit->recoil = (sim_recoil){sim_clamp(left.right + jolt.right, -most, most),
                               sim_clamp(left.up + jolt.up, -most, most)};
    kit->fired_at = entities->clock->tick;
    kit->recovery = recovery * (float)entities->catalog->tick_rate;
}

bool sim_arms_wield(sim_entities *entities, uint32_t slot, uint32_t place) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit || place >= kit->count || place == kit->held) return false;
    kit->held = place;
    kit->reloaded_at = 0;
    return true;
}

bool sim_arms_reload(sim_entities *entities, uint32_t slot) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit || kit->count == 0 || kit->reloaded_at) return false;
    const sim_arm *arm = &kit->arms[kit->held];
    const sim_weapon *weapon = &entities->catalog->weapons[arm->weapon];
    if (arm->loaded == weapon->magazine || arm->carried == 0) return false;
    kit->reloaded_at =
        entities->clock->tick + sim_max_u32(sim_ticks_of(entities->catalog, weapon->reload), 1);
    return true;
}

bool sim_arms_finish_reload(sim_entities *entities, uint32_t slot) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit || !kit->reloaded_at || entities->clock->tick < kit->reloaded_at) return false;
    sim_arm *arm = &kit->arms[kit->held];
    uint32_t room = entities->catalog->weapons[arm->weapon].magazine - arm->loaded;
    uint32_t moved = sim_min_u32(room, arm->carried);
    arm->loaded += moved;
    if (arm->carried != SIM_ENDLESS_AMMO) arm->carried -= moved;
    kit->reloaded_at = 0;
    return true;
}

static uint32_t place_for_ammo(const sim_arms_kit *kit) {
    if (kit->count > 0 && kit->arms[kit->held].carried != SIM_ENDLESS_AMMO) return kit->held;
    for (uint32_t place = 0; place < kit->count; place++)
        if (kit->arms[place].carried != SIM_ENDLESS_AMMO) return place;
    return SIM_NONE;
}

bool sim_arms_add_ammo(sim_entities *entities, uint32_t slot, uint32_t place, uint32_t rounds) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (kit && place == SIM_NONE) place = place_for_ammo(kit);
    if (!kit || place >= kit->count || rounds == 0 || kit->arms[place].carried >= SIM_MAX_AMMO)
        return false;
    kit->arms[place].carried += sim_min_u32(rounds, SIM_MAX_AMMO - kit->arms[place].carried);
    return true;
}

bool sim_arms_add_weapon(sim_entities *entities, uint32_t slot, uint32_t weapon) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit) return false;
    sim_arm found = new_arm(entities->catalog, weapon);
    uint32_t place = sim_arms_find(entities, slot, weapon);
    if (place != SIM_NONE)
        return sim_arms_add_ammo(entities, slot, place, found.loaded + found.carried);
    if (kit->count == SIM_MAX_ARMS) return false;
    kit->arms[kit->count++] = found;
    return true;
}

bool sim_arms_spend(sim_entities *entities, uint32_t slot, uint32_t place) {
    sim_arms_kit *kit = sim_kit_of(entities, slot);
    if (!kit) return true;
    if (kit->reloaded_at && place == kit->held) return false;
    sim_arm *arm = &kit->arms[place];
    uint32_t *rounds =
        entities->catalog->weapons[arm->weapon].magazine > 0 ? &arm->loaded : &arm->carried;
    bool had = *rounds > 0;
    if (had && *rounds != SIM_ENDLESS_AMMO) --*rounds;
    if (*rounds == 0 && place == kit->held) sim_arms_reload(entities, slot);
    return had;
}
