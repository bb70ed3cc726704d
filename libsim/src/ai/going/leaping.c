/* Steering brings a creature to its take-off. Who may go is then settled on one thread, since two
 * that cannot see each other may want the same landing in the same tick. */
#include "ai/going/leaping.h"

#include "ai/going/avoidance.h"
#include "physics/leap.h"

enum { MOST_ASKERS = 64 /* a tick, one for each bit of a strip */, STRIPS = 64 };
static const float STRIP_WIDTH = 4;      /* m */
static const float ON_THE_SPOT = 0.01f;  /* m */
static const float NEAR_THE_SPOT = 1;    /* m from its take-off at which one in a crowd may go */
static const float ELBOW_ROOM = 0.1f;    /* m kept free round a landing */
static const float BRUSH = 0.9f;         /* of the distance at which two touch; a near miss */
static const float GIVE_WAY_SECONDS = 2; /* long enough for the other to cross */

/* What keeps a body from leaping, from the least to the most pressing. */
typedef enum hindrance {
    WAY_IS_FREE,
    BODY_IN_FRONT, /* it walks on toward its take-off */
    LANDING_TAKEN, /* it waits, as long as its patience lasts */
    FLIGHT_AHEAD,  /* it waits, and that counts as progress */
    FACE_TO_FACE   /* each stands on the other's landing, and it is the one to give way */
} hindrance;

typedef struct asker {
    uint32_t slot;
    sim_vec3 to;
    hindrance hindrance;
} asker;

/* The map is cut into strips along each axis, which repeat. A body concerns only those askers that
 * have marked both of its strips. */
typedef struct queue {
    const sim_ai *ai;
    asker askers[MOST_ASKERS];
    uint32_t count;
    uint64_t strips_x[STRIPS], strips_z[STRIPS];
} queue;

static float seconds_of(const sim_entities *entities) {
    return 1 / (float)entities->catalog->tick_rate;
}

static float girth_of(const sim_entities *entities, uint32_t slot) {
    return sim_profile_girth(&sim_traits_of(entities, slot)->profile);
}

sim_xz sim_leaping_fly(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_xz move = sim_leap_move(entities->position[slot], &entities->footing[slot]);
    sim_xz *facing = &entities->facing[slot];
    bool steers_herself = sim_species_of(entities, slot)->role == SIM_ROLE_PLAYER;
    if (!steers_herself && !sim_profile_has_box(&traits->profile))
        *facing = sim_xz_turn_toward(*facing, sim_xz_unit(move, *facing), traits->turn);
    sim_ai_route(ai, slot)->gained_at = entities->clock->tick;
    return move;
}

bool sim_leaping_is_on_course(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = sim_ai_route(ai, slot);
    uint32_t flown = route->turns.leaps & 1u << route->next;
    if (!flown || entities->controls[slot].hosted) return true;
    route->turns.leaps &= ~flown;
    if (sim_mover_reaches(ai->in.scene, &sim_traits_of(entities, slot)->profile,
                          entities->position[slot], route->turns.at[route->next], ON_THE_SPOT))
        return true;
    route->status = SIM_ROUTE_WAITING;
    return false;
}

static void take_off(const sim_ai *ai, uint32_t slot) {
    ai->wanted[slot] = sim_leaping_fly(ai, slot);
    sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_JUMPED, 0);
}

void sim_leaping_jump(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_profile body = sim_body_of(entities, slot);
    if (entities->footing[slot].support == SIM_STANDING &&
        sim_leap_ahead(ai->in.scene, &body, seconds_of(entities), entities->position[slot],
                       ai->wanted[slot], &entities->footing[slot]))
        take_off(ai, slot);
}

static bool is_bound_for_take_off(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    return sim_traits_of(entities, slot)->profile.speed > 0 &&
           sim_ai_route(ai, slot)->status == SIM_ROUTE_WALKING && sim_leaping_is_next(ai, slot) &&
           entities->footing[slot].support == SIM_STANDING;
}

