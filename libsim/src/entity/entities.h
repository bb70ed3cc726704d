/* The table of entities. Slots are dense: removing one moves the last entity into its place, so
 * only ids last from one tick to the next. A time is a tick; 0 in one named `..._until` or
 * `..._at` means never. */
#ifndef SIM_ENTITY_ENTITIES_H
#define SIM_ENTITY_ENTITIES_H

#include "base/error.h"
#include "base/random.h"
#include "base/state.h"
#include "entity/catalog.h"
#include "entity/detail.h"
#include "entity/roster.h"
#include "physics/gait.h"

typedef struct sim_clock {
    uint32_t tick;
    uint32_t count; /* of entities */
    sim_id last_id;
    uint32_t seed_low, seed_high;
} sim_clock;

/* All zero unless it is on fire. */
typedef struct sim_burn {
    uint32_t until;
    float damage; /* health a tick */
    sim_id lit_by;
} sim_burn;

typedef struct sim_life {
    float health;
    uint32_t since;      /* when it became its species */
    uint32_t starves_at; /* unless it eats */
    uint32_t hurt_at;
    uint32_t armed_at;    /* when its weapon is ready */
    uint32_t attacked_at; /* one more than the tick of its last attack */
    uint32_t kit;         /* one more than its index; 0 if it has none */
    uint32_t eats_until;  /* the end of the last meal that it began */
    uint32_t reels_until; /* before this, another kick that throws it makes it brace */
    uint32_t braces_until;
    uint32_t fertile;
    sim_id carrying, carrier;
    uint32_t site;    /* food: where it grew; otherwise SIM_NONE */
    uint32_t leaving; /* it is removed at the end of this tick */
    float gait;       /* 0 to 1 through its model's walk */
    sim_burn burn;
} sim_life;

typedef struct sim_places {
    sim_vec3 home, goal;
    uint32_t has_goal;
} sim_places;

/* What a player may ask for one tick, besides a shot and a jump. */
enum { SIM_ASK_KICK = 1, SIM_ASK_RELOAD = 2, SIM_ASK_SLASH = 4, SIM_ASK_SKIP = 8 };

/* What commands have asked of it. */
typedef struct sim_controls {
    float right, forward, pitch;
    sim_xz aim; /* where a box has been told to face; zero if it has not */
    uint32_t fire, jump;
    uint32_t gait;   /* sim_gait */
    uint32_t struck; /* since the last tick */
    sim_id struck_by;
    float struck_for;  /* health */
    uint32_t hosted;   /* the host moves it, and not the mover */
    sim_vec3 was_at;   /* a hosted body's place in the last tick */
    uint32_t asks;     /* SIM_ASK_ bits */
    uint32_t kicks_at; /* when she can kick again */
    uint32_t busy_at;  /* when a player last did anything, or made a remark */
} sim_controls;

typedef struct sim_headcount {
    uint32_t alive, ever;
} sim_headcount;

typedef struct sim_entities {
    const sim_catalog *catalog;
    sim_state *state;

    sim_clock *clock;
    sim_headcount *census; /* by species */
    sim_id *id;
    uint32_t *species;
    uint32_t *group; /* the scenario's entry that placed it, or SIM_NONE */
    sim_vec3 *position;
    sim_vec3 *last_position; /* before the last move */
    sim_xz *facing;
    sim_footing *footing;
    sim_life *life;
    sim_places *places;
    sim_controls *controls;
    uint32_t *detail;          /* sim_detail */
    struct sim_arms_kit *kits; /* entity/arms.h */
    struct sim_armoury *armoury;
    uint32_t kit_count;
    struct sim_ragdolls *ragdolls; /* rules/ragdolls/pool.h; NULL if the level has none */

    struct sim_id_entry *index; /* derived: from id to slot */
    uint32_t index_bits;
    uint32_t minded_end; /* derived: no slot from here on is of a minded species */
    sim_roster roster;
} sim_entities;

