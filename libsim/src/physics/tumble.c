/* As in gait.c, each step moves up or down and along the map in turn, and is too short to cross
 * anything. A move that would go into something is not made; the velocity rebounds instead. */
#include "physics/tumble.h"

static const float SKIN = SIM_MOVER_SKIN;
static const float LONGEST_STEP = 1 / 59.0f; /* s; so that common tick rates step alike */
static const float DEAD_BOUNCE = 1;          /* m/s into a surface, under which it rolls */
static const float SLIDING = 0.6f;           /* the coefficient of friction in a bounce */
static const float ROLLING_DRAG = 0.4f;      /* 1/s; bounds its speed down a long hill */
static const float CLAMBER = 0.02f;          /* m that even a steep face may lift it in a step */
static const float SPRAY = 0.01f;            /* m that it floats above the sea */
static const float WATER_DRAG = 4;           /* 1/s */
static const float LONGEST_AFLOAT = 8;       /* s */
static const float ABYSS = 100;              /* m under its refuge, with nothing below */
static const float FASTEST_SPIN = 12;        /* radians/s; more would strobe on a screen */
static const float STILL = 0.05f;            /* m/s */

typedef struct motion {
    const sim_tumbler *tumbler;
    sim_vec3 at, velocity;
    float age, seconds; /* s since it was thrown, and of one step */
    bool touched, hindered, stopped;
} motion;

static sim_column column_at(const motion *self, sim_vec3 at) {
    return sim_column_at(self->tumbler->scene, self->tumbler->body, sim_xz_of(at));
}

static sim_surface ground_below(const motion *self) {
    sim_column column = column_at(self, self->at);
    return sim_column_floor(&column, sim_reach_down(self->tumbler->body, self->at.y)).rest;
}

static bool is_sea(const motion *self, sim_surface ground) {
    float sea = self->tumbler->scene->terrain.sea_level;
    return sea != SIM_NO_SEA && ground.height <= sea;
}

static bool is_afloat(const motion *self) {
    return self->at.y <= self->tumbler->scene->terrain.sea_level + SPRAY + SKIN &&
           is_sea(self, ground_below(self));
}

static float rolling_resistance(const motion *self, sim_xz gradient) {
    const sim_tumble_substance *substance = self->tumbler->substance;
    float tired = self->age / substance->patience;
    float resistance = substance->rolling * (1 + tired * tired);
    /* Nothing holds it on ground where it could not stand. */
    return sim_profile_walks_on(self->tumbler->body, gradient)
               ? resistance
               : sim_min(resistance, self->tumbler->body->gradient / 2);
}

/* Coulomb friction goes with the normal impulse, whether of a bounce or of one step's weight. */
static void meet_ground(motion *self, sim_xz gradient) {
    const sim_tumble_substance *substance = self->tumbler->substance;
    sim_vec3 normal = sim_vec3_unit((sim_vec3){-gradient.x, 1, -gradient.z}, (sim_vec3){0, 1, 0});
    float into = -sim_vec3_dot(self->velocity, normal);
    self->touched = true;
    if (into <= 0) return;
    sim_vec3 along = sim_vec3_advance(self->velocity, normal, into);
    float speed = sim_vec3_length(along);
    bool bounces = into > DEAD_BOUNCE;
    float rebound = bounces ? substance->bounce * into : 0;
    float resistance = rolling_resistance(self, gradient);
    float loss = bounces ? sim_min(substance->grip * speed, SLIDING * (into + rebound))
                         : resistance * into + ROLLING_DRAG * speed * self->seconds;
    /* On a steeper slope it has only come to the top of its roll. */
    self->stopped = !bounces && loss >= speed && resistance >= sim_xz_length(gradient);
    along = sim_vec3_scale(along, speed > loss ? 1 - loss / speed : 0);
    self->velocity = sim_vec3_advance(along, normal, rebound);
}

static void meet_wall(motion *self, sim_xz outward) {
    const sim_tumble_substance *substance = self->tumbler->substance;
    sim_xz velocity = sim_xz_of(self->velocity);
    float into = -sim_xz_dot(velocity, outward);
    if (into > 0)
        velocity = sim_xz_advance(velocity, outward, (1 + substance->bounce) * into);
    else /* it is in a corner, and this wall is not the one that it heads for */
        velocity = sim_xz_scale(velocity, -substance->bounce);
    self->velocity = (sim_vec3){velocity.x, self->velocity.y, velocity.z};
    self->hindered = true;
}