/* One that is alone walks to the very spot from which the leap was proved. */
static bool asks(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot) {
    if (!is_bound_for_take_off(ai, slot)) return false;
    const sim_entities *entities = ai->in.entities;
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    const sim_route *route = sim_ai_route(ai, slot);
    bool jostled = sim_has_company(ai, neighbours, slot) || sim_profile_has_box(body) ||
                   entities->clock->tick < route->retreats_until;
    float within = jostled ? NEAR_THE_SPOT + 2 * sim_profile_girth(body) : ON_THE_SPOT;
    return sim_route_is_there(body, entities->position[slot], route->turns.at[route->next], within);
}

static uint32_t strip_of(float at) {
    return (uint32_t)(int32_t)floorf(at / STRIP_WIDTH) % STRIPS;
}

static void mark_strips(uint64_t *strips, float a, float b, float margin, uint32_t asker_index) {
    float low = sim_min(a, b) - margin, width = fabsf(a - b) + 2 * margin;
    uint32_t first = strip_of(low), count = (uint32_t)sim_min(width / STRIP_WIDTH + 2, STRIPS);
    for (uint32_t i = 0; i < count; i++) strips[(first + i) % STRIPS] |= (uint64_t)1 << asker_index;
}

/* The first place goes round, so that a full queue shuts nobody out. */
static void line_up(queue *self, sim_neighbours neighbours) {
    const sim_entities *entities = self->ai->in.entities;
    float widest = 0;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++)
        widest = sim_max(widest, sim_profile_girth(&entities->catalog->traits[i].profile));
    sim_slots awake = sim_entities_roll(self->ai->in.entities, SIM_ROLL_AWAKE);
    uint32_t count = awake.count, at = entities->clock->tick * 0x9e3779b1u % count;
    for (uint32_t left = count; left > 0 && self->count < MOST_ASKERS; left--) {
        at = at + 1 < count ? at + 1 : 0;
        uint32_t slot = awake.slots[at];
        if (!asks(self->ai, neighbours, slot)) continue;
        const sim_route *route = sim_ai_route(self->ai, slot);
        sim_vec3 from = entities->position[slot], to = route->turns.at[route->next + 1];
        mark_strips(self->strips_x, from.x, to.x, 2 * widest + ELBOW_ROOM, self->count);
        mark_strips(self->strips_z, from.z, to.z, 2 * widest + ELBOW_ROOM, self->count);
        self->askers[self->count++] = (asker){.slot = slot, .to = to};
    }
}

/* Whether two bodies would crowd each other at these places. */
static bool clash(const sim_entities *entities, uint32_t a, sim_vec3 at_a, uint32_t b,
                  sim_vec3 at_b) {
    float apart = girth_of(entities, a) + girth_of(entities, b) + ELBOW_ROOM;
    return sim_xz_distance2(at_a, at_b) < apart * apart &&
           at_b.y < at_a.y + sim_traits_of(entities, a)->profile.height &&
           at_a.y < at_b.y + sim_traits_of(entities, b)->profile.height;
}

static bool is_in_front(const sim_entities *entities, const asker *one, uint32_t other,
                        sim_vec3 there) {
    const sim_profile *body = &sim_traits_of(entities, one->slot)->profile;
    sim_vec3 from = entities->position[one->slot];
    sim_xz way = sim_xz_between(from, one->to), offset = sim_xz_between(from, there);
    float length = sim_xz_length(way), ahead = sim_xz_dot(offset, way);
    float touching = sim_profile_girth(body) + girth_of(entities, other);
    return ahead > 0 && ahead < length * length &&
           fabsf(sim_xz_dot(offset, sim_xz_right(way))) < BRUSH * touching * length &&
           there.y < from.y + body->jump + body->height &&
           there.y + sim_traits_of(entities, other)->profile.height > sim_min(from.y, one->to.y);
}

static bool must_give_way(const sim_ai *ai, uint32_t slot, uint32_t other) {
    const sim_entities *entities = ai->in.entities;
    if (entities->id[slot] < entities->id[other] || !is_bound_for_take_off(ai, other)) return false;
    const sim_route *theirs = sim_ai_route(ai, other);
    return clash(entities, slot, entities->position[slot], other,
                 theirs->turns.at[theirs->next + 1]);
}

