#include "ai/going/making_way.h"

static const float WAIT_SECONDS = 1.5f; /* after it last made way */
static const float TRYING_SECONDS = 30; /* after which another has its place, or the way is shut */
static const float BACK = 0.03f;        /* m from the post */
static const float RETURNING_PACE = 0.5f; /* of its speed */

void sim_post_leave(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_post *post = &ai->crowd->posts[ai->rows[slot]];
    uint32_t tick = entities->clock->tick;
    if (post->holds_for != tick + 1)
        *post = (sim_post){sim_xz_of(entities->position[slot]), ai->crowd->courses[slot].faced, 0,
                           tick + 1};
    post->left_at = tick;
}

sim_xz sim_post_return(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_post *post = &ai->crowd->posts[ai->rows[slot]];
    uint32_t tick = entities->clock->tick, waited = tick - post->left_at;
    if (!sim_post_is_left(ai, slot) || waited > sim_ticks_of(entities->catalog, TRYING_SECONDS))
        return (sim_xz){0, 0};
    post->holds_for = tick + 1;
    if (waited < sim_ticks_of(entities->catalog, WAIT_SECONDS)) return (sim_xz){0, 0};
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_xz offset = sim_xz_advance(post->at, sim_xz_of(entities->position[slot]), -1);
    float distance = sim_xz_length(offset);
    if (distance > BACK)
        return sim_xz_scale(offset, sim_min(RETURNING_PACE * traits->stride / distance, 1));
    sim_xz face = sim_ai_route(ai, slot)->face, *facing = &entities->facing[slot];
    if (face.x != 0 || face.z != 0 || (facing->x == post->facing.x && facing->z == post->facing.z))
        post->holds_for = 0;
    else
        *facing = sim_xz_turn_toward(*facing, post->facing, traits->turn);
    return (sim_xz){0, 0};
}
