/* All that can be heard in one tick, found through space. Each box of the tree knows its loudest
 * sound, so a shot and a footstep are each looked for only as far as they carry. */
#ifndef SIM_AI_SENSES_HEARING_TREE_H
#define SIM_AI_SENSES_HEARING_TREE_H

#include "base/pool.h"
#include "entity/catalog.h"

typedef enum sim_noise_kind {
    SIM_NOISE_BRIEF,
    SIM_NOISE_STEADY,   /* an entity's `noise` */
    SIM_NOISE_WAYMARKER /* steady too, and it only masks; `source` is the marker */
} sim_noise_kind;

typedef struct sim_noise {
    sim_vec3 at;
    float loudness;            /* at 1 m */
    sim_species_set passes_as; /* it is heard by whoever notices one of these */
    sim_id source;             /* may be 0 */
    uint32_t species;          /* or SIM_NONE */
    uint32_t order;            /* breaks ties */
    uint16_t age;              /* ticks since it could first be heard; 0 if it is steady */
    uint16_t kind;             /* sim_noise_kind */
} sim_noise;

typedef struct sim_noise_box {
    sim_vec3 low, high;
    float loudest;
    uint32_t after;        /* the next box that is not inside this one */
    uint32_t first, count; /* a leaf's noises; any other box has none */
    sim_species_set passes_as;
} sim_noise_box;

/* Scratch, which grows to the most that a tick has needed. */
typedef struct sim_noise_tree {
    sim_pool *pool; /* marked as failed if it could not grow */
    sim_noise *noises;
    sim_noise_box *boxes; /* depth first */
    size_t noise_room, box_room;
    uint32_t count, box_count;
} sim_noise_tree;

void sim_noise_tree_init(sim_noise_tree *tree, sim_pool *pool);
/* Sets the noise's `order`. */
void sim_noise_tree_add(sim_noise_tree *tree, sim_noise noise);
/* Reorders the noises. */
void sim_noise_tree_build(sim_noise_tree *tree);

/* Loudness stops growing within 0.1 m. */
static inline float sim_loudness_at(float loudness, float distance2) {
    return loudness / sim_max(distance2, 0.01f);
}

/* A search for what reaches a place. Start one with the first four members. */
typedef struct sim_earshot {
    sim_vec3 at;
    float threshold;
    bool everything; /* or else what passes as one of `species` */
    sim_species_set species;
    uint32_t box, next, end;
    float received; /* of the last one found */
} sim_earshot;

/* Rounds as sim_vec3_distance2 does, so it is never more than that to a noise in the box. */
static inline float sim_noise_box_distance2(const sim_noise_box *box, sim_vec3 at) {
    sim_vec3 nearest = {sim_clamp(at.x, box->low.x, box->high.x),
                        sim_clamp(at.y, box->low.y, box->high.y),
                        sim_clamp(at.z, box->low.z, box->high.z)};
    return sim_vec3_distance2(nearest, at);
}

/* The next noise that is received at the threshold or above, in no set order; or NULL. */
static inline const sim_noise *sim_noise_tree_next(const sim_noise_tree *tree, sim_earshot *shot) {
    for (;;) {
        while (shot->next < shot->end) {
            const sim_noise *noise = &tree->noises[shot->next++];
            shot->received =
                sim_loudness_at(noise->loudness, sim_vec3_distance2(noise->at, shot->at));
            if (shot->received >= shot->threshold &&
                (shot->everything || (noise->passes_as & shot->species)))
                return noise;
        }
        if (shot->box == tree->box_count) return NULL;
        const sim_noise_box *box = &tree->boxes[shot->box++];
        if ((shot->everything || (box->passes_as & shot->species)) &&
            sim_loudness_at(box->loudest, sim_noise_box_distance2(box, shot->at)) >=
                shot->threshold) {
            shot->next = box->first;
            shot->end = box->first + box->count;
        } else {
            shot->box = box->after;
        }
    }
}

#endif
