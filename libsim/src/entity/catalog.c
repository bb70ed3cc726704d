#include "entity/catalog.h"

#include "entity/weapon.h"

#include <string.h>

static const float FOOTSTEP_SECONDS = 0.4f;

const char *const sim_gait_names[] = {"walk", "sneak", "run", NULL};

static uint32_t period_of(const sim_catalog *catalog, float rate) {
    return sim_max_u32(sim_ticks_of(catalog, rate > 0 ? 1 / rate : FLT_MAX / 1e3f), 1);
}

static float gradient_of(float slope) {
    sim_xz direction = sim_xz_from_yaw(slope);
    /* The allowance keeps ground of exactly the limit walkable after rounding. */
    return direction.x / sim_max(direction.z, 1e-3f) + 1e-4f;
}

static uint32_t index_of_profile(sim_catalog *catalog, sim_profile profile) {
    for (uint32_t i = 0; i < catalog->profile_count; i++) {
        const sim_profile *known = &catalog->profiles[i];
        if (known->radius == profile.radius && known->height == profile.height &&
            known->step == profile.step && known->gradient == profile.gradient &&
            known->drop == profile.drop && known->jump == profile.jump &&
            known->speed == profile.speed)
            return i;
    }
    catalog->profiles[catalog->profile_count] = profile;
    return catalog->profile_count++;
}

static sim_profile profile_of(const sim_species *species) {
    sim_profile profile = {.radius = species->radius,
                           .height = species->height,
                           .step = species->step,
                           .gradient = gradient_of(species->max_slope),
                           .drop = species->drop,
                           .jump = species->jump_height,
                           .flies = species->flies};
    /* A route for a player holds at a walk, since nothing makes her run. */
    float run_speed = species->role == SIM_ROLE_PLAYER ? 0 : species->run_speed;
    if (species->drop > species->step || species->jump_height > 0)
        profile.speed = sim_max(species->speed, run_speed);
    if (species->body != SIM_BODY_BOX) return profile;
    profile.half = (sim_xz){species->radius, species->length / 2};
    profile.radius = sim_min(profile.half.x, profile.half.z);
    profile.corner = sim_xz_length(profile.half) - profile.radius;
    return profile;
}

static sim_traits traits_of(sim_catalog *catalog, const sim_species *species) {
    float rate = (float)catalog->tick_rate;
    bool solid = sim_role_has_body(species->role), walks = solid && species->speed > 0;
    sim_traits traits = {
        .profile = profile_of(species),
        .solid = solid,
        .stride = walks ? species->speed / rate : 0,
        .run_stride = walks ? sim_max(species->speed, species->run_speed) / rate : 0,
        .sneak_stride = walks ? species->sneak_speed / rate : 0,
        .listen_ticks = period_of(catalog, species->hearing.rate),
        .turn = sim_xz_from_yaw(sim_min(species->turn_rate / rate, (float)SIM_PI)),
        .cos_half_cone = sim_xz_from_yaw(species->sight.cone / 2).z,
        .look_ticks = period_of(catalog, species->sight.rate),
        .think_ticks = period_of(catalog, species->think_rate),
        .memory_ticks = sim_ticks_of(catalog, species->memory_span),
    };
    traits.nav_profile =
        walks && !species->flies ? index_of_profile(catalog, traits.profile) : SIM_NONE;
    float loudest = species->loudness.standing;
    for (uint32_t gait = 0; gait < SIM_GAIT_COUNT; gait++)
        loudest = sim_max(loudest, species->loudness.gaits[gait]);
    if (solid && loudest > 0)
        traits.step_ticks = sim_max_u32(sim_ticks_of(catalog, FOOTSTEP_SECONDS), 1);
    if (species->starves_after > 0)
        traits.starve_ticks = sim_max_u32(sim_ticks_of(catalog, species->starves_after), 1);
    for (uint32_t i = 0; i < species->notice_count; i++) traits.noticed |= species->notices[i];
    return traits;
}

static bool has_mind(const sim_species *species) {
    return sim_role_has_body(species->role) || species->brain != SIM_NONE ||
           sim_species_has_senses(species);
}

/* Creatures breed, so one kind that needs a kit makes room for a world full of them. */
static void plan_kits(sim_catalog *catalog) {
    enum { SPARE_KITS = 64 }; /* for the players that a host adds */
    catalog->most_kits = SPARE_KITS;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_species *species = &catalog->species[i];
        bool player = species->role == SIM_ROLE_PLAYER, counts = false;
        for (uint32_t place = 0; place < species->weapon_count; place++)
            counts |= sim_weapon_needs_kit(&catalog->weapons[species->weapons[place]]);
        catalog->kitted |= (sim_species_set)(player || counts) << i;
        if (counts && !player) catalog->most_kits = UINT32_MAX;
    }
}

void sim_catalog_expect(sim_catalog *catalog, uint32_t species, uint32_t count) {
    if (sim_species_in(catalog->kitted, species))
        catalog->most_kits += sim_min_u32(count, UINT32_MAX - catalog->most_kits);
}

void sim_catalog_init(sim_catalog *catalog, const sim_species *species, uint32_t species_count,
                      const sim_weapon *weapons, uint32_t tick_rate) {
    *catalog = (sim_catalog){.species = species,
                             .weapons = weapons,
                             .species_count = species_count,
                             .tick_rate = tick_rate};
    for (uint32_t i = 0; i < species_count; i++) {
        catalog->traits[i] = traits_of(catalog, &species[i]);
        catalog->food |= (sim_species_set)(species[i].role == SIM_ROLE_FOOD) << i;
        catalog->fires |= (sim_species_set)(species[i].flames.damage > 0) << i;
        catalog->pickups |= (sim_species_set)(species[i].role == SIM_ROLE_THING &&
                                              sim_gift_is_any(&species[i].gives))
                            << i;
        catalog->minded |= (sim_species_set)has_mind(&species[i]) << i;
        catalog->bodies |= (sim_species_set)catalog->traits[i].solid << i;
    }
    plan_kits(catalog);
}

sim_status sim_catalog_find(const sim_catalog *catalog, const char *name, uint32_t *species,
                            sim_error *err) {
    if (!name) return sim_fail(err, SIM_ERR_INVALID, "expected the name of a species, got NULL");
    for (*species = 0; *species < catalog->species_count; ++*species)
        if (!strcmp(catalog->species[*species].name, name)) return SIM_OK;
    return sim_fail(err, SIM_ERR_INVALID, "there is no species \"%s\"", name);
}
