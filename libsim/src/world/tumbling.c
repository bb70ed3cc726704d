/* Moves what has been shoved, one at a time after all else has moved, and gets it back on its feet.
 * Only these pay for it: nobody else is looked at but their neighbours. */
#include "world/tumbling.h"

#include "ai/agenda/agenda.h"
#include "base/heap.h"
#include "physics/tumble.h"
#include "rules/shove.h"
#include "world/metrics.h"

#include <string.h>

static const sim_tumble_substance FLESH = {
    .bounce = 0.4f, .grip = 0.3f, .rolling = 0.3f, .patience = 5};
static const sim_tumble_substance FRUIT = {
    .bounce = 0.5f, .grip = 0.3f, .rolling = 0.18f, .patience = 8};

static const float TOUCHING = 0.002f; /* m */
static const float ON_TOP = 0.02f;    /* m */
static const float TOSS = 0.4f;       /* of a knock from another body, the share added upward */
static const float SURFING = 2.5f;    /* m/s at which it goes over heads, at least */
static const float BRAKING = 8;       /* m/s^2, of one who staggers */
static const float DAZED = 0.6f, RISING = 0.5f; /* s */
static const float FLUTTER = 1;                 /* s after which a flyer recovers in the air */
static const float SCRAMBLE = 4;                /* m/s up and along, from where it cannot stay */
static const float SCRAMBLE_COSTS = 4;          /* s of its tumble */
static const float LIVING_ROOM = 400;           /* m^2 */

typedef struct mover {
    sim_world *world;
    sim_neighbours neighbours;
    uint32_t slot;
    sim_vec3 origin;
    float seconds;
    uint32_t struck; /* the body that it has run into in this tick, or SIM_NONE */
    float impulse;   /* N s, that it owes to that one */
} mover;

static float depth_at(sim_entities *entities, uint32_t slot, sim_vec3 at, uint32_t other) {
    sim_vec3 kept = entities->position[slot];
    entities->position[slot] = at;
    float depth = sim_world_depth_between(entities, slot, other);
    entities->position[slot] = kept;
    return depth;
}

static uint32_t body_in_the_way(const mover *self, sim_vec3 from, sim_vec3 to) {
    sim_entities *entities = &self->world->entities;
    uint32_t found = SIM_NONE;
    for (uint32_t i = self->neighbours.start[self->slot];
         i < self->neighbours.start[self->slot + 1]; i++) {
        uint32_t other = self->neighbours.others[i];
        if (entities->footing[other].support == SIM_FELLED ||
            (found != SIM_NONE && entities->id[other] > entities->id[found]))
            continue;
        float depth = depth_at(entities, self->slot, to, other);
        if (depth > TOUCHING && depth > depth_at(entities, self->slot, from, other)) found = other;
    }
    return found;
}

/* Returns the m/s that it loses. One knock a tick, as the other takes it only afterwards. */
static float knock(mover *self, uint32_t other, float closing) {
    const sim_entities *entities = &self->world->entities;
    if (self->struck != SIM_NONE || closing <= 0) return 0;
    float own = sim_species_of(entities, self->slot)->mass,
          theirs = sim_species_of(entities, other)->mass;
    float share = entities->controls[other].hosted ? 1 : theirs / (own + theirs);
    float lost = (1 + FLESH.bounce) * closing * share;
    self->struck = other;
    self->impulse = lost * own;
    return lost;
}

static void collide(mover *self, uint32_t other, sim_vec3 from, sim_vec3 *velocity) {
    const sim_entities *entities = &self->world->entities;
    sim_vec3 there = entities->position[other];
    sim_xz toward = sim_xz_unit(sim_xz_between(from, there), entities->facing[self->slot]);
    sim_xz level = sim_xz_of(*velocity);
    if (from.y >= there.y + sim_species_of(entities, other)->height - ON_TOP) {
        knock(self, other, -velocity->y / 2);
        sim_xz onward = sim_xz_unit(sim_xz_advance(level, toward, -1), sim_xz_right(toward));
        level = sim_xz_scale(onward, sim_max(sim_xz_length(level), SURFING));
        velocity->y = FLESH.bounce * fabsf(velocity->y);
    } else if (from.y + sim_species_of(entities, self->slot)->height <= there.y + ON_TOP) {
        velocity->y = sim_min(velocity->y, 0);
    } else {
        sim_xz theirs = sim_xz_of(sim_tumble_velocity(&entities->footing[other]));
        float closing = sim_xz_dot(level, toward) - sim_max(sim_xz_dot(theirs, toward), 0);
        level = sim_xz_advance(level, toward, -knock(self, other, closing));
    }
    *velocity = (sim_vec3){level.x, velocity->y, level.z};
}