static void weigh(const sim_ai *ai, asker *one, uint32_t other) {
    const sim_entities *entities = ai->in.entities;
    const sim_footing *footing = &entities->footing[other];
    bool in_front = is_in_front(entities, one, other, entities->position[other]);
    hindrance found = in_front ? BODY_IN_FRONT : WAY_IS_FREE;
    if (footing->support == SIM_LEAPING) {
        if (in_front || is_in_front(entities, one, other, footing->flight.landing) ||
            clash(entities, one->slot, one->to, other, footing->flight.landing))
            found = FLIGHT_AHEAD;
    } else if (clash(entities, one->slot, one->to, other, entities->position[other])) {
        found = must_give_way(ai, one->slot, other) ? FACE_TO_FACE : LANDING_TAKEN;
    }
    if (found > one->hindrance) one->hindrance = found;
}

static uint64_t askers_near(const queue *self, sim_vec3 at) {
    return self->strips_x[strip_of(at.x)] & self->strips_z[strip_of(at.z)];
}

static void weigh_for_all(queue *self, uint32_t other) {
    const sim_entities *entities = self->ai->in.entities;
    if (!sim_traits_of(entities, other)->solid) return;
    uint64_t near = askers_near(self, entities->position[other]);
    if (entities->footing[other].support == SIM_LEAPING)
        near |= askers_near(self, entities->footing[other].flight.landing);
    for (; near != 0; near &= near - 1) {
        asker *one = &self->askers[__builtin_ctzll(near)];
        if (one->slot != other) weigh(self->ai, one, other);
    }
}

/* The leap is proved anew, for this body from where it stands and with the doors as they are. */
static bool try_leap(const sim_ai *ai, const asker *one) {
    const sim_entities *entities = ai->in.entities;
    uint32_t slot = one->slot;
    sim_profile body = sim_body_of(entities, slot);
    sim_vec3 from = entities->position[slot];
    float leash = sim_species_of(entities, slot)->leash;
    if ((leash > 0 && sim_xz_distance2(one->to, entities->places[slot].home) > leash * leash) ||
        !sim_leap_lands(ai->in.scene, &body, seconds_of(entities), from, one->to))
        return false;
    sim_leap_begin(&body, seconds_of(entities), from, one->to, &entities->footing[slot]);
    sim_route *route = sim_ai_route(ai, slot);
    route->next++;
    route->nearest = FLT_MAX;
    route->stalls = 0;
    take_off(ai, slot);
    return true;
}

/* Backs out of the other's landing, and to its left, so that the other can get past. */
static sim_xz step_aside(const sim_ai *ai, const asker *one) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = sim_ai_route(ai, one->slot);
    sim_vec3 spot = route->turns.at[route->next], at = entities->position[one->slot];
    float room = NEAR_THE_SPOT / 2 + 2 * girth_of(entities, one->slot);
    if (sim_xz_distance2(at, spot) > room * room) return (sim_xz){0, 0};
    sim_xz back = sim_xz_unit(sim_xz_between(one->to, spot), (sim_xz){0, 1});
    sim_xz way = sim_xz_advance(sim_xz_scale(back, 0.8f), sim_xz_right(back), 0.6f);
    return sim_xz_scale(way, sim_traits_of(entities, one->slot)->stride);
}

/* True if it takes off. */
static bool answer(const sim_ai *ai, const asker *one) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = sim_ai_route(ai, one->slot);
    uint32_t tick = entities->clock->tick;
    if (one->hindrance == WAY_IS_FREE && try_leap(ai, one)) return true;
    if (one->hindrance == FACE_TO_FACE)
        route->retreats_until = tick + sim_ticks_of(entities->catalog, GIVE_WAY_SECONDS);
    if (one->hindrance < LANDING_TAKEN) return false;
    if (one->hindrance > LANDING_TAKEN) route->gained_at = tick;
    ai->wanted[one->slot] = tick < route->retreats_until ? step_aside(ai, one) : (sim_xz){0, 0};
    return false;
}

void sim_leaping_take_turns(const sim_ai *ai, sim_neighbours neighbours) {
    queue self = {.ai = ai};
    line_up(&self, neighbours);
    sim_slots full = sim_entities_roll(ai->in.entities, SIM_ROLL_FULL);
    for (uint32_t i = 0; self.count > 0 && i < full.count; i++) weigh_for_all(&self, full.slots[i]);
    for (uint32_t i = 0; i < self.count; i++)
        if (answer(ai, &self.askers[i])) weigh_for_all(&self, self.askers[i].slot);
}
