/* A level's species and weapons, with what follows from them at its tick rate. */
#ifndef SIM_ENTITY_CATALOG_H
#define SIM_ENTITY_CATALOG_H

#include "base/error.h"
#include "base/vector.h"
#include "entity/species.h"
#include "physics/profile.h"

typedef struct sim_traits {
    sim_profile profile;
    uint32_t nav_profile;     /* into the catalog's profiles; SIM_NONE if it never walks */
    bool solid;               /* it blocks other bodies */
    float stride, run_stride; /* m a tick */
    float sneak_stride;
    sim_xz turn; /* the most that it turns in a tick, as a direction */
    float cos_half_cone;
    sim_species_set noticed;
    uint32_t look_ticks, think_ticks, memory_ticks;
    uint32_t listen_ticks;
    uint32_t step_ticks;   /* between footsteps; 0 if it makes none */
    uint32_t starve_ticks; /* 0 if it never hungers */
} sim_traits;

/* m a tick */
static inline float sim_gait_stride(const sim_traits *traits, sim_gait gait) {
    if (gait == SIM_GAIT_WALK) return traits->stride;
    return gait == SIM_GAIT_RUN ? traits->run_stride : traits->sneak_stride;
}

typedef struct sim_catalog {
    const sim_species *species;
    const sim_weapon *weapons;
    uint32_t species_count, tick_rate;
    sim_traits traits[SIM_MAX_SPECIES];
    sim_profile profiles[SIM_MAX_SPECIES]; /* the distinct ones of species that walk */
    uint32_t profile_count;
    sim_species_set food, bodies, fires, pickups;
    sim_species_set kitted; /* see entity/arms.h */
    sim_species_set minded; /* may remember or walk, and so have a row in the annex */
    uint32_t most_kits;
} sim_catalog;

/* Borrows the species and the weapons. */
void sim_catalog_init(sim_catalog *catalog, const sim_species *species, uint32_t species_count,
                      const sim_weapon *weapons, uint32_t tick_rate);

/* Makes room for the kits of those that a scenario places. */
void sim_catalog_expect(sim_catalog *catalog, uint32_t species, uint32_t count);

/* The index of the species with a name that a host gave, which may be NULL. */
sim_status sim_catalog_find(const sim_catalog *catalog, const char *name, uint32_t *species,
                            sim_error *err);

/* To the nearest tick, and small enough that adding it to any tick fits in 32 bits. */
static inline uint32_t sim_ticks_of(const sim_catalog *catalog, float seconds) {
    return (uint32_t)sim_clamp(seconds * (float)catalog->tick_rate + 0.5f, 0, 2e9f);
}

static inline bool sim_species_has_senses(const sim_species *species) {
    return sim_sight_is_on(&species->sight) || species->hearing.threshold > 0 ||
           species->nose.range > 0 || species->herding.range > 0;
}

#endif
