/* The last few seconds of a run, as plain values. Drawing depends on this alone and keeps no state
 * of its own, so a tick looks the same whether it was played, sought or shot. */
#ifndef VIEW_CORE_HISTORY_H
#define VIEW_CORE_HISTORY_H

#include "core/list.h"
#include "core/motion.h"
#include "core/vec.h"

#include <islesim/inspect.h>

enum { HISTORY_SECONDS = 4 }; /* for which events are kept */

typedef struct actor {
    sim_entity is; /* its strings belong to the level, or to whoever reads the trace */
    motion does;
} actor;

typedef LIST(actor) actor_list; /* in order of id */

typedef LIST(sim_body_info) body_list;
typedef LIST(sim_joint_info) joint_list;

/* Where a runner's foot came down, or someone landed. */
typedef struct footfall {
    uint64_t tick;
    sim_id id;
    sim_vec3 at;
    float drop; /* m/s downward; 0 for a step */
} footfall;

typedef struct door_state {
    const char *name;
    bool open;
} door_state;

typedef struct ragdoll {
    sim_id id, remains;  /* who it is or was, and the corpse that stands for it or 0 */
    const char *species; /* the level's */
    bool dead;
    sim_vec3 centre;
    size_t first, count; /* its stances: the root's, and then each bone's */
} ragdoll;

typedef struct ragdoll_list {
    LIST(ragdoll) each;
    LIST(stance) stances;
} ragdoll_list;

/* The death of a player. */
typedef struct knockout {
    uint64_t tick;        /* the first that shows it */
    sim_id loser, winner; /* the second may be 0 */
} knockout;

typedef struct past_sound {
    uint64_t tick; /* that was shown when it was first heard */
    sim_sound_info is;
} past_sound;

enum { MOST_PHASES = 8 };

typedef struct tick_cost {
    float seconds[MOST_PHASES];
} tick_cost;

typedef struct history {
    uint32_t tick_rate;
    uint64_t tick_before, tick; /* one apart, unless they are frames of a trace */
    actor_list before, now;
    LIST(sim_event) events; /* oldest first */
    /* One for each event. Where there is none, the point is the event's position and the rest 0. */
    LIST(sim_impact_info) impacts;
    LIST(footfall) footfalls; /* of the last second, oldest first */
    LIST(knockout) knockouts; /* of the whole run, oldest first */
    /* From a trace's frames, a body needs only its `centre` and `turn`, and there are no joints. */
    body_list bodies_before, bodies;
    joint_list joints_before, joints;
    LIST(door_state) doors; /* as events have left them, for when there is no world to ask */
    ragdoll_list ragdolls_before, ragdolls;
    actor_list fallen;       /* who died lately, as they last stood; not in order of id */
    LIST(past_sound) sounds; /* of the last second, oldest first; the steady ones only of now */
    LIST(tick_cost) costs;   /* of the last ticks, oldest first */
} history;

/* Every list of a history. A keyframe copies their items as bytes. */
/* clang-format off */
#define HISTORY_LISTS(EACH) \
    EACH(before) EACH(now) EACH(events) EACH(impacts) EACH(footfalls) EACH(knockouts) \
    EACH(bodies_before) EACH(bodies) EACH(joints_before) EACH(joints) EACH(fallen) \
    EACH(ragdolls_before.each) EACH(ragdolls_before.stances) EACH(ragdolls.each) \
    EACH(ragdolls.stances) EACH(doors) EACH(sounds) EACH(costs)
/* clang-format on */

/* Forgets all, as for a restart or a seek. */
void history_clear(history *self, uint32_t tick_rate);
void history_release(history *self);
/* Call it on a new world, and after each step. */
void history_note_world(history *self, const sim_world *world);

/* For a trace that plays from its frames: add each actor to `now` between these two. */
void history_begin(history *self, uint64_t tick);
void history_end(history *self);
void history_note_event(history *self, const sim_event *event);
/* Keeps only what an event did to a door, which lasts however old the event is. */
void history_note_door(history *self, const sim_event *event);

/* Everyone of `now`, `share` of the way there from `before`. */
void history_blend(const history *self, float share, actor_list *blended);
/* NULL if it is not there. */
const actor *actor_find(const actor_list *actors, sim_id id);
const ragdoll *ragdoll_find(const ragdoll_list *all, sim_id id);

#endif
