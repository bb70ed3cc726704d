/* What a game shows besides the play: captions, cut-scenes and a player's remarks. */
#ifndef ISLESIM_STORY_H
#define ISLESIM_STORY_H

#include <islesim/world.h>

typedef struct sim_story {
    size_t size;
    const char *caption; /* the still's, or else a trigger's or a remark; NULL if none shows */
    sim_id speaker;      /* who makes the remark; otherwise 0 */
    float seconds_left;  /* of the still, or else of the caption */
    /* The rest is 0 unless a cut-scene shows. */
    uint32_t still_count, still; /* how many it has, and which one this is, from 0 */
    sim_vec3 eye, forward;       /* of the still's camera; `forward` has unit length */
    float fov;                   /* radians from corner to corner */
} sim_story;

/* What shows now. It is state, so it also holds after a restore. */
SIM_API void sim_world_story(const sim_world *world, sim_story *story);

#endif
