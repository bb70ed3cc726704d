/* Weapons, and the species that bear them. */
#include "entity/weapon.h"
#include "io/scenario/reader.h"

static sim_status read_weapon(sim_reader *in, const cJSON *from, sim_weapon *weapon) {
    *weapon = (sim_weapon){
        .name = sim_pool_string(in->pool, from->string),
        .kind = sim_read_choice(from, "kind", sim_weapon_kind_names),
        .damage = sim_read_float(from, "damage"),
        .range = sim_read_float(from, "range"),
        .cooldown = sim_read_float(from, "cooldown"),
        .loudness = sim_read_float(from, "loudness"),
        .height = sim_read_float(from, "height"),
        .impulse = sim_read_float(from, "impulse"),
        .magazine = sim_read_whole(from, "magazine"),
        .ammo = sim_json_get(from, "ammo") ? sim_read_whole(from, "ammo") : SIM_ENDLESS_AMMO,
        .reload = sim_read_float(from, "reload"),
        .spread = sim_read_angle(from, "spread"),
        .recoil = sim_read_angle(from, "recoil"),
        .recovery = sim_read_float(from, "recovery"),
        .impact_loudness = sim_read_float(from, "impact_loudness"),
        .arc = sim_read_angle(from, "arc"),
        .zero_range = sim_read_float(from, "zero_range"),
        .lifetime = sim_read_float(from, "lifetime"),
    };
    return SIM_OK;
}

sim_status sim_read_weapons(sim_reader *in) {
    const cJSON *all = sim_json_get(in->root, "weapons"), *each = NULL;
    sim_weapon *weapons = SIM_ALLOC(in->pool, sim_weapon, sim_json_count(all));
    if (!weapons) return sim_fail_memory(in->err);
    in->blueprint->weapons = weapons;
    cJSON_ArrayForEach (each, all)
        SIM_TRY(read_weapon(in, each, &weapons[in->blueprint->weapon_count++]));
    return SIM_OK;
}

static sim_status bear(sim_reader *in, const cJSON *name, sim_species *species) {
    uint32_t weapon = SIM_NONE;
    SIM_TRY(sim_read_reference(in, name, "weapons", "weapon", &weapon));
    for (uint32_t i = 0; i < species->weapon_count; i++)
        if (species->weapons[i] == weapon)
            return sim_json_fail(in->err, name, "\"%s\" is listed twice", name->valuestring);
    species->weapons[species->weapon_count++] = weapon;
    return SIM_OK;
}

sim_status sim_read_arms(sim_reader *in, const cJSON *names, sim_species *species) {
    if (cJSON_IsString(names)) return bear(in, names, species);
    const cJSON *name = NULL;
    cJSON_ArrayForEach (name, names) SIM_TRY(bear(in, name, species));
    return SIM_OK;
}
