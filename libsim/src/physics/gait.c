/* Off the ground a body moves along the map and up or down in turn. Both moves are exact, so no
 * speed carries it through anything. */
#include "physics/gait.h"

static const float SKIN = SIM_MOVER_SKIN;
static const float TERMINAL_SPEED = 55; /* m/s */
static const float ANY_DEPTH = -1e6f;   /* m, the refuge of one that had no say in falling */
static const float SPRAY = 0.01f;       /* m that a body keeps above the sea */
enum { SLIDE_LENGTHS = 3, LOOK_AHEAD = 256, MOST_TURNS = 64, NUDGE_SIZES = 4 };

typedef struct motion {
    const sim_scene *scene;
    const sim_profile *body;
    const sim_intent *intent;
    sim_vec3 at;
    sim_footing footing;
} motion;

static sim_floor floor_below(const motion *self, sim_vec3 at) {
    sim_column column = sim_column_at(self->scene, self->body, sim_xz_of(at));
    return sim_column_floor(&column, sim_reach_down(self->body, at.y));
}

static bool over_land(const motion *self, const sim_floor *floor) {
    return floor->under.height > self->scene->terrain.sea_level;
}

/* Pushes a place `travel` metres from the body out of walls. Walkable ground lifts it as it would
 * a walker, but no step does. */
static bool clear_place(const motion *self, float travel, int pushes, sim_vec3 *to) {
    for (;; pushes--) {
        sim_column column = sim_column_at(self->scene, self->body, sim_xz_of(*to));
        float y = to->y;
        sim_surface rest = sim_column_floor(&column, (sim_reach){y, y, travel, true}).rest;
        if (sim_profile_walks_on(self->body, rest.gradient) &&
            rest.height <= y + travel * sim_xz_length(rest.gradient) + SKIN)
            y = sim_max(y, rest.height);
        sim_xz outward;
        float depth = sim_column_wall(&column, y, &outward);
        if (depth <= SKIN) {
            to->y = y;
            return rest.height <= y + SKIN;
        }
        if (pushes == 0) return false;
        to->x += outward.x * depth;
        to->z += outward.z * depth;
    }
}

float sim_gait_allowed_depth(const sim_profile *body, float speed, float apart) {
    float falling = apart / speed - sqrtf(2 * body->jump / SIM_GRAVITY);
    float leap = body->jump - (falling > 0 ? SIM_GRAVITY / 2 * falling * falling : 0);
    return sim_max(sim_max(body->drop, body->step), leap) + SKIN;
}

static float allowed_depth(const motion *self, sim_vec3 at) {
    return sim_gait_allowed_depth(self->body, self->intent->stride / self->intent->seconds,
                                  sqrtf(sim_xz_distance2(at, self->footing.refuge)));
}

static bool is_shallow(const motion *self, sim_vec3 at, const sim_floor *floor) {
    bool stands = sim_floor_bears(self->scene, self->body, floor);
    float ground = stands ? floor->rest.height : floor->under.height;
    return over_land(self, floor) && ground >= self->footing.refuge.y - allowed_depth(self, at);
}

static bool stands_at(motion *self) {
    sim_stance stance;
    if (!sim_mover_stand(self->scene, self->body, self->at, &stance) ||
        fabsf(stance.at.y - self->at.y) > 5 * SKIN)
        return false;
    self->at = stance.at;
    self->footing = (sim_footing){.gradient = stance.gradient, .heading = self->footing.heading};
    return true;
}

typedef enum slip { SLIP_DOWN, SLIP_WEDGED, SLIP_HELD_BACK } slip;

