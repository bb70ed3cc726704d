/* Every figure that the viewer can sculpt, and which species wears which. */
#ifndef VIEW_CAST_ART_H
#define VIEW_CAST_ART_H

#include "cast/clay.h"

typedef enum build {
    BUILD_PLAIN,  /* only its clips move it */
    BUILD_PERSON, /* its knees go forward */
    BUILD_BIRD,   /* and these back */
    BUILD_FLIER,
    BUILD_EGG
} build;

typedef struct art {
    /* It suits this species and those that extend it, or any if NULL; and only with this model. */
    const char *species, *model;
    build build;
    /* Figures of one art differ by `variant`. With no model, it stands 1.8 m tall and is 0.4 m in
     * radius, and adds its own bones. */
    void (*sculpt)(clay *self, uint32_t variant);
    uint32_t variants;
    const uint32_t *dyes; /* up to a 0; each wearer takes one */
    bool armed;           /* it holds its weapons where they can be seen */
} art;

/* NULL for a model that has no art, or lacks the bones for it. */
const art *art_for(const stage *level, const char *species, const char *model, const rig *bones);
/* Any model, from its parts. */
void sculpt_parts_of(clay *self, const stage *level, const char *model);

/* The colony. */
void sculpt_spawn(clay *self, uint32_t variant);
void sculpt_baby(clay *self, uint32_t variant);
void sculpt_alpha_male(clay *self, uint32_t variant);
void sculpt_alpha_female(clay *self, uint32_t variant);
void sculpt_egg(clay *self, uint32_t variant);

/* People, living and not. */
void sculpt_hunter(clay *self, uint32_t variant);
void sculpt_zombie(clay *self, uint32_t variant);
void sculpt_jogger(clay *self, uint32_t variant);
void sculpt_foreman(clay *self, uint32_t variant);
void sculpt_commuter(clay *self, uint32_t variant);
void sculpt_watchman(clay *self, uint32_t variant);
void sculpt_examiner(clay *self, uint32_t variant);

/* The rest. */
void sculpt_wasp(clay *self, uint32_t variant);
void sculpt_conductor(clay *self, uint32_t variant);
void sculpt_target(clay *self, uint32_t variant);
void sculpt_bean(clay *self, uint32_t variant);
void sculpt_walker(clay *self, uint32_t variant);
void sculpt_sentry(clay *self, uint32_t variant);
void sculpt_drifter(clay *self, uint32_t variant);
void sculpt_remains(clay *self, uint32_t variant);
void sculpt_cart(clay *self, uint32_t variant);

/* What figures hold. A weapon has its grip at the origin and points along z. */
typedef enum gear {
    GEAR_GUN,
    GEAR_RIFLE,
    GEAR_MACHETE,
    GEAR_RIGHT_ARM, /* seen in first person, with the fist at the origin */
    GEAR_LEFT_ARM,
    GEAR_FRUIT,
    GEAR_STARS,
    GEARS
} gear;

/* `variant` is a gear. */
void sculpt_gear(clay *self, uint32_t variant);
/* Where the left hand goes. */
sim_vec3 gear_foregrip(gear weapon);
/* The mouth of a firearm. */
sim_vec3 gear_muzzle(gear weapon);

enum { HUNTER_SKIN = 0xffc59c, LEATHER = 0x7a4524, BRASS = 0xffc233, SOOT = 0x23202b };

#endif