sim_status sim_entities_init(sim_entities *entities, sim_state *state, const sim_catalog *catalog,
                             uint64_t seed, sim_error *err);

/* The slot of a new entity: whole, fed, at home and facing +z. SIM_NONE if the world is full. */
uint32_t sim_entities_add(sim_entities *entities, uint32_t species, sim_vec3 at);
void sim_entities_remove(sim_entities *entities, uint32_t slot);
/* Two entities change slots. The world must not be full. */
void sim_entities_swap(sim_entities *entities, uint32_t a, uint32_t b);
/* Keeps its id, its hunger and its share of health, and nothing that is in the annex. */
void sim_entities_change_species(sim_entities *entities, uint32_t slot, uint32_t species);
/* The slot of an id, or SIM_NONE. */
uint32_t sim_entities_find(const sim_entities *entities, sim_id id);
/* Call after the state has been replaced, but for the annex: this gives out its rows. */
void sim_entities_reindex(sim_entities *entities);

/* Call on one thread. The list stays as it is until the next call for the same roll. */
static inline sim_slots sim_entities_roll(sim_entities *entities, sim_roll roll) {
    return sim_roster_list(&entities->roster, roll, entities->clock->count);
}

/* The start of that list, up to the last one of a minded species. All bodies are among those. */
sim_slots sim_entities_minded_roll(sim_entities *entities, sim_roll roll);

/* Call on one thread after changing the place, the life or the schedule of an entity that may be
 * far, or may never move. Nothing else would make the senses and the rules look at it again. */
static inline void sim_entities_stir(sim_entities *entities, uint32_t slot) {
    sim_roster_stir(&entities->roster, slot);
}

static inline const sim_species *sim_species_of(const sim_entities *entities, uint32_t slot) {
    return &entities->catalog->species[entities->species[slot]];
}
static inline const sim_traits *sim_traits_of(const sim_entities *entities, uint32_t slot) {
    return &entities->catalog->traits[entities->species[slot]];
}

static inline bool sim_is_minded(const sim_entities *entities, uint32_t slot) {
    return sim_species_in(entities->catalog->minded, entities->species[slot]);
}

/* Its profile as it stands, which for a box includes the way that it faces. */
static inline sim_profile sim_body_of(const sim_entities *entities, uint32_t slot) {
    return sim_profile_facing(&sim_traits_of(entities, slot)->profile, entities->facing[slot]);
}

/* 0 is full and 1 starved. */
float sim_entities_hunger(const sim_entities *entities, uint32_t slot);
void sim_entities_set_hunger(sim_entities *entities, uint32_t slot, float hunger);

/* Streams of one entity and tick that must not repeat each other. */
typedef enum sim_purpose {
    SIM_FOR_PLACING,
    SIM_FOR_THINKING,
    SIM_FOR_STEERING,
    SIM_FOR_RULES,
    SIM_FOR_HEARING,
    SIM_FOR_SPAWNING,
    SIM_FOR_FEELING,
    SIM_FOR_SHOOTING
} sim_purpose;

static inline uint64_t sim_entities_seed(const sim_entities *entities, sim_purpose purpose) {
    const sim_clock *clock = entities->clock;
    return ((uint64_t)clock->seed_high << 32 | clock->seed_low) + purpose * 0xd1342543de82ef95u;
}

static inline sim_random sim_entities_random(const sim_entities *entities, sim_id id,
                                             sim_purpose purpose) {
    return sim_random_stream(sim_entities_seed(entities, purpose), id, entities->clock->tick);
}

/* How deep two upright bodies are in each other, in metres; 0 or less if they are apart. */
static inline float sim_bodies_overlap(sim_vec3 a, const sim_profile *a_body, sim_vec3 b,
                                       const sim_profile *b_body) {
    float vertical = sim_min(a.y + a_body->height - b.y, b.y + b_body->height - a.y);
    return sim_min(sim_profile_girth(a_body) + sim_profile_girth(b_body) -
                       sqrtf(sim_xz_distance2(a, b)),
                   vertical);
}

#endif