/* Off the side of a rigid body that lies still and is too heavy to push. */
static bool rebounds(const mover *self, sim_vec3 from, sim_vec3 to, sim_vec3 *velocity) {
    const sim_hindrances *all = &self->world->ai.hindrances;
    const sim_species *species = sim_species_of(&self->world->entities, self->slot);
    sim_vec3 half = {species->radius, species->height / 2, species->radius};
    sim_convex own =
        sim_convex_upright(SIM_FORM_CYLINDER, sim_vec3_raise(from, half.y), half, (sim_xz){0, 1});
    sim_vec3 by = {to.x - from.x, 0, to.z - from.z};
    float near = half.x + half.y + sim_vec3_length(by), fraction;
    for (const sim_hindrance *each = all->each; each && each < all->each + all->count; each++) {
        sim_touch touch;
        if (each->pusher < species->mass ||
            sim_vec3_distance(own.centre, each->shape.centre) > near + each->reach ||
            !sim_convex_sweep(&own, by, &each->shape, &fraction, &touch) ||
            sim_vec3_dot(touch.normal, by) >= 0)
            continue;
        sim_xz out = sim_xz_unit(sim_xz_of(touch.normal), (sim_xz){0, 0}),
               level = sim_xz_of(*velocity);
        level =
            sim_xz_advance(level, out, -(1 + FLESH.bounce) * sim_min(sim_xz_dot(level, out), 0));
        *velocity = (sim_vec3){level.x, velocity->y, level.z};
        return true;
    }
    return false;
}

/* A leash holds it as a wall would. */
static bool is_barred(void *context, sim_vec3 from, sim_vec3 to, sim_vec3 *velocity) {
    mover *self = context;
    const sim_entities *entities = &self->world->entities;
    float leash = sim_species_of(entities, self->slot)->leash;
    sim_vec3 home = entities->places[self->slot].home;
    if (leash > 0 &&
        sim_xz_distance2(to, home) > sim_max(leash * leash, sim_xz_distance2(from, home))) {
        *velocity =
            (sim_vec3){-FLESH.bounce * velocity->x, velocity->y, -FLESH.bounce * velocity->z};
        return true;
    }
    if (rebounds(self, from, to, velocity)) return true;
    uint32_t other = body_in_the_way(self, from, to);
    if (other != SIM_NONE) collide(self, other, from, velocity);
    return other != SIM_NONE;
}

/* The last move still counts as shoved, so this ends in the tick after it. */
static void stagger(mover *self) {
    sim_entities *entities = &self->world->entities;
    sim_footing *footing = &entities->footing[self->slot];
    float speed = sim_xz_length(footing->tumble.velocity);
    if (speed == 0 || footing->support != SIM_STANDING) {
        footing->tumble = (sim_tumble){0};
        footing->shoved = 0;
        return;
    }
    float seconds = sim_min(self->seconds, speed / BRAKING);
    float left = sim_max(speed - BRAKING * self->seconds, 0), length = (speed + left) / 2 * seconds;
    sim_xz way = sim_xz_scale(footing->tumble.velocity, 1 / speed);
    sim_vec3 velocity = {way.x * left, 0, way.z * left};
    sim_profile body = sim_body_of(entities, self->slot);
    sim_stance stance = {entities->position[self->slot], footing->gradient};
    for (uint32_t steps = sim_mover_steps(&body, length), i = 0; i < steps; i++) {
        sim_stance next = sim_mover_walk(&self->world->scene, &body, stance,
                                         sim_xz_scale(way, length / (float)steps));
        if (is_barred(self, stance.at, next.at, &velocity)) break;
        stance = next;
    }
    entities->position[self->slot] = stance.at;
    footing->gradient = stance.gradient;
    footing->tumble.velocity = sim_xz_of(velocity);
}

static bool is_roomy(const sim_waymarkers *markers, uint32_t profile, uint32_t component) {
    float area = 0;
    for (uint32_t i = 0; i < markers->count && area < LIVING_ROOM; i++)
        if (markers->components[profile][i] == component)
            area += markers->spacing * markers->spacing;
    return area >= LIVING_ROOM;
}

/* Whether a place would trap it, as the top of a rock or the bottom of a pit does. Other ground
 * than it came from will do if there is more of it, or plenty, or if it can leap. */
