/* What sight keeps for a whole world. */
#ifndef SIM_AI_SENSES_EYES_H
#define SIM_AI_SENSES_EYES_H

#include "ai/senses/sightlines.h"
#include "physics/camera.h"
#include "space/point_grid.h"

/* A body that is in sight, and not yet recognised. */
typedef struct sim_glimpse {
    sim_id id;      /* 0 in an empty entry */
    uint32_t since; /* a tick */
} sim_glimpse;

/* Some species in a grid of their own, so that a look for food does not wade through a crowd. */
typedef struct sim_sight_layer {
    sim_species_set species;
    /* Scratch. */
    const sim_point_grid *grid;
    sim_species_set in_view;   /* the species in the grid */
    float spread, girth, bulk; /* m, the most of their builds' */
} sim_sight_layer;

typedef enum sim_sight_layer_kind {
    SIM_SIGHT_OF_PLAYERS,
    SIM_SIGHT_OF_CREATURES, /* and food and things, if an entry of `notices` mixes them in */
    SIM_SIGHT_OF_ITEMS,
    SIM_SIGHT_LAYERS
} sim_sight_layer_kind;

typedef struct sim_eyes {
    sim_glimpse *glimpses; /* state */
    uint32_t glimpses_each;
    const sim_camera_rig *rig; /* the players'; NULL if they have no cameras */
    const sim_camera_follow *cameras;
    sim_build builds[SIM_MAX_SPECIES], sneaking[SIM_MAX_SPECIES];
    sim_sight_layer layers[SIM_SIGHT_LAYERS];
} sim_eyes;

/* A failure shows in the state's pool. */
void sim_eyes_init(sim_eyes *eyes, const sim_entities *entities);
struct sim_ai;
/* Puts in the layers all that the species `lookers` look for. */
void sim_eyes_gather(struct sim_ai *ai, sim_species_set lookers);

static inline sim_glimpse *sim_eyes_glimpses(const sim_eyes *eyes, uint32_t slot) {
    return eyes->glimpses + (size_t)slot * eyes->glimpses_each;
}

static inline sim_silhouette sim_eyes_silhouette(const sim_eyes *eyes, const sim_entities *entities,
                                                 uint32_t slot) {
    const sim_build *build = &eyes->builds[entities->species[slot]];
    if (build->sneaking && entities->controls[slot].gait == SIM_GAIT_SNEAK) build = build->sneaking;
    return (sim_silhouette){build, entities->position[slot], entities->facing[slot]};
}

static inline sim_vec3 sim_eyes_middle(const sim_eyes *eyes, const sim_entities *entities,
                                       uint32_t slot) {
    return sim_vec3_raise(entities->position[slot], eyes->builds[entities->species[slot]].middle);
}

#endif
