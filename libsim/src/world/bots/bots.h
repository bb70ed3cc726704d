/* The bots of a world. */
#ifndef SIM_WORLD_BOTS_BOTS_H
#define SIM_WORLD_BOTS_BOTS_H

#include "base/error.h"

#include <islesim/commands.h>

/* All zero in a level that has none. */
typedef struct sim_bots {
    uint32_t count;
    struct sim_bot *minds; /* in the order of their players' ids */
    struct sim_contact *contacts;
    uint32_t *maps;
} sim_bots;

/* A failure shows in the world's pool. */
void sim_bots_init(sim_world *world);
/* Opens the commands phase. */
sim_status sim_bots_play(sim_world *world, sim_error *err);

/* A host's command has been carried out. It may take a player from her bot, or hand her back. */
void sim_bots_heed_host(sim_world *world, const sim_command *command);
bool sim_bots_include(const sim_world *world, sim_id id);
/* NULL unless a bot has that player's controls. */
const struct sim_bot *sim_bots_find(const sim_world *world, sim_id id);
/* Such as "explore"; NULL likewise. */
const char *sim_bots_state_name(const sim_world *world, sim_id id);

#endif