static bool is_marooned(const mover *self, sim_vec3 at) {
    const sim_traits *traits = sim_traits_of(&self->world->entities, self->slot);
    const sim_waymarkers *markers = self->world->level->atlas.markers;
    if (traits->nav_profile == SIM_NONE) return false;
    uint32_t here = sim_waymarkers_component(markers, traits->nav_profile, at, 0);
    if (here <= sim_waymarkers_component(markers, traits->nav_profile, self->origin, 0))
        return false;
    return here == SIM_NO_MARKER ||
           !(traits->profile.speed > 0 || is_roomy(markers, traits->nav_profile, here));
}

static void come_to_rest(const mover *self, sim_footing thrown) {
    sim_entities *entities = &self->world->entities;
    const sim_traits *traits = sim_traits_of(entities, self->slot);
    sim_footing *footing = &entities->footing[self->slot];
    *footing = (sim_footing){.gradient = footing->gradient,
                             .heading = thrown.heading,
                             .tumble.tilt = thrown.tumble.tilt};
    if (traits->solid) {
        footing->support = SIM_SPRAWLED;
        footing->refuge = entities->position[self->slot];
        footing->tumble.seconds = RISING + (traits->profile.flies ? 0 : DAZED);
        footing->shoved = thrown.shoved;
    }
    sim_rules_raise(&self->world->rules, SIM_EVENT_SETTLED, self->slot, thrown.shoved - 1);
    sim_entities_stir(entities, self->slot);
    sim_ai_announce(&self->world->ai, self->slot);
}

static void put_back(const mover *self) {
    sim_entities *entities = &self->world->entities;
    sim_footing *footing = &entities->footing[self->slot], thrown = *footing;
    if (is_marooned(self, footing->refuge)) footing->refuge = self->origin;
    if (!sim_traits_of(entities, self->slot)->solid) {
        entities->position[self->slot] = entities->last_position[self->slot] = footing->refuge;
    } else if (!sim_world_put_back(self->world, self->slot)) {
        footing->tumble.velocity = (sim_xz){0, 0}; /* it tries again when there may be room */
        return;
    }
    come_to_rest(self, thrown);
}

/* False if it cannot stay there. */
static bool lie_down(mover *self) {
    sim_entities *entities = &self->world->entities;
    sim_profile body = sim_body_of(entities, self->slot);
    sim_vec3 *at = &entities->position[self->slot];
    sim_stance stance;
    if (!sim_mover_stand(&self->world->scene, &body, *at, &stance) ||
        fabsf(stance.at.y - at->y) > ON_TOP || is_marooned(self, stance.at))
        return false;
    *at = stance.at;
    entities->footing[self->slot].gradient = stance.gradient;
    come_to_rest(self, entities->footing[self->slot]);
    return true;
}

static void scramble(const mover *self) {
    const sim_entities *entities = &self->world->entities;
    sim_footing *footing = &entities->footing[self->slot];
    sim_xz back = sim_xz_unit(sim_xz_between(entities->position[self->slot], self->origin),
                              entities->facing[self->slot]);
    footing->tumble.velocity = sim_xz_scale(back, SCRAMBLE);
    footing->tumble.seconds += SCRAMBLE_COSTS;
    footing->climb = SCRAMBLE;
}

static void tumble(mover *self) {
    sim_entities *entities = &self->world->entities;
    sim_footing *footing = &entities->footing[self->slot];
    bool solid = sim_traits_of(entities, self->slot)->solid;
    sim_profile body = sim_body_of(entities, self->slot);
    sim_tumbler tumbler = {&self->world->scene, &body, solid ? &FLESH : &FRUIT,
                           solid ? is_barred : NULL, self};
    sim_vec3 at = entities->position[self->slot];
    sim_tumble_news news = sim_tumble_advance(&tumbler, self->seconds, &at, footing);
    entities->position[self->slot] = at;
    if (news == SIM_TUMBLE_SPLASHED)
        sim_rules_raise(&self->world->rules, SIM_EVENT_SPLASHED, self->slot, footing->shoved - 1);
    if (solid && body.flies) {
        if (news != SIM_TUMBLE_GOES_ON || footing->tumble.seconds >= FLUTTER)
            come_to_rest(self, *footing);
    } else if (news == SIM_TUMBLE_LOST) {
        put_back(self);
    } else if (news == SIM_TUMBLE_STOPPED && !lie_down(self)) {
        if (footing->tumble.seconds + SCRAMBLE_COSTS < SIM_TUMBLE_LONGEST)
            scramble(self);
        else
            put_back(self);
    }
}

