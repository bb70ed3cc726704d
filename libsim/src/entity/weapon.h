/* What a weapon is. Scenarios define every one. */
#ifndef SIM_ENTITY_WEAPON_H
#define SIM_ENTITY_WEAPON_H

#include "entity/species.h"
#include "physics/ballistics/round.h"

typedef enum sim_weapon_kind {
    SIM_WEAPON_HITSCAN,
    SIM_WEAPON_MELEE,
    SIM_WEAPON_PROJECTILE
} sim_weapon_kind;

#define SIM_ENDLESS_AMMO UINT32_MAX
enum { SIM_MAX_AMMO = 1000000 };

struct sim_weapon {
    const char *name;
    uint32_t kind;  /* sim_weapon_kind */
    float damage;   /* health a hit */
    float range;    /* m: from the muzzle, or for melee between the two bodies' sides */
    float cooldown; /* s */
    float loudness; /* at 1 m */
    float height;   /* m, of the muzzle above the feet */
    float impulse;  /* N s that a hit gives, beyond a round's own momentum */

    uint32_t magazine; /* rounds; 0 feeds straight from those carried */
    uint32_t ammo;     /* rounds carried at the start besides a full magazine */
    float reload;      /* s */
    float spread;      /* radians: the standard deviation of a shot, sideways and upward */
    float recoil;      /* radians by which a shot throws the aim up */
    float recovery;    /* s in which half of that is undone */
    float impact_loudness;

    float arc;    /* melee: radians, the full angle; 0 strikes one body */
    float run_up; /* m from which a creature must run at its target to use it; or 0 */

    sim_round round;
    float zero_range; /* m at which a projectile falls back to the line of aim; 0 never rises */
    float elevation;  /* radians above the line of aim that this takes */
    float lifetime;   /* s of flight */
};

/* Whether its bearer has something to keep count of. */
static inline bool sim_weapon_needs_kit(const sim_weapon *weapon) {
    return weapon->magazine > 0 || weapon->ammo != SIM_ENDLESS_AMMO || weapon->recoil > 0;
}

#endif