static bool move_to(motion *self, sim_vec3 to) {
    const sim_tumbler *tumbler = self->tumbler;
    if (tumbler->barred && tumbler->barred(tumbler->context, self->at, to, &self->velocity)) {
        self->hindered = true;
        return false;
    }
    self->at = to;
    return true;
}

static void ascend(motion *self, float by) {
    sim_column column = column_at(self, self->at);
    float head = self->at.y + self->tumbler->body->height;
    float ceiling = sim_column_ceiling(&column, head, head + by);
    if (ceiling < head + by) {
        by = sim_max(ceiling - head, 0);
        self->velocity.y = -self->tumbler->substance->bounce * fabsf(self->velocity.y);
    }
    move_to(self, sim_vec3_raise(self->at, by));
}

static void descend(motion *self, float by) {
    sim_surface ground = ground_below(self);
    bool wet = is_sea(self, ground);
    float floor = wet ? self->tumbler->scene->terrain.sea_level + SPRAY : ground.height;
    bool lands = self->at.y - by <= floor;
    sim_vec3 to = {self->at.x, lands ? sim_min(floor, self->at.y) : self->at.y - by, self->at.z};
    if (!move_to(self, to) || !lands) return;
    if (wet)
        self->velocity.y = 0;
    else
        meet_ground(self, ground.gradient);
}

/* The way back onto the terrain; zero if the place is on it, or there is none. */
static sim_xz way_onto_map(const sim_terrain *terrain, sim_vec3 at) {
    if (!terrain->heights) return (sim_xz){0, 0};
    sim_xz way = {(float)((at.x < 0) - (at.x > terrain->extent.x)),
                  (float)((at.z < 0) - (at.z > terrain->extent.z))};
    return sim_xz_unit(way, (sim_xz){0, 0});
}

/* Food may have been put where it touches a wall, and can still leave. */
static bool is_walled(const motion *self, const sim_column *column, float y, sim_xz *outward) {
    float depth = sim_column_wall(column, y, outward);
    if (depth <= SKIN) return false;
    sim_column here = column_at(self, self->at);
    return depth > sim_column_wall(&here, self->at.y, &(sim_xz){0, 0});
}

static void travel(motion *self, sim_xz by) {
    float length = sim_xz_length(by), y = self->at.y;
    if (length == 0) return;
    sim_vec3 to = {self->at.x + by.x, y, self->at.z + by.z};
    sim_xz outward = way_onto_map(&self->tumbler->scene->terrain, to);
    if (outward.x != 0 || outward.z != 0) {
        meet_wall(self, outward);
        return;
    }
    sim_column column = column_at(self, to);
    sim_surface ground = sim_column_floor(&column, (sim_reach){y, y + CLAMBER, length, true}).rest;
    float rise = ground.height - y, most = CLAMBER + SKIN;
    if (sim_profile_walks_on(self->tumbler->body, ground.gradient))
        most += length * sim_xz_length(ground.gradient);
    if (rise > most) {
        meet_ground(self, ground.gradient);
        self->hindered = true;
        return;
    }
    to.y = sim_max(y, ground.height);
    if (is_walled(self, &column, to.y, &outward))
        meet_wall(self, outward);
    else if (move_to(self, to) && rise > 0)
        meet_ground(self, ground.gradient);
}

static void step(motion *self) {
    float before = self->velocity.y;
    self->velocity.y -= SIM_GRAVITY * self->seconds;
    self->velocity = sim_tumble_limit(self->velocity);
    float rise = (before + self->velocity.y) / 2 * self->seconds;
    if (rise > 0) ascend(self, rise);
    travel(self, sim_xz_scale(sim_xz_of(self->velocity), self->seconds));
    if (rise <= 0) descend(self, -rise);
}

/* Waves slow it, and bring it back to the last land that it passed over. */
static void wash_toward(motion *self, sim_vec3 refuge, float seconds) {
    sim_xz way = sim_xz_unit(sim_xz_between(self->at, refuge), (sim_xz){0, 0});
    float share = sim_min(WATER_DRAG * seconds, 1);
    self->velocity.x += (way.x * SIM_TUMBLE_DRIFT - self->velocity.x) * share;
    self->velocity.z += (way.z * SIM_TUMBLE_DRIFT - self->velocity.z) * share;
}

static sim_xz wrapped(sim_xz tilt) {
    float angle = sim_xz_length(tilt), turn = 2 * (float)SIM_PI;
    if (angle <= turn / 2) return tilt;
    return sim_xz_scale(tilt, (angle - turn * floorf(angle / turn + 0.5f)) / angle);
}