/* Moves up to `length` metres to where the ground is lower, and gives the height of that ground. */
static slip slip_downhill(motion *self, sim_xz gradient, float length, float *ground) {
    sim_xz downhill = sim_xz_unit(sim_xz_scale(gradient, -1), (sim_xz){1, 0});
    slip outcome = SLIP_WEDGED;
    for (uint32_t i = 0; i < SLIDE_LENGTHS * SIM_MOVER_SWERVES; i++) {
        if (i > 0 && i % SIM_MOVER_SWERVES == 0) length /= 4;
        sim_xz by = sim_mover_swerve(sim_xz_scale(downhill, length), i % SIM_MOVER_SWERVES);
        sim_vec3 to = {self->at.x + by.x, self->at.y, self->at.z + by.z};
        if (!clear_place(self, 0, SIM_MOVER_PUSHES, &to) ||
            !sim_mover_gains(sim_xz_between(self->at, to), by, length))
            continue;
        sim_floor floor = floor_below(self, to);
        float least = sim_max(0.5f * self->body->gradient * sim_xz_length(by), SKIN / 2);
        bool levels_out = sim_profile_walks_on(self->body, floor.rest.gradient);
        if (floor.rest.height > self->at.y - (levels_out ? 0 : least)) continue;
        if (!is_shallow(self, to, &floor)) {
            outcome = SLIP_HELD_BACK;
            continue;
        }
        self->at = to;
        *ground = floor.rest.height;
        return SLIP_DOWN;
    }
    return outcome;
}

/* Whether falling from a place, and any slide that follows, ends where the body can stand. */
static bool comes_to_stand(const motion *self, sim_vec3 from) {
    motion trial = *self;
    trial.at = from;
    for (int i = 0; i < LOOK_AHEAD; i++) {
        sim_surface rest = floor_below(&trial, trial.at).rest;
        trial.at.y = sim_min(trial.at.y, rest.height);
        if (sim_profile_walks_on(self->body, rest.gradient) || stands_at(&trial)) return true;
        float ground;
        if (slip_downhill(&trial, rest.gradient, self->body->radius / 2, &ground) != SLIP_DOWN)
            return false;
    }
    return false;
}

static bool on_the_map(const sim_scene *scene, sim_vec3 at) {
    return !scene->terrain.heights || sim_terrain_covers(&scene->terrain, sim_xz_of(at));
}

/* Whether a body in the air may go over a place. If it could stand there, that is its refuge. */
static bool may_pass_over(motion *self, sim_vec3 to) {
    if (self->body->flies) return on_the_map(self->scene, to);
    if (self->footing.support == SIM_LEAPING) return true;
    sim_floor floor = floor_below(self, to);
    if (!over_land(self, &floor)) return false;
    if (!is_shallow(self, to, &floor)) {
        float ground = floor_below(self, self->at).under.height;
        return floor.under.height > ground + SKIN && ground < self->footing.refuge.y;
    }
    sim_stance stance;
    if (!sim_mover_stand(self->scene, self->body, (sim_vec3){to.x, floor.rest.height, to.z},
                         &stance))
        return self->body->jump > 0 || comes_to_stand(self, to);
    self->footing.refuge = stance.at;
    return true;
}

static bool drift_once(motion *self, sim_xz by, float length) {
    for (uint32_t i = 0; i < SIM_MOVER_SWERVES; i++) {
        sim_xz swerved = sim_mover_swerve(by, i);
        sim_vec3 to = {self->at.x + swerved.x, self->at.y, self->at.z + swerved.z};
        if (clear_place(self, self->body->flies ? 0 : length, SIM_MOVER_PUSHES, &to) &&
            sim_mover_gains(sim_xz_between(self->at, to), by, length) && may_pass_over(self, to)) {
            self->at = to;
            return true;
        }
    }
    return false;
}

static void drift(motion *self, sim_xz by) {
    float length = sim_xz_length(by);
    uint32_t steps = length > 0 ? sim_mover_steps(self->body, length) : 0;
    for (uint32_t i = 0; i < steps; i++)
        if (!drift_once(self, sim_xz_scale(by, 1 / (float)steps), length / (float)steps)) return;
}

/* False if something over its head stopped it. */
static bool ascend(motion *self, float by) {
    sim_column column = sim_column_at(self->scene, self->body, sim_xz_of(self->at));
    float head = self->at.y + self->body->height, wanted = head + by;
    float ceiling = sim_column_ceiling(&column, head, sim_min(wanted, head + self->intent->up));
    self->at.y += ceiling < wanted ? sim_max(ceiling - head, 0) : by;
    return ceiling >= wanted;
}

