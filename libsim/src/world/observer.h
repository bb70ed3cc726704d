/* Watching a world from above, without changing it. */
#ifndef SIM_WORLD_OBSERVER_H
#define SIM_WORLD_OBSERVER_H

#include <islesim/commands.h>

/* A failure here becomes the result of the public call, whose work is done all the same. */
typedef struct sim_observer {
    sim_status (*commanded)(void *user, const sim_command *command, sim_error *err); /* accepted */
    sim_status (*stepped)(void *user, sim_error *err);
    void *user;
} sim_observer;

/* Fails if the world has had a step or a command, or has an observer. */
sim_status sim_world_observe(sim_world *world, const sim_observer *observer, sim_error *err);
void sim_world_unobserve(sim_world *world);

/* What the world was made with. */
const sim_world_def *sim_world_definition(const sim_world *world);
/* The entity at a place in sim_world_ids, without the look-up. Fills the whole struct. */
void sim_world_entity_at(const sim_world *world, size_t index, sim_entity *entity);

/* The part of a sim_entity that a frame shows. */
typedef struct sim_likeness {
    const char *species, *name, *state;
    sim_id id;
    sim_vec3 position;
    float yaw;
} sim_likeness;

enum { SIM_LIKENESSES_AT_ONCE = 16 };

/* Those of the entities from a place in sim_world_ids on. Returns how many; 0 at the end. */
uint32_t sim_world_likenesses(const sim_world *world, uint32_t first,
                              sim_likeness out[SIM_LIKENESSES_AT_ONCE]);

#endif
