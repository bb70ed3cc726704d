/* Snapshots: a world's whole state as bytes, for rollback and for trying alternatives. One is good
 * in any process and on any machine, until a release changes the simulation's behaviour.
 *
 * It fits only a level with exactly the same resolved scenario. Settings are part of that, so set
 * the seed and the ticks on the world's def, not by settings.
 *
 * To keep a run, record a trace. A recording starts at a new world, never at a restored or forked
 * one. To record a future that you kept, note its commands with their ticks, and give them again
 * to a new world of the same seed that is being recorded. */
#ifndef ISLESIM_SNAPSHOT_H
#define ISLESIM_SNAPSHOT_H

#include <islesim/world.h>

/* The bytes that saving needs now. It changes with the number of entities. */
SIM_API size_t sim_world_snapshot_size(const sim_world *world);
/* Writes that many bytes. SIM_ERR_FULL if `capacity` is less. */
SIM_API sim_status sim_world_save(const sim_world *world, void *buffer, size_t capacity,
                                  sim_error *err);
/* Replaces the state, seed included, and empties the last step's events. A buffer that is damaged,
 * cut short or from another scenario is refused, and the world is unchanged; so is any buffer
 * while a recorder is open, because a trace is one line of time.
 *
 * The check is against accidents alone. The state in a buffer whose checksum agrees is trusted, and
 * a forged one can corrupt memory. So restore only what your own program saved, never what comes
 * from a player or a network: pass on a trace or the commands, which are checked. */
SIM_API sim_status sim_world_restore(sim_world *world, const void *buffer, size_t size,
                                     sim_error *err);
/* A new world with the same def and state, and no recorder. On failure *out is NULL. */
SIM_API sim_status sim_world_fork(const sim_world *world, sim_world **out, sim_error *err);

#endif