static void get_up(const mover *self) {
    sim_world *world = self->world;
    sim_entities *entities = &world->entities;
    sim_footing *footing = &entities->footing[self->slot];
    sim_profile body = sim_body_of(entities, self->slot);
    sim_vec3 at = entities->position[self->slot];
    sim_stance stance = {0};
    if (!body.flies &&
        !(sim_mover_stand(&world->scene, &body, at, &stance) && stance.at.y > at.y - ON_TOP)) {
        footing->support = SIM_TUMBLING; /* what it lay on has gone */
        footing->tumble.seconds = 0;
        return;
    }
    *footing = (sim_footing){.gradient = stance.gradient,
                             .support = body.flies ? SIM_ALOFT : SIM_STANDING,
                             .heading = footing->heading};
    sim_route *route = sim_ai_route(&world->ai, self->slot);
    if (route->status == SIM_ROUTE_WALKING || route->status == SIM_ROUTE_ARRIVED)
        *route = (sim_route){.status = SIM_ROUTE_WAITING, /* afresh, so lost ground is no stall */
                             .to = route->to,
                             .within = route->within,
                             .run = route->run,
                             .slack = route->slack,
                             .touch = route->touch};
    sim_rules_raise(&world->rules, SIM_EVENT_GOT_UP, self->slot, 0);
    sim_ai_alert(&world->ai, self->slot);
}

/* It flops onto its side, lies dazed, and rises. */
static void sprawl(const mover *self) {
    sim_tumble *lying = &self->world->entities.footing[self->slot].tumble;
    float flat = (float)SIM_PI / 2, before = lying->seconds;
    lying->seconds -= self->seconds;
    if (lying->seconds <= 0)
        get_up(self);
    else if (lying->seconds > RISING)
        lying->tilt = sim_tumble_ease(lying->tilt, flat, 2 * flat / DAZED * self->seconds);
    else
        lying->tilt = sim_xz_scale(lying->tilt, lying->seconds / before);
}

static void advance(mover *self) {
    sim_entities *entities = &self->world->entities;
    sim_footing *footing = &entities->footing[self->slot];
    if (entities->life[self->slot].carrier) /* caught in passing */
        *footing = (sim_footing){.tumble.tilt = footing->tumble.tilt};
    else if (footing->support == SIM_TUMBLING)
        tumble(self);
    else if (footing->support == SIM_SPRAWLED)
        sprawl(self);
    else
        stagger(self);
    sim_entities_stir(entities, self->slot);
}

/* Whoever began it has the credit for all who are bowled over. */
static void pass_on(sim_rules *rules, uint32_t slot, uint64_t packed) {
    const sim_entities *entities = rules->entities;
    uint32_t struck = (uint32_t)packed, bits = (uint32_t)(packed >> 32);
    if (struck == SIM_NONE) return;
    float impulse;
    memcpy(&impulse, &bits, sizeof impulse);
    sim_xz way = sim_xz_unit(sim_xz_between(entities->position[slot], entities->position[struck]),
                             entities->facing[slot]);
    sim_rules_shove(rules, struck, sim_vec3_scale((sim_vec3){way.x, TOSS, way.z}, impulse),
                    entities->footing[slot].shoved - 1);
}

void sim_world_tumble(sim_world *world, sim_neighbours neighbours) {
    sim_entities *entities = &world->entities;
    sim_rules *rules = &world->rules;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *rules->shoved_count; i++) {
        sim_shoved shoved = rules->shoved[i];
        uint32_t slot = sim_entities_find(entities, shoved.id);
        if (slot == SIM_NONE || !entities->footing[slot].shoved) continue;
        mover self = {world,
                      neighbours,
                      slot,
                      shoved.origin,
                      1 / (float)entities->catalog->tick_rate,
                      .struck = SIM_NONE};
        advance(&self);
        if (!entities->footing[slot].shoved) continue;
        rules->doers[kept] = sim_float_key(self.impulse, self.struck);
        rules->shoved[kept++] = shoved;
    }
    *rules->shoved_count = kept;
    /* Only now, as neighbours were found for the speeds that each began the tick with. */
    for (uint32_t i = 0; i < kept; i++)
        pass_on(rules, sim_entities_find(entities, rules->shoved[i].id), rules->doers[i]);
}
