/* What a kind of entity is. Scenarios define every one; the library knows none by name. */
#ifndef SIM_ENTITY_SPECIES_H
#define SIM_ENTITY_SPECIES_H

#include "entity/sociability.h"
#include "nav/guide/method.h"

#include <islesim/commands.h>

enum { SIM_MAX_SPECIES = 64, SIM_MAX_NOTICES = 4, SIM_MAX_MEMORIES = 16 };
#define SIM_NONE UINT32_MAX /* in place of any index */

typedef uint64_t sim_species_set; /* bit n is species n */

static inline bool sim_species_in(sim_species_set set, uint32_t species) {
    return set >> species & 1;
}

/* Food and things block nobody, never move by themselves and take no damage. */
static inline bool sim_role_has_body(uint32_t role) {
    return role == SIM_ROLE_CREATURE || role == SIM_ROLE_PLAYER;
}

typedef enum sim_body_kind { SIM_BODY_CYLINDER, SIM_BODY_BOX } sim_body_kind;

typedef enum sim_avoidance {
    SIM_AVOID_NONE,
    SIM_AVOID_REPULSION,
    SIM_AVOID_RECIPROCAL
} sim_avoidance;

typedef struct sim_weapon sim_weapon; /* entity/weapon.h */
enum { SIM_MAX_ARMS = 4 };

enum { SIM_SIGHT_POINTS = 6 }; /* of a target: the head, the belly and four limbs */

/* An upright capsule round the eye, which is swept ahead. */
typedef struct sim_sight_sweep {
    float radius, length; /* m; the length is from tip to tip */
    float distance;       /* m; 0 is no sweep */
} sim_sight_sweep;

typedef struct sim_sight {
    float range;        /* m in the level's light; 0 is no cone */
    float cone;         /* radians, the full angle */
    float eye_height;   /* m */
    float rate;         /* looks a second */
    uint32_t attention; /* the most things of one kind that a look tests */
    uint32_t points;    /* how many of a target's it tries */
    float recognition;  /* s for which a body must stay in sight */
    bool fair;          /* it sees only a body that could see it */
    sim_sight_sweep sweep;
} sim_sight;

static inline bool sim_sight_is_on(const sim_sight *sight) {
    return sight->range > 0 || sight->sweep.distance > 0;
}

typedef struct sim_nose {
    float range;     /* m at which it smells a source of strength 1; 0 smells nothing at all */
    float trails;    /* multiplies the reach of a trail */
    float threshold; /* it reads waymarkers whose scent is above this */
    float rate;      /* sniffs a second */
} sim_nose;

/* What a species gives off. */
typedef struct sim_scent {
    float strength;    /* multiplies a nose's range */
    float trail_reach; /* m from a fresh point; 0 leaves no trail */
    float trail_lasts; /* s */
    float reach;       /* m along the links; 0 leaves nothing on waymarkers */
    float decay;       /* what a waymarker loses in a second */
    float rate;        /* points and updates a second */
    uint32_t sources;  /* the most at once that leave a trail or scent */
    uint32_t markers;  /* the most that hold the scent of one */
} sim_scent;

typedef struct sim_hearing {
    float threshold;   /* it hears loudness / distance^2 from here up; 0 is deaf */
    float masking;     /* the share of all the loudness received that a sound needs */
    float uncertainty; /* the most that a heard position errs, as a share of its distance */
    float rate;        /* listens a second */
} sim_hearing;

enum { SIM_GAIT_COUNT = SIM_GAIT_RUN + 1 };
extern const char *const sim_gait_names[]; /* ends with NULL */
#define SIM_MAX_LOUDNESS 1e12f

/* Each at 1 m. */
typedef struct sim_loudness {
    float gaits[SIM_GAIT_COUNT]; /* at each one's full speed */
    float standing;
    float steady; /* without a pause, as of a waterfall */
} sim_loudness;

