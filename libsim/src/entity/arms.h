/* The weapons that an entity bears. A player, and a creature whose weapons count rounds or recoil,
 * has a kit, which is state. Any other bears its species' weapons as they are, at no cost. A
 * `place` is an index into what one entity bears. Change arms on one thread. */
#ifndef SIM_ENTITY_ARMS_H
#define SIM_ENTITY_ARMS_H

#include "entity/entities.h"
#include "entity/weapon.h"

typedef struct sim_arm {
    uint32_t weapon;  /* an index into the catalog's */
    uint32_t loaded;  /* rounds in the magazine */
    uint32_t carried; /* the others, or SIM_ENDLESS_AMMO */
} sim_arm;

/* Radians by which the aim is off. */
typedef struct sim_recoil {
    float right, up;
} sim_recoil;

typedef struct sim_arms_kit {
    uint32_t count, held;
    uint32_t reloaded_at; /* when the reload under way ends; or 0 */
    uint32_t fired_at;
    sim_recoil recoil;  /* just after that shot */
    float recovery;     /* ticks in which it halves */
    uint32_t next_free; /* as sim_life.kit, while nobody has this one */
    sim_arm arms[SIM_MAX_ARMS];
} sim_arms_kit;

/* NULL if it has none. */
static inline sim_arms_kit *sim_kit_of(const sim_entities *entities, uint32_t slot) {
    uint32_t kit = entities->life[slot].kit;
    return kit ? &entities->kits[kit - 1] : NULL;
}

uint32_t sim_arms_count(const sim_entities *entities, uint32_t slot);
sim_arm sim_arms_at(const sim_entities *entities, uint32_t slot, uint32_t place);
const sim_weapon *sim_arms_weapon(const sim_entities *entities, uint32_t slot, uint32_t place);

/* These three give a place, or SIM_NONE. */
uint32_t sim_arms_held(const sim_entities *entities, uint32_t slot);
uint32_t sim_arms_find(const sim_entities *entities, uint32_t slot, uint32_t weapon);
/* The one in hand if it is for melee, or else the first that is. */
uint32_t sim_arms_melee(const sim_entities *entities, uint32_t slot);

/* NULL if it bears none. */
const sim_weapon *sim_arms_in_hand(const sim_entities *entities, uint32_t slot);
/* What is left of it now. */
sim_recoil sim_arms_recoil(const sim_entities *entities, uint32_t slot);

/* Each of these says whether it changed anything. */

/* Gives up a reload. */
bool sim_arms_wield(sim_entities *entities, uint32_t slot, uint32_t place);
/* Starts to fill the magazine of the weapon in hand. */
bool sim_arms_reload(sim_entities *entities, uint32_t slot);
/* Moves the rounds, if the reload's time is up. */
bool sim_arms_finish_reload(sim_entities *entities, uint32_t slot);
/* With a `place` of SIM_NONE, for the weapon in hand, or else the first that can run out. */
bool sim_arms_add_ammo(sim_entities *entities, uint32_t slot, uint32_t place, uint32_t rounds);
/* Loaded, with its `ammo`, and not in hand unless it is the first. Of one that it bears already, it
 * takes the rounds. */
bool sim_arms_add_weapon(sim_entities *entities, uint32_t slot, uint32_t weapon);

/* Takes a round for a shot. False while it reloads, or if there is none. An empty magazine starts
 * a reload. */
bool sim_arms_spend(sim_entities *entities, uint32_t slot, uint32_t place);
void sim_arms_add_recoil(sim_entities *entities, uint32_t slot, sim_recoil jolt, float recovery);

/* For the table of entities. */
void sim_arms_init(sim_entities *entities);
bool sim_arms_can_equip(const sim_entities *entities, uint32_t species);
void sim_arms_equip(sim_entities *entities, uint32_t slot);
void sim_arms_release(sim_entities *entities, uint32_t slot);

#endif
