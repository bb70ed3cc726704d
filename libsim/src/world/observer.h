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

#endif