/* True if it has come down on something, whose gradient is then its footing's. */
static bool descend(motion *self, float by) {
    sim_surface rest = floor_below(self, self->at).rest;
    float sea = self->scene->terrain.sea_level + SPRAY;
    if (rest.height <= self->scene->terrain.sea_level) {
        bool bottomless = self->scene->terrain.sea_level == SIM_NO_SEA && !self->body->flies &&
                          self->footing.support != SIM_LEAPING;
        rest = (sim_surface){.height = bottomless ? self->at.y : sea};
    }
    float y = self->at.y - sim_min(by, self->intent->down);
    self->at.y = sim_max(y, sim_min(rest.height, self->at.y));
    self->footing.gradient = y <= rest.height ? rest.gradient : (sim_xz){0, 0};
    return y <= rest.height;
}

static void perch(motion *self) {
    self->footing.support = SIM_PERCHED;
    self->footing.climb = 0;
}

static void touch_down(motion *self) {
    if (stands_at(self)) return;
    if (sim_profile_walks_on(self->body, self->footing.gradient))
        perch(self);
    else
        self->footing.support = SIM_SLIDING;
}

/* m that it sinks in this tick if nothing is in the way. */
static float gather_speed(motion *self) {
    float seconds = self->intent->seconds, before = self->footing.climb;
    self->footing.climb = sim_max(before - SIM_GRAVITY * seconds, -TERMINAL_SPEED);
    return -(before + self->footing.climb) / 2 * seconds;
}

/* The tick that holds the top of a jump ends there, so the height is the same at any rate. */
static void gain_height(motion *self) {
    float speed = self->footing.climb, seconds = self->intent->seconds;
    float left = sim_max(speed - SIM_GRAVITY * seconds, 0);
    bool free = ascend(self, (speed * speed - left * left) / (2 * SIM_GRAVITY));
    self->footing.climb = free ? left : 0;
}

static void rise(motion *self) {
    gain_height(self);
    drift(self, self->intent->by);
}

static void fall(motion *self) {
    drift(self, self->intent->by);
    float by = gather_speed(self);
    self->footing.support = SIM_ALOFT;
    if (descend(self, by))
        touch_down(self);
    else if (by > self->intent->down) /* on another body's head */
        self->footing.climb = -self->intent->down / self->intent->seconds;
}

static void slide(motion *self) {
    float steepness = sim_xz_length(self->footing.gradient), by = gather_speed(self), ground;
    float longest = sim_min(self->intent->stride, self->body->radius / 2);
    float length = sim_min(sim_max(by / steepness, 8 * SKIN), longest);
    slip outcome = slip_downhill(self, self->footing.gradient, length, &ground);
    if (outcome != SLIP_DOWN) {
        if (outcome == SLIP_WEDGED) self->footing.refuge = self->at;
        perch(self);
        return;
    }
    self->footing.climb =
        sim_max(self->footing.climb, -longest * steepness / self->intent->seconds);
    self->footing.support = SIM_ALOFT;
    if (descend(self, 1.5f * length * steepness + SKIN)) touch_down(self);
}

/* One that has not stirred stays perched without trying again to slide. */
static void shift_perch(motion *self) {
    sim_vec3 before = self->at;
    fall(self);
    if (self->footing.support != SIM_SLIDING) return;
    motion trial = *self;
    if (sim_vec3_distance2(before, self->at) > 0) slide(&trial);
    if (trial.at.y >= self->at.y) perch(self);
}

/* A flyer spends what an obstacle costs it on climbing, which takes it over hills and walls. */
static void fly(motion *self) {
    sim_xz by = self->intent->by;
    sim_vec3 from = self->at;
    drift(self, by);
    sim_xz moved = sim_xz_between(from, self->at);
    float lost2 = sim_xz_dot(by, by) - sim_xz_dot(moved, moved), rise = self->intent->rise;
    if (lost2 > 0.1f * sim_xz_dot(by, by)) rise = sqrtf(lost2 + rise * rise);
    if (rise > 0) ascend(self, rise);
    if (rise < 0) descend(self, -rise);
    self->footing.gradient = (sim_xz){0, 0};
}

