/* All that stands in a level and is no character. It picks what a lens sees, and how finely, and
 * needs no display. */
#ifndef VIEW_SCENERY_SCENERY_H
#define VIEW_SCENERY_SCENERY_H

#include "core/show.h"
#include "scenery/design.h"

enum { SCENERY_LOW_TRIANGLES = 35000, SCENERY_HIGH_TRIANGLES = 1500000, PLOTS_ACROSS = 32 };

/* A prop or a bridge in its place. */
typedef struct fixture {
    placing where;
    sim_vec3 centre;
    float radius;      /* m */
    uint32_t design;   /* an index */
    uint32_t prop;     /* likewise, if it is one */
    const cJSON *door; /* its entry, or NULL if it is no door */
    uint8_t variant;
    colour tint;
} fixture;

/* The fixtures whose centres are in one square of the map. */
typedef struct plot {
    LIST(uint32_t) fixtures;
    sim_vec3 low, high; /* round them all */
    float largest;      /* m, of their radii */
} plot;

/* How a species of food or thing is drawn. */
typedef struct keepsake {
    const char *species;
    item item;       /* or ITEMS */
    uint32_t design; /* one more than its index, if it has a model */
    float radius, height;
} keepsake;

typedef struct scenery {
    const stage *stage;
    bool lavish;
    float tree_line; /* m; above it there may be snow */
    kit kit;         /* shows what was last chosen */
    LIST(design) designs;
    LIST(fixture) fixtures; /* the props in order, and then the bridges */
    plot plots[PLOTS_ACROSS * PLOTS_ACROSS];
    LIST(keepsake) keepsakes;
    size_t first_body, body_count; /* among the designs */
    LIST(const sim_event *) news;  /* scratch: what has just regrown, opened or closed */
    LIST(sim_id) carried;          /* scratch: their carriers hold these */
} scenery;

/* The stage must outlive it. */
scenery *scenery_create(const stage *level, quality wanted);
void scenery_destroy(scenery *self);
/* Fills the kit with what `through` sees, as finely as the show's own lens calls for and the
 * quality's triangles allow. */
void scenery_choose(scenery *self, const show *frame, const lens *through, bool for_shadows);

/* The rest is for this folder. */

typedef struct sighting {
    const show *frame;
    const lens *through;
    float fineness; /* 1, or less to save triangles */
    float smallest; /* the radius, as a share of the distance, below which a thing is left out */
    size_t budget;  /* triangles; a choice that passes them is given up */
} sighting;

/* GRAINS if it is not to be drawn. */
grain grain_of(const scenery *self, const sighting *view, sim_vec3 centre, float radius);
void show_design(scenery *self, design *which, grain fineness, uint32_t variant, placing where,
                 colour tint);
/* A soft patch on the terrain. */
void show_patch(scenery *self, sim_vec3 at, float radius, colour tint);

void fixtures_make(scenery *self);
void fixtures_show(scenery *self, const sighting *view);
/* Food, things, rigid bodies, joints and obstacles. */
void movables_make(scenery *self);
void movables_show(scenery *self, const sighting *view);
/* Grass and flowers round the eye. */
void meadow_make(scenery *self);
void meadow_show(scenery *self, const sighting *view);

#endif
