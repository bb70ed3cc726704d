/* Weapons, what their shots meet, and the species that bear them. */
#include "io/scenario/read_round.h"
#include "io/scenario/reader.h"
#include "physics/ballistics/aim.h"
#include "rules/shots.h"

static sim_status read_substance(sim_reader *in, const cJSON *from, sim_material *material) {
    *material = (sim_material){
        .name = sim_pool_string(in->pool, from->string),
        .substance = {sim_read_float(from, "density"), sim_read_float(from, "resistance")},
        .thickness = sim_read_float(from, "thickness")};
    if ((material->substance.density > 0) == (material->substance.resistance > 0)) return SIM_OK;
    return sim_json_fail(in->err, from, "expected both \"density\" and \"resistance\", or neither");
}

static sim_status read_shot_plan(sim_reader *in) {
    const cJSON *all = sim_json_get(in->root, "materials"), *each = NULL;
    const cJSON *air = sim_json_get(in->root, "air");
    sim_shot_plan *plan = SIM_ALLOC(in->pool, sim_shot_plan, 1);
    sim_material *materials = SIM_ALLOC(in->pool, sim_material, sim_json_count(all));
    if (!plan || !materials) return sim_fail_memory(in->err);
    in->blueprint->shots = plan;
    plan->materials = materials;
    plan->capacity = sim_read_whole(in->root, "max_projectiles");
    cJSON_ArrayForEach (each, all) SIM_TRY(read_substance(in, each, materials++));
    SIM_TRY(sim_read_air(air, (float)SIM_PI / 2, &plan->air, in->err));
    float wind[2] = {0, 0};
    sim_read_floats(air, "wind", wind, 2);
    plan->air.wind = (sim_vec3){wind[0], 0, wind[1]};
    uint32_t passes;
    return sim_read_material(in, sim_json_get(in->root, "terrain"), &passes, &plan->ground);
}

/* Sights are set on a still day, and for no heading in particular. */
static sim_status read_zero(sim_reader *in, const cJSON *from, sim_weapon *weapon) {
    sim_air air = in->blueprint->shots->air;
    air.wind = air.earth_spin = (sim_vec3){0, 0, 0};
    sim_firing_solution solution;
    if (!sim_aim_solve(&weapon->round, &air, air.wind, (sim_vec3){weapon->zero_range, 0, 0},
                       air.wind, &solution))
        return sim_json_fail(in->err, sim_json_get(from, "zero_range"),
                             "the round does not carry %g m", (double)weapon->zero_range);
    weapon->elevation =
        sim_atan2(solution.direction.y, sim_xz_length(sim_xz_of(solution.direction)));
    return SIM_OK;
}

static sim_status read_projectile(sim_reader *in, const cJSON *from, sim_weapon *weapon) {
    const cJSON *round = sim_json_get(from, "round");
    if (!round)
        return sim_json_fail(in->err, from, "\"round\" is missing; a projectile weapon fires one");
    SIM_TRY(sim_read_round(round, true, &weapon->round, in->err));
    return weapon->zero_range > 0 ? read_zero(in, from, weapon) : SIM_OK;
}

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
        .run_up = sim_read_float(from, "run_up"),
        .zero_range = sim_read_float(from, "zero_range"),
        .lifetime = sim_read_float(from, "lifetime"),
    };
    if (weapon->arc > 0 && weapon->kind != SIM_WEAPON_MELEE)
        return sim_json_fail(in->err, sim_json_get(from, "arc"),
                             "only a weapon of the kind \"melee\" has an arc");
    if (weapon->kind == SIM_WEAPON_PROJECTILE) return read_projectile(in, from, weapon);
    return sim_refuse_keys(in, from, (const char *const[]){"round", NULL},
                           "only a weapon of the kind \"projectile\" fires a round");
}

sim_status sim_read_weapons(sim_reader *in) {
    SIM_TRY(read_shot_plan(in));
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