/* A leap goes on over a rim, up to the edge that it steps off, and for the last of the way. */
static bool runs_on(const motion *self, bool stands) {
    const sim_profile *body = self->body;
    const sim_footing *footing = &self->footing;
    float last = 2 * sim_profile_girth(body);
    if (sim_xz_distance2(self->at, footing->flight.landing) <= last * last) return true;
    if (body->jump == 0 && self->at.y >= footing->refuge.y - body->step) return true;
    return !stands && sim_profile_walks_on(body, footing->gradient);
}

/* `gained` says whether this tick has brought it nearer to its landing. */
static void touch_in_leap(motion *self, bool gained) {
    motion landed = *self;
    bool stands = stands_at(&landed);
    bool there = sim_xz_distance2(self->at, self->footing.flight.landing) <= SKIN * SKIN;
    bool wet = self->at.y <= self->scene->terrain.sea_level + SPRAY;
    self->footing.climb = 0;
    if (gained && !there && !wet && runs_on(self, stands)) return;
    if (stands && landed.at.y >= self->footing.refuge.y - allowed_depth(self, landed.at))
        *self = landed;
    else
        self->footing.support = SIM_LOST;
}

/* Whether something over a place would keep a leaper from getting as high as its landing. */
static bool is_roofed(const motion *self, sim_xz at) {
    float head = self->at.y + self->body->height;
    float needed = self->footing.flight.landing.y + self->body->height - SKIN;
    if (head >= needed) return false;
    sim_column column = sim_column_at(self->scene, self->body, at);
    return sim_column_ceiling(&column, head, needed) < needed;
}

static void leap(motion *self) {
    sim_leap_flight *flight = &self->footing.flight;
    flight->seconds -= self->intent->seconds;
    if (self->footing.climb > 0) {
        gain_height(self);
        sim_xz here = sim_xz_of(self->at);
        if (!is_roofed(self, sim_xz_advance(here, self->intent->by, 1)) || is_roofed(self, here))
            drift(self, self->intent->by);
        return;
    }
    float before2 = sim_xz_distance2(self->at, flight->landing);
    drift(self, self->intent->by);
    float by = gather_speed(self);
    float deepest = sim_gait_allowed_depth(self->body, 1, 0) + self->body->height;
    if (descend(self, by))
        touch_in_leap(self, sim_xz_distance2(self->at, flight->landing) < before2);
    else if (by > self->intent->down) /* on another body's head */
        self->footing.climb = -self->intent->down / self->intent->seconds;
    if (self->footing.support == SIM_LEAPING &&
        (flight->seconds < 0 || self->at.y < self->footing.refuge.y - deepest))
        self->footing.support = SIM_LOST;
}

static void leave_ground(motion *self) {
    if (self->footing.support == SIM_STANDING) self->footing.refuge = self->at;
    self->footing.support = SIM_ALOFT;
    self->footing.gradient = (sim_xz){0, 0};
}

static void walk(motion *self) {
    sim_xz by = self->intent->by;
    motion off = *self;
    sim_stance to =
        sim_mover_walk(self->scene, self->body, (sim_stance){self->at, self->footing.gradient}, by);
    self->at = to.at;
    self->footing.gradient = to.gradient;
    if (self->body->drop <= self->body->step) return;
    /* If stepping into the air gets it farther than walking did, it was an edge that held it. */
    sim_vec3 from = off.at;
    float walked = sim_xz_dot(sim_xz_between(from, to.at), by), asked = sim_xz_dot(by, by);
    if (walked >= 0.99f * asked) return;
    leave_ground(&off);
    fall(&off);
    if (sim_xz_dot(sim_xz_between(from, off.at), by) > walked + 0.05f * asked) *self = off;
}

