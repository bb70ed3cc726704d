/* A world as the library sees it. */
#ifndef SIM_WORLD_WORLD_H
#define SIM_WORLD_WORLD_H

#include "rules/cameras.h"
#include "world/bots/bots.h"
#include "world/level.h"
#include "world/observer.h"
#include "world/obstacles.h"

typedef enum sim_phase {
    SIM_PHASE_COMMANDS,
    SIM_PHASE_SENSE,
    SIM_PHASE_THINK,
    SIM_PHASE_PATHS,
    SIM_PHASE_STEER,
    SIM_PHASE_MOVE,
    SIM_PHASE_RULES,
    SIM_PHASE_EVENTS,
    SIM_PHASE_COUNT
} sim_phase;

/* A count that can pass 32 bits, in the 32-bit words of state. */
typedef struct sim_total {
    uint32_t low, high;
} sim_total;

static inline uint64_t sim_total_value(sim_total total) {
    return (uint64_t)total.high << 32 | total.low;
}

/* How a watch stands. */
typedef struct sim_matches {
    sim_total count;
    uint32_t first_tick;
} sim_matches;

struct sim_world {
    sim_pool pool;
    sim_world_def def;
    const sim_level *level;
    sim_simd simd;

    sim_state state;
    sim_entities entities;
    sim_deeds deeds;
    sim_sounds sounds;
    sim_ai ai;
    sim_rules rules;
    sim_triggers triggers;
    sim_spawners spawners;
    sim_narrator narrator;
    sim_obstacles obstacles;
    sim_bots bots;
    uint32_t *ending; /* one more than the index of the scenario's ending that came; or 0 */
    sim_matches *ending_matches, *expectation_matches;
    sim_total *event_totals;
    struct sim_record_book *records;
    uint32_t *blows; /* whether a command has struck anyone since the last tick */

    /* Derived and scratch. */
    sim_scene scene;      /* the level's, with this world's doors and obstacles */
    const sim_rays *rays; /* of that scene */
    sim_navigator navigator;
    sim_blockade blockade;
    sim_broadphase *broadphase;
    sim_bounds *boxes;
    struct sim_focus *focus; /* NULL if everyone is always at full detail */
    sim_xz *last_heading;    /* before this tick's move; NULL if no species is a box */
    sim_events events;
    uint32_t arrived; /* the event of that name, or SIM_NONE */

    sim_observer observer;
    bool touched; /* by a step or a command */
    bool ready_to_search;
    bool broken; /* memory ran out in the middle of a tick */
    uint64_t agent_ticks;
    struct {
        uint64_t possible, after_partition, after_aabb, after_exact;
    } pairs;
    double phase_seconds[SIM_PHASE_COUNT], last_phase_seconds[SIM_PHASE_COUNT];
};

/* Fails if the world cannot go on. */
sim_status sim_world_check_running(const sim_world *world, sim_error *err);

/* Places the scenario's players, food and creatures. */
sim_status sim_world_populate(sim_world *world, sim_error *err);
/* The slot of a new member of one of the scenario's entries; SIM_NONE if the world is full. */
uint32_t sim_world_add_member(sim_world *world, uint32_t group, sim_vec3 at, sim_random *random);
/* Lets a new body rest on what it stands on, or start to fall. A hosted one stays as it is. */
void sim_world_settle(sim_world *world, uint32_t slot, bool hosted);
/* Makes a world with nobody in it. On failure *out is NULL. */
sim_status sim_world_create_empty(const sim_world_def *def, sim_world **out, sim_error *err);

/* Checks a command and carries it out, unrecorded. */
sim_status sim_world_apply(sim_world *world, const sim_command *command, sim_error *err);
/* The commands phase: the players' scripts, and what follows from any command. */
void sim_world_run_commands(sim_world *world);

/* Lists the bodies that may come within `gap` metres of each other in this tick. */
sim_status sim_world_neighbours(sim_world *world, float gap, sim_neighbours *neighbours,
                                sim_error *err);
void sim_world_move(sim_world *world, sim_neighbours neighbours);
/* Puts each lost body on the nearest free ground to where it last stood, if there is any. */
void sim_world_rescue(sim_world *world);

sim_status sim_world_verify_ragdolls(const sim_world *world, sim_error *err);

void sim_world_add_triggers(sim_world *world);
void sim_world_add_spawners(sim_world *world);
void sim_world_add_narrator(sim_world *world);
/* Adds this tick to the counts that sim_timing gives, and to the worst overlap. */
void sim_world_count_pairs(sim_world *world, sim_neighbours neighbours);

void sim_world_add_watches(sim_world *world);
/* Counts the tick's events, and ends the run if an ending has come. */
void sim_world_watch(sim_world *world);

#endif