/* What a fire does to a body that it touches. */
typedef struct sim_flames {
    float damage;  /* health a second; 0 if the species is no fire */
    float seconds; /* for which the body burns on */
} sim_flames;

typedef struct sim_kick {
    float reach;    /* m between the two bodies' sides; 0 if it cannot kick */
    float arc;      /* radians, the full angle */
    float speed;    /* m/s that it gives to what weighs next to nothing */
    float lift;     /* radians above the horizontal */
    float damage;   /* health */
    float cooldown; /* s */
} sim_kick;

/* What a pick-up gives to the player who walks over it. */
typedef struct sim_gift {
    float health;
    uint32_t ammo;   /* rounds */
    uint32_t weapon; /* an index, or SIM_NONE */
} sim_gift;

static inline bool sim_gift_is_any(const sim_gift *gift) {
    return gift->health > 0 || gift->ammo > 0 || gift->weapon != SIM_NONE;
}

typedef struct sim_caption {
    const char *text;
    float seconds; /* for which it shows */
} sim_caption;

/* What a player says when she is left idle. */
typedef struct sim_remarks {
    const sim_caption *lines;
    uint32_t count;
    float after; /* s */
} sim_remarks;

/* What a ray meets of a species. Any of the pointers may be NULL. */
typedef struct sim_figure {
    const struct sim_compound *model;
    const struct sim_clip *idle, *walk, *attack;
    float scale; /* brings the model's top to the species' height */
} sim_figure;

typedef struct sim_species {
    const char *name;
    uint32_t role;        /* sim_role */
    float radius, height; /* m */
    uint32_t body;        /* sim_body_kind */
    float length;         /* m, of a box, whose width is twice its radius */
    float drop;           /* m that it is willing to fall */
    float jump_height;    /* m */
    bool flies;
    float step;         /* m */
    float max_slope;    /* radians */
    float speed;        /* m/s; 0 never moves */
    float run_speed;    /* m/s; one below `speed` counts as `speed` */
    float turn_rate;    /* radians a second; 0 never turns */
    uint32_t avoidance; /* sim_avoidance */
    float leash;        /* m from its home that it never passes; 0 is no limit */
    float reach;        /* m beyond its side at which it eats, picks up and mates */
    float health;
    float starves_after;    /* s from full to dead; 0 never hungers */
    float nutrition;        /* food: the seconds of hunger that it undoes */
    float regrows_after;    /* food and pick-ups: s until its site bears another; 0 never */
    float lasts;            /* s until it leaves the world; 0 never */
    uint32_t leaves;        /* the species that lies where it died, or SIM_NONE */
    float sneak_speed;      /* m/s, at most `speed` */
    float sneak_height;     /* m to which a sneaking player crouches, for those who look for her */
    float sneak_visibility; /* the share of their range at which they then see her */
    sim_loudness loudness;
    sim_method navigation;
    sim_flames flames;
    sim_remarks remarks;
    sim_kick kick;
    sim_gift gives;
    sim_figure figure;
    const struct sim_limpness *ragdoll; /* rules/ragdolls/plan.h; NULL if it never falls as one */
    sim_sight sight;
    sim_nose nose;
    sim_scent scent;
    sim_hearing hearing;
    sim_species_set notices[SIM_MAX_NOTICES]; /* what it looks for, the most important first */
    uint32_t notice_count;
    sim_herding herding;
    sim_temperament temperament;
    float touch_doubt;    /* the share of its distance by which it may misplace who has hit it */
    uint32_t memory_size; /* 1 to SIM_MAX_MEMORIES things */
    float memory_span;    /* s until it forgets one */
    float think_rate;     /* decisions a second */
    uint32_t brain;       /* an index, or SIM_NONE */
    uint32_t weapons[SIM_MAX_ARMS]; /* indices; the first is in hand */
    uint32_t weapon_count;
    float mass;                          /* kg */
    const struct sim_steering *steering; /* entity/steering.h; NULL for a plain walker */
} sim_species;

#endif
