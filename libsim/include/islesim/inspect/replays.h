/* For a viewer that winds a run to and fro, and explains an entity as it goes.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_REPLAYS_H
#define ISLESIM_INSPECT_REPLAYS_H

#include <islesim/commands.h>
#include <islesim/replay.h>
#include <islesim/why.h>

/* The command's name lasts only for the call. */
typedef void sim_command_fn(const sim_command *given, void *user);

/* From now on a replay tells of each command that it gives. With those and with snapshots, a fork
 * of its world can go to any tick. Returns its level. */
SIM_API const sim_level *sim_inspect_replay(sim_replay *replay, sim_command_fn *commanded,
                                            void *user);

/* Watches one entity of a running world, to say what sim_why would. It changes no hash. */
typedef struct sim_vigil sim_vigil;

/* A world has one at most; destroy it before the world is restored or destroyed. */
SIM_API sim_status sim_inspect_vigil_create(sim_world *world, sim_id id, sim_vigil **out,
                                            sim_error *err);
SIM_API void sim_inspect_vigil_destroy(sim_vigil *watch);
/* Call it after each step. */
SIM_API void sim_inspect_vigil_note(sim_vigil *watch);
/* Explains the last step. One that began after the entity did lacks the earlier decisions, events
 * and uses of senses. SIM_ERR_NO_SUCH_ID if the entity has not been there since it began. */
SIM_API sim_status sim_inspect_vigil_explain(const sim_vigil *watch, sim_explanation **out,
                                             sim_error *err);

#endif