void sim_gait_advance(const sim_scene *scene, const sim_profile *body, const sim_intent *intent,
                      sim_vec3 *at, sim_footing *footing) {
    if (footing->support == SIM_LOST) return;
    motion self = {scene, body, intent, *at, *footing};
    if (intent->jump && body->jump > 0 && sim_footing_grounded(footing)) {
        leave_ground(&self);
        self.footing.climb = sqrtf(2 * SIM_GRAVITY * body->jump);
    }
    if (body->flies)
        fly(&self);
    else if (self.footing.support == SIM_STANDING)
        walk(&self);
    else if (self.footing.support == SIM_PERCHED)
        shift_perch(&self);
    else if (self.footing.support == SIM_SLIDING)
        slide(&self);
    else if (self.footing.support == SIM_LEAPING)
        leap(&self);
    else if (self.footing.climb > 0)
        rise(&self);
    else
        fall(&self);
    *at = self.at;
    *footing = self.footing;
}

void sim_gait_settle(const sim_scene *scene, const sim_profile *body, sim_vec3 *at,
                     sim_footing *footing) {
    sim_stance stance;
    if (sim_mover_stand(scene, body, *at, &stance) && stance.at.y >= at->y - 0.01f) {
        *at = stance.at;
        footing->gradient = stance.gradient;
        footing->support = body->flies ? SIM_ALOFT : SIM_STANDING;
    } else if (body->flies || sim_mover_landing(scene, body, *at) < at->y) {
        footing->support = SIM_ALOFT;
        footing->refuge = (sim_vec3){at->x, ANY_DEPTH, at->z};
    }
}

/* Whether the body fits, as it now faces, after a nudge. */
static bool fits_after(motion *self, sim_xz nudge) {
    sim_vec3 to = {self->at.x + nudge.x, self->at.y, self->at.z + nudge.z};
    if (self->footing.support == SIM_STANDING) {
        sim_stance stance;
        if (!sim_mover_stand(self->scene, self->body, to, &stance)) return false;
        to = stance.at;
        self->footing.gradient = stance.gradient;
    } else if (!clear_place(self, 0, 0, &to) ||
               (sim_xz_dot(nudge, nudge) > 0 && !may_pass_over(self, to))) {
        return false;
    }
    self->at = to;
    return true;
}

/* The smallest nudge that makes room, of up to `arc` metres, comes out of the budget. */
static bool make_room(motion *self, float arc, float *budget) {
    static const sim_xz ways[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    if (fits_after(self, (sim_xz){0, 0})) return true;
    for (uint32_t size = 1; size <= NUDGE_SIZES; size++) {
        float length = 1.5f * arc * (float)size / NUDGE_SIZES;
        for (size_t i = 0; i < SIM_COUNT(ways) && length <= *budget; i++) {
            sim_xz way = sim_xz_turn(self->body->forward, ways[i]);
            if (!fits_after(self, sim_xz_scale(way, length))) continue;
            *budget -= length;
            return true;
        }
    }
    return false;
}

void sim_gait_turn(const sim_scene *scene, const sim_profile *body, sim_xz facing, float budget,
                   sim_vec3 *at, sim_footing *footing) {
    sim_profile turned = *body;
    sim_intent intent = {.stride = sim_max(budget, SKIN), .seconds = 1};
    motion self = {scene, &turned, &intent, *at, *footing};
    /* A corner moves no farther at once than a nudge can undo, or than would cross a thin wall. */
    float arc = sim_min(body->radius / 4, budget > 0 ? budget / 1.5f : FLT_MAX);
    arc = sim_max(arc, 2 * SKIN);
    sim_xz most = sim_xz_from_yaw(arc / sim_profile_girth(body));
    for (int i = 0; i < MOST_TURNS; i++) {
        sim_xz heading = self.footing.heading;
        if (heading.x == facing.x && heading.z == facing.z) break;
        turned.forward = sim_xz_turn_toward(heading, facing, most);
        if (!make_room(&self, arc, &budget)) break;
        self.footing.heading = turned.forward;
    }
    *at = self.at;
    *footing = self.footing;
}