/* It turns as if it rolled without slipping on its mean radius. */
static sim_xz rolled(const sim_profile *body, sim_xz tilt, sim_xz moved, float seconds) {
    float radius = (body->height / 2 + body->radius) / 2, length = sim_xz_length(moved);
    if (length == 0) return tilt;
    float angle = sim_min(length / radius, FASTEST_SPIN * seconds);
    return wrapped(sim_xz_advance(tilt, moved, angle / length));
}

static sim_tumble_news take_stock(const motion *self, bool was_afloat, sim_footing *footing) {
    sim_surface ground = ground_below(self);
    sim_stance stance;
    if (ground.height > -FLT_MAX &&
        sim_mover_stand(self->tumbler->scene, self->tumbler->body,
                        (sim_vec3){self->at.x, ground.height, self->at.z}, &stance))
        footing->refuge = stance.at;
    if (is_afloat(self)) {
        if (!was_afloat) { /* waterlogged, it stays where it is washed up */
            footing->tumble.seconds =
                sim_max(footing->tumble.seconds, SIM_TUMBLE_LONGEST - LONGEST_AFLOAT);
            return SIM_TUMBLE_SPLASHED;
        }
        float under = self->tumbler->body->radius; /* a bridge, say, or the foot of a cliff */
        bool no_way_up = footing->refuge.y > self->at.y + self->tumbler->body->height;
        if (no_way_up &&
            (self->hindered || sim_xz_distance2(self->at, footing->refuge) < under * under))
            return SIM_TUMBLE_LOST;
    }
    if (self->stopped) return SIM_TUMBLE_STOPPED;
    bool falls_for_ever = ground.height == -FLT_MAX && self->at.y < footing->refuge.y - ABYSS;
    return falls_for_ever || footing->tumble.seconds > SIM_TUMBLE_LONGEST ? SIM_TUMBLE_LOST
                                                                          : SIM_TUMBLE_GOES_ON;
}

sim_tumble_news sim_tumble_advance(const sim_tumbler *tumbler, float seconds, sim_vec3 *at,
                                   sim_footing *footing) {
    motion self = {tumbler, *at, sim_tumble_velocity(footing), .age = footing->tumble.seconds};
    bool was_afloat = is_afloat(&self);
    if (was_afloat) wash_toward(&self, footing->refuge, seconds);
    float farthest = (sim_vec3_length(self.velocity) + SIM_GRAVITY * seconds) * seconds;
    uint32_t steps = sim_max_u32(sim_mover_steps(tumbler->body, farthest),
                                 (uint32_t)(seconds / LONGEST_STEP) + 1);
    self.seconds = seconds / (float)steps;
    for (; steps > 0 && !self.stopped; steps--) step(&self);
    bool wedged = self.touched && self.hindered && sim_vec3_length(self.velocity) < DEAD_BOUNCE &&
                  sim_vec3_distance(*at, self.at) < STILL * seconds;
    self.stopped |= wedged;

    sim_tumble *tumble = &footing->tumble;
    tumble->tilt = rolled(tumbler->body, tumble->tilt, sim_xz_between(*at, self.at), seconds);
    tumble->velocity = sim_xz_of(self.velocity);
    tumble->seconds += seconds;
    footing->climb = self.velocity.y;
    *at = self.at;
    return take_stock(&self, was_afloat, footing);
}

sim_xz sim_tumble_ease(sim_xz tilt, float radians, float most) {
    float angle = sim_xz_length(tilt);
    return sim_xz_scale(sim_xz_unit(tilt, (sim_xz){1, 0}),
                        angle + sim_clamp(radians - angle, -most, most));
}

void sim_tumble_orient(const sim_profile *body, sim_xz facing, sim_xz tilt, float *middle,
                       sim_vec3 axes[3]) {
    sim_xz way = sim_xz_unit(tilt, (sim_xz){0, 1}), lean = sim_xz_from_yaw(sim_xz_length(tilt));
    const sim_xz level[2] = {{facing.z, -facing.x}, facing};
    for (size_t i = 0; i < 2; i++) { /* the part along the way dips, and the rest stays */
        float along = sim_xz_dot(level[i], way);
        sim_xz flat = sim_xz_advance(level[i], way, along * (lean.z - 1));
        axes[2 * i] = (sim_vec3){flat.x, -along * lean.x, flat.z};
    }
    axes[1] = (sim_vec3){way.x * lean.x, lean.z, way.z * lean.x};
    /* As an ellipsoid, which is exact for a ball. */
    float tall = body->height / 2 * lean.z, wide = sim_min(body->radius, body->height / 2) * lean.x;
    *middle = sqrtf(tall * tall + wide * wide);
}
