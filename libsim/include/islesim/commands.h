/* Commands: the one way in which a host changes a world. A recorder writes each one to the trace.
 * A command takes effect at once; the events that it causes belong to the next step. */
#ifndef ISLESIM_COMMANDS_H
#define ISLESIM_COMMANDS_H

#include <islesim/world.h>

/* Each reads `id` and the members of sim_command that it names. */
typedef enum sim_command_kind {
    SIM_COMMAND_MOVE, /* a player goes by `right` and `forward` at `gait` until told otherwise */
    SIM_COMMAND_LOOK, /* a player turns to `yaw` and `pitch` */
    SIM_COMMAND_FIRE, /* a player pulls the trigger for one tick */
    /* One of species `name` appears at `position`, facing `yaw`; `id` is ignored. Unless it is
     * `host_driven` it needs a free place where it can stand or land. */
    SIM_COMMAND_SPAWN,
    SIM_COMMAND_REMOVE,   /* it leaves the world without dying; it may be an obstacle */
    SIM_COMMAND_DAMAGE,   /* a body loses `amount` of health to `by`, which may be 0 */
    SIM_COMMAND_GOAL,     /* its goal becomes `position` */
    SIM_COMMAND_VARIABLE, /* its brain's variable `name` becomes `amount` */
    SIM_COMMAND_SOUND,    /* it makes a sound of loudness `amount` at `position`; `id` may be 0 */
    SIM_COMMAND_PLACE,    /* a host-driven body is now at `position`, facing `yaw` */
    SIM_COMMAND_JUMP,     /* a player jumps in the next step, if she is grounded then */
    /* A box of `extent` appears with the middle of its base at `position`, turned by `yaw`; `id` is
     * ignored. It blocks what a plain prop does. Refused where a body is, and with SIM_ERR_FULL
     * beyond the scenario's "navigation.max_obstacles". */
    SIM_COMMAND_OBSTACLE,
    /* The host's own camera, which raises the level of detail of what it reaches, is now at
     * `position` and looks along `yaw` and `pitch`. `amount` is its field of view in radians from
     * corner to corner, and 0 takes it away; `id` is ignored. */
    SIM_COMMAND_CAMERA,
    SIM_COMMAND_KICK,   /* a player kicks in the next step, if her last kick is over */
    SIM_COMMAND_RELOAD, /* a player starts to reload the weapon in her hand */
    SIM_COMMAND_WIELD,  /* a player takes in hand the weapon `name`, which she must carry */
    SIM_COMMAND_SLASH,  /* a player swings her melee weapon, and keeps what is in her hand */
    SIM_COMMAND_SKIP    /* a player ends the cut-scene that is showing */
} sim_command_kind;

/* Each has its own speed and loudness, which her species sets. */
typedef enum sim_gait { SIM_GAIT_WALK, SIM_GAIT_SNEAK, SIM_GAIT_RUN } sim_gait;

typedef struct sim_command {
    size_t size;
    sim_command_kind kind;
    sim_id id;
    float right, forward; /* shares of the gait's speed, -1 to 1 */
    sim_gait gait;
    float yaw, pitch; /* radians; a positive pitch looks up */
    sim_vec3 position;
    bool on_terrain;  /* take the terrain's height as position.y; refused beyond its edge */
    bool host_driven; /* as "driver": "host" in a scenario */
    const char *name;
    float amount;
    sim_id by;
    sim_vec3 extent; /* m: an obstacle's whole width, height and length, each 0.01 to 16384 */
    sim_id *spawned; /* receives the id of what was spawned, or of an obstacle; may be NULL */
} sim_command;

SIM_API void sim_command_init(sim_command *command, size_t size, sim_command_kind kind, sim_id id);
/* On failure the world is unchanged. */
SIM_API sim_status sim_world_command(sim_world *world, const sim_command *command, sim_error *err);

#endif
