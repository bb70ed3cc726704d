/* The bots of a world. */
#ifndef SIM_WORLD_BOTS_BOTS_H
#define SIM_WORLD_BOTS_BOTS_H

#include "base/error.h"

#include <islesim/commands.h>

/* All zero in a level that has none. */
typedef struct sim_bots {
    uint32_t count;
    struct sim_bot *minds; /* in the order of their players' ids */
    struct sim_bot_contact *contacts;
    uint32_t *maps;
} sim_bots;

/* A failure shows in the world's pool. */
void sim_bots_init(sim_world *world);
/* Opens the commands phase. */
sim_status sim_bots_play(sim_world *world, sim_error *err);

/* A host's command has been carried out. It may take a player from her bot, or hand her back. */
void sim_bots_heed_host(sim_world *world, const sim_command *command);
bool sim_bots_include(const sim_world *world, sim_id id);
/* Such as "explore"; NULL unless a bot has that player's controls. */
const char *sim_bots_state_name(const sim_world *world, sim_id id);
/* Returns how many turns are left of its route, which may be more than it writes. */
size_t sim_bots_path(const sim_world *world, sim_id id, sim_vec3 *points, size_t capacity);

#endif
