/* The parts of sim_why. */
#ifndef SIM_IO_WHY_INQUIRY_H
#define SIM_IO_WHY_INQUIRY_H

#include "io/why/dossier.h"
#include "world/world.h"

#include <islesim/inspect.h>
#include <islesim/why.h>

enum { SIM_WHY_EVENTS = 8 /* the latest that are told */, SIM_WHY_DEPTH = 12 };

typedef struct sim_inquiry {
    sim_why_def def;     /* with an `id`, once the name has been looked up */
    sim_trace_def trace; /* which warns of nothing, since it is read several times */
    sim_pool *pool;
    sim_dossier dossier;
} sim_inquiry;

/* Sets the id from the name, by the frames and events. */
sim_status sim_inquiry_identify(sim_inquiry *inquiry, sim_error *err);
/* Fills the dossier from the frames and events alone. */
sim_status sim_inquiry_read(sim_inquiry *inquiry, sim_error *err);
/* Fills the dossier from a simulation. SIM_ERR_CHECK if the trace cannot be simulated that far. */
sim_status sim_inquiry_simulate(sim_inquiry *inquiry, sim_error *err);

/* SIM_ERR_INVALID, for a trace that has only so many steps. */
sim_status sim_inquiry_too_late(const sim_inquiry *inquiry, uint64_t steps, bool cut,
                                sim_error *err);
sim_status sim_inquiry_nobody(const sim_inquiry *inquiry, const char *where, sim_error *err);

/* What a tick leaves of one entity, copied so that it outlasts the entity. */
typedef struct sim_portrait {
    uint32_t tick; /* of the step that it follows, or 0 before any */
    sim_entity entity;
    uint32_t species;
    uint32_t detail;        /* sim_detail */
    const sim_brain *brain; /* or NULL */
    sim_vec3 home;
    sim_memory memories[SIM_MAX_MEMORIES];
    sim_recall recall; /* of those */
    float variables[SIM_MAX_VARIABLES];
    sim_temper temper;
    sim_route route;
} sim_portrait;

typedef struct sim_noted_decision {
    uint64_t number;        /* counted from 1; 0 in an empty note */
    const sim_brain *brain; /* since a creature that changes species changes brain */
    sim_decision decision;
} sim_noted_decision;

/* All that has been learnt of an entity by watching it. */
typedef struct sim_observation {
    const sim_world *world;
    sim_witness witness;
    sim_noted_decision latest[SIM_MAX_DECISIONS]; /* in a ring, by number */
    /* For each part of the path that it is on, the decision that put it there, however old. */
    sim_noted_decision standing[SIM_WHY_DEPTH];
    /* The last listen at which a sound was loud enough, since a shot is over by the next. */
    sim_sensing audible;
    sim_portrait portrait;
} sim_observation;

/* Adds its body, brain, senses, memories and route. */
void sim_dossier_add_observation(sim_dossier *dossier, const sim_observation *seen);

/* That of its world's last step, or 0 before any. */
uint32_t sim_vigil_tick(const sim_vigil *watch);
/* Whether the entity has been in the world since the vigil began. */
bool sim_vigil_has_met(const sim_vigil *watch);
sim_allocator sim_vigil_allocator(const sim_vigil *watch);
/* Adds all that is known of one who has been met, as an answer about `tick`. */
void sim_dossier_add_vigil(sim_dossier *dossier, const sim_vigil *watch, uint64_t tick);

/* The dossier in plain words. NULL if memory runs out. */
char *sim_retell(sim_pool *pool, const cJSON *dossier);

#endif
