/* The figures that a level's species wear. Each is sculpted when it is first asked for. */
#ifndef VIEW_CAST_TROUPE_H
#define VIEW_CAST_TROUPE_H

#include "cast/art.h"

/* Levels of detail. A speck is a flat picture. */
typedef enum grade {
    GRADE_FINEST,
    GRADE_FINE,
    GRADE_FAIR,
    GRADE_COARSE,
    GRADE_SPECK,
    GRADES
} grade;

typedef struct figure {
    sculpture meshes[GRADE_SPECK];
    size_t bone_count;
    uint8_t hidden_bone; /* what follows it shows only in death; 0 if there is none */
    placing centred;     /* into metres from the middle of its height */
    float radius;        /* m from there */
} figure;

typedef struct role {
    char *species;
    const art *art; /* NULL if it is drawn from its model's parts */
    build build;
    rig rig;
    sim_vec3 scale;       /* from the figure to the world */
    float height, radius; /* m */
    float reach;          /* m from the middle of its height, that holds it however it is posed */
    float stride;         /* m for each loop of its walk */
    float crouch;         /* m by which it is lower while it sneaks */
    bool flies, plays;
    gear weapons[2]; /* the first two that it bears, or GEARS */
    size_t first_figure, variants;
} role;

/* Set `level`, and leave the rest zero. */
typedef struct troupe {
    const stage *level;
    LIST(role *) roles;
    LIST(figure) figures;
    size_t gear_figures[GEARS]; /* plus 1; 0 until it is sculpted */
    const role *latest;
    LIST(const char *) remains;
    bool remains_listed;
} troupe;

void troupe_release(troupe *self);
/* A species that the level does not know gets a figure too. */
const role *troupe_role(troupe *self, const char *species);
/* Into `figures`. */
size_t troupe_gear(troupe *self, gear which);
gear gear_for(const stage *level, const char *weapon);
/* Its team's colour, or one of its art's. */
colour dye_of(const stage *level, const role *part, sim_id id);
/* Whether the dead of some species leave this one behind. */
bool troupe_is_remains(troupe *self, const char *species);

#endif
