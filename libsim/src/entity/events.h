/* What a tick tells: events for the host, and deeds for the rules. */
#ifndef SIM_ENTITY_EVENTS_H
#define SIM_ENTITY_EVENTS_H

#include "entity/entities.h"
#include "entity/event_names.h"

/* An entity as it was when an event named it; or, with an id of 0, a door, trigger or waymarker. */
typedef struct sim_party {
    sim_id id;
    uint32_t species; /* SIM_NONE if it had left the world */
    const char *name; /* or NULL */
} sim_party;

/* Picks entities by their species, or by the name of their entry. */
typedef struct sim_who {
    bool given;              /* if not, anyone will do */
    sim_species_set species; /* those that the text selects; may be none */
    const char *name;        /* the text, which may also be a group's name */
} sim_who;

bool sim_who_picks(const sim_who *who, const sim_party *party);

typedef struct sim_happening {
    uint32_t event;
    sim_party who, target;
    sim_vec3 position;
    const char *limb; /* of the target, or NULL */
    const char *text; /* that it shows, or NULL */
    bool has_point;
    sim_vec3 point, normal; /* of an impact */
    float damage;
    const char *material; /* that a shot met, or NULL */
} sim_happening;

enum { SIM_MAX_EVENTS = 256 }; /* kinds, with a scenario's own */

/* Who raised a run of events, and where. */
typedef struct sim_teller {
    sim_id id;
    uint32_t species, group;
    sim_vec3 position;
} sim_teller;

/* Most events tell only who, whom and where, and a first look brings eight for each creature. */
typedef struct sim_brief {
    uint32_t source; /* its teller; or, if it tells more, its place among those in full */
    sim_id target;
    uint16_t group;  /* the target's, plus one */
    uint8_t species; /* likewise; or SIM_TELLS_MORE */
    uint8_t event;
} sim_brief;

enum { SIM_TELLS_MORE = UINT8_MAX };

typedef struct sim_events {
    const char *const *group_names;
    sim_pool *pool; /* marked as failed if an event was lost */
    sim_brief *items;
    size_t count, capacity;
    sim_teller *tellers;
    size_t teller_count, teller_capacity;
    sim_happening *in_full;
    size_t full_count, full_capacity;
    bool muted;
} sim_events;

/* A failure shows in the state's pool. */
void sim_events_init(sim_events *events, const sim_state *state, const char *const *group_names);
sim_happening sim_events_at(const sim_events *events, size_t index);

static inline bool sim_events_match(const sim_events *events, size_t index, uint32_t event,
                                    const sim_who *who, const sim_who *target) {
    if (events->items[index].event != event) return false;
    sim_happening happening = sim_events_at(events, index);
    return sim_who_picks(who, &happening.who) && sim_who_picks(target, &happening.target);
}

void sim_events_clear(sim_events *events);
/* Fills in the species and the name of its target. */
void sim_events_add(sim_events *events, const sim_entities *entities, sim_happening happening);
/* `target` may be 0. */
void sim_events_raise(sim_events *events, const sim_entities *entities, uint32_t event,
                      uint32_t slot, sim_id target);
void sim_events_raise_reached(sim_events *events, const sim_entities *entities, uint32_t slot,
                              const char *waymarker);
void sim_events_raise_for_level(sim_events *events, const sim_entities *entities, uint32_t event,
                                const char *name, sim_vec3 at, sim_id target);

static inline sim_party sim_party_at(const sim_events *events, const sim_entities *entities,
                                     uint32_t slot) {
    uint32_t group = entities->group[slot];
    return (sim_party){entities->id[slot], entities->species[slot],
                       group == SIM_NONE ? NULL : events->group_names[group]};
}

typedef enum sim_deed_kind {
    SIM_DEED_EMIT, /* `what` is an event */
    SIM_DEED_EAT,
    SIM_DEED_PICK_UP,
    SIM_DEED_DROP,
    SIM_DEED_MATE,
    SIM_DEED_LAY,    /* `what` is a species */
    SIM_DEED_BECOME, /* `what` is a species, and `target` the event to raise or SIM_NONE */
    SIM_DEED_REACH,  /* `what` is a waymarker with a name */
    SIM_DEED_ATTACK, /* `what` is a place in its arms */
    SIM_DEED_VANISH
} sim_deed_kind;

typedef struct sim_deed {
    uint32_t kind, what;
    sim_id target;
} sim_deed;

enum { SIM_MAX_DEEDS = 32 /* by one entity in one tick; further ones are not done */ };
enum { SIM_DEEDS_A_PIECE = 4 };

typedef enum sim_ruling { SIM_RULING_NONE, SIM_RULING_DONE, SIM_RULING_REFUSED } sim_ruling;

/* An entity takes the next free outbox with its first deed, so few are ever used, and the rules
 * need not seek them. Which it gets depends on threads, but nothing depends on that. All are free
 * between ticks. */
typedef struct sim_deeds {
    uint8_t *count;    /* by slot */
    uint32_t *outbox;  /* by slot, while its count is above 0 */
    uint32_t *posters; /* the slot of each outbox */
    uint32_t *taken;   /* how many outboxes are */
    /* Each outbox is in pieces that lie far apart, so that the later ones stay untouched. */
    sim_deed (*pieces)[SIM_DEEDS_A_PIECE];
    uint32_t capacity;
    uint32_t *verdict; /* state: the rules' answer to each entity's last deed that can fail */
} sim_deeds;

void sim_deeds_init(sim_deeds *deeds, sim_state *state);

static inline sim_deed *sim_deeds_at(const sim_deeds *deeds, uint32_t slot, uint32_t index) {
    size_t piece = (size_t)(index / SIM_DEEDS_A_PIECE) * deeds->capacity + deeds->outbox[slot];
    return &deeds->pieces[piece][index % SIM_DEEDS_A_PIECE];
}
static inline void sim_deeds_post(const sim_deeds *deeds, uint32_t slot, sim_deed deed) {
    if (deeds->count[slot] == 0) {
        deeds->outbox[slot] = __atomic_fetch_add(deeds->taken, 1, __ATOMIC_RELAXED);
        deeds->posters[deeds->outbox[slot]] = slot;
    }
    if (deeds->count[slot] < SIM_MAX_DEEDS) *sim_deeds_at(deeds, slot, deeds->count[slot]++) = deed;
}
static inline void sim_deeds_emit(const sim_deeds *deeds, uint32_t slot, uint32_t event,
                                  sim_id target) {
    sim_deeds_post(deeds, slot, (sim_deed){SIM_DEED_EMIT, event, target});
}

#endif
